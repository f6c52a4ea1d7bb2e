//! The problem setter's side: packages, plain folders, the setter's programs, `verify` and `init`.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod checkers;
mod examples;
mod generators;
mod init;
mod interactive;
mod judge_messages;
mod man;
mod output_only;
mod packages;
mod passes;
mod plain;
mod scoring;
mod settings;
mod stated_limits;
mod testlib;
mod verify;

use std::io::Write;

use support::Desk;

/// Prints the first line that it reads.
const ECHO: &str = "read line; echo \"$line\"";
const LEGACY: &str = "name: Echo\n";
const NEWER: &str = "problem_format_version: 2025-09\nname: Echo\n";

/// A desk with the package `p`, whose cases each expect their own name back, and the submission `echo`.
fn package(settings: &str, cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings).script("echo", ECHO);
    for case in cases {
        desk.write(&format!("p/data/{case}.in"), format!("{case}\n"));
        desk.write(&format!("p/data/{case}.ans"), format!("{case}\n"));
    }
    desk
}

/// The same with a stated time limit, so that it needs no example solutions.
fn timed_package(settings: &str, cases: &[&str]) -> Desk {
    let desk = package(settings, cases);
    desk.write("p/.timelimit", "2\n");
    desk
}

/// Writes a submission that is like `echo`, but wrong on the cases that match a pattern of the shell.
fn wrong_on(desk: &Desk, name: &str, pattern: &str) {
    desk.script(name, &format!("read line; case $line in {pattern}) echo no;; *) echo \"$line\";; esac"));
}

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// One field of each case of a result.
fn of_cases(result: &serde_json::Value, field: &str) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    result["cases"].as_array().unwrap().iter().map(|case| text(&case[field])).collect()
}
