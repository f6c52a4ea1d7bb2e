//! What a student's code must and must not use, and what it costs to break that.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::SourceLine;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CodeRules {
    pub forbid: Vec<Construct>,
    pub require: Vec<Construct>,
    pub penalty: Penalty,
}

impl CodeRules {
    pub fn is_empty(&self) -> bool {
        self.forbid.is_empty() && self.require.is_empty()
    }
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

impl Penalty {
    /// The points that it takes off this score.
    pub fn of(self, score: f64) -> f64 {
        match self {
            Self::Percent(share) => score * share / 100.0,
            Self::Points(points) => points.min(score),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BrokenRule {
    /// Such as `a loop is forbidden`.
    pub rule: String,
    /// The first that breaks it. There is none for what is required and missing.
    #[serde(flatten)]
    pub line: Option<SourceLine>,
}

impl BrokenRule {
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.line.iter_mut().flat_map(|line| [&mut line.place, &mut line.text]).chain([&mut self.rule])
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

/// The one form of solution that a problem accepts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SolutionForm {
    Function,
    Program,
    /// The outputs themselves, one file a case.
    #[serde(alias = "output-only")]
    Output,
}

impl Construct {
    /// The parts of a name such as `std::sort`, `os.path` or `sys/types.h`.
    pub fn parts_of(name: &str) -> Vec<String> {
        let parts = name.split(['.', ':', '/']).map(|part| part.trim().trim_end_matches('!'));
        parts.filter(|part| !part.is_empty() && *part != "*").map(str::to_owned).collect()
    }
}

impl fmt::Display for Construct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(parts) => write!(f, "`{}`", parts.join(".")),
            Self::Import(parts) => write!(f, "importing `{}`", parts.join(".")),
            Self::Loops => f.write_str("a loop"),
            Self::For => f.write_str("a `for` loop"),
            Self::While => f.write_str("a `while` loop"),
            Self::Recursion => f.write_str("recursion"),
        }
    }
}
