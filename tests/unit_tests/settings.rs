//! Points, limits and hidden tests, and faults of the problem.

use crate::{Desk, assert_refused, case, desk, need, need_framework};

const TESTS: &str = "\
import time, unittest
from work import double

def weight(points):
    return lambda test: setattr(test, '__weight__', points) or test

class T(unittest.TestCase):
    def test_a(self): self.assertEqual(double(1), 2)
    @weight(5)
    def test_b(self): self.assertEqual(double(2), 4)
    def test_secret(self): self.assertEqual(double(4711), 9422)
    def test_slow(self):
        start = time.process_time()
        while time.process_time() < start + 0.6: pass
";

fn problem(settings: &str) -> Desk {
    let problem = format!(
        "reference: work.py\nlimits: {{time: 300ms}}\ntests: {{framework: unittest, files: [t.py], {settings}}}"
    );
    desk(&[
        ("p.yaml", &problem),
        ("work.py", "def double(n): return 2 * n"),
        ("t.py", TESTS),
        ("s.py", "def double(n): return 4"),
    ])
}

#[test]
fn each_test_has_its_own_points_limit_hint_and_secrecy() {
    need!("python3");
    let desk = problem(
        "cases: {T.test_a: {points: 1, hint: Try one.}, '*_s*': {points: 2}, test_secret: {hidden: true}, test_slow: {time: 2s}}",
    );
    let graded = desk.grade(&["p.yaml", "s.py"]).exits(1);
    assert_eq!(graded.verdicts("s.py"), "WA AC WA AC");
    assert_eq!([&graded.result("s.py")["score"], &graded.result("s.py")["max_score"]], [7.0, 10.0]);
    assert_eq!(case(&graded, "s.py", "T.test_a")["hint"], "Try one.");
    let shown = desk
        .run(&["grade", "p.yaml", "s.py", "-v", "--junit", "j.xml", "--feedback", "pages"])
        .says("4 != 2")
        .says("t.py:8");
    for text in [shown.stdout, desk.read("j.xml"), desk.read("pages/s.py.html")] {
        assert!(text.contains("double(1)") && !text.contains("4711") && !text.contains("9422"), "{text}");
    }
}

#[test]
fn a_test_that_the_reference_fails_is_nobodys_zero_and_fails_verify() {
    need!("python3");
    let desk = problem("only: [test_b, test_slow]");
    let graded = desk.grade(&["p.yaml", "s.py"]).exits(3);
    assert_eq!((graded.verdicts("s.py"), graded.result("s.py")["score"].is_null()), ("AC JE".into(), true));
    desk.run(&["verify", "p.yaml"]).exits(1).says("reference should get AC, and gets TLE on T.test_slow");
}

#[test]
fn tests_that_cannot_be_listed_are_a_judge_error() {
    need!("python3");
    let desk = problem("");
    for (tests, words) in [
        ("import absent", "No module named 'absent'"),
        ("import unittest", "the reference ran 0 tests"),
        (
            &TESTS.replace("self.assertEqual(double(2), 4)", "import os; os._exit(0)"),
            "it ended with exit code 0 in T.test_b",
        ),
    ] {
        let graded = desk.write("t.py", tests).grade(&["p.yaml", "s.py"]).exits(3).says(words);
        assert_eq!(graded.verdicts("s.py"), "JE");
    }
}

#[test]
fn a_missing_framework_is_a_judge_error_that_names_what_to_install() {
    need!("python3");
    let desk = problem("");
    desk.write("p.yaml", desk.read("p.yaml").replace("unittest", "node").replace("t.py", "t.js")).write("t.js", "");
    desk.script("old/node", "[ \"$1\" = -p ] && echo $0 || echo v12.22.9").write("s.js", "");
    desk.write("table.yaml", format!("javascript: {{tool: ['{}']}}", desk.path("old/node").display()));
    desk.write("p.yaml", desk.read("p.yaml").replace("work.py", "s.js"));
    let graded = desk.grade(&["p.yaml", "s.js", "--languages", "table.yaml"]).exits(3);
    assert_eq!(graded.result("s.js")["message"], "node:test was not found; install Node.js 20 or later");
    desk.run(&["doctor", "c", "--languages", "table.yaml"]).says("missing  node:test was not found");
}

#[test]
fn a_suite_that_does_not_compile_costs_only_its_own_tests_and_quotes_no_hidden_one() {
    need_framework!("JUnit 4");
    let tests = |class: &str, call: &str| {
        format!("public class {class} {{\n@org.junit.Test public void t() {{\nWork.{call};\n}} }}")
    };
    let desk = desk(&[
        (
            "p.yaml",
            "reference: Work.java\ngroups:\n- {name: open, points: 1, tests: {framework: junit, files: A.java}}\n\
             - {name: closed, points: 3, hidden: true, tests: {framework: junit, files: B.java}}",
        ),
        ("Work.java", "class Work { static void a() {} static void b(int n) {} }"),
        ("A.java", &tests("A", "a()")),
        ("B.java", &tests("B", "b(4711)")),
        ("half/Work.java", "class Work { static void a() { if (new java.io.File(\"B.java\").exists()) throw null; } }"),
        ("none/Work.java", "class Work {}"),
    ]);
    let graded = desk.grade(&["p.yaml", "--program", "half", "--program", "none"]).exits(1);
    assert_eq!((graded.verdicts("half"), &graded.result("half")["score"]), ("AC CE".into(), &1.0.into()));
    assert!(graded.result("none")["message"].as_str().unwrap().contains("Work.a();"));
    let alone = desk.grade(&["p.yaml", "--program", "none", "--case", "closed"]).exits(1).says("method b(int)");
    assert!(!alone.stdout.contains("4711") && !graded.stdout.contains("4711"), "{}", alone.stdout);
}

#[test]
fn faults_in_the_problem_file_are_named() {
    need!("python3");
    let desk = problem("");
    assert_refused(
        &desk,
        "p.yaml",
        &[
            ("tests: {framework: pytest, files: t.py}", "`tests` needs a `reference`"),
            ("reference: work.py\ntests: {framework: jest, files: t.py}", "unknown choice `jest`"),
            ("reference: work.py\ntests: {framework: pytest}", "`files` is missing"),
            ("reference: work.py\ntests: {command: make}", "a `command` and the `report`"),
            ("reference: work.py\ntests: {framework: pytest, files: [absent.py]}", "absent.py cannot be read"),
            ("reference: work.py\ntests: {framework: pytest, files: [t.py], libraries: lib/*.jar}", "no file matches"),
            ("reference: work.py\ntests: {framework: pytest, files: [work.py]}", "only tests, and no solution"),
            (
                "reference: work.py\ntests: {framework: unittest, files: t.py, only: test_z}",
                "no test is called `test_z`",
            ),
            (
                "reference: work.py\ntests: {framework: unittest, files: t.py, cases: {a: {point: 1}}}",
                "did you mean `points`",
            ),
        ],
    );
}
