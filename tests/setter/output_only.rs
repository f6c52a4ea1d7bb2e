//! Problems for which students hand in the outputs, and no program.

use serde_json::json;

use crate::support::{Desk, Finished, assert_refused, desk};
use crate::{ECHO, NEWER, of_cases, package, zip};

const PROBLEM: &str = "mode: output\nlimits: {output: 1KiB}\ncases:
  - {name: a, input: \"1\\n\", expected: 1}
  - {name: b, input: \"2\\n\", expected: 2}\n";

fn review(graded: &Finished, name: &str) -> String {
    graded.result(name)["review"].to_string()
}

#[test]
fn each_file_is_judged_as_its_case_s_output_however_it_was_saved() {
    let desk = desk(&[("p.yaml", PROBLEM), ("class/plain/a.out", "1\n"), ("class/plain/b.out", "2\n")]);
    desk.write("class/plain/solve.py", "print(0)")
        .write("class/wrong/out/a.ans", "1")
        .write("class/wrong/out/b.ans", "3");
    desk.write("class/windows/A.out.txt", b"\xff\xfe1\0\r\0\n\0").write("class/windows/b.TXT", "\u{feff}2\r\n");
    desk.write("class/zipped.zip", zip(&[("work/a", "1"), ("work/b.txt", "2")]));
    desk.write("class/large/a.out", "1 ".repeat(600));
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let verdicts = ["plain", "windows", "zipped.zip", "wrong", "large"].map(|name| graded.verdicts(name));
    assert_eq!(verdicts, ["AC AC", "AC AC", "AC AC", "AC WA", "OLE WA"]);
    assert_eq!((&graded.result("wrong")["score"], &*review(&graded, "wrong")), (&json!(50.0), "[]"));
    assert!(of_cases(&graded.result("large"), "message")[1].contains("name the file `b.out`"));
    assert_eq!(graded.result("plain")["program"]["files"], json!(["a.out", "b.out"]));
    assert_eq!(desk.grade(&["p.yaml", "class/plain"]).exits(0).verdicts("class/plain"), "AC AC");
    // The teacher's own output among the students does not make one hand-in of them all.
    desk.write("class/a.out", "1");
    assert_eq!(desk.grade(&["p.yaml", "class"]).verdicts("windows"), "AC AC");
}

#[test]
fn every_guess_about_a_file_is_flagged() {
    let desk = desk(&[("p.yaml", PROBLEM), ("class/typo/a.out", "1"), ("class/typo/bb.out", "2")]);
    desk.write("class/copy/a.out", "1").write("class/copy/a (1).out", "0").write("class/unnamed/result.txt", "1");
    desk.script("class/program/solve", ECHO).script("class/inputs/solve", ECHO).write("class/inputs/a.txt", "0");
    desk.write("class/mixed/a.out", "1").write("class/mixed/a.txt", "0").write("class/mixed/old/a.out", "0");
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    for (name, verdicts, words) in [
        ("typo", "AC WA", "no case is named like `bb.out`"),
        ("copy", "WA WA", "`a (1).out` was taken as the output for a"),
        ("unnamed", "CE CE", "such as `a.out`"),
        ("inputs", "WA WA", "state `solve` as the `entry`"),
        ("mixed", "AC WA", "`a.out` was taken"),
        ("program", "AC AC", "its program was run"),
    ] {
        assert_eq!(graded.verdicts(name), verdicts, "{name}");
        assert!(review(&graded, name).contains(words), "{}", review(&graded, name));
    }
}

#[test]
fn a_course_site_s_newest_upload_counts() {
    let desk =
        desk(&[("p.yaml", PROBLEM), ("class/student01_101_5001_a.out", "0"), ("class/student01_101_5002_b.out", "2")]);
    desk.write("class/student01_101_5003_a-1.out", "1").write("class/student02_102_5004_a.txt", "1");
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_eq!([graded.verdicts("student01"), graded.verdicts("student02")], ["AC AC", "AC WA"]);
    // Here `a-1.out` is no second upload of `a.out`.
    desk.write("p.yaml", "mode: output\ncases: [{name: a, input: x, expected: 0}, {name: a-1, input: y, expected: 1}]");
    assert_eq!(desk.grade(&["p.yaml", "class"]).verdicts("student01"), "AC AC");
}

#[test]
fn the_file_for_a_single_case_may_have_any_name() {
    let desk = desk(&[
        ("p.yaml", "mode: output\ncases: [{input: a, expected: 42}]"),
        ("class/x.out", "42"),
        ("class/y/result.dat", "4"),
    ]);
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_eq!([graded.verdicts("x.out"), graded.verdicts("y")], ["AC", "WA"]);
}

#[test]
fn the_reference_and_the_examples_may_be_outputs_too() {
    let desk =
        desk(&[("p/best/a.out", "7\n"), ("p/best/b.out", "2\n"), ("p/submissions/wrong_answer/half/b.out", "2")]);
    desk.write("p/problem.yaml", format!("reference: best\n{PROBLEM}")).run(&["regen", "p"]).exits(0);
    assert!(desk.read("p/problem.yaml").contains("expected: 7"));
    desk.run(&["verify", "p"]).exits(0).says("as expected: 2 solutions");
    desk.run(&["stress", "p", "p/best"]).exits(2).says("output-only");
}

#[test]
fn a_submit_answer_package_tells_its_groups_apart() {
    let desk = package(&format!("{NEWER}type: submit-answer\n"), &["sample/1", "secret/1", "secret/2"]);
    desk.write("s/sample/1.out", "sample/1").write("s/secret/1.out", "secret/1").write("s/2.out", "secret/2");
    assert_eq!(desk.grade(&["p", "s"]).exits(0).verdicts("s"), "AC AC AC");
    std::fs::remove_dir_all(desk.path("s/secret")).unwrap();
    assert!(of_cases(&desk.grade(&["p", "s"]).exits(1).result("s"), "message")[1].contains("no output was handed in"));
    assert!(
        review(&desk.write("s/1.out", "x").grade(&["p", "s"]), "s")
            .contains("`1.out` was taken as the output for secret/1")
    );
}

#[test]
fn keys_about_a_program_are_refused() {
    let table = [
        ("mode: output\ntyped: true\ncases: [{input: a, expected: a}]", "`typed` has no place"),
        ("mode: output\ncases: [{input: a, expected: a, exit_code: 1}]", "`exit_code` has no place"),
        ("mode: output\ncases: [{eval: f(), expected: 1}]", "`eval` has no place"),
        ("mode: output\ngroups: [{name: g, tests: {framework: pytest, files: [any.py]}}]", "`tests` has no place"),
    ];
    assert_refused(&Desk::new(), "p.yaml", &table);
}
