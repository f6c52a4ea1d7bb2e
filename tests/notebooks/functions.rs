//! Notebooks whose functions are called: by a signature, by expressions, by unit tests and by the teacher's `main`.

use crate::*;

/// Between its definitions are cells that work only at its author's keyboard.
fn with_demonstrations(factor: &str) -> String {
    notebook(&[
        "import math, not_installed as plots\nfrom IPython.display import display",
        "def double(n):\n    return scale(n)",
        "print(double(3))\ndisplay(plots.draw())\nassert False",
        "data = open('/content/drive/data.csv')\nraise SystemExit",
        &format!("def scale(n):\n    return math.floor({factor} * n)"),
    ])
}

const TESTS: &str = "import unittest\nfrom work import double\nclass T(unittest.TestCase):\n    \
                     def test(self): self.assertEqual(double(2), 4)\n";

fn assert_graded_as_a_library(problem: &str) {
    let files = [
        ("right/work.ipynb", with_demonstrations("2")),
        ("wrong/work.ipynb", with_demonstrations("3")),
        ("crash/work.ipynb", with_demonstrations("1 // 0")),
        ("needs/work.ipynb", with_demonstrations("plots.two()")),
        ("unfinished/work.ipynb", notebook(&["def half(n):\n    return (n /", "def double(n): return 2 * n"])),
        ("stale/work.ipynb", with_demonstrations("2")),
        ("stale/work.py", "def double(n): return 0".into()),
    ];
    let desk = class(&format!("limits: {{time: 20s}}\n{problem}"), &files);
    desk.write("work.py", "def double(n): return 2 * n").write("test_work.py", TESTS);
    desk.write("main.py", "from work import double\nprint(double(int(input())))");
    let run = grade(&desk);
    let verdicts = ["right", "wrong", "crash", "needs"].map(|row| run.verdicts(row));
    assert_eq!(verdicts, ["AC", "WA", "RE", "RE"], "{}", run.stdout);
    assert_told(&run, "crash", "cell 5, line 2");
    assert!(outcome(&run, "needs").ends_with("missing-library"));
    assert_eq!(run.result("wrong")["review"], json!([]));
    assert_eq!(
        (&*run.verdicts("unfinished"), &run.result("unfinished")["program"]["variant"]),
        ("AC", &json!("without cell 1"))
    );
    assert!(outcome(&run, "unfinished").ends_with("entry-point"));
    // Where a file is imported by name, the one that has that name is meant.
    let stale = if problem.contains("main:") { "WA" } else { "AC" };
    assert_eq!(run.verdicts("stale"), stale);
}

#[test]
fn a_signature_calls_a_function_among_demonstrations() {
    need!("python3");
    assert_graded_as_a_library("signature: 'double(n: int) -> int'\ncases: [{args: {n: 2}, expected: 4}]");
}

#[test]
fn an_expression_does() {
    need!("python3");
    assert_graded_as_a_library("cases: [{eval: double(2), expected: 4}]");
}

#[test]
fn unit_tests_do() {
    need!("python3");
    assert_graded_as_a_library("reference: work.py\ntests: {framework: unittest, files: [test_work.py]}");
    if support::have_framework("pytest") {
        assert_graded_as_a_library("reference: work.py\ntests: {framework: pytest, files: [test_work.py]}");
    }
}

#[test]
fn the_teachers_main_does() {
    need!("python3");
    assert_graded_as_a_library("main: main.py\ncases: [{input: 2, expected: 4}]");
}

#[test]
fn a_notebook_can_be_asked_for_and_can_be_the_reference() {
    need!("python3");
    let asks = notebook(&["n = int(input('A number? '))", "def double(n): return 2 * n", "print(double(n))"]);
    let files = [("a/work.ipynb", asks.clone()), ("b/Work (1).ipynb", asks.clone()), ("c/other.ipynb", asks.clone())];
    for submit in ["work.ipynb", "work.py"] {
        let problem =
            format!("submit: [{submit}]\nreference: r.ipynb\ntests: {{framework: unittest, files: [test_work.py]}}");
        let run = grade(class(&problem, &files).write("r.ipynb", &asks).write("test_work.py", TESTS));
        assert_eq!(["a", "b", "c"].map(|row| run.result(row)["verdict"].clone()), ["AC", "AC", "CE"], "{}", run.stdout);
        assert_told(&run, "c", &format!("this problem asks for `{submit}`"));
    }
}
