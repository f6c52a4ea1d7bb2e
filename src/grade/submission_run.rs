//! Judges one submission on a stretch of cases, with each of the builds that those need.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::build_run::{BuildRun, Results};
use super::causes::{self, Evidence};
use super::pace::Pace;
use super::selection::Selection;
use super::{Judge, code_rules, score};
use crate::language::BuildError;
use crate::model::{Build, CaseResult, Event, Listener, Policy, Submission, SubmissionResult, Verdict, Work};
use crate::submission;

impl Judge<'_> {
    /// The result of a submission's best candidate on all the cases. Call it on the context's pool.
    pub fn grade(&self, submission: &Submission, policy: Policy, listener: Listener<'_>) -> SubmissionResult {
        self.grade_stretch(submission, 0..self.problem.cases.len(), policy, listener)
    }

    /// The same on the cases in `range`, which must be all of them unless the work is certain.
    pub(super) fn grade_stretch(
        &self,
        submission: &Submission,
        range: Range<usize>,
        policy: Policy,
        listener: Listener<'_>,
    ) -> SubmissionResult {
        let mut selection = Selection::new(submission);
        while let Some(candidate) = selection.next() {
            if candidate > 0 {
                listener(Event::Planned { cases: range.len() });
            }
            let result = self.grade_candidate(submission, candidate, range.clone(), policy, listener);
            selection.add(result, self, policy);
        }
        selection.finish()
    }

    /// Scores a result, after asking the package's grader if it has one.
    pub(super) fn settle(&self, result: &mut SubmissionResult, policy: Policy) {
        if let Some(grader) = &self.grader {
            score::record_gradings(result, &self.outline, policy, |arguments, parts| grader.grade(arguments, parts));
        }
        score::settle(result, &self.outline, policy);
    }

    /// The results of one candidate on the cases in `range`, not yet scored. Call it on the context's pool.
    pub fn grade_candidate(
        &self,
        submission: &Submission,
        candidate: usize,
        range: Range<usize>,
        policy: Policy,
        listener: Listener<'_>,
    ) -> SubmissionResult {
        listener(Event::Started { submission: &submission.name });
        let mut result = SubmissionResult::new(&self.problem.id, submission);
        if let Some(candidate) = submission.work.candidates().get(candidate) {
            result.language = candidate.language.clone();
        }
        let judged = AtomicUsize::new(0);
        let progress = |cases| {
            judged.fetch_add(cases, Ordering::Relaxed);
            listener(Event::Judged { cases });
        };
        let run = self.context.check_cancelled().map_err(BuildError::from);
        if let Err(error) =
            run.and_then(|()| self.run_builds(submission, candidate, &range, policy, &progress, &mut result))
        {
            let names = self.problem.cases[range.clone()].iter().map(|case| &*case.name);
            result.set_not_run(explained(error).into(), names);
        }
        // The reference is held to the rules too, so that `verify` shows one that no solution can keep.
        let (catalog, rules) = (&self.context.languages.catalog, &self.problem.rules.code_rules);
        let reference =
            self.problem.reference.as_ref().filter(|_| submission.work == Work::Reference && !rules.is_empty());
        let reference = reference.map(|program| submission::work_of_reference(program, self.problem, catalog));
        let work = reference.as_ref().unwrap_or(&submission.work);
        if let Some(candidate) = work.candidates().get(candidate).filter(|_| result.ran() && !rules.is_empty()) {
            let (broken, doubts) = code_rules::check(rules, candidate, catalog);
            result.broken_rules = broken;
            result.review.extend(doubts);
        }
        progress(range.len().saturating_sub(judged.load(Ordering::Relaxed)));
        result
    }

    /// A build that does not compile costs only its own cases. The error says why no case ran at all.
    fn run_builds(
        &self,
        submission: &Submission,
        candidate: usize,
        range: &Range<usize>,
        policy: Policy,
        progress: &(dyn Fn(usize) + Sync),
        result: &mut SubmissionResult,
    ) -> Result<(), BuildError> {
        let (all, builds) = (&self.problem.cases, self.problem.builds());
        let results = Results::new(range.clone(), policy, Pace::of(self.problem, submission));
        let (mut warnings, mut rejections) = (None, Vec::new());
        for &build in &builds {
            let cases: Vec<_> = range.clone().filter(|&index| all[index].invocation.target.build() == build).collect();
            let outcome = self.prepare_for(build, &submission.work, candidate).and_then(|prepared| {
                if build == Build::Program || submission.work.candidates().is_empty() {
                    result.language = prepared.language().to_owned();
                }
                result.machines.extend(Some(prepared.machine()).filter(|machine| !result.machines.contains(machine)));
                BuildRun::new(&prepared, &results, progress).run(&cases)
            });
            match outcome {
                Ok(own) => warnings = warnings.or(own),
                Err(error @ BuildError::Rejected(_)) => rejections.push((error, cases)),
                Err(error) => return Err(error),
            }
        }
        if rejections.len() == builds.len() && !rejections.is_empty() {
            return Err(rejections.swap_remove(0).0);
        }
        for (error, cases) in rejections {
            let BuildError::Rejected(message) = explained(error) else { continue };
            for index in cases {
                results.record(index, CaseResult::new(&all[index].name, Verdict::CompileError, Some(message.clone())));
            }
        }
        result.cases = results.finish(all);
        result.warnings = warnings.filter(|_| result.cases.iter().any(|case| case.verdict.is_failure()));
        Ok(())
    }
}

/// Puts the well-known cause of a compile error above the compiler's message.
fn explained(error: BuildError) -> BuildError {
    let BuildError::Rejected(message) = &error else { return error };
    let sentence = causes::explain(Verdict::CompileError, &Evidence { messages: message, ..Evidence::default() });
    sentence.map(|sentence| BuildError::Rejected(format!("{sentence}\n{message}"))).unwrap_or(error)
}
