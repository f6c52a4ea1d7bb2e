//! The exit codes.

use std::process::ExitCode;

use crate::error::{Error, ErrorKind};
use crate::model::Run;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    JudgeFailed = 3,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::BadInput,
            ErrorKind::Judge => Self::JudgeFailed,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }

    pub fn of_run(run: &Run) -> Self {
        if run.interrupted {
            Self::Interrupted
        } else if run.results.iter().any(|result| result.is_ungraded_by_judge_error()) {
            Self::JudgeFailed
        } else if run.shard.is_some() || run.passed() {
            Self::Passed
        } else if run.is_empty() {
            Self::BadInput
        } else {
            Self::Failed
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
