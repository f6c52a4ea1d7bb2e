//! Classes as they arrive: every student gets one row, and it is the right one.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod archives;
mod candidates;
mod example;
mod fixtures;
mod folders;
mod languages;
mod large;
mod overrides;
mod plan;
mod problems;
mod properties;
mod readings;
mod sites;
