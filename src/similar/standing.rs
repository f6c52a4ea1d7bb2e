//! Which pairs stand out from their class, and the clusters that those form.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::index::Match;

/// Fewer submissions than this say nothing about what is usual.
const SMALLEST_CLASS: usize = 8;
const THRESHOLD_OF_A_SMALL_CLASS: f64 = 0.5;
/// The threshold is never outside these, so that it makes sense in a class where nobody is alike or half have copied.
const THRESHOLDS: (f64, f64) = (0.35, 0.8);
/// For a normal distribution, about three standard deviations.
const QUARTILE_STEPS: f64 = 4.5;

/// The usual score of a submission with its closest match, and the score from which a pair stands out.
///
/// Copies are at the top of the distribution, so its spread is measured on its lower half.
pub fn usual_and_threshold(mut closest: Vec<f64>) -> (Option<f64>, f64) {
    if closest.len() < SMALLEST_CLASS {
        return (None, THRESHOLD_OF_A_SMALL_CLASS);
    }
    closest.sort_by(f64::total_cmp);
    let (quartile, median) = (closest[closest.len() / 4], closest[closest.len() / 2]);
    (Some(median), (median + QUARTILE_STEPS * (median - quartile)).clamp(THRESHOLDS.0, THRESHOLDS.1))
}

/// For each of `count` things, the least of those that `links` join it to, directly or through others.
pub fn joined(count: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<_> = (0..count).collect();
    for (a, b) in links {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b);
    }
    (0..count).map(|at| root(&mut parents, at)).collect()
}

/// The groups of three or more that these matches join, the largest first.
pub fn clusters(count: usize, matches: &[&Match]) -> Vec<Vec<usize>> {
    let mut by_root = BTreeMap::<_, Vec<_>>::new();
    for (entry, root) in joined(count, matches.iter().map(|it| (it.a, it.b))).into_iter().enumerate() {
        by_root.entry(root).or_default().push(entry);
    }
    let mut clusters: Vec<_> = by_root.into_values().filter(|members| members.len() > 2).collect();
    clusters.sort_by_key(|members| Reverse(members.len()));
    clusters
}
