//! Reading saved runs, and where reports go.

use std::process::Stdio;

use serde_json::json;

use crate::runs::{class, large, mixed, report};
use crate::support::{Desk, Finished};

#[test]
fn a_saved_run_reads_the_same_in_any_encoding_and_saves_the_same() {
    let desk = Desk::new();
    let saved = report(&desk, &mixed(), &["--json", "-"]).exits(3);
    assert!(saved.stderr.contains("1 of 8 submissions passed"), "the report for people moves to stderr");
    let windows = format!("\u{FEFF}{}", saved.stdout.replace('\n', "\r\n"));
    for bytes in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let again = desk.write("again.json", bytes).run(&["report", "again.json", "--json", "-"]);
        assert_eq!((&again.stdout, &again.stderr), (&saved.stdout, &saved.stderr));
    }
}

#[test]
fn a_run_with_only_the_basic_fields_is_rendered() {
    let case = json!({"name": "a", "verdict": "WA", "cpu_ms": 1, "wall_ms": 2, "memory_kib": 3, "cached": false});
    let result = json!({
        "problem": "p", "submission": "wrong_answer/x.py", "language": "python", "verdict": "WA",
        "expected_verdict": "WA", "score": 0, "max_score": 100, "cases": [case],
    });
    let run = json!({"schema": 1, "sandbox": "off", "results": [result]});
    report(&Desk::new(), &run, &["--html", "r.html"]).exits(0).says("1 of 1 submission did as expected");
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let desk = Desk::new();
    report(&desk, &json!({"schema": 2, "results": 7}), &[]).exits(2).says("has schema 2").says("upgrade adjudge");
    for text in ["", "{\"schema\": 1, \"results\": [", "cases: []", &"[".repeat(100_000)] {
        desk.write("bad.json", text)
            .run(&["report", "bad.json"])
            .exits(2)
            .says("bad.json: is not a run")
            .says("line 1");
    }
    desk.run(&["report", "absent.json"]).exits(2).says("absent.json: cannot be read");
}

#[test]
fn reports_that_would_collide_are_refused_before_any_is_written() {
    let desk = Desk::new();
    report(&desk, &mixed(), &["--json", "-", "--csv", "-"]).exits(2).says("would both write to stdout");
    report(&desk, &mixed(), &["--html", "out/r", "--csv", "./out/r"]).exits(2).says("--html and --csv would both");
    report(&desk, &mixed(), &["--csv", "run.json"]).exits(2).says("--csv would overwrite it");
    report(&desk, &mixed(), &["--feedback", "-"]).exits(2).says("needs a folder");
    assert!(!desk.path("out").exists());
}

#[test]
fn a_report_that_cannot_be_written_stops_no_other() {
    let desk = Desk::new();
    desk.write("file", "");
    let args = ["--json", "file/r.json", "--feedback", "file", "--markdown", "new/r.md"];
    report(&desk, &class("v", &[("a", ".")]), &args)
        .exits(3)
        .says("error: file/r.json: cannot be written")
        .says("error: file: cannot be written")
        .says("1 of 1 submission passed");
    assert!(desk.read("new/r.md").contains("| a | AC |"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    desk.write("run.json", large(100, 30).to_string());
    for args in [&["--verbose"][..], &["--json", "-"], &["--html", "-"], &["--junit", "-"], &["--csv", "-"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(&["report", "run.json"]);
        Finished::of(command.args(args).stdout(Stdio::from(writer))).exits(1);
    }
}

#[test]
fn a_page_sets_quoted_names_as_code_and_keeps_them_text() {
    let (desk, mut run) = (Desk::new(), class("v", &[("a", ".")]));
    run["notes"] = json!(["skipped `<b>.py`", "an odd ` stays"]);
    report(&desk, &run, &["--html", "r.html"]).exits(0);
    let page = desk.read("r.html");
    assert!(page.contains("skipped <code>&#60;b&#62;.py</code>") && page.contains("an odd ` stays"));
}
