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
