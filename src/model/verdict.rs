//! The outcome of a case or a submission.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The outcome of a case or a submission. It displays as its code, such as `WA`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// The output is right.
    #[serde(rename = "AC")]
    Accepted,
    /// The output is wrong.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// Too much CPU time, or too long by the clock.
    #[serde(rename = "TLE")]
    TimeLimitExceeded,
    /// Too much memory.
    #[serde(rename = "MLE")]
    MemoryLimitExceeded,
    /// Too much output.
    #[serde(rename = "OLE")]
    OutputLimitExceeded,
    /// A crash, or an exit code other than 0 that the case does not allow.
    #[serde(rename = "RE")]
    RunTimeError,
    /// No program could be built from what was handed in.
    #[serde(rename = "CE")]
    CompileError,
    /// The judge failed. This says nothing about the submission.
    #[serde(rename = "JE")]
    JudgeError,
    /// Not run.
    #[serde(rename = "SKIP")]
    Skipped,
}

impl Verdict {
    /// Whether it is a failure of the program's, and not of the judge's.
    pub(crate) fn is_own_failure(self) -> bool {
        self.is_failure() && self != Self::JudgeError
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimitExceeded => ("TLE", "time limit exceeded"),
            Self::MemoryLimitExceeded => ("MLE", "memory limit exceeded"),
            Self::OutputLimitExceeded => ("OLE", "output limit exceeded"),
            Self::RunTimeError => ("RE", "run-time error"),
            Self::CompileError => ("CE", "compile error"),
            Self::JudgeError => ("JE", "judge error"),
            Self::Skipped => ("SKIP", "not run"),
        }
    }

    pub(crate) fn code(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn words(self) -> &'static str {
        self.names().1
    }

    pub(crate) fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
