//! The choices of the verdict filter on the teacher's page, and which rows each shows.

use std::collections::BTreeSet;

use super::parts::Status;
use crate::model::{SubmissionResult, Verdict};
use crate::report::adjustments;

/// In the order of the menu.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Status(Status),
    Failed,
    Review,
    Late,
    Overridden,
}

impl Choice {
    pub fn code(self) -> String {
        match self {
            Self::Status(status) => status.code(),
            _ => self.words().into(),
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Status(status) => status.words(),
            Self::Failed => "all who failed",
            Self::Review => "needs review",
            Self::Late => "late",
            Self::Overridden => "has an override",
        }
    }
}

/// A row is shown under the verdict of any case that it failed, and not only of the first.
pub fn choices_for(result: &SubmissionResult) -> BTreeSet<Choice> {
    let cases = result.cases.iter().map(|case| case.verdict).filter(|verdict| result.ran() && verdict.is_failure());
    let is_its_fault = |verdict: Verdict| verdict.is_own_failure();
    let others = [
        (Choice::Failed, cases.clone().chain([result.verdict]).any(is_its_fault)),
        (Choice::Review, !result.review.is_empty()),
        (Choice::Late, result.is_late()),
        (Choice::Overridden, adjustments::has_any(result)),
    ];
    let statuses = cases.map(Status::Verdict).chain([Status::of(result)]).map(Choice::Status);
    statuses.chain(others.into_iter().filter_map(|(choice, applies)| applies.then_some(choice))).collect()
}
