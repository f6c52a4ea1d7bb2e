//! Scores a package, whose groups nest and each have their own rules.

use std::collections::HashMap;
use std::ops::Range;

use crate::model::units::show_number;
use crate::model::{
    Acceptance, Aggregation, CaseResult, CheckerScore, Credit, Outline, Scoring, TestGroup, Verdict, is_within,
};

/// Checkers print scores with few digits.
pub(super) const SLACK: f64 = 1e-6;

#[derive(Debug, Default)]
pub(super) struct Tally {
    /// What each case adds to the final score. A least or greatest score is spread evenly over its cases.
    pub shares: Vec<f64>,
    /// By the name of each test group.
    pub scores: HashMap<String, f64>,
    pub is_accepted: bool,
    /// The cases at which the checker or the package broke its own rules, and how.
    pub faults: Vec<(usize, String)>,
}

/// `None` for a problem that has no test groups.
pub(super) fn tally(outline: &Outline, results: &[CaseResult]) -> Option<Tally> {
    Walk::run(outline, Some(results))
}

/// Gives cases and groups the points that a faultless submission gets from them.
pub(super) fn assign_points(outline: &mut Outline) {
    let Some(best) = Walk::run(outline, None) else { return };
    let points = by_group(outline, &best.shares);
    for (group, points) in outline.groups.iter_mut().zip(points) {
        let is_whole =
            |test_group: &TestGroup| matches!(test_group.aggregation, Aggregation::Min | Aggregation::PassFail);
        group.points = Some(crate::model::units::rounded_score(points));
        group.scoring = if group.test_groups.last().is_some_and(is_whole) { Scoring::All } else { Scoring::Each };
    }
    outline.cases.iter_mut().zip(best.shares).for_each(|(case, share)| case.points = share);
}

pub(super) fn by_group(outline: &Outline, shares: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; outline.groups.len()];
    outline.cases.iter().zip(shares).for_each(|(case, share)| sums[case.group] += share);
    sums
}

#[derive(Clone, Copy)]
struct Outcome {
    is_accepted: bool,
    score: f64,
}

struct Walk<'a> {
    outline: &'a Outline,
    /// `None` stands for a faultless submission.
    results: Option<&'a [CaseResult]>,
    tally: Tally,
}

impl<'a> Walk<'a> {
    fn run(outline: &'a Outline, results: Option<&'a [CaseResult]>) -> Option<Tally> {
        let root = outline.groups.get(outline.cases.first()?.group)?.test_groups.first()?;
        let tally = Tally { shares: vec![0.0; outline.cases.len()], ..Tally::default() };
        let mut walk = Self { outline, results, tally };
        walk.tally.is_accepted = walk.test_group(root, 0, 0..outline.cases.len()).is_accepted;
        Some(walk.tally)
    }

    fn test_group_of(&self, case: usize, depth: usize) -> Option<&'a TestGroup> {
        self.outline.groups[self.outline.cases[case].group].test_groups.get(depth)
    }

    fn passes(&self, case: usize) -> bool {
        self.results.is_none_or(|results| results.get(case).is_some_and(|result| result.verdict == Verdict::Accepted))
    }

    fn test_group(&mut self, test_group: &TestGroup, depth: usize, cases: Range<usize>) -> Outcome {
        let is_passed = |name: &String| {
            self.outline.cases.iter().enumerate().all(|(at, case)| !is_within(&case.name, name) || self.passes(at))
        };
        let parts = if test_group.requires.iter().all(is_passed) {
            self.parts(test_group, depth, cases.clone())
        } else {
            vec![]
        };
        let accepted = parts.iter().filter(|part| part.is_accepted).count();
        let is_accepted = match test_group.acceptance {
            Acceptance::All => accepted == parts.len() && accepted > 0,
            Acceptance::Any => accepted > 0,
            Acceptance::Always => true,
        };
        let scores = parts.iter().map(|part| part.score);
        let mut score = match test_group.aggregation {
            Aggregation::Sum => scores.sum(),
            Aggregation::Average => scores.sum::<f64>() / parts.len().max(1) as f64,
            Aggregation::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => scores.reduce(f64::max).unwrap_or(0.0),
            Aggregation::PassFail => test_group.max_score.filter(|_| is_accepted).unwrap_or(0.0),
        };
        if let Some(most) = test_group.max_score.filter(|most| score > most + SLACK) {
            let name = if test_group.name.is_empty() { "the problem" } else { &test_group.name };
            let cause = format!("{name} scores {}, over its maximum of {}", show_number(score), show_number(most));
            self.tally.faults.push((cases.end - 1, cause));
            score = most;
        }
        let shares = &mut self.tally.shares[cases];
        let sum: f64 = shares.iter().sum();
        if matches!(test_group.aggregation, Aggregation::Sum | Aggregation::Average) && sum.is_normal() {
            shares.iter_mut().for_each(|share| *share *= score / sum);
        } else {
            shares.fill(score / shares.len() as f64);
        }
        self.tally.scores.insert(test_group.name.clone(), score);
        Outcome { is_accepted, score }
    }

    /// The outcomes of the cases and test groups directly in a test group, as far as they count.
    fn parts(&mut self, test_group: &TestGroup, depth: usize, cases: Range<usize>) -> Vec<Outcome> {
        let (mut parts, mut at) = (Vec::new(), cases.start);
        while at < cases.end {
            let inner = self.test_group_of(at, depth + 1);
            let is_inside =
                |&case: &usize| self.test_group_of(case, depth + 1).zip(inner).is_some_and(|(a, b)| a.name == b.name);
            let end = at + 1 + (at + 1..cases.end).take_while(is_inside).count();
            let outcome = match inner {
                Some(inner) if test_group.ignores_sample && inner.name == "sample" => None,
                Some(inner) => Some(self.test_group(inner, depth + 1, at..end)),
                None => Some(self.case(test_group, at)),
            };
            parts.extend(outcome);
            if test_group.stops_at_rejection && outcome.is_some_and(|outcome| !outcome.is_accepted) {
                break;
            }
            at = end;
        }
        parts
    }

    fn case(&mut self, test_group: &TestGroup, at: usize) -> Outcome {
        let result = self.results.and_then(|results| results.get(at));
        let is_accepted = self.passes(at);
        let score = match (result.and_then(|result| result.credit), test_group.checker_score) {
            // A program that never ran earns nothing, whatever a rejected case is worth.
            _ if result.is_some_and(|result| matches!(result.verdict, Verdict::CompileError | Verdict::Skipped)) => {
                Ok(0.0)
            }
            _ if !is_accepted => Ok(test_group.reject_score),
            (_, CheckerScore::Required) if self.results.is_none() => Ok(f64::INFINITY),
            (Some(Credit::Points(points)), CheckerScore::Required) => Ok(points),
            (_, CheckerScore::Required) => Err("the checker accepted the output, but wrote no score.txt".to_owned()),
            (None, _) => Ok(test_group.accept_score),
            (Some(_), CheckerScore::Forbidden) => {
                Err("the checker gave a score, which this group does not take".into())
            }
            (Some(Credit::Fraction(fraction)), _) => Ok(fraction * test_group.accept_score),
            (Some(Credit::Points(points)), _) if points <= test_group.accept_score + SLACK => {
                Ok(points.min(test_group.accept_score))
            }
            (Some(Credit::Points(points)), _) => Err(format!(
                "the checker gave {} points, and the case is worth {}",
                show_number(points),
                show_number(test_group.accept_score)
            )),
        };
        let score = score.map_err(|cause| self.tally.faults.push((at, cause))).unwrap_or(0.0);
        self.tally.shares[at] = score;
        Outcome { is_accepted, score }
    }
}
