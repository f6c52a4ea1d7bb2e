//! What a student reads on Gradescope when the autograder is the cause.

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::Value;

use crate::need;
use crate::support::{Desk, Finished, shipped};

/// The folders that Gradescope gives to an autograder, with one file handed in.
fn autograder(name: &str, text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("source/problem/problem.yaml", "cases: [{input: 3, expected: 6}]");
    symlink(env!("CARGO_BIN_EXE_adjudge"), desk.path("source/adjudge")).unwrap();
    desk.write(&format!("submission/{name}"), text);
    desk
}

fn results(desk: &Desk, path: &str) -> (Value, String) {
    let mut command = Command::new(which::which("bash").unwrap());
    command.arg(shipped("examples/gradescope/run_autograder")).env("AUTOGRADER_DIR", desk.path("")).env("PATH", path);
    Finished::of(command.env("ADJUDGE_CACHE_DIR", desk.cache()).env("XDG_CONFIG_HOME", desk.path("config"))).exits(0);
    let results: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
    let output = results["output"].as_str().unwrap().to_owned();
    (results, output)
}

/// A search path with only what the script itself calls.
fn bare_path(desk: &Desk) -> String {
    std::fs::create_dir_all(desk.path("bin")).unwrap();
    for tool in ["cat", "mkdir"] {
        symlink(which::which(tool).unwrap(), desk.path("bin").join(tool)).unwrap();
    }
    desk.path("bin").display().to_string()
}

#[track_caller]
fn assert_ungraded((results, output): (Value, String), words: &[&str]) {
    assert!(results.get("score").is_none() && results.get("tests").is_none(), "{results}");
    assert!(output.contains("not a zero") && words.iter().all(|word| output.contains(word)), "{output}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_language_that_the_image_lacks_is_named_and_is_no_zero() {
    need!("bash");
    let desk = autograder("Main.java", "class Main { public static void main(String[] a) {} }");
    assert_ungraded(results(&desk, &bare_path(&desk)), &["language, java", "`javac` was not found"]);
    let desk = autograder("main.go", "package main\nfunc main() {}\n");
    assert_ungraded(results(&desk, &bare_path(&desk)), &["language, go"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_toolchain_that_cannot_run_any_program_is_named_and_is_no_zero() {
    need!("bash");
    let desk = autograder("a.js", "console.log(6)");
    desk.script("bin/node", "case $1 in --version) echo v12.22.9;; -p|--check) ;; *) exit 1;; esac");
    let path = bare_path(&desk);
    for (hidden, words) in [(false, "node 12.22.9 cannot run even"), (true, "it uses node 12.22.9")] {
        desk.write("source/problem/problem.yaml", format!("cases: [{{input: 3, expected: 6, hidden: {hidden}}}]"));
        assert_ungraded(results(&desk, &path), &[words]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn code_that_does_not_build_is_told_the_version() {
    need!("bash", "python3");
    let (results, output) = results(&autograder("a.py", "print(6"), &std::env::var("PATH").unwrap());
    assert!(results["score"] == 0.0 && output.contains("This autograder uses python3 3."), "{output}");
}

#[test]
fn there_are_results_even_when_adjudge_cannot_grade_at_all() {
    need!("bash");
    let desk = autograder("a.py", "print(6)");
    desk.write("source/problem/problem.yaml", "cases: [").write("results/results.json", "{\"score\": 100}");
    assert_ungraded(results(&desk, &bare_path(&desk)), &[]);
}
