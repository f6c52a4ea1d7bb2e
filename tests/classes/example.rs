//! The shipped example class.

use crate::fixtures::*;
use crate::need;
use crate::support::{Desk, shipped};

#[test]
fn the_example_class_shows_what_it_is_meant_to() {
    need!("python3", "cc", "c++", "javac", "node");
    let (problem, class) = (shipped("problems/capture-the-king"), shipped("examples/class/submissions"));
    let (desk, sheet) = (Desk::new(), shipped("examples/class/gradebook.csv"));
    let cases = ["--case", "examples/*", "--case", "knights/last-is-best"];
    let run = desk.grade(&[&[problem.as_str(), &class], &cases[..]].concat()).exits(1);
    let verdicts = ["AC", "AC", "AC", "AC", "WA", "WA", "WA", "WA", "CE", "WA"];
    let rows: Vec<_> = (1..).zip(verdicts).map(|(number, verdict)| format!("student{number:02} {verdict}")).collect();
    assert_rows(&run, "capture-the-king", &rows);
    assert_eq!(run.result("student04")["student"]["late"], true);
    assert_told(&run, "student09", "a PDF");
    for (one, other) in [("student05", "student06"), ("student05", "student10"), ("student07", "student08")] {
        assert_eq!(run.verdicts(one), run.verdicts(other));
    }
    assert_ne!(run.verdicts("student05"), run.verdicts("student07"));

    // The sheet is matched on a problem that is quick to grade in full.
    desk.write("one.yaml", "cases:\n  - {board: [[1, 2], [1, 1]], expected: -1}\n");
    desk.run(&["grade", "one.yaml", &class, "--gradebook", &sheet, "--gradebook-out", "filled.csv"]).says("Student 11");
    let filled = desk.read("filled.csv");
    let grades: Vec<_> = filled.lines().skip(2).map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(grades, ["100", "100", "100", "100", "0", "0", "100", "100", "0", "0", ""]);
}
