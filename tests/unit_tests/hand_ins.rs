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

#[test]
fn a_guessed_encoding_is_recorded_and_the_others_are_tried() {
    need!("python3");
    let source = "def double(n): return '奇数'\n";
    let desk = problem("");
    desk.write("solution/lab/work.py", source).write("test_work.py", TESTS.replace('4', "'奇数'"));
    desk.write("class/s/lab/work.py", encoding_rs::GBK.encode(source).0);
    let graded = desk.grade(&["p.yaml", "class"]).exits(0);
    assert!(graded.result("s").to_string().contains("was read as GBK"), "{:#}", graded.result("s"));
}

#[test]
fn a_tests_own_time_is_multiplied_like_the_problems() {
    need!("python3");
    let settings = "limits: {time_factors: {python: 10}}\nreference: solution\n\
                    tests: {framework: unittest, files: [test_work.py], cases: {test: {time: 200ms}}}";
    let desk = problem("");
    let busy = "import time\ndef double(n):\n    end = time.process_time() + 0.5\n    \
                while time.process_time() < end: pass\n    return 2 * n\n";
    desk.write("p.yaml", settings).write("class/s/lab/work.py", busy);
    assert_eq!(desk.grade(&["p.yaml", "class"]).verdicts("s"), "AC");
}

#[test]
fn a_students_name_for_a_file_does_not_show_in_the_name_of_the_tests() {
    need!("python3");
    let desk = problem("");
    desk.write("work.py", RIGHT).write("mine.py", WRONG);
    desk.write("p.yaml", "reference: work.py\ntests: {framework: unittest, files: [test_work.py]}");
    desk.write("test_work.py", TESTS.replace("lab.work", "work"));
    desk.grade(&["p.yaml", "mine.py"]).exits(1).says("test_work.py:4");
}
