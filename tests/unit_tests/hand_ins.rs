//! Which of a student's files the tests get.

use crate::{Desk, desk, need};

const RIGHT: &str = "def double(n): return 2 * n\n";
const WRONG: &str = "def double(n): return 0\n";
const TESTS: &str = "import unittest\nfrom lab.work import double\nclass T(unittest.TestCase):\n    \
                     def test(self): self.assertEqual(double(2), 4)\n";

fn problem(more: &str) -> Desk {
    let problem = format!("reference: solution\ntests: {{framework: unittest, files: [test_work.py]}}\n{more}");
    desk(&[("p.yaml", &problem), ("solution/lab/work.py", RIGHT), ("test_work.py", TESTS)])
}

#[test]
fn files_get_the_names_that_the_references_have() {
    need!("python3");
    let desk = problem("");
    for (name, text) in [
        ("exact/lab/work.py", RIGHT),
        ("wrapped/hw1/final/lab/work.py", RIGHT),
        ("flat/Work (1).py", "from .aid import double"),
        ("flat/aid.py", RIGHT),
        ("lone/homework.py", RIGHT),
        ("draft/lab/work.py", RIGHT),
        ("draft/old/lab/work.py", WRONG),
        ("versions/work.py", WRONG),
        ("versions/work (1).py", RIGHT),
        ("unknown/a.py", RIGHT),
        ("unknown/b.py", WRONG),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let flagged = |student: &str| !graded.result(student)["review"].as_array().unwrap().is_empty();
    for student in ["exact", "wrapped", "flat", "lone", "draft", "versions"] {
        assert_eq!((graded.verdicts(student), flagged(student)), ("AC".into(), student == "versions"), "{student}");
    }
    assert_eq!(
        graded.result("unknown")["message"],
        "this problem asks for `lab/work.py`, and the hand-in has only `a.py`, `b.py`"
    );
    assert!(flagged("unknown"));
    desk.write("o.yaml", "students: {unknown: {entry: a.py}}");
    desk.grade(&["p.yaml", "class", "--overrides", "o.yaml"]).exits(0);
    desk.run(&["plan", "p.yaml", "class"]).exits(0).says("homework.py");
}

#[test]
fn tests_and_cases_of_a_whole_program_mix() {
    need!("python3");
    let desk = problem("cases: [{input: 3, expected: 6}]");
    let program = |body: &str| format!("{body}if __name__ == '__main__': print(double(int(input())))\n");
    desk.write("solution/lab/work.py", program(RIGHT)).write("class/right.py", program(RIGHT));
    desk.write("class/no-main.py", RIGHT).write("class/no-function.py", "print(2 * int(input()))");
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_eq!(["right.py", "no-main.py", "no-function.py"].map(|it| graded.verdicts(it)), ["AC AC", "WA AC", "AC RE"]);
}
