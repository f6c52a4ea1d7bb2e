//! Random numbers that never change for a seed: stored answers depend on them.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Only the cipher's stream comes from a library, since libraries change how they seed and sample.
pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number of a range that is not empty. On ranges the size of a board the bias is below 2^-46.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let choices = (range.end() - range.start()) as u128 + 1;
        range.start() + ((u128::from(self.0.next_u64()) * choices) >> 64) as usize
    }

    /// Keeps `count` of the items, each as likely as any other.
    pub fn keep<T>(&mut self, items: &mut Vec<T>, count: usize) {
        for index in 0..count {
            let other = self.within(index..=items.len() - 1);
            items.swap(index, other);
        }
        items.truncate(count);
    }
}
