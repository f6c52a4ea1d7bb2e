// Prints another pair than the reference does, which only a checker program can accept.
fn main() {
    let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    match (2..).take_while(|d| d * d <= n).filter(|d| n % d == 0).last() {
        Some(d) => println!("{} {d}", n / d),
        None => println!("prime"),
    }
}
