//! Exits with 0 if stdin is a valid input.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let line = input.strip_suffix('\n').ok_or("the input ends with a line break")?;
    let (a, b) = line.split_once(' ').ok_or("the input is one line with two integers")?;
    for number in [a, b] {
        if number.parse::<i64>()?.unsigned_abs() > 1_000_000_000 {
            return Err("a number is out of range".into());
        }
    }
    Ok(())
}
