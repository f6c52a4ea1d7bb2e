//! A hash for each short run of a program's tokens, which renaming does not change.

use std::collections::HashSet;

use crate::source::{CodeToken, CodeTokenKind};

/// The number of tokens in a run. Brackets and the like are no tokens, so this is about one long statement.
pub const RUN_LENGTH: usize = 8;
/// A hash has this many bits, which leaves room beside it for the number of a submission.
pub const BITS: u32 = 40;

/// One run of tokens.
#[derive(Debug, Clone, Copy)]
pub struct Fingerprint {
    pub hash: u64,
    /// The place of its file, and of its first token there.
    pub file: usize,
    pub start: usize,
}

/// The names that these files use and never define, as hashes.
pub fn borrowed_names(files: &[&[CodeToken]]) -> HashSet<u32> {
    let of_kind =
        |kind| files.iter().copied().flatten().filter(|it| it.kind == kind).map(|it| it.text).collect::<HashSet<_>>();
    &of_kind(CodeTokenKind::UsedName) - &of_kind(CodeTokenKind::Name)
}

/// In the order of the files and their tokens. No run crosses the start or the end of a function.
///
/// `asked_for` are the names that the starter code borrows. A student who defines one is not free to change it.
pub fn of(files: &[&[CodeToken]], asked_for: &HashSet<u32>) -> Vec<Fingerprint> {
    let borrowed = borrowed_names(files);
    let mut fingerprints = Vec::new();
    for (file, tokens) in files.iter().enumerate() {
        // A name of the student's own is known by how far back it last stood, which is 0 if that is before the run.
        let distance_back = |(place, token): (usize, &CodeToken)| {
            let is_own = token.kind != CodeTokenKind::Fixed
                && !borrowed.contains(&token.text)
                && !asked_for.contains(&token.text);
            let mut earlier = tokens[..place].iter().rev().take(RUN_LENGTH);
            is_own.then(|| earlier.position(|other| other.text == token.text).map_or(0, |back| back + 1))
        };
        let distances: Vec<_> = tokens.iter().enumerate().map(distance_back).collect();
        for (start, run) in tokens.windows(RUN_LENGTH).enumerate() {
            if run[1..].iter().any(|token| token.starts_part) {
                continue;
            }
            let value = |(offset, token): (usize, &CodeToken)| match distances[start + offset] {
                Some(back) => (if back <= offset { back } else { 0 }) as u64,
                None => u64::from(token.text) << 8,
            };
            let hash = run.iter().enumerate().map(value).fold(1, mix);
            fingerprints.push(Fingerprint { hash: hash >> (64 - BITS), file, start });
        }
    }
    fingerprints
}

fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(29) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Their hashes, sorted and each once.
pub fn distinct(fingerprints: &[Fingerprint]) -> Vec<u64> {
    let mut hashes: Vec<_> = fingerprints.iter().map(|fingerprint| fingerprint.hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes.shrink_to_fit();
    hashes
}
