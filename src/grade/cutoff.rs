//! Where a submission's cases stop early.
//!
//! The place depends only on verdicts in the problem's order, never on which run finished first. So a case that was
//! started before the place was known is reported as skipped all the same, and the report is equal at any `--jobs`.

use std::collections::BTreeSet;

use crate::model::{Policy, Verdict};
use crate::text::count;

pub(super) struct Cutoff {
    policy: Policy,
    first_failure: Option<usize>,
    timeouts: BTreeSet<usize>,
}

impl Cutoff {
    pub fn new(policy: Policy) -> Self {
        Self { policy, first_failure: None, timeouts: BTreeSet::new() }
    }

    pub fn note(&mut self, index: usize, verdict: Verdict) {
        if self.policy.fail_fast && verdict.is_failure() {
            self.first_failure = Some(self.first_failure.map_or(index, |first| first.min(index)));
        }
        if self.policy.max_timeouts.is_some() && verdict == Verdict::TimeLimitExceeded {
            self.timeouts.insert(index);
        }
    }

    /// Why the case at `index` is not to be run, if it is not.
    pub fn excludes(&self, index: usize) -> Option<String> {
        if self.first_failure.is_some_and(|first| first < index) {
            return Some("not run after the first failure".into());
        }
        let most = self.policy.max_timeouts.filter(|&most| self.timeouts.range(..index).take(most).count() == most)?;
        Some(format!("not run after {}", count(most, "timeout")))
    }
}
