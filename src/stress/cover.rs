//! The fewest sets that hold every member of some sets.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// After this many steps the best cover so far stands.
const MOST_STEPS: usize = 100_000;

type Set = BTreeSet<usize>;

/// The indices of the chosen sets, and whether no fewer can do. Earlier sets are preferred.
pub fn cover(sets: &[Set]) -> (Vec<usize>, bool) {
    let all: Set = sets.iter().flatten().copied().collect();
    let useful: Vec<usize> = (0..sets.len())
        .filter(|&index| !sets[..index].iter().any(|earlier| earlier.is_superset(&sets[index])))
        .collect();
    let mut solver = Solver { sets, best: greedy(sets, &useful, all.clone()), useful, steps: 0 };
    solver.best.sort_unstable();
    solver.extend(&mut Vec::new(), &all);
    (solver.best, solver.steps <= MOST_STEPS)
}

fn greedy(sets: &[Set], useful: &[usize], mut left: Set) -> Vec<usize> {
    let mut chosen = Vec::new();
    while !left.is_empty()
        && let Some(&index) = useful.iter().min_by_key(|&&index| Reverse(sets[index].intersection(&left).count()))
    {
        left = &left - &sets[index];
        chosen.push(index);
    }
    chosen
}

struct Solver<'a> {
    sets: &'a [Set],
    useful: Vec<usize>,
    best: Vec<usize>,
    steps: usize,
}

impl Solver<'_> {
    fn extend(&mut self, chosen: &mut Vec<usize>, left: &Set) {
        self.steps += 1;
        if left.is_empty() {
            self.best = chosen.clone();
            return self.best.sort_unstable();
        }
        if self.steps > MOST_STEPS || chosen.len() + 1 >= self.best.len() {
            return;
        }
        // Some set must hold the member that the fewest sets hold.
        let holders = |member| self.useful.iter().copied().filter(|&index| self.sets[index].contains(member)).collect();
        for index in left.iter().map(holders).min_by_key(Vec::len).unwrap_or_default() {
            if chosen.len() + 1 < self.best.len() {
                chosen.push(index);
                self.extend(chosen, &(left - &self.sets[index]));
                chosen.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::rng::Rng;

    #[test]
    fn the_cover_is_as_small_as_any() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed, 0);
            let sets: Vec<Set> = (0..8).map(|_| (0..12).filter(|_| rng.below(3) == 0).collect()).collect();
            let union = |chosen: &[usize]| chosen.iter().flat_map(|&index| &sets[index]).copied().collect::<Set>();
            let choices = (0..256).map(|bits| (0..8).filter(|index| bits >> index & 1 == 1).collect::<Vec<_>>());
            let all = union(&[0, 1, 2, 3, 4, 5, 6, 7]);
            let fewest = choices.filter(|choice| union(choice) == all).map(|choice| choice.len()).min();
            let (chosen, is_exact) = cover(&sets);
            assert_eq!((union(&chosen), Some(chosen.len()), is_exact), (all, fewest, true), "{sets:?}");
        }
    }
}
