//! The shipped example class.

use crate::fixtures::*;
use crate::need;
use crate::support::{Desk, shipped};

#[test]
fn the_example_class_shows_what_it_is_meant_to() {
    need!("python3", "cc", "c++", "javac", "node");
    let (problem, class) = (shipped("problems/capture-the-king"), shipped("examples/class/submissions"));
    let run = Desk::new().grade(&[&problem, &class, "--case", "examples/*", "--case", "knights/last-is-best"]).exits(1);
    let verdicts = ["AC", "AC", "AC", "AC", "WA", "WA", "WA", "WA", "CE", "WA"];
    let rows: Vec<_> = (1..).zip(verdicts).map(|(number, verdict)| format!("student{number:02} {verdict}")).collect();
    assert_rows(&run, "capture-the-king", &rows);
    assert_eq!(run.result("student04")["student"]["late"], true);
    assert_told(&run, "student09", "a PDF");
    for (one, other) in [("student05", "student06"), ("student05", "student10"), ("student07", "student08")] {
        assert_eq!(run.verdicts(one), run.verdicts(other));
    }
    assert_ne!(run.verdicts("student05"), run.verdicts("student07"));

    let sheet = std::fs::read_to_string(shipped("examples/class/gradebook.csv")).unwrap();
    for result in run.json()["results"].as_array().unwrap() {
        assert!(sheet.contains(&format!(",{},", result["student"]["id"].as_str().unwrap())), "{}", result["student"]);
    }
}
