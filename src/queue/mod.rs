//! Grading on many machines, through NATS JetStream.
//!
//! A run owns three streams, which go when it ends: its jobs, its results and its files. The submitter announces
//! what its jobs need, and each worker answers with what it cannot give. Jobs with the same needs form a *route*,
//! which is one durable consumer that all able workers share. A worker calls the same [`Judge::grade_candidate`] as a local
//! run, and the submitter scores the results as a local run does.
//!
//! [`Judge::grade_candidate`]: crate::grade::Judge::grade_candidate

mod address;
mod blob;
mod link;
mod pack;
mod quota;
mod submit;
mod wire;
mod worker;

pub use link::Access;
pub use submit::{Timeouts, grade};
pub use worker::{WorkerOptions, work};
