//! Generator calls with smaller numbers.

use super::rng::Rng;
use super::source::TrialInput;
use crate::model::{Call, towards};

/// A smaller call prints an unrelated input, so it gets this many more chances to show the fault.
const OTHER_SEEDS: usize = 11;

pub fn is_seeded(call: &Call) -> bool {
    call.arguments.iter().any(|argument| argument.contains("{seed}"))
}

/// A pass for each whole number in the arguments, as in `100`, `--n=100` or `1..100`.
pub fn passes(call: &Call, seed: u64, least: i64) -> Vec<Box<dyn Iterator<Item = TrialInput> + Send>> {
    let others = (0..if is_seeded(call) { OTHER_SEEDS } else { 0 }).map(move |step| Rng::new(seed, step).seed());
    let seeds = [seed].into_iter().chain(others);
    let mut passes: Vec<Box<dyn Iterator<Item = TrialInput> + Send>> = Vec::new();
    for (index, argument) in call.arguments.iter().enumerate() {
        for (start, end, value) in numbers(argument).into_iter().filter(|&(.., value)| value > least) {
            let (call, seeds) = (call.clone(), seeds.clone());
            passes.push(Box::new(towards(least, value).flat_map(move |smaller| {
                let mut call = call.clone();
                call.arguments[index].replace_range(start..end, &smaller.to_string());
                seeds.clone().map(move |seed| TrialInput::call(call.clone(), seed))
            })));
        }
    }
    passes
}

/// Where each run of digits starts and ends, and its value, unless it is part of a word or a fraction.
fn numbers(argument: &str) -> Vec<(usize, usize, i64)> {
    let blanked = argument.replace("..", "  ");
    let is_apart = |c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_');
    let mut start = 0;
    let found = blanked.split_inclusive(is_apart).filter_map(|piece| {
        let (at, word) = (start, piece.trim_end_matches(is_apart));
        start += piece.len();
        Some((at, at + word.len(), word.parse().ok()?))
    });
    found.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_are_shrunk() {
        assert_eq!(numbers("--n=5..100"), [(4, 5, 5), (7, 10, 100)]);
        assert_eq!(numbers("é=-20"), [(4, 6, 20)]);
        for argument in ["p=0.25", "mode2", "1e9", "{seed}", "99999999999999999999"] {
            assert_eq!(numbers(argument), [], "{argument}");
        }
    }
}
