// The sum is exact, so the only rounding is in the division.
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let sum: i64 = numbers.iter().sum();
    println!("{:.9}", sum as f64 / numbers.len() as f64);
}
