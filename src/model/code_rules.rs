//! What a student's code must and must not use, and what it costs to break that.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CodeRules {
    pub forbid: Vec<Construct>,
    pub require: Vec<Construct>,
    pub penalty: Penalty,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Construct {
    /// A function, method or type, by the last parts of its name.
    Call(Vec<String>),
    /// A module, package or header, by the parts of its name.
    Import(Vec<String>),
    Loops,
    For,
    While,
    Recursion,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Penalty {
    /// Of the points earned.
    Percent(f64),
    Points(f64),
}

impl Default for Penalty {
    fn default() -> Self {
        Self::Percent(100.0)
    }
}

/// What a memory error in C or C++ does to its case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum MemoryErrors {
    /// It is named, and the verdict stays.
    Report,
    /// The case is RE.
    Fail,
}

/// The one form of solution that a problem with a signature accepts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SolutionForm {
    Function,
    Program,
}
