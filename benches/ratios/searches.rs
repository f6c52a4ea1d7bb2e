//! The three searches, side by side.

pub fn run() {}
