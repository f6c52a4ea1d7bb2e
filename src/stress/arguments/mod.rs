//! Inputs for a function problem, drawn and shrunk by the types of its arguments.

mod constraints;
mod draw;
mod simpler;

pub use constraints::InferredConstraints;
pub use draw::draw;
pub use simpler::passes;
