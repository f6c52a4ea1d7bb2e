//! `stress` and `grade --shrink`, through the binary.

mod boards;
mod class;
mod problems;
mod signatures;
#[path = "../support/mod.rs"]
mod support;

use support::{Desk, Finished};

const ONE_BOARD: &str = "cases:\n  - {board: [[1, 2], [1, 1]], expected: -1}\n";

/// A solution in C, with the fault that a macro such as `MISSING 3` gives it.
fn knights(fault: &str) -> String {
    format!("#define {fault}\n{}", include_str!("knights.c"))
}

/// The output on one line, and without the figures that differ from run to run.
fn steady(finished: &Finished) -> String {
    let figures = regex_lite::Regex::new(r"\(\d+ ms[^)]*\)").unwrap();
    figures.replace_all(&finished.stdout.split_whitespace().collect::<Vec<_>>().join(" "), "").into()
}

/// Stresses a program that fails, checks that the saved file fails it alike, and gives that file and the output.
#[track_caller]
fn find(desk: &Desk, arguments: &[&str], verdict: &str) -> (String, String) {
    let found = desk.run(&[&["stress", "--save", "elsewhere/found.yaml"], arguments].concat()).exits(1);
    assert_eq!(desk.grade(&["elsewhere/found.yaml", arguments[1]]).exits(1).verdicts(arguments[1]), verdict);
    (desk.read("elsewhere/found.yaml"), steady(&found))
}
