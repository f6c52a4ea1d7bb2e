//! Classes as they arrive: every student gets one row, and it is the right one.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod archives;
mod crowd;
mod example;
mod fixtures;
mod folders;
mod problems;
mod readings;
mod sites;
