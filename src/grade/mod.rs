//! Plans a run, judges each submission on each case, and scores the results.
//!
//! A [`Context`] holds what a whole command shares. A [`Judge`] is one problem in it, a [`PreparedProgram`] is one
//! submission before that judge, and a [`CaseRunner`] is one thread's place to run it. Local, sharded and queued runs all
//! come down to [`Judge::grade`].

mod artifact;
mod audition;
mod batch;
mod checker_program;
mod context;
mod cutoff;
mod inputs;
mod interact;
mod judge;
mod merge;
mod mistakes;
mod order;
mod plan;
mod prepared;
mod score;
mod shard;
mod submission_run;
mod time_limit;
mod tool;
mod verdict;

pub use batch::Job;
pub use context::{Context, RunOptions};
pub use inputs::TestData;
pub use judge::Judge;
pub use merge::merge;
pub use plan::{Assignment, Plan, Request};
pub use prepared::{CaseRunner, PreparedProgram};
pub use shard::Shard;
pub use time_limit::refuse_unstated_limits;
