//! Which sets of C++ headers are worth precompiling for a class.

use std::sync::Mutex;

use crate::sync;

/// Each set of headers, the best first, and how many builds must use it to save the time that it takes to make. The
/// first is the header that the language's entry names. Other headers are read too quickly to pay for a set.
const SETS: [(&[&str], usize); 4] =
    [(&[], 4), (&["iostream", "vector", "algorithm"], 24), (&["iostream", "vector"], 16), (&["iostream"], 3)];

/// The headers of each set.
pub fn all(named: &str) -> PerSet<Vec<&str>> {
    SETS.map(|(headers, _)| if headers.is_empty() { vec![named] } else { headers.to_vec() })
}

pub type PerSet<T = bool> = [T; SETS.len()];

#[derive(Debug, Default)]
pub struct Demand(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The sets that suit each program that is about to be built.
    announced: Vec<PerSet>,
    /// The same for each that has been. A worker on the queue is told of none ahead.
    built: Vec<PerSet>,
    is_claimed: PerSet,
}

/// More programs than this change no decision.
const MOST_COUNTED: usize = 1000;

impl Demand {
    pub fn announce(&self, suits: PerSet) {
        count(&mut sync::lock(&self.0).announced, suits);
    }

    /// Counts a build, and gives the set that its thread should precompile first, if any. That need not suit the build
    /// itself: at the start of a class, each thread makes one of the sets.
    pub fn claim(&self, suits: PerSet, exists: PerSet) -> Option<usize> {
        let state = &mut *sync::lock(&self.0);
        count(&mut state.built, suits);
        let mut waiting = std::cmp::max_by_key(&state.announced, &state.built, |programs| programs.len()).clone();
        for (index, (_, builds_that_pay)) in SETS.into_iter().enumerate() {
            let is_there = exists[index] || state.is_claimed[index];
            if !is_there && waiting.iter().filter(|suits| suits[index]).count() >= builds_that_pay {
                state.is_claimed[index] = true;
                return Some(index);
            }
            waiting.retain(|suits| !(is_there && suits[index]));
        }
        None
    }
}

fn count(programs: &mut Vec<PerSet>, suits: PerSet) {
    if programs.len() == MOST_COUNTED {
        programs.remove(0);
    }
    programs.push(suits);
}

#[cfg(test)]
mod tests {
    use super::*;

    const STREAMS: PerSet = [false, false, false, true];
    const VECTORS: PerSet = [false, false, true, true];

    fn made_for(class: &[(PerSet, usize)]) -> Vec<usize> {
        let demand = Demand::default();
        let programs = || class.iter().flat_map(|&(suits, count)| std::iter::repeat_n(suits, count));
        programs().for_each(|suits| demand.announce(suits));
        programs().filter_map(|suits| demand.claim(suits, PerSet::default())).collect()
    }

    #[test]
    fn a_set_is_made_once_and_only_for_programs_that_no_better_set_serves() {
        assert_eq!(made_for(&[(STREAMS, 2)]), [0; 0]);
        assert_eq!(made_for(&[(STREAMS, 1), (VECTORS, 15)]), [3]);
        assert_eq!(made_for(&[(STREAMS, 2), (VECTORS, 16)]), [2]);
        assert_eq!(made_for(&[(STREAMS, 3), (VECTORS, 16)]), [2, 3]);
    }
}
