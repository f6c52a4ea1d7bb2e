//! The audit of a suite, and `grade --shrink`.

use serde_json::Value;

use crate::support::Desk;
use crate::{ONE_BOARD, knights, need, steady};

fn class(problem: &str, faults: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("king.yaml", problem);
    for (index, fault) in faults.iter().enumerate() {
        desk.write(&format!("class/student-{}.c", index + 1), knights(fault));
    }
    desk
}

#[test]
fn an_audit_proposes_the_fewest_cases_that_catch_what_the_suite_misses() {
    need!("cc");
    let wrong_on = |moves| format!("ANSWER moves + (moves == {moves})");
    let faults = ["RIGHT", "WRAP", "ANSWER }", &wrong_on(1), &wrong_on(2), "ANSWER moves + (n > 3)", "FIRST_ONLY"];
    let desk = class("cases:\n  - {board: [[1, 2], [0, 0]], expected: -1}\n", &faults);
    let run = |jobs| desk.run(&["stress", "king.yaml", "class", "--runs", "150", "--save", "new.yaml", "-j", jobs]);
    let said = steady(&run("1").exits(1));
    assert!(
        said.contains("5 submissions passed") && said.contains("found a fault in 4 of them. 1 other submission failed"),
        "{said}"
    );
    // No board has two answers, so one case cannot do.
    assert!(said.contains("add 2 cases to catch 4 programs. No fewer"), "{said}");
    assert_eq!(said, steady(&run("5")));
    let graded = desk.grade(&["new.yaml", "class"]);
    assert_eq!(graded.verdicts("student-1.c"), "AC AC");
    for number in 4..=7 {
        assert_eq!(graded.result(&format!("student-{number}.c"))["verdict"], "WA");
    }
}

#[test]
fn an_audit_passes_a_suite_that_misses_nothing() {
    need!("cc");
    let desk = class(ONE_BOARD, &["RIGHT", "ANSWER 0"]);
    desk.run(&["stress", "king.yaml", "class", "--runs", "60"]).exits(0).says("showed no gap");
}

fn summary(result: &Value) -> &str {
    result["counterexample"]["input"]["summary"].as_str().unwrap_or("none")
}

#[test]
fn shrinking_gives_each_student_a_small_board_and_changes_no_grade() {
    need!("cc");
    let problem = "cases:\n  - {board: {size: 60, king: [50, 50], knights: [[0, 0], [48, 49]]}, expected: 1}\n  \
                   - {board: {size: 4, king: [0, 0], knights: [[3, 2]]}, expected: 3, hidden: true}\n";
    // The last two fail the same cases with the same output, for different reasons.
    let faults =
        ["RIGHT", "FIRST_ONLY", "ANSWER moves + (moves == 3)", "ANSWER moves * (n < 6)", "ANSWER moves * (n < 8)"];
    let desk = class(problem, &faults);
    let plain = desk.grade(&["king.yaml", "class"]).exits(1);
    let shrunk = desk.grade(&["king.yaml", "class", "--shrink", "--feedback", "pages"]).exits(1);
    let sizes = ["none", "3 x 3 board, 2 knights", "3 x 3 board, 1 knight", "6 x 6 board", "8 x 8 board"];
    for (number, size) in (1..).zip(sizes) {
        let name = format!("student-{number}.c");
        assert!(summary(&shrunk.result(&name)).starts_with(size), "{name}: {}", summary(&shrunk.result(&name)));
        assert_eq!(shrunk.verdicts(&name), plain.verdicts(&name));
        assert_eq!(shrunk.result(&name)["score"], plain.result(&name)["score"]);
        assert_eq!(summary(&plain.result(&name)), "none");
    }
    assert!(desk.read("pages/student-2.c.html").contains("3 x 3 board, 2 knights"));
    for option in [["--shard", "1/2"], ["--case", "case-1"]] {
        desk.grade(&[&["king.yaml", "class", "--shrink"], &option[..]].concat()).exits(2).says("cannot be used with");
    }
}

#[test]
fn shrinking_reveals_no_hidden_case() {
    need!("cc");
    let problem = "cases:\n  - {board: {size: 37, king: [17, 23], knights: [[15, 22]]}, expected: 1, hidden: true}\n  \
                   - {board: [[2, 1], [0, 0]], expected: -1, hidden: true}\n";
    let faults = ["ANSWER moves + (n == 37 && king == 17 * 37 + 23)", "ANSWER moves + (n == 2 && king == 0)"];
    let graded = class(problem, &faults).grade(&["king.yaml", "class", "--shrink"]).exits(1);
    assert_eq!(graded.verdicts("student-1.c"), "WA AC");
    assert_eq!(summary(&graded.result("student-1.c")), "none");
    // The simplest board that it fails is the hidden one, so it gets the next.
    let picture = &graded.result("student-2.c")["counterexample"]["input"]["picture"];
    assert_eq!((&picture["size"], picture["pieces"].to_string()), (&2.into(), "[[1,0]]".into()));
}

#[test]
fn shrinking_without_a_reference_leaves_a_note_and_the_grades() {
    need!("cc");
    let desk = class("cases:\n  - {input: \"2 1 2 1 1\", expected: -1}\n", &["ANSWER 5"]);
    let graded = desk.grade(&["king.yaml", "class", "--shrink"]).exits(1).says("has no `reference` solution");
    assert_eq!(graded.result("student-1.c")["score"], 0.0);
}
