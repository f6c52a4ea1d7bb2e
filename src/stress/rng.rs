//! Random choices that follow from a seed and a step alone.

pub struct Rng(blake3::OutputReader);

impl Rng {
    pub fn new(seed: u64, step: usize) -> Self {
        Self(blake3::Hasher::new().update(&seed.to_le_bytes()).update(&(step as u64).to_le_bytes()).finalize_xof())
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let mut bytes = [0; 8];
        self.0.fill(&mut bytes);
        let choices = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(u64::from_le_bytes(bytes)) * choices) >> 64) as i64)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    /// A seed that fits an `int` in any generator's language.
    pub fn seed(&mut self) -> u64 {
        self.between(0, i32::MAX.into()) as u64
    }
}
