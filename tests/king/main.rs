//! The built-in problem: its solver, its command, and the problems and submissions that ship.

mod mutants;
mod searches;
mod shipped;
mod solve;
#[path = "../support/mod.rs"]
mod support;
