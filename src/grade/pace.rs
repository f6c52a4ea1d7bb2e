//! How long `verify` lets each case of an example run, so that it waits for no timeout that cannot change a finding.
//!
//! A case's allowance depends only on the results before it in the problem's order, and more of those can only shorten
//! it. So a case that started early had at least its due, and its result can be cut down to that afterwards.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::cutoff::is_decided_by_a_failure;
use crate::model::units::milliseconds;
use crate::model::{CaseResult, ExpectedResult, Limits, Pacing, Problem, Submission, Verdict};

/// A brief run gets this share of the time limit, but no less than a runtime needs to start.
const BRIEF_SHARE: f64 = 0.1;
const SHORTEST_BRIEF_RUN: Duration = Duration::from_millis(100);
/// The rest of a group is left out once this many brief runs in it have not finished.
const MOST_UNFINISHED: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Allowance {
    #[default]
    Usual,
    /// It runs on to this many times its limit, which shows whether it is clear of the limit.
    Margin(f64),
    /// A timeout would be no news. A wrong answer or a crash would, and those mostly come at once.
    Brief(Duration),
    Nothing,
}

impl Allowance {
    /// Where to stop a run that is judged by `limits`, and would usually be stopped at `usual`.
    pub fn thresholds(self, limits: &Limits, usual: Limits) -> Limits {
        let (time, wall) = match self {
            Self::Usual | Self::Nothing => return usual,
            Self::Brief(time) => (time.min(usual.time), (time * 3).min(usual.wall_time())),
            Self::Margin(margin) => {
                let time = limits.time.mul_f64(margin).max(usual.time);
                (time, limits.wall.unwrap_or((time + Duration::from_millis(500)).max(usual.wall_time())))
            }
        };
        Limits { time, wall: Some(wall), ..usual }
    }

    /// Whether the extra time may be why a result is no timeout, as when the memory runs out only then.
    pub fn may_hide_a_timeout(self, result: &CaseResult, limits: &Limits) -> bool {
        let is_late = result.cpu_ms > milliseconds(limits.time) || result.wall_ms > milliseconds(limits.wall_time());
        matches!(self, Self::Margin(_)) && is_late && result.verdict != Verdict::TimeLimitExceeded
    }

    /// Whether a result, however long it was allowed to run, could not have come within this.
    pub fn is_exceeded_by(self, result: &CaseResult) -> bool {
        match self {
            Self::Usual | Self::Margin(_) => false,
            Self::Brief(time) => result.verdict == Verdict::TimeLimitExceeded || result.cpu_ms > milliseconds(time),
            Self::Nothing => true,
        }
    }
}

/// Whether it timed out and did not finish. A timeout is close only if it did.
pub(super) fn is_stopped(result: &CaseResult) -> bool {
    result.verdict == Verdict::TimeLimitExceeded && !result.close
}

/// Something that only a full run of the cases that it covers can show.
#[derive(Clone, Copy)]
enum Question<'a> {
    Required(&'a ExpectedResult),
    Message(&'a ExpectedResult),
    NoTimeout(&'a ExpectedResult),
    ClearTimeout(&'a BTreeSet<String>),
}

impl Question<'_> {
    fn covers(self, case: &str) -> bool {
        match self {
            Self::Required(rule) | Self::Message(rule) | Self::NoTimeout(rule) => rule.covers(case),
            Self::ClearTimeout(cases) => cases.contains(case),
        }
    }

    fn is_answered_by(self, result: &CaseResult) -> bool {
        let is_timeout = result.verdict == Verdict::TimeLimitExceeded;
        match self {
            Self::Required(rule) => rule.is_met_by(result.verdict) || is_timeout && !rule.permits(result.verdict),
            Self::Message(rule) => rule.finds_message_in(result),
            Self::NoTimeout(_) => is_timeout,
            Self::ClearTimeout(_) => is_stopped(result),
        }
    }
}

#[derive(Clone)]
pub(super) struct Pace<'a> {
    problem: &'a Problem,
    pacing: &'a Pacing,
    rules: &'a [ExpectedResult],
    /// Each with the first case that answers it.
    questions: Vec<(Question<'a>, usize)>,
    first_timeout: usize,
    /// By group.
    first_failures: HashMap<usize, usize>,
    /// The brief runs that did not finish, by group.
    unfinished: HashMap<usize, BTreeSet<usize>>,
}

/// Stands for the index of a case that has not been seen.
const NOT_YET: usize = usize::MAX;

impl<'a> Pace<'a> {
    /// `None` unless `verify` has asked for it.
    pub fn of(problem: &'a Problem, submission: &'a Submission) -> Option<Self> {
        let expectation = submission.expectation.as_ref()?;
        let (pacing, rules) = (expectation.pacing.as_ref()?, &expectation.expected_results[..]);
        let of_rule = |rule: &'a ExpectedResult| {
            [
                (!rule.required.is_empty()).then_some(Question::Required(rule)),
                rule.message.is_some().then_some(Question::Message(rule)),
                (!rule.permits(Verdict::TimeLimitExceeded)).then_some(Question::NoTimeout(rule)),
            ]
        };
        let questions = rules.iter().flat_map(of_rule).flatten();
        let questions = questions.chain(pacing.slow_cases.iter().map(Question::ClearTimeout));
        Some(Self {
            problem,
            pacing,
            rules,
            questions: questions.map(|question| (question, NOT_YET)).collect(),
            first_timeout: NOT_YET,
            first_failures: HashMap::new(),
            unfinished: HashMap::new(),
        })
    }

    /// Takes in the result of a case that ran with `allowance`.
    pub fn note(&mut self, index: usize, allowance: Allowance, result: &CaseResult) {
        let case = &self.problem.cases[index];
        if allowance.is_exceeded_by(result) {
            self.unfinished.entry(case.group).or_default().insert(index);
            return;
        }
        for (question, answered_at) in &mut self.questions {
            if index < *answered_at && question.covers(&case.name) && question.is_answered_by(result) {
                *answered_at = index;
            }
        }
        if result.verdict == Verdict::TimeLimitExceeded {
            self.first_timeout = self.first_timeout.min(index);
        }
        if result.verdict.is_failure() {
            let first = self.first_failures.entry(case.group).or_insert(index);
            *first = index.min(*first);
        }
    }

    pub fn allowance(&self, index: usize) -> Allowance {
        let case = &self.problem.cases[index];
        let open = || self.questions.iter().filter(|(question, at)| *at >= index && question.covers(&case.name));
        if open().any(|(question, _)| matches!(question, Question::ClearTimeout(_))) {
            return Allowance::Margin(self.pacing.margin);
        }
        let is_group_decided = is_decided_by_a_failure(&self.problem.groups[case.group])
            && self.first_failures.get(&case.group).is_some_and(|&first| first < index);
        let may_change_score = !is_group_decided && self.rules.iter().any(ExpectedResult::is_about_score);
        if !self.pacing.spares_timeouts || self.first_timeout >= index || may_change_score || open().next().is_some() {
            return Allowance::Usual;
        }
        let may_surprise = |rule: &ExpectedResult| {
            rule.covers(&case.name)
                && ![Verdict::Accepted, Verdict::WrongAnswer, Verdict::RunTimeError].iter().all(|&it| rule.permits(it))
        };
        let unfinished = self.unfinished.get(&case.group).map_or(0, |cases| cases.range(..index).count());
        match self.rules.iter().any(may_surprise) && unfinished < MOST_UNFINISHED {
            true => Allowance::Brief(self.problem.rules.limits.time.mul_f64(BRIEF_SHARE).max(SHORTEST_BRIEF_RUN)),
            false => Allowance::Nothing,
        }
    }

    /// Leaves out of `results`, which start at the case `first`, what one run after another would not have found.
    /// Call it before any result has been noted.
    pub fn cut_down(mut self, first: usize, results: &mut [CaseResult]) {
        for (index, result) in (first..).zip(results) {
            let allowance = self.allowance(index);
            self.note(index, allowance, result);
            if allowance.is_exceeded_by(result) {
                *result = CaseResult::new(&result.name, Verdict::Skipped, Some("left out after a timeout".into()));
            }
        }
    }
}
