//! `adjudge export`: adjudge grades a package as it does the problem, and problemtools accepts it.
//! A kit for students grades as the problem does too, and holds no secret.

mod built_in;
mod checkers;
mod destination;
mod functions;
mod kit_secrets;
mod kit_statements;
mod kit_use;
mod kits;
mod layout;
mod refusals;
mod scoring;
mod shipped;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use support::{Desk, Finished};

const DOUBLE: &str = "print(2 * int(input()))\n";
/// Leaves out the statement, which takes seconds to typeset, and the trial of validators on junk.
const ONLY_GRADING: [&str; 4] = ["--parts", "config", "data", "submissions"];

/// Runs a command with Python itself first on the PATH. `python3` may be a version manager's script, which takes far
/// longer to start, and these tests start it thousands of times.
fn finish(mut command: Command) -> Finished {
    static PATH: LazyLock<OsString> = LazyLock::new(|| {
        let asked = Finished::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).exits(0);
        let (own, rest) = (Path::new(asked.stdout.trim()).parent().unwrap(), std::env::var_os("PATH").unwrap());
        std::env::join_paths([own.to_owned()].into_iter().chain(std::env::split_paths(&rest))).unwrap()
    });
    Finished::of(command.env("PATH", &*PATH))
}

fn grade(desk: &Desk, arguments: &[&str]) -> Finished {
    finish(desk.command(&[&["grade", "--json", "-"], arguments].concat()))
}

/// Exports to the folder `out`.
#[track_caller]
fn export(desk: &Desk, problem: &str) -> Finished {
    finish(desk.command(&["export", problem, "--kattis", "out"])).exits(0)
}

/// Each submission's verdict and score, such as `WA 40/100`, by its name.
#[track_caller]
fn grades(graded: &Finished) -> BTreeMap<String, String> {
    let entry = |result: &serde_json::Value| {
        let number = |key: &str| result[key].as_f64().map_or("none".into(), |number| number.to_string());
        let grade = format!("{} {}/{}", result["verdict"].as_str().unwrap(), number("score"), number("max_score"));
        (result["submission"].as_str().unwrap().to_owned(), grade)
    };
    graded.json()["results"].as_array().unwrap().iter().map(entry).collect()
}

/// Asserts that the problem and the package in `out` grade these submissions alike, and gives the grades in the order
/// of their names.
#[track_caller]
fn same_grades(desk: &Desk, problem: &str, submissions: &[&str]) -> Vec<String> {
    let [before, after] = [problem, "out"].map(|place| grades(&grade(desk, &[&[place], submissions].concat())));
    assert_eq!(before, after);
    after.into_values().collect()
}

/// The names of the files below a folder, sorted.
fn listing(desk: &Desk, folder: &str) -> Vec<String> {
    let root = desk.path(folder);
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned()).collect()
}

/// Asserts that problemtools finds no error in the package `out`.
#[track_caller]
fn verifyproblem(desk: &Desk, arguments: &[&str]) -> Finished {
    let mut command = Command::new("verifyproblem");
    command.arg("out").args(arguments).current_dir(desk.path("")).env("XDG_CONFIG_HOME", desk.path("config"));
    finish(command).exits(0).says("out tested: 0 errors")
}
