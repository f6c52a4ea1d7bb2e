//! Where a submission's cases stop early.
//!
//! The place depends only on verdicts in the problem's order, never on which run finished first. So a case that was
//! started before the place was known is reported as skipped all the same, and the report is equal at any `--jobs`.

use std::collections::BTreeSet;

use crate::model::{Acceptance, Aggregation, Group, Policy, Verdict};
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

/// Whether one failed case leaves the later cases of a package's group no say in any score.
pub(super) fn is_decided_by_a_failure(group: &Group) -> bool {
    // A package's own grader may give any case a say.
    let has_grader = group.test_groups.iter().any(|test_group| test_group.grader_arguments.is_some());
    group.test_groups.last().is_some_and(|own| {
        let is_all_or_nothing = matches!(own.aggregation, Aggregation::Min | Aggregation::PassFail)
            && own.acceptance == Acceptance::All
            && own.reject_score == 0.0;
        !has_grader && (own.stops_at_rejection || is_all_or_nothing)
    })
}
