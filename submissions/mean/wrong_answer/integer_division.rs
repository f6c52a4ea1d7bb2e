// Divides one integer by another, which drops the fraction.
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let sum: i64 = numbers.iter().sum();
    println!("{}", sum / numbers.len() as i64);
}
