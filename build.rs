//! Links debug builds for Linux at a fixed address.
//!
//! The tests start the executable thousands of times, and relocating a debug build takes half of each start. It also
//! dirties a megabyte that a forked launcher's child would be charged for. Release builds stay position-independent.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    if is_debug && env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg=-no-pie");
    }
}
