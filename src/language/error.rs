//! Why a program did not become something that runs.

use crate::error::{Error, ErrorKind};
use crate::model::NotRun;
use crate::text;

#[derive(Debug, Clone)]
pub enum BuildError {
    /// The program's own fault, as printable text of bounded length.
    Rejected(String),
    /// What to install.
    MissingTool(String),
    /// The judge failed or was interrupted.
    Fault(Error),
}

impl BuildError {
    pub(super) fn rejected(cause: impl AsRef<str>) -> Self {
        Self::Rejected(text::excerpt(cause.as_ref().as_bytes(), 60, 240))
    }

    pub(super) fn missing(cause: impl AsRef<str>) -> Self {
        Self::MissingTool(text::clip(&text::one_line(cause.as_ref().as_bytes()), 400))
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl From<BuildError> for NotRun {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Rejected(message) => Self::CompileError(message),
            BuildError::MissingTool(message) => Self::MissingTool(message),
            BuildError::Fault(error) if error.kind() == ErrorKind::Interrupted => Self::Interrupted,
            BuildError::Fault(error) => Self::JudgeError(error.to_string()),
        }
    }
}
