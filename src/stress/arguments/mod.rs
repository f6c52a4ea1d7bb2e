//! Inputs for a problem with a signature, drawn and shrunk by the types of the arguments.

mod constraints;
mod draw;
mod inputs;
mod simpler;
mod trees;

pub use inputs::TypedInputs;
