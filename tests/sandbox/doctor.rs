//! `adjudge doctor`.

use crate::need;
use crate::stage::{Level, WITHOUT, stage_at};
use crate::support::{Desk, Finished};

#[track_caller]
fn row(finished: &Finished, language: &str) -> String {
    let mut rows = finished.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|words| words.first() == Some(&language)).expect(&finished.stdout)[1..].join(" ")
}

/// Runs it where the only tool to be found is a shell.
fn with_only_a_shell(table: &str, without: &str) -> Finished {
    let desk = Desk::new();
    desk.write("languages.yaml", table);
    std::os::unix::fs::symlink("/bin/sh", desk.path("sh")).unwrap();
    let mut command = desk.command(&["doctor", "--languages", "languages.yaml"]);
    Finished::of(command.env("PATH", desk.path("")).env(WITHOUT, without))
}

#[test]
fn the_languages_that_are_named_pass_their_self_tests() {
    need!("gcc", "g++", "javac", "node", "python3", "rustc");
    let finished = Desk::new().run(&["doctor", "c", "c++", "java", "js", "python", "rust"]).exits(0);
    assert!(!finished.stdout.contains("Perl"));
    Desk::new().run(&["doctor", "pyhton"]).exits(2).says("`pyhton` is not a known language");
    let tools = [
        ("C", "gcc"),
        ("C++", "g++"),
        ("Java", "javac"),
        ("JavaScript", "node"),
        ("Python", "python3"),
        ("Rust", "rustc"),
    ];
    for (language, tool) in tools {
        let row = row(&finished, language);
        let version = row.strip_prefix(&format!("ok {tool} ")).expect(&row);
        assert!(version.starts_with(|first: char| first.is_ascii_digit()), "{row}");
    }
}

#[test]
fn a_missing_language_says_what_to_install_and_a_broken_one_fails() {
    let finished = with_only_a_shell("", "").exits(0);
    assert!(row(&finished, "C++").starts_with("missing `g++` was not found; for C++, install"));

    let broken = "shell: {extensions: [shell], tool: [sh], version: '', run: '{tool} {entry}', self_test: 'echo oops >&2; exit 4'}";
    let finished = with_only_a_shell(broken, "").exits(3).says("the self-test exited with code 4").says("oops");
    assert_eq!(row(&finished, "shell"), "FAILED sh");
}

#[test]
fn it_says_why_a_stronger_level_was_not_reached() {
    if stage_at(Level::Full).is_none() {
        return;
    }
    let best = with_only_a_shell("", "").says("namespaces (namespaces + landlock + seccomp)");
    assert!(!best.stdout.contains("Not reached"));
    with_only_a_shell("", "namespaces,landlock")
        .says("Files are unprotected")
        .says("Not reached: namespaces + seccomp")
        .says("Not reached: landlock + seccomp")
        .says(&format!("remedy: unset {WITHOUT}"));
}
