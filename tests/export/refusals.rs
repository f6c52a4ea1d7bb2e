//! What is not exported, and that nothing is written then.

use crate::support::{Desk, Finished, desk, shipped};
use crate::{DOUBLE, export, need};

#[track_caller]
fn refused(desk: &Desk, problem: &str) -> Finished {
    let finished = desk.run(&["export", problem, "--kattis", "new/out"]).exits(2);
    assert!(!desk.path("new").exists());
    finished
}

#[test]
fn all_that_a_package_cannot_express_is_named_in_one_message() {
    let problem = r#"limits: {memory: 1500KiB, time_factors: {python: 3}}
typed: true
flags: {c: [-Wall]}
submit: [a.c]
languages: [c, r]
memory_errors: fail
rules: {forbid: [loops]}
sandbox: {children: true}
provide: [two words.txt]
groups:
  - name: g
    points: 4
    scoring: deduct
    cases:
      - {name: a, argv: [x], files: {f: x}, expected: 1, exit_code: 1, points: 3}
      - {name: b, argv: [y], expected_stderr: x, expected_files: {f: x}, points: 3}
      - {name: c, input: "1\r\n", expected: 1, checker: ending, points: 3}"#;
    let mut finished = refused(&desk(&[("p.yaml", problem), ("two words.txt", "")]), "p.yaml");
    for words in [
        "`time_factors`",
        "`memory` limit",
        "`typed`",
        "`flags`",
        "`submit`",
        "`r` in `languages`",
        "`memory_errors`",
        "`rules`",
        "`sandbox.children`",
        "`two words.txt`",
        "`scoring: deduct`",
        "`argv`, in g/a, g/b",
        "`files` in the working folder, in g/a",
        "`exit_code` other than 0, in g/a",
        "`expected_stderr`, in g/b",
        "`expected_files`, in g/b",
        "`ending`, in g/c",
        "CRs before line breaks, or a byte order mark, in g/c",
    ] {
        finished = finished.says(words);
    }
}

#[test]
fn coursework_that_is_no_contest_problem_is_refused_by_name() {
    for (name, words) in [
        ("pytest", "unit `tests`"),
        ("expressions", "`eval`"),
        ("vpl", "VPL's comparisons"),
        ("autograding", "a shell command"),
        ("numbered", "a shell command"),
    ] {
        refused(&Desk::new(), &shipped(&format!("examples/coursework/{name}"))).says(words);
    }
    let desk = desk(&[("driver.py", "print(1)"), ("check.rb", "exit 0")]);
    for (problem, words) in [
        ("mode: function\nsignature: 'f() -> int'\ncases: [{args: {}, expected: 1}]", "`mode: function`"),
        ("main: driver.py\ncases: [{input: 1, expected: 1}]", "only if it is `main.py`"),
        ("checker: {program: check.rb, protocol: testlib}\ncases: [{input: 1, expected: 1}]", "`check.rb`"),
        ("mode: output\ncases: [{name: a b, input: 1, expected: 1}]", "a name that the format forbids"),
    ] {
        refused(desk.write("p.yaml", problem), "p.yaml").says(words);
    }
}

#[test]
fn a_problem_that_verify_would_fail_is_refused() {
    need!("python3");
    let desk = desk(&[("p/double.py", DOUBLE), ("p/small.py", "assert int(input()) < 5")]);
    for (cases, words) in [
        ("[{input: 1}]", "answers are missing: case-1"),
        ("[{input: 1, expected: 2}, {input: 2, expected: 5}]", "answers are stale: case-2"),
        ("[{input: 9, expected: 18}]", "the input of case-1 is invalid"),
    ] {
        desk.write("p/problem.yaml", format!("reference: double.py\nvalidator: small.py\ncases: {cases}"));
        refused(&desk, "p").says(words);
    }
    desk.write("p/problem.yaml", "cases: [{input: 1, expected: 3}]").write("p/submissions/accepted/double.py", DOUBLE);
    refused(&desk, "p").says("accepted/double.py gets WA");
    refused(&desk, &shipped("problems")).says("several problems");
}

#[test]
fn a_wrong_example_that_misses_its_verdict_is_left_out() {
    need!("python3");
    let desk =
        desk(&[("p/problem.yaml", "cases: [{input: 1, expected: 2}]"), ("p/submissions/wrong_answer/a.py", DOUBLE)]);
    export(&desk, "p").says("a.py is left out, since it gets AC and should get WA").says("the package has none");
}

#[test]
fn a_package_that_would_grade_an_example_differently_is_not_written() {
    need!("python3");
    // It depends on the name of the output file, which no protocol promises.
    let checker = "import os, sys\nsys.exit(1 if os.path.basename(sys.argv[2]) != 'output' else 0)\n";
    let problem = "checker: {program: check.py, protocol: testlib}\ncases: [{input: 1, expected: 2}]";
    let desk = desk(&[("p/problem.yaml", problem), ("p/check.py", checker), ("p/submissions/accepted/a.py", DOUBLE)]);
    desk.run(&["export", "p", "--kattis", "out"]).exits(3).says("accepted/a.py gets WA with 0 points in it");
    assert!(!desk.path("out").exists());
}
