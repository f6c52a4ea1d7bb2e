//! `adjudge similar` and `grade --similar`, through the real binary.

#[cfg(unix)]
#[path = "../reports/browser.rs"]
#[allow(dead_code)]
mod browser;
#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod grading;
#[cfg(unix)]
mod page;
mod programs;
mod ranking;

use programs::{Disguise, PYTHON, own};
use serde_json::Value;
use support::Desk;

fn python(seeds: impl IntoIterator<Item = u64>) -> String {
    PYTHON.program(seeds, Disguise::default())
}

/// A desk with `class/s01.py` and so on, who each worked alone.
fn class(students: u64) -> Desk {
    let desk = Desk::new();
    for number in 1..=students {
        desk.write(&format!("class/s{number:02}.py"), python(own(number, 3)));
    }
    desk
}

#[track_caller]
fn similar(desk: &Desk, args: &[&str]) -> Value {
    desk.run(&[&["similar", "--json", "-"], args].concat()).exits(0).json()
}

fn pairs(found: &Value) -> &[Value] {
    found["pairs"].as_array().unwrap()
}

/// Each pair that stands out, as its two names.
fn standing_out(found: &Value) -> Vec<String> {
    let names = |pair: &Value| format!("{} {}", pair["a"].as_str().unwrap(), pair["b"].as_str().unwrap());
    pairs(found).iter().filter(|pair| pair["stands_out"] == true).map(names).collect()
}

/// 0 for a pair that is not listed.
fn score(found: &Value, a: &str, b: &str) -> f64 {
    pairs(found)
        .iter()
        .find(|pair| pair["a"] == a && pair["b"] == b)
        .map_or(0.0, |pair| pair["score"].as_f64().unwrap())
}
