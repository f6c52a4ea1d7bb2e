//! Reports of real runs.

use std::fs;
use std::process::Command;

use regex_lite::Regex;
use serde_json::Value;

use crate::need;
use crate::runs::{SECRET, mixed};
use crate::safety::pages;
use crate::support::{Desk, Finished, shipped};

const PROBLEM: &str = "
name: Echo
groups:
  - name: open
    points: 60
    cases:
      - {name: one, input: '1', expected: '1'}
      - {name: two, input: '2', expected: '2'}
  - name: closed
    points: 40
    hidden: true
    cases:
      - {name: word, input: SECRET, expected: SECRET}
";
const RIGHT: &str = "read x; echo $x";
const ALWAYS_ONE: &str = "echo 1";

fn classroom() -> Desk {
    let desk = Desk::new();
    desk.write("problems/echo/problem.yaml", PROBLEM)
        .script("submissions/echo/accepted/right", RIGHT)
        .script("submissions/echo/wrong_answer/always_one", ALWAYS_ONE)
        .script("class/student-01", RIGHT)
        .script("class/student-02", ALWAYS_ONE)
        .script("class/student-03", "printf '1\\n'")
        .script("class/student-04", "read x; echo \"$x\" >&2; printf '%s\\033[2J\\n' $x; exit 3");
    desk
}

/// Without what differs from run to run.
fn masked(report: &str) -> String {
    let figures = Regex::new(r" +[\d.]+ m?s\b|\([\d.]+ m?s(, \d+ [KM]iB)?\)|Sandbox: .*").unwrap();
    figures.replace_all(report, " [masked]").into_owned()
}

#[test]
fn a_class_is_reported_with_its_mistake_named_after_the_example() {
    let desk = classroom();
    let graded = desk.run(&["grade", "problems/echo", "class", "--json", "run.json"]).exits(1);
    insta::assert_snapshot!(masked(&graded.stdout));
    assert_eq!(desk.run(&["report", "run.json", "--html", "r.html"]).exits(1).stdout, graded.stdout);
    assert!(desk.read("r.html").contains("the same mistake as wrong_answer/always_one"));
}

#[test]
fn a_program_that_repeats_a_hidden_input_shows_it_to_no_student() {
    let desk = classroom();
    let args =
        ["--verbose", "--junit=r.xml", "--markdown=r.md", "--gradescope=r.json", "--feedback=pages", "--html=r.html"];
    let graded = desk.run(&[&["grade", "problems/echo", "class/student-04"], &args[..]].concat()).exits(1);
    let files = ["r.xml", "r.md", "r.json"].map(|name| desk.read(name));
    for text in files.iter().chain([&graded.stdout, &pages(&desk)]) {
        assert!(text.contains("closed/word") && !text.contains(SECRET), "{text}");
    }
    assert!(desk.read("r.html").contains(SECRET));
}

#[test]
fn a_shard_is_marked_as_partial_and_shards_merge_into_the_same_grades() {
    let desk = classroom();
    desk.run(&["grade", "problems/echo", "class", "--csv", "whole.csv"]).exits(1);
    assert!(desk.read("whole.csv").contains("student-02,30,30,0,100,WA"));
    for shard in 1..=3 {
        let args = [format!("--shard={shard}/3"), format!("--json={shard}.json"), "--html=part.html".into()];
        let headline = format!("Partial: shard {shard} of 3");
        desk.run(&["grade", "problems/echo", "class", &args[0], &args[1], &args[2]]).exits(0).says(&headline);
        assert!(desk.read("part.html").contains(&headline));
    }
    desk.run(&["report", "3.json", "1.json", "2.json", "--csv", "merged.csv"]).exits(1);
    assert_eq!(desk.read("merged.csv"), desk.read("whole.csv"));
    desk.run(&["report", "1.json", "2.json"]).exits(2).says("3/3 is missing");
}

#[test]
fn an_unusable_sheet_stops_the_run_before_it_starts() {
    let desk = classroom();
    let args = ["grade", "problems/echo", "class", "--gradebook=absent.csv", "--gradebook-out=o.csv", "--json=r.json"];
    desk.run(&args).exits(2).says("absent.csv: cannot be read");
    assert!(!desk.path("r.json").exists());
}

#[test]
fn the_manual_names_every_field_of_the_json() {
    fn keys(value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) => fields.keys().cloned().chain(fields.values().flat_map(keys)).collect(),
            Value::Array(items) => items.iter().flat_map(keys).collect(),
            _ => Vec::new(),
        }
    }
    let desk = classroom();
    let class = desk.grade(&["problems/echo", "class"]).json();
    let examples = desk.grade(&["problems/echo", "--fail-fast", "--shard", "1/1"]).json();
    let manual = fs::read_to_string(shipped("docs/reports.md")).unwrap();
    for key in [class, examples, mixed()].iter().flat_map(keys) {
        assert!(manual.contains(&format!("`{key}`")), "docs/reports.md lacks `{key}`");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_gradescope_bundle_grades_and_never_turns_a_judge_error_into_a_score() {
    need!("bash", "zip");
    let desk = classroom();
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let bash = |args: &[&str]| {
        let mut command = Command::new("bash");
        command.args(args).current_dir(desk.path("")).env("AUTOGRADER_DIR", desk.path("")).env("PATH", &path);
        Finished::of(command.env("ADJUDGE_CACHE_DIR", desk.cache()))
    };
    // The real binary is too large to zip quickly, and a test installs no packages.
    desk.script("bin/adjudge", &format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_adjudge")));
    desk.script("bin/apt-get", "echo \"apt-get $*\"");
    bash(&[&shipped("examples/gradescope/bundle.sh"), "problems/echo", "bundle.zip"]).exits(0);
    let mut bundle = zip::ZipArchive::new(fs::File::open(desk.path("bundle.zip")).unwrap()).unwrap();
    bundle.extract(desk.path("source")).unwrap();
    bash(&["source/setup.sh"]).exits(0).says("apt-get install").says("adjudge ");

    fs::create_dir(desk.path("results")).unwrap();
    let results = || serde_json::from_str::<Value>(&desk.read("results/results.json")).unwrap();
    for (program, score) in [(RIGHT, 100.0), (ALWAYS_ONE, 30.0)] {
        desk.script("submission/solution", program);
        bash(&["source/run_autograder"]).exits(0);
        assert_eq!(results()["score"], score);
    }

    desk.script("source/problem/check", "exit 9");
    desk.write("source/problem/problem.yaml", format!("checker: {{program: check, protocol: kattis}}{PROBLEM}"));
    bash(&["source/run_autograder"]).exits(0).says("attempt 2: adjudge exited with 3");
    assert!(results().get("score").is_none() && results().get("tests").is_none());
}
