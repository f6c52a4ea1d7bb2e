//! Plain data that every other module shares. Nothing here does I/O.

mod builtin;
mod cancel;
mod case;
mod case_result;
mod checker;
mod code_rules;
mod event;
mod execution;
mod expectation;
mod group;
mod hand_in;
mod late;
mod limits;
mod moment;
mod output_names;
mod overrides;
mod package;
mod problem;
mod program;
mod requirements;
mod resolution;
mod review;
mod run;
mod signature;
mod similarity;
mod student;
mod submission;
mod submission_result;
mod unit_tests;
pub mod units;
mod verdict;

pub use builtin::*;
pub use cancel::*;
pub use case::*;
pub use case_result::*;
pub use checker::*;
pub use code_rules::*;
pub use event::*;
pub use execution::*;
pub use expectation::*;
pub use group::*;
pub use hand_in::*;
pub use late::*;
pub use limits::*;
pub use moment::*;
pub use output_names::*;
pub use overrides::*;
pub use package::*;
pub use problem::*;
pub use program::*;
pub use requirements::*;
pub use resolution::*;
pub use review::*;
pub use run::*;
pub use signature::*;
pub use similarity::*;
pub use student::*;
pub use submission::*;
pub use submission_result::*;
pub use unit_tests::*;
pub use verdict::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
