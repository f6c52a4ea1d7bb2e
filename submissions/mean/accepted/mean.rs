// Prints other digits than the reference does, which the tolerance allows.
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let sum: i64 = numbers.iter().sum();
    println!("{}", sum as f64 / numbers.len() as f64);
}
