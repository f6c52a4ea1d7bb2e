//! The one error type. A bad submission is never an error: it is a verdict.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::text;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad usage, a bad problem file, or nothing to grade.
    Input,
    /// The judge or its machine failed.
    Judge,
    /// The user ended the run.
    Interrupted,
}

/// Why something could not be loaded, graded or written.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    path: Option<PathBuf>,
    cause: String,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, path: None, cause: cause.to_string() }
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn judge(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Judge, cause)
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// An interruption, with what it left undone.
    pub(crate) fn interrupted_with(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Interrupted, cause)
    }

    pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::input(format_args!("cannot be read: {cause}")).at(path)
    }

    pub(crate) fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::judge(format_args!("cannot be written: {cause}")).at(path)
    }

    /// Names the file that the error is about.
    pub(crate) fn at(mut self, path: &Path) -> Self {
        self.path = Some(path.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", text::one_line(path.to_string_lossy().as_bytes()))?;
        }
        f.write_str(&text::printable(self.cause.as_bytes()))
    }
}

impl std::error::Error for Error {}
