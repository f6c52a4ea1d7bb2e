//! What a setter checks with `verify`: example solutions and their rules, validators, and the time that it all takes.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod output;
mod python_2;
mod rules;
mod selection;
mod self_tests;
mod tags;
mod timeouts;
mod validators;

use support::{Desk, Finished};

const LEGACY: &str = "name: Echo\n";
const NEWER: &str = "problem_format_version: 2025-09\nname: Echo\n";
const SCORING: &str = "problem_format_version: 2025-09\nname: Echo\ntype: scoring\n";
/// Accepts the right number, and tells the judges of any other.
const OUTPUT_VALIDATOR: &str = r#"read want < "$2"; read got; [ "$got" = "$want" ] && exit 42
echo "wanted $want, got $got" > "$3/judgemessage.txt"; exit 43"#;

/// A desk with the package `p`, whose cases are the numbers from 1 and expect them back. It has a statement, an input
/// validator that takes any number, a right solution, and a time limit of 1 s.
fn package(settings: &str, cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings).write("p/.timelimit", "1\n").write("p/statement/problem.en.md", "Echo.");
    desk.script("p/input_validators/number/run", "read n; case $n in *[!0-9]*) exit 43;; esac; exit 42");
    for (number, case) in (1..).zip(cases) {
        desk.write(&format!("p/data/{case}.in"), format!("{number}\n"));
        desk.write(&format!("p/data/{case}.ans"), format!("{number}\n"));
    }
    desk.write("p/submissions/accepted/echo.py", "print(input())\n");
    desk
}

/// A Python program that does these things on the cases 1, 2 and so on. `WA@0.5` is wrong after 0.5 s of work.
fn source(deeds: &str) -> String {
    let deed = |deed: &str| {
        let (verdict, seconds) = deed.split_once('@').unwrap_or((deed, if deed == "TLE" { "5" } else { "0" }));
        let ending = match verdict {
            "WA" => "print('no')",
            "RE" => "exit(5)",
            _ => "print(n)",
        };
        format!("({seconds}, lambda: {ending})")
    };
    let deeds: Vec<_> = deeds.split(' ').map(deed).collect();
    let choice = format!("seconds, end = [{}][n - 1]", deeds.join(", "));
    format!("import time\nn = int(input())\n{choice}\nwhile time.process_time() < seconds: pass\nend()\n")
}

fn solution(desk: &Desk, name: &str, deeds: &str) {
    desk.write(&format!("p/submissions/{name}"), source(deeds));
}

fn verify(desk: &Desk, flags: &[&str]) -> Finished {
    desk.run(&[&["verify", "p"], flags].concat())
}

/// The names of the examples that did not do as expected in `grade`.
fn surprises(graded: &Finished) -> Vec<String> {
    let results = graded.json()["results"].as_array().unwrap().clone();
    let failed = results.iter().filter(|result| result["passed"] == false);
    failed.map(|result| result["submission"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_lacks(finished: &Finished, text: &str) {
    assert!(!finished.stdout.contains(text), "{text:?} is in\n{}", finished.stdout);
}
