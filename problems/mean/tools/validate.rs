//! Exits with 0 if stdin is a valid input.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let line = input.strip_suffix('\n').ok_or("the input ends with a line break")?;
    let numbers = line.split(' ').map(str::parse).collect::<Result<Vec<i64>, _>>()?;
    if numbers.len() > 1000 {
        return Err("there are more than 1,000 integers".into());
    }
    if numbers.iter().any(|number| number.unsigned_abs() > 1_000_000_000) {
        return Err("an integer is out of range".into());
    }
    Ok(())
}
