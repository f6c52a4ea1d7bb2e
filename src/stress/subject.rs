//! Runs one submission on candidates, in parallel, with the outcome of running them in order.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use blake3::Hash;

use super::oracle::{Oracle, Ruling};
use super::source::{Origin, TrialInput};
use super::template::Template;
use crate::error::{Error, Result};
use crate::grade::{CaseRunner, PreparedProgram, TestData};
use crate::model::{CaseResult, Event, Listener, Verdict};
use crate::sync::lock;

/// What a run that reaches the time limit takes from a budget, where a quick one takes 1.
pub const TIMEOUT_COST: usize = 150;

/// Work is counted and not timed, so that a search ends at the same place on every machine.
pub fn cost_of(verdict: Verdict, input: &[u8]) -> usize {
    match verdict {
        Verdict::TimeLimitExceeded => TIMEOUT_COST,
        Verdict::MemoryLimitExceeded | Verdict::OutputLimitExceeded => TIMEOUT_COST / 5,
        _ => 1 + (input.len() >> 16),
    }
}

/// One program's idle case runners, kept so that each search need not open new sandboxes.
pub struct RunnerPool<'c> {
    prepared: &'c PreparedProgram<'c>,
    idle: Mutex<Vec<CaseRunner<'c>>>,
}

impl<'c> RunnerPool<'c> {
    pub fn new(prepared: &'c PreparedProgram<'c>) -> Self {
        Self { prepared, idle: Mutex::default() }
    }

    pub fn with_runner<T>(&self, work: impl FnOnce(&mut CaseRunner<'c>) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut runner = idle.unwrap_or_else(|| self.prepared.runner());
        let outcome = work(&mut runner);
        lock(&self.idle).push(runner);
        outcome
    }

    /// A judge error comes back as an error, so that it is never mistaken for a failing input.
    pub fn judge(&self, test: &TestData) -> Result<CaseResult> {
        let result = self.with_runner(|runner| runner.judge(test))?;
        match result.verdict {
            Verdict::JudgeError => Err(Error::judge(result.message.unwrap_or_default())),
            _ => Ok(result),
        }
    }
}

/// An input that the submission fails.
#[derive(Debug, Clone)]
pub struct FailingInput {
    pub origin: Origin,
    pub test: Arc<TestData>,
    pub result: CaseResult,
}

impl FailingInput {
    pub fn candidate(&self) -> TrialInput {
        if let Origin::Case(_) = self.origin {
            return TrialInput { origin: self.origin.clone(), input: None, template: None };
        }
        TrialInput { template: Template::of(&self.test), ..TrialInput::made(self.test.stdin().clone()) }
    }

    /// The same verdict and, for a crash, the same signal or exit code.
    pub fn is_like(&self, other: &Self) -> bool {
        self.result.verdict == other.result.verdict
            && (self.result.verdict != Verdict::RunTimeError || self.result.message == other.result.message)
    }
}

/// What has been tried so far.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// Inputs that the submission ran on.
    pub runs: usize,
    /// Inputs that were invalid, or that the reference failed.
    pub unusable: usize,
    /// Why the first of those was unusable.
    pub cause: Option<String>,
    pub(super) spent: usize,
    tried: HashSet<Hash>,
}

/// What a search looks for, and what it may spend.
pub struct SearchOptions<'a> {
    pub wanted: &'a (dyn Fn(&FailingInput) -> bool + Sync),
    /// The search ends once the tally has spent this much.
    pub budget: usize,
    /// Whether the generator calls were invented by shrinking, in which case a generator may refuse them.
    pub made_up: bool,
    /// Each run costs at least this.
    pub least_cost: usize,
}

enum Outcome {
    Ran(Option<Box<FailingInput>>),
    Unusable(String),
}

/// Hands out candidates in order, so those that were run are always the first ones.
struct CandidateQueue<I> {
    candidates: I,
    taken: HashSet<Hash>,
    spent: usize,
    is_over: bool,
}

pub struct Subject<'o, 'j, 'c> {
    pub oracle: &'o Oracle<'j>,
    pub runners: RunnerPool<'c>,
    listener: Listener<'o>,
}

impl<'o, 'j, 'c> Subject<'o, 'j, 'c> {
    pub fn new(oracle: &'o Oracle<'j>, prepared: &'c PreparedProgram<'c>, listener: Listener<'o>) -> Self {
        Self { oracle, runners: RunnerPool::new(prepared), listener }
    }

    /// The first candidate that the submission fails in a way that `options.wanted` accepts. Those in the tally are not tried again.
    pub fn first(
        &self,
        candidates: impl Iterator<Item = TrialInput> + Send,
        options: &SearchOptions<'_>,
        tally: &mut Tally,
    ) -> Result<Option<FailingInput>> {
        Ok(self.search(candidates, options, tally, true)?.pop())
    }

    /// All of the candidates that it fails, as far as the budget reaches.
    pub fn all(
        &self,
        candidates: impl Iterator<Item = TrialInput> + Send,
        options: &SearchOptions<'_>,
    ) -> Result<Vec<FailingInput>> {
        self.search(candidates, options, &mut Tally::default(), false)
    }

    fn search(
        &self,
        candidates: impl Iterator<Item = TrialInput> + Send,
        options: &SearchOptions<'_>,
        tally: &mut Tally,
        stop_at_first: bool,
    ) -> Result<Vec<FailingInput>> {
        let context = self.oracle.judge.context;
        let queue =
            Mutex::new(CandidateQueue { candidates, taken: HashSet::new(), spent: tally.spent, is_over: false });
        let outcomes = Mutex::new(BTreeMap::new());
        let take = || {
            let queue = &mut *lock(&queue);
            while !queue.is_over && queue.spent < options.budget && !context.cancel.is_requested() {
                let candidate = queue.candidates.next()?;
                let key = candidate.key();
                if !tally.tried.contains(&key) && queue.taken.insert(key) {
                    return Some((queue.taken.len(), key, candidate));
                }
            }
            None
        };
        context.pool.broadcast(|_| {
            while let Some((place, key, candidate)) = take() {
                let outcome = self.attempt(candidate, key, options);
                let mut queue = lock(&queue);
                queue.spent += outcome.as_ref().map_or(0, |(_, cost)| *cost);
                queue.is_over |= outcome.is_err() || stop_at_first && matches!(outcome, Ok((Outcome::Ran(Some(_)), _)));
                lock(&outcomes).insert(place, (key, outcome));
            }
        });
        // Outcomes past the point where a single thread would have stopped are dropped, so the thread count changes nothing.
        let mut finds = Vec::new();
        for (key, outcome) in outcomes.into_inner().unwrap_or_else(PoisonError::into_inner).into_values() {
            if tally.spent >= options.budget {
                break;
            }
            let (outcome, cost) = outcome?;
            tally.tried.insert(key);
            tally.spent += cost;
            match outcome {
                Outcome::Ran(find) => {
                    tally.runs += 1;
                    finds.extend(find.map(|find| *find));
                }
                Outcome::Unusable(cause) => {
                    tally.unusable += 1;
                    tally.cause.get_or_insert(cause);
                }
            }
            if stop_at_first && !finds.is_empty() {
                return Ok(finds);
            }
        }
        context.check_cancelled().map(|()| finds)
    }

    /// The outcome of one candidate, and its cost.
    fn attempt(&self, candidate: TrialInput, key: Hash, options: &SearchOptions<'_>) -> Result<(Outcome, usize)> {
        (self.listener)(Event::Planned { cases: 1 });
        let ruling = self.oracle.rule(&candidate, key);
        (self.listener)(Event::Judged { cases: 1 });
        let test = match ruling? {
            Ruling::Valid(test) => test,
            Ruling::Unusable { cause, cost } => return Ok((Outcome::Unusable(cause), cost)),
            Ruling::Ungenerated { error, .. } if !options.made_up => return Err(error),
            Ruling::Ungenerated { error, hung } => {
                return Ok((Outcome::Unusable(error.to_string()), if hung { options.budget } else { 1 }));
            }
        };
        let result = self.runners.judge(&test)?;
        let cost = cost_of(result.verdict, test.stdin()).max(options.least_cost);
        // A run that only just exceeded a limit might pass next time.
        let is_narrow =
            result.close && matches!(result.verdict, Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded);
        let find = FailingInput { origin: candidate.origin, test, result };
        let is_find = find.result.verdict.is_failure() && !(is_narrow && options.made_up) && (options.wanted)(&find);
        Ok((Outcome::Ran(is_find.then(|| Box::new(find))), cost))
    }
}
