//! Plain data that every other module shares. Nothing here does I/O.

mod builtin;
mod cancel;
mod event;
mod execution;
mod expectation;
mod group;
mod limits;
mod problem;
mod program;
mod run;
mod signature;
mod submission;
pub mod units;
mod verdict;

pub use builtin::*;
pub use cancel::*;
pub use event::*;
pub use execution::*;
pub use expectation::*;
pub use group::*;
pub use limits::*;
pub use problem::*;
pub use program::*;
pub use run::*;
pub use signature::*;
pub use submission::*;
pub use verdict::*;
