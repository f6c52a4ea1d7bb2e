//! Runs each submission's candidates on each case, and scores the results. It never discovers or guesses.
//!
//! A [`Context`] holds what a whole command shares. A [`Judge`] is one problem in it, a [`PreparedProgram`] is one
//! candidate before that judge, and a [`CaseRunner`] is one thread's place to run it. Local, sharded and queued runs
//! all come down to [`Judge::grade_candidate`] and a [`Selection`].

mod adjust;
mod artifact;
mod batch;
mod build_run;
mod case_runner;
mod causes;
mod checker_program;
mod code_rules;
mod context;
mod cutoff;
mod grader;
mod hand_in;
mod handed_outputs;
mod inputs;
mod interact;
mod judge;
mod launch;
mod listing;
mod memory_errors;
mod merge;
mod mistakes;
mod order;
mod overrides;
mod pace;
mod passes;
mod plan;
mod prepared;
mod preview;
mod provided_files;
mod rejection;
mod sanitizer_reach;
mod sanitizers;
mod score;
mod selection;
mod shard;
mod submission_run;
mod suite_runner;
mod test_data;
mod test_result;
mod time_limit;
mod tool;
mod validators;
mod verdict;
mod wording;

pub use case_runner::CaseRunner;
pub use context::{Context, RunOptions, thread_pool};
pub use hand_in::digest_of_files;
pub use judge::{Judge, Outputs, symptom_of_output};
pub use listing::run_suites;
pub use merge::merge;
pub use overrides::apply_overrides;
#[cfg(feature = "nats")]
pub use plan::Job;
pub use plan::{Plan, Request, select_cases};
pub use prepared::PreparedProgram;
pub use score::assess;
#[cfg(feature = "nats")]
pub use selection::Selection;
pub use shard::Shard;
pub use test_data::{Bytes, TestData};
pub use time_limit::{derive as derive_time_limit, refuse_unstated_limits};

pub use crate::submission::Assignment;
