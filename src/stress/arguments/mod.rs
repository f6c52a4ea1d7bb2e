//! Inputs for a function problem, drawn and shrunk by the types of its arguments.

mod draw;
mod habits;
mod simpler;

pub use draw::draw;
pub use habits::Habits;
pub use simpler::passes;
