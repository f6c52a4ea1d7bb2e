//! The queue, through the real binary and a real NATS server on loopback.
#![cfg(all(feature = "nats", unix))]

#[path = "../support/mod.rs"]
mod support;

mod access;
mod contest_problems;
mod faults;
mod grading;
mod keys;
mod refusals;
mod rig;
mod server;
mod server_limits;
mod starting;
