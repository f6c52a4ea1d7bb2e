//! A teacher's unit tests as cases, with the real frameworks. Every endless loop here ends by itself within a minute.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod command;
mod gtest;
mod hand_ins;
mod junit;
mod node;
mod python;
mod rust;
mod settings;
mod workflows;

use support::{Desk, Finished, assert_refused, desk, field};

/// Ends the test early unless this framework is installed.
#[macro_export]
macro_rules! need_framework {
    ($name:expr) => {
        if !$crate::support::have_framework($name) {
            return;
        }
    };
}

/// Writes each student's `file` as the reference's with one piece replaced.
fn write_class(desk: &Desk, file: &str, students: &[(&str, &str, &str)]) {
    let reference = desk.read(&format!("solution/{file}"));
    for (student, old, new) in students {
        assert!(reference.contains(old), "{student}");
        desk.write(&format!("class/{student}/{file}"), reference.replacen(old, new, 1));
    }
}

/// The cases of a submission that did not pass, as in `big=TLE last=WA`, in the order of their names.
#[track_caller]
fn failures(graded: &Finished, submission: &str) -> String {
    let result = graded.result(submission);
    let failed = result["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "AC");
    let show =
        |case: &serde_json::Value| format!("{}={}", case["name"].as_str().unwrap(), case["verdict"].as_str().unwrap());
    let mut shown: Vec<_> = failed.map(show).collect();
    shown.sort();
    shown.join(" ")
}

#[track_caller]
fn case(graded: &Finished, submission: &str, name: &str) -> serde_json::Value {
    let result = graded.result(submission);
    let found = result["cases"].as_array().unwrap().iter().find(|case| case["name"] == name);
    found.unwrap_or_else(|| panic!("no case {name} in {result}")).clone()
}

#[track_caller]
fn assert_failures(graded: &Finished, table: &[(&str, &str)]) {
    for (student, wanted) in table {
        assert_eq!(failures(graded, student), *wanted, "{student}: {:#}", graded.result(student));
    }
}

#[track_caller]
fn assert_earn_nothing(graded: &Finished, students: &[&str]) {
    for student in students {
        assert_eq!(graded.result(student)["score"], 0.0, "{student}: {:#}", graded.result(student));
    }
}
