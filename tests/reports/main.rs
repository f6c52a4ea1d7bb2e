//! Every report, through the real binary.

#[path = "../support/mod.rs"]
mod support;

mod runs;
mod terminal;
