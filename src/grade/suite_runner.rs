//! Runs the unit tests of one suite, so that a crash or an endless loop costs only its own test.
//!
//! Where tests share a process, one run goes through them all. If it dies, a new one resumes with the test that it
//! died in, and only a test that dies as the first of its process has that for its verdict. Every run settles a test or
//! narrows the next run, so the work is bounded.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::test_result::{Attempt, TestRun};
use super::{CaseRunner, PreparedProgram, TestData, verdict};
use crate::error::{Error, Result};
use crate::language::Runnable;
use crate::language::harness::{Event, Harness, RECORDS, Record};
use crate::model::units::milliseconds;
use crate::model::{Breach, CaseResult, Ending, Expected, Invocation, Limits, Part, Target, UnitTest, Verdict};

pub(super) struct SuiteRunner<'c> {
    prepared: &'c PreparedProgram<'c>,
    runner: CaseRunner<'c>,
    harness: &'c Harness,
    runnable: &'c Runnable,
    width: Width,
}

/// How many tests one run is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    All,
    File,
    One,
}

/// A case's index, and its test.
pub(super) type Pending = (usize, Arc<TestData>);

fn unit_test(test: &TestData) -> &UnitTest {
    let Target::Test(unit) = &test.invocation.target else { unreachable!("a suite's cases are its tests") };
    unit
}

impl<'c> SuiteRunner<'c> {
    /// `prepared` has been built.
    pub fn new(prepared: &'c PreparedProgram<'c>) -> Result<Self> {
        let harness = prepared.harness().ok_or_else(|| Error::judge("the program has no unit tests"))?;
        let runner = prepared.runner();
        let (runnable, width) = (runner.runnable()?, if harness.shares_process { Width::All } else { Width::One });
        Ok(Self { prepared, runner, harness, runnable, width })
    }

    /// Every run that listing the tests takes, each with these limits.
    pub fn run_everything(&mut self, limits: Limits) -> Result<Vec<Attempt>> {
        let calls = self.harness.listing(&self.runnable.source_folder());
        let context = self.prepared.judge.context;
        calls.iter().map(|call| context.among_others(|| self.call(call, &limits))).collect()
    }

    /// Hands each test's result to `settle`, for as long as that test `is_wanted`.
    pub fn run(
        &mut self,
        mut pending: Vec<Pending>,
        is_wanted: impl Fn(usize) -> bool,
        mut settle: impl FnMut(usize, CaseResult),
    ) -> Result<()> {
        let context = self.prepared.judge.context;
        while let Some((_, first)) = pending.first() {
            let fits = |(_, test): &&Pending| self.width == Width::All || unit_test(test).file == unit_test(first).file;
            let most = if self.width == Width::One { 1 } else { pending.len() };
            let batch: Vec<_> = pending.iter().filter(fits).take(most).cloned().collect();
            let attempt = context.among_others(|| self.attempt(&batch))?;
            context.check_cancelled()?;
            let mut settled = Vec::new();
            for (position, mut result) in self.results(&batch, &attempt) {
                let one = &batch[position..=position];
                if result.verdict == Verdict::TimeLimitExceeded && self.may_be_load(&result, &attempt, &one[0].1) {
                    let again = context.alone(|| self.attempt(one))?;
                    context.check_cancelled()?;
                    result = self.results(one, &again).pop().map_or(result, |(_, it)| CaseResult { rerun: true, ..it });
                }
                if batch.len() == 1 {
                    self.runner.look_for_memory_errors(&attempt.call, &mut result)?;
                }
                settled.push(one[0].0);
                settle(one[0].0, result);
            }
            pending.retain(|(index, _)| !settled.contains(index) && is_wanted(*index));
        }
        Ok(())
    }

    /// A test that ran to its end over its limit, or one that was kept waiting for a core, may pass on a quiet machine.
    fn may_be_load(&self, result: &CaseResult, attempt: &Attempt, test: &TestData) -> bool {
        let limits = self.prepared.limits_for(test);
        let is_narrow = result.cpu_ms <= milliseconds(verdict::thresholds(&limits, self.runnable).time);
        match attempt.execution.ending {
            Ending::Stopped(Breach::Wall) => verdict::may_be_load(&attempt.execution, &limits),
            _ => is_narrow && !self.harness.is_command() && !matches!(attempt.execution.ending, Ending::Stopped(_)),
        }
    }

    /// The process may use what the first test may, and what the framework needs to start.
    fn attempt(&mut self, batch: &[Pending]) -> Result<Attempt> {
        let tests: Vec<_> = batch.iter().map(|(_, test)| unit_test(test)).collect();
        let mut limits = verdict::thresholds(&self.prepared.limits_for(&batch[0].1), self.runnable);
        limits.time += self.harness.start_time;
        limits.wall = limits.wall.map(|wall| wall + 2 * self.harness.start_time);
        self.call(&self.harness.invocation(&tests, &self.runnable.source_folder()), &limits)
    }

    fn call(&mut self, invocation: &Invocation<Vec<u8>>, limits: &Limits) -> Result<Attempt> {
        let mut expected = Expected::default();
        expected.add(Part::File(RECORDS.into()), Arc::default());
        let invocation = invocation.try_map(|bytes| Ok::<_, Error>(bytes[..].into()))?;
        let call = TestData { invocation, expected, ..TestData::default() };
        let mut execution = self.runner.execute_within(&call, self.runnable, *limits)?;
        let written = execution.files.pop().and_then(Result::ok).unwrap_or_default();
        let records = self.harness.records(&written, &execution);
        Ok(Attempt { execution, records, call })
    }

    /// The results that a run settles, each with its test's place in `batch`. If it settles none, the next is narrower.
    fn results(&mut self, batch: &[Pending], attempt: &Attempt) -> Vec<(usize, CaseResult)> {
        let Attempt { execution, records, .. } = attempt;
        let is_stopped = matches!(execution.ending, Ending::Stopped(_));
        let limits_of = |test: &TestData| self.prepared.limits_for(test);
        let memory = limits_of(&batch[0].1).memory + self.runnable.memory_allowance;
        if batch.len() > 1 && !is_stopped && execution.memory > memory && !self.harness.is_command() {
            // A peak between two checks could be any test's.
            self.width = Width::One;
            return Vec::new();
        }
        // A test's first start and first outcome count.
        let by_id = |is_kind: fn(Event) -> bool| -> HashMap<&str, &Record> {
            records.iter().rev().filter(|record| is_kind(record.event)).map(|record| (&*record.id, record)).collect()
        };
        let (starts, ends) = (by_id(|event| event == Event::Start), by_id(Event::ends_a_test));
        let first_started = records.iter().find(|record| record.event == Event::Start).map(|record| &record.id);
        let has_begun = batch.iter().any(|(_, test)| starts.contains_key(&*unit_test(test).id));
        if !has_begun && batch.iter().any(|(_, test)| unit_test(test).file != unit_test(&batch[0].1).file) {
            self.width = Width::File;
            return Vec::new();
        }
        let mut results = Vec::new();
        let mut unfinished = None;
        for (position, (_, test)) in batch.iter().enumerate() {
            let (id, limits) = (&*unit_test(test).id, limits_of(test));
            let (start, end) = (starts.get(id), ends.get(id).copied());
            let seconds = |record: Option<&Record>| record.and_then(|record| record.cpu).map(Duration::from_secs_f64);
            let until = seconds(end).unwrap_or(execution.cpu);
            let cpu = until.saturating_sub(seconds(start.copied()).unwrap_or(self.harness.start_time.min(until / 2)));
            let cpu = if self.harness.is_command() { Duration::ZERO } else { cpu };
            let is_over_time = execution.ending == Ending::Stopped(Breach::Cpu) && cpu > limits.time;
            let is_alone = batch.len() == 1 && !self.harness.shares_process;
            let run = TestRun { test, attempt, end, cpu, limits, is_alone };
            if end.is_some()
                || !has_begun
                || start.is_some() && (first_started.is_some_and(|it| it == id) || is_over_time)
            {
                results.push((position, run.result(self.prepared, self.runnable)));
            } else if start.is_some() {
                unfinished = unfinished.or(Some((position, run)));
            }
        }
        // Only records that no adapter would write can leave every test that started without a result.
        let last_resort = unfinished.filter(|_| results.is_empty());
        results.extend(last_resort.map(|(position, run)| (position, run.result(self.prepared, self.runnable))));
        results
    }
}
