//! The built-in problem: its solver, its command, and the problems and submissions that ship.

mod searches;
