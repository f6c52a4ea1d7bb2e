//! Scores a package, whose groups nest and each have their own rules.

use std::collections::HashMap;
use std::ops::Range;

use crate::model::units::show_number;
use crate::model::{
    Acceptance, Aggregation, CaseResult, CheckerScore, Credit, Outline, Rejection, Scoring, TestGroup, Verdict,
    is_within,
};

/// Checkers print scores with few digits.
pub(super) const SLACK: f64 = 1e-6;

/// The order in which the default grader's `worst_error` takes them.
const WORST_FIRST: [Verdict; 5] = [
    Verdict::RunTimeError,
    Verdict::MemoryLimitExceeded,
    Verdict::TimeLimitExceeded,
    Verdict::OutputLimitExceeded,
    Verdict::WrongAnswer,
];

#[derive(Debug, Default)]
pub(super) struct Tally {
    /// What each case adds to the final score. A least or greatest score is spread evenly over its cases.
    pub shares: Vec<f64>,
    /// By the name of each test group.
    pub scores: HashMap<String, f64>,
    pub is_accepted: bool,
    /// The verdict with which a legacy package's grading rejects the submission.
    pub rejection: Option<Verdict>,
    /// For each case, whether a contest judge would not run it: after `on_reject: break` or a failed `require_pass`.
    pub unreached: Vec<bool>,
    /// The cases at which the checker, the grader or the package broke its own rules, and how.
    pub faults: Vec<(usize, String)>,
}

/// The result of a case or a test group.
#[derive(Debug, Clone, Copy)]
pub(in crate::grade) struct Outcome {
    pub verdict: Verdict,
    pub score: f64,
}

impl Outcome {
    pub(super) const NOT_RUN: Self = Self { verdict: Verdict::Skipped, score: 0.0 };

    fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Gives what the package's grader makes of the parts of a test group, or why it failed.
pub(super) type AskGrader<'a> = &'a mut dyn FnMut(&TestGroup, &[Outcome]) -> Result<Outcome, String>;

/// `None` for a problem that has no test groups.
pub(super) fn tally<'a>(outline: &'a Outline, results: &'a [CaseResult], ask_grader: AskGrader<'a>) -> Option<Tally> {
    Walk::run(outline, Some(results), ask_grader)
}

/// Gives cases and groups the points that a faultless submission gets from them.
pub(super) fn assign_points(outline: &mut Outline) {
    // A grader may give any score, which a `range` then bounds.
    let unbounded =
        &mut |_: &TestGroup, _: &[Outcome]| Ok(Outcome { verdict: Verdict::Accepted, score: f64::INFINITY });
    let Some(best) = Walk::run(outline, None, unbounded) else { return };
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

struct Walk<'a> {
    outline: &'a Outline,
    /// `None` stands for a faultless submission.
    results: Option<&'a [CaseResult]>,
    ask_grader: AskGrader<'a>,
    tally: Tally,
}

impl<'a> Walk<'a> {
    fn run(outline: &'a Outline, results: Option<&'a [CaseResult]>, ask_grader: AskGrader<'a>) -> Option<Tally> {
        let root = outline.groups.get(outline.cases.first()?.group)?.test_groups.first()?;
        let count = outline.cases.len();
        let tally = Tally { shares: vec![0.0; count], unreached: vec![false; count], ..Tally::default() };
        let mut walk = Self { outline, results, ask_grader, tally };
        let whole = walk.test_group(root, 0, 0..count);
        if root.scores_every_case {
            let earns = |at| walk.passes(at) && !(root.ignores_sample && is_within(&outline.cases[at].name, "sample"));
            walk.tally.shares = (0..count).map(|at| if earns(at) { root.accept_score } else { 0.0 }).collect();
        }
        let rejection = root.rejection.and(Some(whole.verdict)).filter(|verdict| verdict.is_failure());
        Some(Tally { is_accepted: whole.is_accepted(), rejection, ..walk.tally })
    }

    fn test_group_of(&self, case: usize, depth: usize) -> Option<&'a TestGroup> {
        self.outline.groups[self.outline.cases[case].group].test_groups.get(depth)
    }

    fn verdict(&self, case: usize) -> Verdict {
        self.results.map_or(Verdict::Accepted, |results| results.get(case).map_or(Verdict::Skipped, |it| it.verdict))
    }

    fn passes(&self, case: usize) -> bool {
        self.verdict(case) == Verdict::Accepted
    }

    /// A case that is never reached counts as failed, so a group also needs what its required groups need.
    fn has_passed(&self, test_group: &str) -> bool {
        let mut cases = self.outline.cases.iter().enumerate().filter(|(_, case)| is_within(&case.name, test_group));
        cases.all(|(at, _)| self.passes(at) && !self.tally.unreached[at])
    }

    fn test_group(&mut self, test_group: &TestGroup, depth: usize, cases: Range<usize>) -> Outcome {
        let mut outcome = Outcome::NOT_RUN;
        if test_group.requires.iter().all(|required| self.has_passed(required)) {
            let parts = self.parts(test_group, depth, cases.clone());
            // Without a verdict on every case, there is nothing that a `range` could say.
            let is_judged =
                cases.clone().all(|at| self.passes(at) || WORST_FIRST.contains(&self.verdict(at))) && !parts.is_empty();
            // A case that an early stop skipped earns nothing, and must not cost the cases that passed.
            let can_be_asked =
                cases.clone().all(|at| !matches!(self.verdict(at), Verdict::CompileError | Verdict::JudgeError));
            let graded = match test_group.grader_arguments {
                None => Ok(by_default_grader(test_group, &parts)),
                Some(_) if can_be_asked && !parts.is_empty() && self.tally.faults.is_empty() => {
                    (self.ask_grader)(test_group, &parts)
                }
                Some(_) => Ok(Outcome::NOT_RUN),
            };
            let fault = graded.map(|graded| outcome = graded).err();
            let fault = fault.or_else(|| out_of_range(test_group, outcome, is_judged));
            self.tally.faults.extend(fault.filter(|_| self.results.is_some()).map(|cause| (cases.end - 1, cause)));
            outcome.score = outcome.score.min(test_group.max_score.unwrap_or(f64::INFINITY));
        } else {
            self.tally.unreached[cases.clone()].fill(true);
        }
        let shares = &mut self.tally.shares[cases];
        let sum: f64 = shares.iter().sum();
        if matches!(test_group.aggregation, Aggregation::Sum | Aggregation::Average) && sum.is_normal() {
            shares.iter_mut().for_each(|share| *share *= outcome.score / sum);
        } else {
            shares.fill(outcome.score / shares.len() as f64);
        }
        self.tally.scores.insert(test_group.name.clone(), outcome.score);
        outcome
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
            if test_group.stops_at_rejection && outcome.is_some_and(|outcome| !outcome.is_accepted()) {
                self.tally.unreached[end..cases.end].fill(true);
                break;
            }
            at = end;
        }
        parts
    }

    fn case(&mut self, test_group: &TestGroup, at: usize) -> Outcome {
        let verdict = self.verdict(at);
        let credit = self.results.and_then(|results| results.get(at)?.credit);
        let score = match (credit, test_group.checker_score) {
            // A program that never ran earns nothing, whatever a rejected case is worth.
            _ if matches!(verdict, Verdict::CompileError | Verdict::Skipped) => Ok(0.0),
            _ if verdict != Verdict::Accepted => Ok(test_group.reject_score),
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
        Outcome { verdict, score }
    }
}

fn by_default_grader(test_group: &TestGroup, parts: &[Outcome]) -> Outcome {
    let accepted = parts.iter().filter(|part| part.is_accepted()).count();
    let is_accepted = match test_group.acceptance {
        Acceptance::All => accepted == parts.len() && accepted > 0,
        Acceptance::Any => accepted > 0,
        Acceptance::Always => true,
    };
    let mut errors = parts.iter().filter(|part| !part.is_accepted()).map(|part| part.verdict);
    let verdict = match test_group.rejection {
        _ if is_accepted => Some(Verdict::Accepted),
        Some(Rejection::WorstError) => errors.min_by_key(|error| WORST_FIRST.iter().position(|it| it == error)),
        _ => errors.next(),
    };
    let scores = parts.iter().map(|part| part.score);
    let score = match test_group.aggregation {
        Aggregation::Sum => scores.sum(),
        Aggregation::Average => scores.sum::<f64>() / parts.len().max(1) as f64,
        Aggregation::Min => scores.reduce(f64::min).unwrap_or(0.0),
        Aggregation::Max => scores.reduce(f64::max).unwrap_or(0.0),
        Aggregation::PassFail => test_group.max_score.filter(|_| is_accepted).unwrap_or(0.0),
    };
    Outcome { verdict: verdict.unwrap_or(Verdict::Skipped), score }
}

/// A rejected group has no score in the format, so the lower end of its range does not bind it.
fn out_of_range(test_group: &TestGroup, outcome: Outcome, is_judged: bool) -> Option<String> {
    let name = if test_group.name.is_empty() { "the problem" } else { &test_group.name };
    let (side, bound) = match test_group.max_score {
        Some(most) if outcome.score > most + SLACK => ("over its maximum", most),
        _ if is_judged && outcome.is_accepted() && outcome.score < test_group.least_score - SLACK => {
            ("under its minimum", test_group.least_score)
        }
        _ => return None,
    };
    Some(format!("{name} scores {}, {side} of {}", show_number(outcome.score), show_number(bound)))
}
