//! The rules of the problem package format, one by one, in its legacy version and in 2025-09.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod graders;
mod keys;
mod legacy_scores;
mod names;
mod newer_scores;

use support::{Desk, Finished};

const LEGACY: &str = "name: Echo\n";
const NEWER: &str = "problem_format_version: 2025-09\nname: Echo\n";
/// Prints the first line that it reads.
const ECHO: &str = "read line; echo \"$line\"";

/// A desk with the package `p`, whose cases each expect their own name back, and the right submission `echo`.
fn package(settings: &str, cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings).write("p/.timelimit", "5\n").script("echo", ECHO);
    for case in cases {
        desk.write(&format!("p/data/{case}.in"), format!("{case}\n"));
        desk.write(&format!("p/data/{case}.ans"), format!("{case}\n"));
    }
    desk
}

/// Writes a submission that is like `echo`, but is wrong on the cases that match one pattern of the shell and crashes
/// on those that match another.
fn failing(desk: &Desk, name: &str, wrong: &str, crashing: &str) {
    desk.script(name, &format!("read line; case $line in {wrong}) ;; {crashing}) exit 1;; *) echo \"$line\";; esac"));
}

/// A submission's verdict, score and maximum score, such as `WA 30/100`.
#[track_caller]
fn grade_of(graded: &Finished, submission: &str) -> String {
    let result = graded.result(submission);
    let number = |field: &str| result[field].as_f64().map_or("none".to_owned(), |number| number.to_string());
    format!("{} {}/{}", result["verdict"].as_str().unwrap(), number("score"), number("max_score"))
}

/// The grade of a submission that is wrong on the cases that match a pattern of the shell.
#[track_caller]
fn grade_if_wrong_on(desk: &Desk, wrong: &str) -> String {
    failing(desk, "s", wrong, "none");
    grade_of(&desk.grade(&["p", "s"]), "s")
}

/// One field of each of the problem's cases.
#[track_caller]
fn of_cases(graded: &Finished, field: &str) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    graded.json()["problems"][0]["cases"].as_array().unwrap().iter().map(|case| text(&case[field])).collect()
}
