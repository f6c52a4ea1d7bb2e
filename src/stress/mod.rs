//! Hunts for an input that a submission fails, and shrinks it.
//!
//! A [`Source`](source::Source) offers candidates: drawn ones for the hunt, and simpler ones for shrinking. The
//! [`Oracle`](oracle::Oracle) makes a test case of each with the validator and the reference, and a
//! [`Subject`](subject::Subject) runs the submission on them in parallel. Only the order of the candidates decides
//! which is found, and only counts end a search, so a seed gives the same result on any number of threads.

mod arguments;
mod audit;
mod calls;
mod cover;
mod feedback;
mod hunt;
mod lines;
mod oracle;
mod rng;
mod save;
mod shrink;
mod source;
mod subject;
mod template;

pub use audit::{Audit, audit};
pub use feedback::add_counterexamples;
pub use hunt::{DEFAULT_SEED, Hunt, Search, stress};
pub use save::save;
pub use shrink::Shrunk;
pub use source::Origin;
pub use subject::{FailingInput, Tally};
