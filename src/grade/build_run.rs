//! Judges the cases that share one build: from the cache where it can, and on every idle thread where it cannot.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use blake3::Hash;

use super::cutoff::Cutoff;
use super::suite_runner::SuiteRunner;
use super::{CaseRunner, Judge, PreparedProgram};
use crate::error::{ErrorKind, Result};
use crate::language::BuildError;
use crate::model::units::KIB;
use crate::model::{Case, CaseResult, Data, Policy, Verdict};

/// The results of one candidate on a stretch of cases, as they come in.
pub(super) struct Results {
    range: Range<usize>,
    slots: Vec<OnceLock<CaseResult>>,
    cutoff: Mutex<Cutoff>,
    may_stop_early: bool,
}

impl Results {
    pub fn new(range: Range<usize>, policy: Policy) -> Self {
        let (slots, cutoff) = (range.clone().map(|_| OnceLock::new()).collect(), Mutex::new(Cutoff::new(policy)));
        Self { range, slots, cutoff, may_stop_early: policy.fail_fast || policy.max_timeouts.is_some() }
    }

    pub fn record(&self, index: usize, result: CaseResult) {
        self.cutoff.lock().unwrap_or_else(PoisonError::into_inner).note(index, result.verdict);
        let _ = self.slots[index - self.range.start].set(result);
    }

    fn has(&self, index: usize) -> bool {
        self.slots[index - self.range.start].get().is_some()
    }

    fn is_wanted(&self, index: usize) -> bool {
        self.cutoff.lock().unwrap_or_else(PoisonError::into_inner).excludes(index).is_none()
    }

    /// `cases` are all of the problem's.
    pub fn finish(self, cases: &[Case]) -> Vec<CaseResult> {
        let skipped = |case: &Case| CaseResult::new(&case.name, Verdict::Skipped, None);
        let slots = self.slots.into_iter().zip(&cases[self.range]);
        slots.map(|(slot, case)| slot.into_inner().unwrap_or_else(|| skipped(case))).collect()
    }
}

/// The compiler's warnings are cached beside the results, so that showing them takes no build.
fn warnings_key() -> Hash {
    blake3::hash(b"warnings")
}

pub(super) struct BuildRun<'a> {
    judge: &'a Judge<'a>,
    prepared: &'a PreparedProgram<'a>,
    results: &'a Results,
    progress: &'a (dyn Fn(usize) + Sync),
    bucket: Option<Hash>,
}

impl<'a> BuildRun<'a> {
    pub fn new(prepared: &'a PreparedProgram<'a>, results: &'a Results, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { judge: prepared.judge, prepared, results, progress, bucket: prepared.bucket() }
    }

    /// Judges the cases with these indices, and gives the compiler's warnings.
    pub fn run(&self, cases: &[usize]) -> Result<Option<String>, BuildError> {
        let results = self.results;
        let mut warnings = self.recall(cases);
        (self.progress)(cases.iter().filter(|&&index| results.has(index)).count());
        let mut pending: Vec<_> =
            cases.iter().copied().filter(|&index| !results.has(index) && results.is_wanted(index)).collect();
        if pending.is_empty() {
            return Ok(warnings);
        }
        self.prepared.build()?;
        warnings = self.prepared.warnings();
        if let Some((bucket, warnings)) = self.bucket.zip(warnings.as_ref()) {
            self.judge.context.cache.put(&bucket, &warnings_key(), warnings.as_bytes());
        }
        if self.prepared.harness().is_some_and(|harness| harness.shares_process) {
            // A test may depend on those before it, so they run too.
            let earlier = cases.partition_point(|index| Some(index) <= pending.last());
            self.judge_tests(&mut SuiteRunner::new(self.prepared)?, &cases[..earlier])?;
            return Ok(warnings);
        }
        // Where there may be an early stop, cases are taken in order, so that all before it have been run.
        if !results.may_stop_early && rayon::current_num_threads() > 1 {
            pending.sort_by_cached_key(|&index| Reverse(self.bulk(index)));
        }
        let next = AtomicUsize::new(0);
        let work = || {
            let (mut runner, mut tests) = (self.prepared.runner(), SuiteRunner::new(self.prepared).ok());
            let mut judge = |index| match &mut tests {
                Some(tests) => self.judge_tests(tests, &[index]),
                None => self.judge_case(&mut runner, index),
            };
            while let Some(&index) = pending.get(next.fetch_add(1, Ordering::Relaxed))
                && results.is_wanted(index)
                && judge(index).is_ok()
            {}
        };
        rayon::scope(|scope| {
            (1..rayon::current_num_threads().min(pending.len())).for_each(|_| scope.spawn(|_| work()));
            work();
        });
        Ok(warnings)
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

    /// Takes what results the cache has, and gives the warnings that it has.
    fn recall(&self, cases: &[usize]) -> Option<String> {
        let stored =
            self.bucket.map(|bucket| self.judge.context.cache.bucket(&bucket)).filter(|stored| !stored.is_empty())?;
        let recalled = cases.iter().filter_map(|&index| {
            let result: CaseResult =
                serde_json::from_slice(stored.get(&self.judge.inputs.digest(index).ok()?)?).ok()?;
            Some((index, CaseResult { name: self.judge.problem.cases[index].name.clone(), cached: true, ..result }))
        });
        recalled.for_each(|(index, result)| self.results.record(index, result));
        stored.get(&warnings_key()).map(|warnings| String::from_utf8_lossy(warnings).into_owned())
    }

    /// The only error is an interruption.
    fn judge_case(&self, runner: &mut CaseRunner<'_>, index: usize) -> Result<()> {
        let test = self.judge.context.check_cancelled().and_then(|()| self.judge.inputs.test(index));
        let outcome = test.and_then(|test| runner.judge(&test)).map(|result| self.settle(index, result));
        self.settle_faults(outcome, &[index])
    }

    fn judge_tests(&self, runner: &mut SuiteRunner<'_>, cases: &[usize]) -> Result<()> {
        let tests = cases.iter().map(|&index| Ok((index, self.judge.inputs.test(index)?))).collect::<Result<_>>();
        let is_wanted = |index| self.results.is_wanted(index);
        let outcome = tests.and_then(|tests| runner.run(tests, is_wanted, |index, result| self.settle(index, result)));
        self.settle_faults(outcome, cases)
    }

    /// A fault of the judge is the result of each of these cases that has none.
    fn settle_faults(&self, outcome: Result<()>, cases: &[usize]) -> Result<()> {
        outcome.or_else(|error| {
            if error.kind() == ErrorKind::Interrupted {
                return Err(error);
            }
            let fault = |index: usize| {
                CaseResult::new(&self.judge.problem.cases[index].name, Verdict::JudgeError, Some(error.to_string()))
            };
            cases.iter().for_each(|&index| self.settle(index, fault(index)));
            Ok(())
        })
    }

    fn settle(&self, index: usize, result: CaseResult) {
        if self.results.has(index) {
            return;
        }
        // These depend on the state of the machine, which the cache's key does not cover.
        let may_change = result.verdict == Verdict::JudgeError || result.is_wall_timeout || result.lacks_library;
        if let Some(bucket) = self.bucket.filter(|_| !may_change)
            && let (Ok(key), Ok(value)) = (self.judge.inputs.digest(index), serde_json::to_vec(&result))
        {
            self.judge.context.cache.put(&bucket, &key, &value);
        }
        self.results.record(index, result);
        (self.progress)(1);
    }
}
