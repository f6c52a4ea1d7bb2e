//! Judges one submission on a stretch of cases: from the cache where it can, and on every idle thread where it cannot.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use blake3::Hash;

use super::causes::{self, Evidence};
use super::cutoff::Cutoff;
use super::selection::Selection;
use super::{CaseRunner, Judge, PreparedProgram};
use crate::error::{ErrorKind, Result};
use crate::language::BuildError;
use crate::model::units::KIB;
use crate::model::{CaseResult, Data, Event, Listener, Policy, Submission, SubmissionResult, Verdict};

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
            selection.add(result, &self.outline, policy);
        }
        selection.finish()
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
        let mut run = || {
            self.context.check_cancelled()?;
            let prepared = self.prepare(&submission.work, candidate)?;
            (result.language, result.machines) = (prepared.language().to_owned(), vec![prepared.machine()]);
            SubmissionRun::new(self, &prepared, range.clone(), policy).run(&progress)
        };
        match run() {
            Ok((cases, warnings)) => {
                result.warnings = warnings.filter(|_| cases.iter().any(|case| case.verdict.is_failure()));
                result.cases = cases;
            }
            Err(error) => {
                let names = self.problem.cases[range.clone()].iter().map(|case| &*case.name);
                result.set_not_run(explained(error).into(), names);
            }
        }
        progress(range.len() - judged.load(Ordering::Relaxed));
        result
    }
}

/// Puts the well-known cause of a compile error above the compiler's message.
fn explained(error: BuildError) -> BuildError {
    let BuildError::Rejected(message) = &error else { return error };
    let sentence = causes::explain(Verdict::CompileError, &Evidence { messages: message, ..Evidence::default() });
    sentence.map(|sentence| BuildError::Rejected(format!("{sentence}\n{message}"))).unwrap_or(error)
}

/// The compiler's warnings are cached beside the results, so that showing them takes no build.
fn warnings_key() -> Hash {
    blake3::hash(b"warnings")
}

struct SubmissionRun<'a> {
    judge: &'a Judge<'a>,
    prepared: &'a PreparedProgram<'a>,
    range: Range<usize>,
    bucket: Option<Hash>,
    results: Vec<OnceLock<CaseResult>>,
    cutoff: Mutex<Cutoff>,
    may_stop_early: bool,
}

impl<'a> SubmissionRun<'a> {
    fn new(judge: &'a Judge<'a>, prepared: &'a PreparedProgram<'a>, range: Range<usize>, policy: Policy) -> Self {
        let results = range.clone().map(|_| OnceLock::new()).collect();
        Self {
            may_stop_early: policy.fail_fast || policy.max_timeouts.is_some(),
            judge,
            prepared,
            range,
            bucket: prepared.bucket(),
            results,
            cutoff: Mutex::new(Cutoff::new(policy)),
        }
    }

    /// Also gives the compiler's warnings.
    fn run(self, progress: &(dyn Fn(usize) + Sync)) -> Result<(Vec<CaseResult>, Option<String>), BuildError> {
        let mut warnings = self.recall();
        progress(self.results.iter().filter(|slot| slot.get().is_some()).count());
        let mut pending: Vec<usize> =
            self.range.clone().filter(|&index| self.slot(index).get().is_none() && self.is_wanted(index)).collect();
        if !pending.is_empty() {
            self.prepared.build()?;
            warnings = self.prepared.warnings();
            if let Some((bucket, warnings)) = self.bucket.zip(warnings.as_ref()) {
                self.judge.context.cache.put(&bucket, &warnings_key(), warnings.as_bytes());
            }
            // Where there may be an early stop, cases are taken in order, so that all before it have been run.
            if !self.may_stop_early && rayon::current_num_threads() > 1 {
                pending.sort_by_cached_key(|&index| Reverse(self.bulk(index)));
            }
            let next = AtomicUsize::new(0);
            let work = || {
                let mut runner = self.prepared.runner();
                while let Some(&index) = pending.get(next.fetch_add(1, Ordering::Relaxed))
                    && self.is_wanted(index)
                    && self.judge_case(&mut runner, index).is_ok()
                {
                    progress(1);
                }
            };
            rayon::scope(|scope| {
                (1..rayon::current_num_threads().min(pending.len())).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        }
        let cases = self.results.into_iter().zip(&self.judge.problem.cases[self.range]);
        Ok((
            cases
                .map(|(result, case)| {
                    result.into_inner().unwrap_or_else(|| CaseResult::new(&case.name, Verdict::Skipped, None))
                })
                .collect(),
            warnings,
        ))
    }

    fn slot(&self, index: usize) -> &OnceLock<CaseResult> {
        &self.results[index - self.range.start]
    }

    /// A guess at how long a case takes, from its input's size. Small ones are all alike.
    fn bulk(&self, index: usize) -> u64 {
        let bytes = match &self.judge.problem.cases[index].invocation.stdin {
            Data::File(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            Data::Bytes(bytes) => bytes.len() as u64,
            _ => self.judge.inputs.test(index).map_or(0, |test| test.stdin().len() as u64),
        };
        bytes / (16 * KIB)
    }

    fn is_wanted(&self, index: usize) -> bool {
        self.cutoff.lock().unwrap_or_else(PoisonError::into_inner).excludes(index).is_none()
    }

    fn record(&self, index: usize, result: CaseResult) {
        self.cutoff.lock().unwrap_or_else(PoisonError::into_inner).note(index, result.verdict);
        let _ = self.slot(index).set(result);
    }

    /// Takes what results the cache has, and gives the warnings that it has.
    fn recall(&self) -> Option<String> {
        let stored =
            self.bucket.map(|bucket| self.judge.context.cache.bucket(&bucket)).filter(|stored| !stored.is_empty())?;
        let recalled = self.range.clone().filter_map(|index| {
            let result: CaseResult =
                serde_json::from_slice(stored.get(&self.judge.inputs.digest(index).ok()?)?).ok()?;
            Some((index, CaseResult { name: self.judge.problem.cases[index].name.clone(), cached: true, ..result }))
        });
        recalled.for_each(|(index, result)| self.record(index, result));
        stored.get(&warnings_key()).map(|warnings| String::from_utf8_lossy(warnings).into_owned())
    }

    fn judge_case(&self, runner: &mut CaseRunner<'_>, index: usize) -> Result<()> {
        let Judge { context, problem, inputs, .. } = self.judge;
        let result = match context.check_cancelled().and_then(|()| inputs.test(index)) {
            Ok(test) => runner.judge(&test)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => CaseResult::new(&problem.cases[index].name, Verdict::JudgeError, Some(error.to_string())),
        };
        // These depend on the state of the machine, which the cache's key does not cover.
        let may_change = result.verdict == Verdict::JudgeError || result.is_wall_timeout || result.lacks_library;
        if let Some(bucket) = self.bucket.filter(|_| !may_change)
            && let (Ok(key), Ok(value)) = (inputs.digest(index), serde_json::to_vec(&result))
        {
            context.cache.put(&bucket, &key, &value);
        }
        self.record(index, result);
        Ok(())
    }
}
