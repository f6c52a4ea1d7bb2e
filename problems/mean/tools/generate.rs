//! Prints a random input. Its arguments are how many integers, their greatest size, and a seed.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let [count, largest, mut state] = arguments[..] else { return Err("usage: COUNT LARGEST SEED".into()) };
    let mut draw = || {
        // A linear congruential generator, whose low bits are too regular to use.
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((state >> 24) % (2 * largest + 1)) as i64 - largest as i64
    };
    println!("{}", (0..count).map(|_| draw().to_string()).collect::<Vec<_>>().join(" "));
    Ok(())
}
