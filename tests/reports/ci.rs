//! JUnit and Markdown.

use serde_json::{Value, json};

use crate::runs::{class, large, mixed, report};
use crate::support::Desk;

/// Each test case as `classname name status`.
fn junit(run: &Value) -> Vec<String> {
    let xml = report(&Desk::new(), run, &["--junit", "-"]).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let line = |case: roxmltree::Node| {
        let status = case.children().map(|child| child.tag_name().name());
        let status = status.filter(|tag| ["failure", "error", "skipped"].contains(tag)).collect::<String>();
        format!("{} {} {status}", case.attribute("classname").unwrap(), case.attribute("name").unwrap()).trim().into()
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(line).collect()
}

#[test]
fn junit_tells_a_students_fault_from_the_judges() {
    let expected = [
        "king/a case-1",
        "king/a case-2 failure",
        "king/b case-1 error",
        "king/b case-2 skipped",
        "king/c case-1 failure",
        "king/c case-2 failure",
    ];
    assert_eq!(junit(&class("vv", &[("a", ".W"), ("b", "J-"), ("c", "CC")])), expected);
}

#[test]
fn junit_fails_exactly_where_an_example_surprises() {
    let mut run = class("v", &[("a", "W"), ("b", ".")]);
    for (result, passed) in run["results"].as_array_mut().unwrap().iter_mut().zip([true, false]) {
        result["expectation"] = json!({"verdict": "WA"});
        result["expected_verdict"] = json!("WA");
        result["passed"] = json!(passed);
    }
    assert_eq!(junit(&run), ["king/a case-1", "king/b case-1", "king/b (whole submission) failure"]);
    report(&Desk::new(), &run, &[]).exits(1).says("b: expected WA, got accepted");
}

#[test]
fn junit_is_not_green_after_an_interruption() {
    let mut run = class("vv", &[("a", ".-")]);
    run["interrupted"] = json!(true);
    assert_eq!(junit(&run).last().unwrap(), "king/a (whole submission) error");
}

#[test]
fn markdown_has_the_table_and_the_mistakes() {
    insta::assert_snapshot!(report(&Desk::new(), &mixed(), &["--markdown", "-"]).stdout);
}

#[test]
fn markdown_for_a_large_class_fits_a_job_summary() {
    let markdown = report(&Desk::new(), &large(1000, 20), &["--markdown", "-"]).stdout;
    assert!(markdown.len() < 100_000 && markdown.contains("… and 500 more."));
}

#[test]
fn a_junit_class_name_has_no_dot_for_jenkins_to_split_at() {
    let expected = ["king/a_py case-1", "king/a_py (2) case-1 failure"];
    assert_eq!(junit(&class("v", &[("a.py", "."), ("a_py", "W")])), expected);
}

fn adjusted(marks: &str, overrides: &str, flag: &str) -> String {
    let (desk, mut run) = (Desk::new(), class("vv", &[("a", marks)]));
    run["results"][0]["student"] = json!({"name": "a", "site": "canvas", "id": "1", "late": true, "anonymous": false});
    desk.write("o.yaml", format!("late: {{penalty: 20%}}\nstudents: {{a: {overrides}}}"));
    report(&desk, &run, &["--overrides=o.yaml", flag, "-"]).stdout
}

#[test]
fn junit_has_the_tests_score_each_change_and_the_final_grade() {
    let xml = adjusted(".W", "{adjust: -5, note: no <comments>}", "--junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let values = |name| {
        let named = document.descendants().filter(|node| node.attribute("name") == Some(name));
        named.map(|node| node.attribute("value").unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([values("auto_score"), values("score")], [["50/100"], ["35/100"]]);
    assert_eq!(values("change"), ["late, 20% off: -10", "adjusted by the teacher (no <comments>): -5"]);
    assert!(adjusted(".W", "{late: excused}", "--junit").contains("late, and excused"));
}

#[test]
fn gradescopes_tests_add_up_to_the_final_grade() {
    for (marks, overrides, score, reason) in [
        (".W", "{adjust: -5, note: no comments}", 35.0, "no comments"),
        (".W", "{late: excused, adjust: 5}", 55.0, "excused"),
        (".J", "{score: 70, note: read by hand}", 70.0, "read by hand"),
    ] {
        let text = adjusted(marks, overrides, "--gradescope");
        let results: Value = serde_json::from_str(&text).unwrap();
        let sum: f64 = results["tests"].as_array().unwrap().iter().map(|test| test["score"].as_f64().unwrap()).sum();
        assert_eq!((results["score"].as_f64(), sum), (Some(score), score));
        let output = results["output"].as_str().unwrap();
        assert!(output.contains(reason) && output.contains("final grade") && !text.contains("crashed"), "{text}");
    }
}
