//! Each fast path is taken, and changes no verdict and no message.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod headers;
mod java;
mod linker;

use serde_json::Value;
use support::{Desk, Finished};

/// A desk whose `p.yaml` expects `7`, and whose `plain.yaml` turns the fast paths off.
fn sevens() -> Desk {
    let plain = "c: {linkers: []}\ncpp: {linkers: [], precompile: ''}\njava: {shared_compiler: false}";
    support::desk(&[("p.yaml", "limits: {time: 20s}\ncases: [{input: '', expected: 7}]"), ("plain.yaml", plain)])
}

/// One job builds the programs in the order of their names. The desk's `tools/bin` comes first on the path.
fn grade(desk: &Desk, arguments: &[&str]) -> Finished {
    let path = format!("{}:{}", desk.path("tools/bin").display(), std::env::var("PATH").unwrap());
    let arguments = [&["grade", "p.yaml", "--json", "-", "--no-cache", "-j1"], arguments].concat();
    Finished::of(desk.command(&arguments).env("PATH", path))
}

fn results(graded: &Finished) -> Vec<Value> {
    support::without_figures(graded.json())["results"].as_array().unwrap().clone()
}

fn verdicts(graded: &Finished) -> String {
    results(graded).iter().map(|result| result["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Grades the folder `class` with the fast paths and without, and gives the one report that both must make.
#[track_caller]
fn same_either_way(desk: &Desk) -> Finished {
    let (fast, plain) = (grade(desk, &["class"]), grade(desk, &["class", "--languages", "plain.yaml"]));
    assert_eq!(results(&fast), results(&plain));
    fast
}
