//! Misbehaving programs at every level of the sandbox, as root and as an ordinary user.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod arm64;
mod doctor;
mod files;
mod levels;
mod limits;
mod locale;
mod pauses;
mod pools;
mod processes;
mod runtimes;
mod stage;
mod warm;
