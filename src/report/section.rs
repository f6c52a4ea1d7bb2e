//! One problem's part of a run.

use std::collections::{HashMap, HashSet};

use super::Shown;
use super::failure::Failure;
use super::phrases::{memory, time};
use crate::model::{CaseOutline, CaseResult, Outline, SubmissionResult, Verdict};
use crate::text::count;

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
