//! Plans a run, judges each submission on each case, and scores the results.
//!
//! A [`Workshop`] holds what a whole command shares. A [`Judge`] is one problem in it, a [`Contestant`] is one
//! submission before that judge, and a [`Lane`] is one thread's place to run it. Local, sharded and queued runs all
//! come down to [`Judge::grade`].

mod artifact;
mod audition;
mod batch;
mod contestant;
mod cutoff;
mod inputs;
mod interact;
mod judge;
mod merge;
mod mistakes;
mod order;
mod plan;
mod referee;
mod score;
mod shard;
mod sitting;
mod time_limit;
mod tool;
mod verdict;
mod workshop;

pub use batch::Job;
pub use contestant::{Contestant, Lane};
pub use inputs::Trial;
pub use judge::Judge;
pub use merge::merge;
pub use plan::{Plan, Request, Sheet};
pub use shard::Shard;
pub use time_limit::refuse_unstated_limits;
pub use workshop::{Setup, Workshop};
