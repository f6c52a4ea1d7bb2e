//! One problem's part of a run, and the phrases that several formats use for it.

use std::collections::{HashMap, HashSet};

use super::Shown;
use super::failure::Failure;
use crate::model::units::{KIB, show_number, show_size};
use crate::model::{CaseOutline, CaseResult, Credit, Lateness, Outline, SubmissionResult, Verdict};
use crate::text::{self, count};

pub struct Section<'a> {
    pub problem: &'a Outline,
    pub results: Vec<&'a SubmissionResult>,
    places: HashMap<&'a str, usize>,
    concealed: bool,
}

impl<'a> Section<'a> {
    /// The problems that have results.
    pub fn all(run: &'a Shown) -> Vec<Self> {
        let mut results: HashMap<&str, Vec<_>> = HashMap::new();
        for result in &run.results {
            results.entry(&result.problem).or_default().push(result);
        }
        let section = |problem: &'a Outline| {
            let places = problem.cases.iter().enumerate().map(|(place, case)| (case.name.as_str(), place)).collect();
            Some(Self { problem, results: results.remove(problem.id.as_str())?, places, concealed: run.is_concealed() })
        };
        run.problems.iter().filter_map(section).collect()
    }

    pub fn is_concealed(&self) -> bool {
        self.concealed
    }

    pub fn title(&self) -> &'a str {
        if self.problem.name.is_empty() { &self.problem.id } else { &self.problem.name }
    }

    /// Such as `24 cases, 2 s, 256 MiB`.
    pub fn facts(&self) -> String {
        let mut facts = count(self.problem.cases.len(), "case");
        if self.problem.time_limit_ms > 0.0 {
            facts += &format!(", {}, {}", time(self.problem.time_limit_ms), memory(self.problem.memory_limit_kib));
        }
        facts
    }

    pub fn outline(&self, case: &CaseResult) -> Option<&'a CaseOutline> {
        self.place(case).map(|place| &self.problem.cases[place])
    }

    /// Its position among the problem's cases.
    pub fn place(&self, case: &CaseResult) -> Option<usize> {
        self.places.get(case.name.as_str()).copied()
    }

    /// A result's cases, one for each of the problem's. A shard may lack some.
    pub fn aligned(&self, result: &'a SubmissionResult) -> Vec<Option<&'a CaseResult>> {
        let mut row = vec![None; self.problem.cases.len()];
        for case in &result.cases {
            if let Some(place) = self.place(case) {
                row[place] = Some(case);
            }
        }
        row
    }

    /// The lowest, the median and the highest score.
    pub fn spread(&self) -> Option<[f64; 3]> {
        let mut scores: Vec<f64> = self.results.iter().filter_map(|result| result.score).collect();
        scores.sort_by(f64::total_cmp);
        let (lowest, highest) = (*scores.first()?, *scores.last()?);
        Some([lowest, scores[scores.len() / 2].midpoint(scores[(scores.len() - 1) / 2]), highest])
    }

    /// The results that did not pass: those with no grade, then the lowest scores.
    pub fn worst(&self, limit: usize) -> Vec<&'a SubmissionResult> {
        let mut results: Vec<_> = self.results.iter().copied().filter(|result| !result.passed).collect();
        let score = |result: &SubmissionResult| result.score.unwrap_or(f64::MIN);
        results.sort_by(|a, b| score(a).total_cmp(&score(b)));
        results.truncate(limit);
        results
    }

    /// One case of a result. The compiler's warnings go with the first that failed.
    pub fn failure_of(&self, result: &'a SubmissionResult, case: &'a CaseResult) -> Failure<'a> {
        let is_first = || result.cases.iter().find(|it| it.verdict.is_failure()).is_some_and(|it| it.name == case.name);
        Failure { warnings: result.warnings.as_deref().filter(|_| is_first()), ..self.failure(case) }
    }

    pub fn failure(&self, case: &'a CaseResult) -> Failure<'a> {
        let outline = self.outline(case);
        let concealed = self.concealed && outline.is_none_or(|outline| outline.hidden);
        Failure { concealed, ..Failure::new(case, outline.and_then(|outline| outline.input.as_ref())) }
    }

    /// A submission's failures, those that teach most first: the smallest input found, then inputs that can be
    /// drawn, then the large ones, then the hidden ones. There are none if no case ran.
    pub fn failures(&self, result: &'a SubmissionResult) -> Vec<Failure<'a>> {
        if !result.ran() {
            return Vec::new();
        }
        let failed = result.cases.iter().filter(|case| case.verdict.is_failure());
        let mut failures: Vec<_> = failed.map(|case| self.failure(case)).collect();
        failures.sort_by_key(|failure| {
            let large = failure.input.is_none_or(|input| input.text.is_empty() && !input.summary.is_empty());
            (failure.concealed, failure.case.verdict != result.verdict, large)
        });
        if let Some(found) = &result.counterexample {
            failures.insert(0, Failure::new(&found.result, Some(&found.input)));
        }
        if let Some(first) = failures.first_mut() {
            first.warnings = result.warnings.as_deref();
        }
        failures
    }

    /// For each memory error that only cases which passed have, the first of those.
    pub fn memory_errors(&self, result: &'a SubmissionResult) -> Vec<Failure<'a>> {
        let mut found: Vec<_> = result.cases.iter().filter(|case| case.details().memory_error.is_some()).collect();
        found.sort_by_key(|case| case.verdict == Verdict::Accepted);
        let mut seen = HashSet::new();
        found.retain(|case| seen.insert(&case.details().memory_error) && case.verdict == Verdict::Accepted);
        found.into_iter().map(|case| self.failure(case)).collect()
    }
}

pub fn time(ms: f64) -> String {
    if ms < 999.5 { format!("{ms:.0} ms") } else { format!("{} s", show_number(ms / 1000.0)) }
}

pub fn memory(kib: u64) -> String {
    match kib {
        0..1024 => show_size(kib * KIB),
        _ => format!("{:.0} MiB", kib as f64 / 1024.0),
    }
}

/// A score that is never rounded up to full marks or down to none.
pub fn points(score: f64, max: f64) -> String {
    let shown = show_number(score);
    if score < max - 1e-9 && shown == show_number(max) && score >= 0.01 {
        show_number(score - 0.01)
    } else if score > 1e-9 && shown == "0" {
        "0.01".into()
    } else {
        shown
    }
}

/// Such as `62.5/100`.
pub fn grade(score: Option<f64>, max: f64) -> String {
    score.map_or("no grade".into(), |score| format!("{}/{}", points(score, max), show_number(max)))
}

/// What a run of a case used, its partial credit with the reason, and whether its verdict was a near thing. Empty if it did not run.
pub fn figures(case: &CaseResult) -> String {
    let reason = case.message.as_ref().filter(|_| case.verdict == Verdict::Accepted);
    let parts = [
        (case.wall_ms > 0.0 || case.cpu_ms > 0.0).then(|| time(case.cpu_ms)),
        (case.memory_kib > 0).then(|| memory(case.memory_kib)),
        case.credit.map(|credit| match credit {
            Credit::Points(points) => format!("awarded {}", show_number(points)),
            Credit::Fraction(fraction) => format!("awarded {}%", show_number(fraction * 100.0)),
        }),
        reason.map(|reason| text::one_line(reason.as_bytes())),
        case.close.then(|| "close to the limit".into()),
        case.rerun.then(|| "run again alone".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}

pub fn slowest(result: &SubmissionResult) -> String {
    let ran = result.cases.iter().filter(|case| case.wall_ms > 0.0 || case.cpu_ms > 0.0);
    ran.map(|case| case.cpu_ms).reduce(f64::max).map(time).unwrap_or_default()
}

pub fn is_example(result: &SubmissionResult) -> bool {
    result.expectation.is_some() || result.expected_verdict != Verdict::Accepted
}

/// By the overrides if they have a rule for late work, and else by the site's mark.
pub fn is_late(result: &SubmissionResult) -> bool {
    let is_marked_late = || result.student.as_ref().is_some_and(|student| student.late);
    result.lateness.map_or_else(is_marked_late, |lateness| lateness == Lateness::Late)
}

/// What the verdict alone does not tell, such as `as expected` or `late`.
pub fn standing(result: &SubmissionResult) -> String {
    let outcome: Option<String> = match result.verdict {
        Verdict::JudgeError => None,
        Verdict::Skipped => Some(if result.message.is_some() { "skipped" } else { "unfinished" }.into()),
        _ if is_example(result) && !result.passed => Some(format!("expected {}", result.expected_verdict)),
        Verdict::Accepted => None,
        _ if result.passed => Some(if is_example(result) { "as expected" } else { "passes" }.into()),
        _ => None,
    };
    let broke_a_rule = (!result.broken_rules.is_empty()).then_some("broke a rule");
    let late = is_late(result).then_some("late").or((result.lateness == Some(Lateness::Excused)).then_some("excused"));
    let adjusted = result.adjustments.iter().any(|change| change.kind != "late").then_some("adjusted");
    let marks = [broke_a_rule, late, adjusted, (!result.review.is_empty()).then_some("review")];
    outcome.into_iter().chain(marks.into_iter().flatten().map(str::to_owned)).collect::<Vec<_>>().join(", ")
}

/// The first `limit` names, and how many more there are.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>, limit: usize) -> String {
    let mut names = names.into_iter();
    let first = names.by_ref().take(limit).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_full_marks_or_a_zero() {
        let shown = [100.0, 99.999, 100.0 - 1e-12, 66.666, 0.001, 0.0].map(|score| points(score, 100.0));
        assert_eq!(shown, ["100", "99.99", "100", "66.67", "0.01", "0"]);
    }
}
