//! Assignments as courses set them: arguments, files, prompts, the teacher's own code, and other tools' case files.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod causes;
mod comparisons;
mod examples;
mod other_tools;
mod provided;
mod typed;
mod workflows;

use support::{Desk, Finished};

/// A desk with these files on it.
fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(name, text);
    }
    desk
}

/// A field of one of a submission's cases, or nothing where it has none.
#[track_caller]
fn field(graded: &Finished, submission: &str, case: usize, key: &str) -> String {
    graded.result(submission)["cases"][case][key].as_str().unwrap_or_default().to_owned()
}

/// Asserts that each problem is refused with exit code 2, in words that include its place and these.
#[track_caller]
fn assert_refused(desk: &Desk, file: &str, table: &[(&str, &str)]) {
    desk.write("any.py", "print(1)");
    for (problem, words) in table {
        desk.write(file, problem).run(&["grade", file, "any.py"]).exits(2).says(&format!("{file}:")).says(words);
    }
}
