//! Capture the King, the built-in problem.
