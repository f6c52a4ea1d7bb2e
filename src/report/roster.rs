//! A run by student, where it is otherwise by problem.

use std::collections::HashMap;

use crate::model::{Run, Student, SubmissionResult};
use crate::text::natural_order;

pub struct Roster<'a> {
    /// For each problem, its first result, which gives its id and what it is worth.
    pub problems: Vec<&'a SubmissionResult>,
    /// By name.
    pub entries: Vec<StudentWork<'a>>,
}

/// All of one student's work.
pub struct StudentWork<'a> {
    pub name: &'a str,
    /// One for each of the roster's problems.
    pub results: Vec<Option<&'a SubmissionResult>>,
}

impl<'a> Roster<'a> {
    pub fn of(run: &'a Run) -> Self {
        let (mut problems, mut places) = (Vec::new(), HashMap::new());
        for result in &run.results {
            places.entry(&result.problem).or_insert_with(|| {
                problems.push(result);
                problems.len() - 1
            });
        }
        let mut work: HashMap<&str, Vec<_>> = HashMap::new();
        for result in &run.results {
            let results = work.entry(&result.submission).or_insert_with(|| vec![None; problems.len()]);
            results[places[&result.problem]] = Some(result);
        }
        let mut entries: Vec<_> = work.into_iter().map(|(name, results)| StudentWork { name, results }).collect();
        entries.sort_by(|a, b| natural_order(a.name, b.name));
        Self { problems, entries }
    }

    pub fn max_score(&self) -> f64 {
        self.problems.iter().map(|result| result.max_score).sum()
    }
}

impl<'a> StudentWork<'a> {
    pub fn handed_in(&self) -> impl Iterator<Item = &'a SubmissionResult> {
        self.results.iter().flatten().copied()
    }

    pub fn student(&self) -> Option<&'a Student> {
        self.handed_in().find_map(|result| result.student.as_ref())
    }

    /// The name on the course site, or else the row's.
    pub fn full_name(&self) -> &'a str {
        self.student().map(|student| &*student.name).filter(|name| !name.is_empty()).unwrap_or(self.name)
    }

    /// The others in its team, as the overrides name them.
    pub fn members(&self) -> &'a [String] {
        let mut lists = self.handed_in().map(|result| &result.overrides.student.members[..]);
        lists.find(|members| !members.is_empty()).unwrap_or_default()
    }

    /// Whether no program came for any problem, and the teacher has given no points for it either.
    pub fn has_nothing_to_grade(&self) -> bool {
        self.handed_in()
            .all(|result| result.is_nothing_handed_in() && result.adjustments.iter().all(|it| it.kind == "late"))
    }

    /// `None` if any problem has no grade. Work that was not found may only be under another name.
    pub fn total(&self) -> Option<f64> {
        self.results.iter().map(|result| result.and_then(|result| result.score)).sum()
    }
}
