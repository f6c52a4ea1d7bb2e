//! The smallest failing input for each student of a graded class.
//!
//! Shrinking keeps whatever makes an input fail, so a program written to fail only while the input is intact would get
//! a hidden case back nearly whole. Therefore nothing here starts from a hidden case, its generator call or its ranges.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::hunt::{self, ANY_FAILURE, DEFAULT_SEED};
use super::oracle::Oracle;
use super::shrink::shrink;
use super::source::Source;
use super::subject::{FailingInput, SearchOptions, Subject, TIMEOUT_COST, Tally};
use crate::error::Result;
use crate::grade::{Assignment, Judge, Plan};
use crate::model::{Build, CaseResult, Counterexample, Event, Listener, Run, Submission, SubmissionResult, Verdict};

/// Inputs drawn for a student who fails only hidden cases.
const DRAWS: usize = 500;
/// What the hunt may cost for one student, and the shrinking again.
const BUDGET: usize = 5 * TIMEOUT_COST;

/// Fills in the counterexamples. What goes wrong here becomes a note, and never touches a grade.
pub fn add_counterexamples(plan: &Plan, run: &mut Run, listener: Listener<'_>) {
    for assignment in &plan.assignments {
        let id = &assignment.problem.id;
        let mut alike: BTreeMap<String, Vec<Student<'_>>> = BTreeMap::new();
        for result in run.results.iter_mut().filter(|result| result.problem == *id) {
            let submission = assignment.submissions.iter().find(|submission| submission.name == result.submission);
            if let Some((pattern, submission)) = result.pattern().zip(submission) {
                alike.entry(pattern).or_default().push(Student { submission, result });
            }
        }
        if alike.is_empty() || assignment.problem.rules.is_output_only {
            continue;
        }
        if assignment.problem.builds() != [Build::Program] {
            run.notes.push(format!("{id}: no smaller inputs were looked for, since it has `tests` or `eval`"));
            continue;
        }
        let mut faults = Vec::new();
        if let Err(error) = search_for_all(plan, assignment, alike.into_values(), &mut faults, listener) {
            faults.push(format!("the search for smallest failing inputs stopped: {error}"));
        }
        run.notes.extend(faults.into_iter().map(|fault| format!("{id}: {fault}")));
    }
}

struct Student<'a> {
    submission: &'a Submission,
    result: &'a mut SubmissionResult,
}

fn search_for_all<'a>(
    plan: &Plan,
    assignment: &Assignment,
    groups: impl Iterator<Item = Vec<Student<'a>>>,
    faults: &mut Vec<String>,
    listener: Listener<'_>,
) -> Result<()> {
    plan.context.check_cancelled()?;
    let judge = &Judge::new(&plan.context, &assignment.problem);
    let reference = judge.reference()?;
    let mut oracle = Oracle::new(judge, &reference)?;
    oracle.bar_hidden_cases()?;
    let source = Source::new(judge, |case| !case.hidden)?;
    let search = CounterexampleSearch { oracle: &oracle, source: &source, listener };
    for mut waiting in groups {
        waiting.reverse();
        while let Some(student) = waiting.pop() {
            match search.smallest(&student) {
                Ok(Some(find)) => {
                    student.result.counterexample = Some(search.counterexample(&find, find.result.clone()));
                    // One run shows whether it serves another student, and gives that student's own output.
                    plan.context.pool.install(|| waiting.par_iter_mut().for_each(|other| search.share(&find, other)));
                    waiting.retain(|other| other.result.counterexample.is_none());
                }
                // The others failed alike, so the same search would be in vain for them too.
                Ok(None) => break,
                Err(error) => {
                    plan.context.check_cancelled()?;
                    faults.push(format!("{} has no smallest failing input: {error}", student.submission.name));
                }
            }
        }
    }
    Ok(())
}

struct CounterexampleSearch<'a, 'j> {
    oracle: &'a Oracle<'j>,
    source: &'a Source<'j>,
    listener: Listener<'a>,
}

impl CounterexampleSearch<'_, '_> {
    fn smallest(&self, student: &Student<'_>) -> Result<Option<FailingInput>> {
        (self.listener)(Event::Started { submission: &student.submission.name });
        let prepared = hunt::build(self.oracle.judge, student.submission, student.result.program.as_ref())?;
        let subject = Subject::new(self.oracle, &prepared, self.listener);
        let failed: BTreeMap<&str, Verdict> = (student.result.cases.iter())
            .filter(|case| case.verdict.is_failure())
            .map(|case| (&*case.name, case.verdict))
            .collect();
        let visible = self.source.cases(|case| failed.contains_key(&*case.name))?;
        // It is to explain a lost mark, so another kind of failure will not do.
        let wanted = |find: &FailingInput| failed.values().any(|&verdict| verdict == find.result.verdict);
        let options = SearchOptions { wanted: &wanted, budget: BUDGET, ..ANY_FAILURE };
        let candidates = visible.chain(self.source.draws(DEFAULT_SEED, DRAWS));
        let Some(start) = subject.first(candidates, &options, &mut Tally::default())? else { return Ok(None) };
        let shrunk = shrink(&subject, self.source, start, BUDGET);
        shrunk.halt.map_or(Ok(Some(shrunk.best)), Err)
    }

    /// A student for whom this fails gets a search of their own, which reports the cause.
    fn share(&self, find: &FailingInput, student: &mut Student<'_>) {
        let judged = (self.oracle.judge.context.check_cancelled())
            .and_then(|()| hunt::build(self.oracle.judge, student.submission, student.result.program.as_ref()))
            .and_then(|prepared| prepared.runner().judge(&find.test));
        let same = judged.ok().filter(|result| result.verdict == find.result.verdict);
        student.result.counterexample = same.map(|result| self.counterexample(find, result));
    }

    fn counterexample(&self, find: &FailingInput, result: CaseResult) -> Counterexample {
        Counterexample { input: self.oracle.judge.inputs.preview(&find.test), result }
    }
}
