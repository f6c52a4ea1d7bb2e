//! What students get: their pages, and Gradescope's results.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::runs::{self, class, mixed, report};
use crate::support::Desk;

fn file_names(names: &[&str]) -> BTreeSet<String> {
    let desk = Desk::new();
    let rows: Vec<_> = names.iter().map(|&name| (name, ".")).collect();
    report(&desk, &class("v", &rows), &["--feedback", "pages"]).exits(0);
    fs::read_dir(desk.path("pages")).unwrap().map(|page| page.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn file_names_are_safe_unique_and_stable() {
    let (long, longer) = ("é".repeat(300), "é".repeat(301));
    let names =
        ["a.py", "A.py", "a/py", "a-py", "../up", "/root", "..", "", "con", "nul.c", "-rf", "a:b?", &long, &longer];
    let files = file_names(&names);
    assert_eq!(files.iter().map(|name| name.to_lowercase()).collect::<BTreeSet<_>>().len(), names.len());
    for name in &files {
        assert!(name.len() < 120 && name.starts_with(char::is_alphanumeric) && !name.contains([':', '?']), "{name}");
        assert!(!name.starts_with("con.") && !name.starts_with("nul."), "{name}");
    }
    assert!(files.contains("a.py.html") && files.is_superset(&file_names(&["A.py"])));
}

#[test]
fn a_page_has_all_of_one_students_problems_and_nothing_of_others() {
    let desk = Desk::new();
    let mut run = mixed();
    let second = runs::problem("mean", "vv");
    run["results"].as_array_mut().unwrap().push(runs::result(&second, "student-02", ".R"));
    run["problems"].as_array_mut().unwrap().push(second);
    run["results"][1]["notes"] = json!(["the same files as student-03"]);
    run["notes"] = json!(["student-08 sent two files"]);
    report(&desk, &run, &["--feedback", "pages"]).exits(3);

    let page = desk.read("pages/student-02.html");
    for text in ["Problem king", "Problem mean", "100/200", "+ -1", "IndexError", "<svg"] {
        assert!(page.contains(text), "no {text}");
    }
    assert_eq!(page.matches("student-0").count(), page.matches("student-02").count());
    assert!(desk.read("pages/student-06.html").contains("error: expected `;`"));
    let unjudged = desk.read("pages/student-07.html");
    assert!(unjudged.contains("not a zero") && !unjudged.contains("checker crashed"));
}

fn gradescope(run: &Value) -> Value {
    report(&Desk::new(), run, &["--gradescope", "-"]).json()
}

fn points(results: &Value) -> Value {
    let tests = results["tests"].as_array().unwrap().iter();
    tests.map(|test| json!([test["name"], test["status"], test["score"], test["max_score"]])).collect()
}

#[test]
fn gradescope_gets_a_test_a_case_as_plain_text() {
    let results = gradescope(&class("vh", &[("a", "W.")]));
    assert_eq!(results["score"], 50.0);
    assert_eq!(points(&results), json!([["case-1", "failed", 0.0, 50.0], ["case-2", "passed", 50.0, 50.0]]));
    assert_eq!([&results["output_format"], &results["test_output_format"]], ["text", "text"]);
    let unbuilt = gradescope(&class("v", &[("a", "C")]));
    assert!(unbuilt["score"] == 0.0 && unbuilt["output"].as_str().unwrap().contains("expected `;`"));
}

#[test]
fn an_all_or_nothing_group_carries_its_points_itself() {
    let mut run = class("vv", &[("a", "W.")]);
    run["problems"][0]["groups"] = json!([{"name": "big", "points": 100, "scoring": "all"}]);
    run["results"][0]["groups"] = json!([{"name": "big", "score": 0, "max_score": 100}]);
    run["results"][0]["score"] = json!(0);
    let expected =
        json!([["big", "failed", 0.0, 100.0], ["case-1", "failed", null, null], ["case-2", "passed", null, null]]);
    assert_eq!(points(&gradescope(&run)), expected);
}

#[test]
fn gradescope_gets_no_score_after_a_judge_error_and_never_a_class() {
    let results = gradescope(&class("vv", &[("a", ".J")]));
    assert!(results.get("score").is_none() && results.get("tests").is_none(), "{results}");
    let desk = Desk::new();
    report(&desk, &class("v", &[("a", "."), ("b", ".")]), &["--gradescope", "r.json"]).exits(3).says("one student's");
    assert!(!desk.path("r.json").exists());
}
