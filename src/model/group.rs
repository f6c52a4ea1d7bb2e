//! Groups of cases, and what they are worth.

use serde::{Deserialize, Serialize};

use super::{Verdict, is_default};

/// How a group's points follow from its cases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Each case earns an equal share.
    #[default]
    Each,
    /// The points are earned only if every case passes.
    All,
    /// Each case that fails takes its own points off the group's, down to 0.
    Deduct,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Empty for cases that are in no group.
    pub name: String,
    /// Where no group of a problem has any, its cases share 100 equally.
    pub points: Option<f64>,
    pub scoring: Scoring,
    /// In a package, whose groups nest: the rules of each one from the outermost down to this.
    #[serde(rename = "tiers", default, skip_serializing_if = "Vec::is_empty")]
    pub test_groups: Vec<TestGroup>,
}

/// How one folder of a package is judged from the cases and folders in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestGroup {
    /// Its path below `data`.
    pub name: String,
    pub aggregation: Aggregation,
    pub acceptance: Acceptance,
    /// `None` in version 2025-09, which gives a group no verdict.
    #[serde(skip_serializing_if = "is_default")]
    pub rejection: Option<Rejection>,
    /// With these, the package's own grader gives the verdict and the score.
    #[serde(skip_serializing_if = "is_default")]
    pub grader_arguments: Option<Vec<String>>,
    /// What follows the first rejected part counts for nothing.
    pub stops_at_rejection: bool,
    pub ignores_sample: bool,
    /// What an accepted case scores, unless the checker says.
    pub accept_score: f64,
    pub reject_score: f64,
    pub checker_score: CheckerScore,
    pub max_score: Option<f64>,
    /// The least that it may score when it is accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub least_score: f64,
    /// It scores only if every case of these test groups is reached and accepted.
    pub requires: Vec<String>,
    /// On the outermost: the problem's maximum score, where that is not simply what a faultless submission gets.
    #[serde(skip_serializing_if = "is_default")]
    pub out_of: Option<f64>,
    /// On the outermost: each accepted case earns `accept_score`, even past a stop. A pass-fail problem has this.
    #[serde(skip_serializing_if = "is_default")]
    pub scores_every_case: bool,
}

/// Which of its rejected parts gives a rejected test group its verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rejection {
    FirstError,
    WorstError,
}

/// What a package's own grader said of one test group of one submission.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    pub group: String,
    pub verdict: Verdict,
    pub score: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The maximum score or nothing.
    PassFail,
}

/// How many of its parts must be accepted for a test group to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Acceptance {
    #[default]
    All,
    Any,
    Always,
}

/// Whether the checker gives an accepted case its score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckerScore {
    #[default]
    Forbidden,
    /// Up to the test group's `accept_score`.
    Optional,
    Required,
}
