//! A student's overrides, in the form from which the teacher's page can edit them and save all of them again.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Late, LateRule, Override};
use crate::report::roster::StudentWork;

#[derive(Serialize)]
pub struct Decisions<'a> {
    /// The keys that were written for all of the student's problems.
    shared: Override,
    /// All that holds for each problem that the student has a result for, by its id.
    graded: BTreeMap<&'a str, Override>,
    /// The keys under any other problem, as they were written.
    others: BTreeMap<&'a str, &'a Override>,
    members: &'a [String],
    /// The rule for late work, for each problem that was graded by another than the class's.
    rules: BTreeMap<&'a str, &'a LateRule>,
}

impl<'a> Decisions<'a> {
    /// `class_rule` is what the saved file will say about late work. Merged runs may each have had their own rule,
    /// and each student then gets the rule that they were graded by.
    pub fn of(work: &StudentWork<'a>, class_rule: &LateRule) -> Self {
        let (mut graded, mut rules) = (BTreeMap::new(), BTreeMap::new());
        for result in work.handed_in() {
            let mut decided = result.overrides.on(&result.problem);
            if result.overrides.late != *class_rule {
                rules.insert(result.problem.as_str(), &result.overrides.late);
                if decided.late != Some(Late::Excused) {
                    decided.late = Some(Late::Rule(result.overrides.late_rule(&result.problem)));
                }
            }
            graded.insert(result.problem.as_str(), decided);
        }
        let written = || work.handed_in().map(|result| &result.overrides.student);
        let first = written().next().map(|student| &student.for_all);
        let shared = first.filter(|&first| written().all(|student| student.for_all == *first));
        let by_problem = written().flat_map(|student| &student.problems).map(|(id, keys)| (id.as_str(), keys));
        Self {
            shared: shared.cloned().unwrap_or_default(),
            others: by_problem.filter(|(id, _)| !graded.contains_key(id)).collect(),
            members: work.members(),
            rules,
            graded,
        }
    }
}
