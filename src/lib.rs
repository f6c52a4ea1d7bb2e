//! A batch grader for programming problems.
//!
//! Most people use the `adjudge` command. The library grades from a test or another program:
//!
//! ```no_run
//! let problem = adjudge::Problem::load("problems/capture-the-king")?;
//! let run = problem.grade(["solution.cpp"])?;
//! assert!(run.passed(), "{run}");
//! # Ok::<(), adjudge::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod archive;
mod cache;
mod check;
#[doc(hidden)]
pub mod cli;
mod error;
mod export;
mod files;
mod function;
mod grade;
mod intake;
pub mod king;
mod language;
mod model;
mod names;
mod problem;
#[cfg(feature = "nats")]
mod queue;
mod regen;
mod report;
mod resolve;
#[allow(unsafe_code)]
mod sandbox;
mod similar;
mod source;
mod stress;
mod submission;
mod sync;
mod text;
mod verify;
mod work_folder;
mod yaml;

pub use api::Problem;
pub use error::{Error, ErrorKind};
pub use model::{CaseResult, Run, SubmissionResult, Verdict};
