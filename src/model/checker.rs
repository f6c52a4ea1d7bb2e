//! How an output is compared with its answer, and the setter's programs that can do that.

use serde::{Deserialize, Serialize};

use super::{Program, StatedLimits};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Checker {
    Tokens(TokenRules),
    /// Line by line, without regard to blanks at the end of a line or of the output.
    Lines,
    Exact,
    /// Looks at only a part of the output, so that a program may print prompts and other text.
    Partial(Search, TokenRules),
    /// By the rules of VPL, under which an answer's form picks the comparison. Each of these further answers passes
    /// too.
    Vpl(Vec<String>),
    /// By the rules of GitHub Classroom.
    Classroom(ClassroomComparison),
    /// A function's result, compared as a value of its type. For a class that is `Void`, and the judge adds the types.
    Value(super::Type, Tolerance),
    /// A Python expression's value, or the exception that it raises.
    Python(Tolerance),
    Program(Helper),
    /// Talks to the submission while it runs, and gives the verdict.
    Interactor(Helper),
}

/// Which part of an output is compared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Search {
    Ending,
    Numbers,
    Contains,
    /// The answer is a pattern.
    Regex,
    /// What this pattern captures.
    Extract(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub enum ClassroomComparison {
    Included,
    Exact,
    Regex,
}

impl Checker {
    /// Whether it passes over some of what is printed.
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Partial(..) | Self::Vpl(_) | Self::Classroom(_))
    }

    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Self::Program(helper) | Self::Interactor(helper) => Some(helper),
            _ => None,
        }
    }

    pub fn program_mut(&mut self) -> Option<&mut Program> {
        match self {
            Self::Program(helper) | Self::Interactor(helper) => Some(&mut helper.program),
            _ => None,
        }
    }

    /// All of it that decides a verdict, but for a program's files: the same text wherever the problem lies.
    pub fn settings(&self) -> String {
        match self.helper() {
            Some(helper) => {
                format!(
                    "{:?}",
                    (matches!(self, Self::Interactor(_)), helper.protocol, &helper.arguments, helper.limits)
                )
            }
            None => format!("{self:?}"),
        }
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::Tokens(TokenRules::default())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TokenRules {
    pub ignore_case: bool,
    /// The whitespace around tokens must match too.
    pub exact_spaces: bool,
    pub tolerance: Tolerance,
}

/// How far off a number may be. Either bound suffices; with neither, numbers are compared as text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// A setter's checker, interactor or validator.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Helper {
    pub program: Program,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub limits: StatedLimits,
}

/// How a setter's program is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Kattis,
    Testlib,
}

impl Tolerance {
    pub const LAX_WARNING: &str = "this tolerance accepts almost any number; is a minus missing from its exponent?";

    pub fn is_lax(self) -> bool {
        self.relative >= Some(1.0) || self.absolute >= Some(1000.0)
    }
}
