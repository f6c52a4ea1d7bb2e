//! Judges the cases that share one build: from the cache where it can, and on every idle thread where it cannot.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use blake3::Hash;

use super::cutoff::Cutoff;
use super::pace::{Allowance, Pace, is_stopped};
use super::suite_runner::SuiteRunner;
use super::{CaseRunner, Judge, PreparedProgram};
use crate::error::{ErrorKind, Result};
use crate::language::BuildError;
use crate::model::units::KIB;
use crate::model::{Case, CaseResult, Data, Policy, Verdict};
use crate::sync::lock;

/// The results of one candidate on a stretch of cases, as they come in.
pub(super) struct Results<'a> {
    range: Range<usize>,
    slots: Vec<OnceLock<CaseResult>>,
    cutoff: Mutex<Cutoff>,
    /// As it is before any result, and as it is now.
    pace: Option<(Pace<'a>, Mutex<Pace<'a>>)>,
    may_stop_early: bool,
}

impl<'a> Results<'a> {
    pub fn new(range: Range<usize>, policy: Policy, pace: Option<Pace<'a>>) -> Self {
        let (slots, cutoff) = (range.clone().map(|_| OnceLock::new()).collect(), Mutex::new(Cutoff::new(policy)));
        let may_stop_early = policy.fail_fast || policy.max_timeouts.is_some() || pace.is_some();
        Self { range, slots, cutoff, pace: pace.map(|pace| (pace.clone(), Mutex::new(pace))), may_stop_early }
    }

    pub fn record(&self, index: usize, result: CaseResult) {
        self.record_within(index, Allowance::Usual, result);
    }

    fn record_within(&self, index: usize, allowance: Allowance, result: CaseResult) {
        if let Some((_, pace)) = &self.pace {
            lock(pace).note(index, allowance, &result);
        }
        lock(&self.cutoff).note(index, result.verdict);
        let _ = self.slots[index - self.range.start].set(result);
    }

    fn has(&self, index: usize) -> bool {
        self.slots[index - self.range.start].get().is_some()
    }

    fn is_wanted(&self, index: usize) -> bool {
        lock(&self.cutoff).excludes(index).is_none()
    }

    fn allowance(&self, index: usize) -> Allowance {
        let pace = self.pace.as_ref().map(|(_, pace)| lock(pace));
        pace.map_or(Allowance::Usual, |pace| pace.allowance(index))
    }

    /// `cases` are all of the problem's.
    pub fn finish(self, cases: &[Case]) -> Vec<CaseResult> {
        let skipped = |case: &Case| CaseResult::new(&case.name, Verdict::Skipped, None);
        let slots = self.slots.into_iter().zip(&cases[self.range.clone()]);
        let mut results: Vec<_> =
            slots.map(|(slot, case)| slot.into_inner().unwrap_or_else(|| skipped(case))).collect();
        if let Some((pace, _)) = self.pace {
            pace.cut_down(self.range.start, &mut results);
        }
        results
    }
}

/// The compiler's warnings are cached beside the results, so that showing them takes no build.
fn warnings_key() -> Hash {
    blake3::hash(b"warnings")
}

pub(super) struct BuildRun<'a, 'p> {
    judge: &'a Judge<'a>,
    prepared: &'a PreparedProgram<'a>,
    results: &'a Results<'p>,
    progress: &'a (dyn Fn(usize) + Sync),
    bucket: Option<Hash>,
    /// What the cache had in that bucket at the start.
    stored: HashMap<Hash, Vec<u8>>,
}

impl<'a, 'p> BuildRun<'a, 'p> {
    pub fn new(
        prepared: &'a PreparedProgram<'a>,
        results: &'a Results<'p>,
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        let (judge, bucket) = (prepared.judge, prepared.bucket());
        let stored = bucket.map(|bucket| judge.context.cache.bucket(&bucket)).unwrap_or_default();
        Self { judge, prepared, results, progress, bucket, stored }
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
            let mut judge = |index| match (&mut tests, results.allowance(index)) {
                (_, Allowance::Nothing) => Ok(()),
                (Some(tests), _) => self.judge_tests(tests, &[index]),
                (None, allowance) => self.judge_case(&mut runner, index, allowance),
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
        for &index in cases {
            // A timeout at the usual limit does not say how an example does with another allowance.
            let is_of_use = |result: &CaseResult| self.results.pace.is_none() || !is_stopped(result);
            if let Some(result) = self.stored_result(index, Allowance::Usual).filter(is_of_use) {
                self.results.record(index, result);
            }
        }
        self.stored.get(&warnings_key()).map(|warnings| String::from_utf8_lossy(warnings).into_owned())
    }

    fn stored_result(&self, index: usize, allowance: Allowance) -> Option<CaseResult> {
        if self.stored.is_empty() {
            return None;
        }
        let result: CaseResult = serde_json::from_slice(self.stored.get(&self.key(index, allowance)?)?).ok()?;
        Some(CaseResult { name: self.judge.problem.cases[index].name.clone(), cached: true, ..result })
    }

    fn key(&self, index: usize, allowance: Allowance) -> Option<Hash> {
        let digest = self.judge.inputs.digest(index).ok()?;
        Some(match allowance {
            Allowance::Usual => digest,
            _ => blake3::keyed_hash(digest.as_bytes(), format!("{allowance:?}").as_bytes()),
        })
    }

    /// The only error is an interruption.
    fn judge_case(&self, runner: &mut CaseRunner<'_>, index: usize, allowance: Allowance) -> Result<()> {
        if let Some(result) = self.stored_result(index, allowance) {
            self.results.record_within(index, allowance, result);
            (self.progress)(1);
            return Ok(());
        }
        let test = self.judge.context.check_cancelled().and_then(|()| self.judge.inputs.test(index));
        let outcome = test.and_then(|test| {
            runner.allowance = allowance;
            let mut result = runner.judge(&test)?;
            if allowance.may_hide_a_timeout(&result, &self.prepared.limits_for(&test)) {
                runner.allowance = Allowance::Usual;
                result = runner.judge(&test)?;
            }
            self.settle(index, allowance, result);
            Ok(())
        });
        self.settle_faults(outcome, &[index])
    }

    fn judge_tests(&self, runner: &mut SuiteRunner<'_>, cases: &[usize]) -> Result<()> {
        let tests = cases.iter().map(|&index| Ok((index, self.judge.inputs.test(index)?))).collect::<Result<_>>();
        let is_wanted = |index| self.results.is_wanted(index);
        let outcome = tests.and_then(|tests| {
            runner.run(tests, is_wanted, |index, result| self.settle(index, Allowance::Usual, result))
        });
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
            cases.iter().for_each(|&index| self.settle(index, Allowance::Usual, fault(index)));
            Ok(())
        })
    }

    fn settle(&self, index: usize, allowance: Allowance, result: CaseResult) {
        if self.results.has(index) {
            return;
        }
        // These depend on the state of the machine, which the cache's key does not cover.
        let may_change = result.verdict == Verdict::JudgeError
            || result.is_wall_timeout
            || result.lacks_library
            || result.details().is_memory_unchecked;
        // A run that ended in good time is the same under any allowance.
        let is_cut = result.verdict == Verdict::TimeLimitExceeded || allowance.is_exceeded_by(&result);
        if let Some(bucket) = self.bucket.filter(|_| !may_change)
            && let Some(key) = self.key(index, if is_cut { allowance } else { Allowance::Usual })
            && let Ok(value) = serde_json::to_vec(&result)
        {
            self.judge.context.cache.put(&bucket, &key, &value);
        }
        self.results.record_within(index, allowance, result);
        (self.progress)(1);
    }
}
