//! A finished run: what the JSON report holds, and all that any other report reads.

use serde::{Deserialize, Serialize};

use super::{Group, Penalty, Preview, Similarity, SubmissionResult, is_default};

/// The version of the JSON report that this release writes.
pub const SCHEMA: u32 = 1;

/// The results of grading some submissions on some problems.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    pub(crate) schema: u32,
    /// The confinement used: `namespaces`, `landlock`, `seccomp` or `off`.
    pub sandbox: String,
    /// Every layer in force, such as `namespaces + landlock + seccomp`.
    #[serde(default)]
    pub(crate) sandbox_layers: String,
    /// Sorted by problem and submission.
    pub results: Vec<SubmissionResult>,
    #[serde(default)]
    pub(crate) problems: Vec<Outline>,
    /// For the teacher: warnings, and files that were passed over.
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    #[serde(default)]
    pub(crate) interrupted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) policy: Policy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Share>,
    /// One for each problem, where shared code was looked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) similar: Vec<Similarity>,
}

/// The teacher's choices that turn case verdicts into a submission's outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// A percentage that also counts as a pass.
    pub fail_under: Option<f64>,
    /// Skip a submission's cases after its first failure.
    pub fail_fast: bool,
    /// Skip a submission's cases after this many timeouts.
    pub max_timeouts: Option<usize>,
}

/// Which part of a larger run this is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// A digest of the whole plan, equal in all its shards.
    pub plan: String,
}

/// What reports need to know of a problem.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub id: String,
    pub name: String,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub groups: Vec<Group>,
    pub cases: Vec<CaseOutline>,
    /// The problem's wrong example solutions, to name students' mistakes after.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_mistakes: Vec<KnownMistake>,
    /// What breaking a rule costs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule_penalty: Penalty,
}

impl Outline {
    /// The full score that a package states, where that is not the sum of its cases' points.
    pub fn stated_max_score(&self) -> Option<f64> {
        self.groups.first()?.test_groups.first()?.out_of
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseOutline {
    pub name: String,
    pub group: usize,
    pub hidden: bool,
    /// What the case is worth on its own, or its equal share of an all-or-nothing group.
    pub points: f64,
    /// Kept only for a case that some submission failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Preview>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownMistake {
    pub name: String,
    /// The example's [`SubmissionResult::pattern`].
    pub pattern: String,
}

impl Run {
    /// Whether nothing was graded, which is never a pass.
    pub(crate) fn is_empty(&self) -> bool {
        self.results.iter().all(SubmissionResult::is_skipped_example)
    }

    /// Whether the run finished and every submission got what was expected of it.
    pub fn passed(&self) -> bool {
        !self.interrupted && !self.is_empty() && self.results.iter().all(|result| result.passed)
    }
}
