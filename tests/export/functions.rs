//! A function problem takes the same results in a package, and its examples become whole programs.

use crate::support::{desk, shipped};
use crate::{ONLY_GRADING, export, grade, grades, need, same_grades, verifyproblem};

#[test]
fn a_function_in_each_language_becomes_a_program_that_problemtools_runs() {
    need!("python3", "gcc", "g++", "javac", "node", "verifyproblem", "pypy3");
    let problem = "signature: 'total(items: int[]) -> int'
limits: {memory: 2GiB, time: 5s}
cases: [{args: {items: [1, 2]}, expected: 3}]";
    let desk = desk(&[
        ("p/problem.yaml", problem),
        ("p/submissions/accepted/a.c", "int total(int *items, int n) { return items[0] + items[n - 1]; }"),
        ("p/submissions/accepted/b.cpp", "int total(vector<int>& items) { return items[0] + items[1]; }"),
        ("p/submissions/accepted/c.java", "class Solution { int total(int[] items) { return items[0] + items[1]; } }"),
        ("p/submissions/accepted/d.js", "function total(items) { return items[0] + items[1]; }"),
        ("p/submissions/wrong_answer/e.py", "def total(items):\n    return 0\n"),
    ]);
    desk.run(&["export", "p", "--kattis", "out", "--all-examples"]).exits(0).says("5 solutions");
    // problemtools' own command for Java asks for release 21, which an older JDK refuses.
    let java = "java: {compile: 'javac -encoding UTF-8 -sourcepath {path} -d {path} {files}'}\n";
    desk.write("config/problemtools/languages.yaml", java);
    verifyproblem(&desk, &ONLY_GRADING).says("Checking 5 submissions");
    assert!(desk.read("out/statement/problem.en.md").contains("the arguments of `total(items: int[]) -> int`"));
}

#[test]
fn a_printed_result_is_judged_as_a_value_of_its_type() {
    need!("python3");
    // For each type an answer, outputs that pass, and outputs that fail.
    let table: [(&str, &str, &[&str], &[&str]); 8] = [
        ("int", "2", &["+2", " 02 \n"], &["2.0", "\"2\"", "true", "[2]", "null", "", "2 2"]),
        ("float[]", "[0.5, 1]", &["[0.5000001,1]", ".5 1e0"], &["[0.51,1]", "[0.5]", "[NaN,1]", "[0.5,true]"]),
        ("bool", "true", &["True"], &["1", "false"]),
        ("string", "a b", &["\"a b\"", "a b\n"], &["a  b", "A b"]),
        ("char", "x", &["x", "\"x\""], &["xx"]),
        ("int[][]", "[[1, 2], [3]]", &["1 2\n3\n", "[[1,2],[3]]"], &["1 2 3", "[1,2,3]", "[[1,2],[3.0]]"]),
        ("list", "[]", &["[]"], &["", "null", "[null]"]),
        ("tree", "[1, null, 2]", &["[1,null,2,null,null]"], &["[1,2]", "1 null 2", "[true,null,2]"]),
    ];
    for (kind, answer, right, wrong) in table {
        let case = |output: &&str| format!("  - {{args: {{text: {output:?}}}, expected: {answer}}}\n");
        let cases: String = right.iter().chain(wrong).map(case).collect();
        let problem = format!("signature: 'f(text: string) -> {kind}'\ncases:\n{cases}");
        let echo = "import sys\nsys.stdout.write(sys.stdin.read().split(' ', 1)[1][:-1])\n";
        let desk = desk(&[("p.yaml", &problem), ("echo.py", echo)]);
        export(&desk, "p.yaml");
        let expected = [vec!["AC"; right.len()], vec!["WA"; wrong.len()]].concat().join(" ");
        for problem in ["p.yaml", "out"] {
            assert_eq!(grade(&desk, &[problem, "echo.py"]).verdicts("echo.py"), expected, "{kind} in {problem}");
        }
    }
}

#[test]
fn a_class_and_a_tree_keep_their_grades() {
    need!("python3");
    for name in ["class", "tree"] {
        let (desk, problem) = (desk(&[]), shipped(&format!("examples/coursework/{name}")));
        export(&desk, &problem).says("2 solutions");
        let functions = same_grades(&desk, &problem, &[&format!("{problem}/submissions")]);
        assert_eq!(grades(&grade(&desk, &["out"]).exits(0)).into_values().collect::<Vec<_>>(), functions);
    }
}
