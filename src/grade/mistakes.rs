//! Runs a problem's wrong example solutions, so that reports can name students' mistakes after them.

use std::collections::HashSet;

use rayon::prelude::*;

use super::Judge;
use crate::model::{Event, KnownMistake, Listener, Outline, Policy, Run, SubmissionResult};
use crate::submission::Assignment;

/// The failure patterns of the examples that have a verdict which some student got. Only a class is worth the time.
pub(super) fn known(
    judge: &Judge<'_>,
    assignment: &Assignment,
    results: &[SubmissionResult],
    outline: &Outline,
    policy: Policy,
    listener: Listener<'_>,
) -> Vec<KnownMistake> {
    let failing = results.iter().filter(|result| result.expectation.is_none() && result.pattern().is_some());
    let verdicts: HashSet<_> = failing.map(|result| result.verdict).collect();
    if verdicts.is_empty() || assignment.submissions.len() < 2 {
        return Vec::new();
    }
    // Names are a courtesy: examples that cannot be read must not cost a class its grades.
    let (mut examples, _) = judge.context.examples(judge.problem).unwrap_or_default();
    examples.retain(|example| {
        example.expectation.as_ref().is_some_and(|expectation| verdicts.contains(&expectation.verdict))
    });
    examples.sort_by(|a, b| a.name.cmp(&b.name));
    listener(Event::Planned { cases: examples.len() * outline.cases.len() });
    let known = examples.par_iter().filter_map(|example| {
        let mut result = judge.grade(example, policy, listener);
        judge.settle(&mut result, policy);
        result.score.and(result.pattern()).map(|pattern| KnownMistake { name: example.name.clone(), pattern })
    });
    judge.context.pool.install(|| known.collect())
}

/// Forgets the known mistakes that no student made.
pub(super) fn keep_those_made(run: &mut Run) {
    let students = run.results.iter().filter(|result| result.expectation.is_none());
    let made: HashSet<_> = students.filter_map(|result| Some((&result.problem, result.pattern()?))).collect();
    for Outline { id, known_mistakes, .. } in &mut run.problems {
        known_mistakes.retain(|mistake| made.contains(&(id, mistake.pattern.clone())));
    }
}
