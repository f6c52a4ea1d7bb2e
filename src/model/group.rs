//! Groups of cases, and what they are worth.

use serde::{Deserialize, Serialize};

/// How a group's points follow from its cases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Each case earns an equal share.
    #[default]
    Each,
    /// The points are earned only if every case passes.
    All,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Empty for cases that are in no group.
    pub name: String,
    /// Where no group of a problem has any, its cases share 100 equally.
    pub points: Option<f64>,
    pub scoring: Scoring,
}
