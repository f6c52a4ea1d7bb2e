//! Plain data that every other module shares. Nothing here does I/O.

mod builtin;
mod cancel;
mod event;
mod execution;
mod expectation;
mod group;
mod hand_in;
mod limits;
mod problem;
mod program;
mod resolution;
mod review;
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
pub use hand_in::*;
pub use limits::*;
pub use problem::*;
pub use program::*;
pub use resolution::*;
pub use review::*;
pub use run::*;
pub use signature::*;
pub use submission::*;
pub use verdict::*;
