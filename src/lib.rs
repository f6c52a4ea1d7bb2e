//! A batch grader for programming problems.

#![deny(unsafe_code)]

mod archive;
#[doc(hidden)]
pub mod cli;
mod error;
mod files;
pub mod king;
mod language;
mod model;
mod report;
#[allow(unsafe_code)]
mod sandbox;
mod submission;
mod text;

pub use error::{Error, ErrorKind};
pub use model::{CaseResult, Run, SubmissionResult, Verdict};
