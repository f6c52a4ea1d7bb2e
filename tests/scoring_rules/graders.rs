//! A legacy package's own grader.

use crate::support::{Desk, without_figures};
use crate::{ECHO, failing, grade_if_wrong_on, grade_of, need, package};

/// Accepts with the square of the number of accepted parts, times its argument.
const SQUARE: &str = "n=0; while read code score; do [ $code = AC ] && n=$((n + 1)); done; echo AC $((n * n * $1))";

fn graded_by(grader: &str) -> Desk {
    let desk = package("type: scoring", &["sample/1", "secret/1", "secret/2", "secret/3"]);
    desk.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    desk.write("p/data/secret/testdata.yaml", "grading: custom\ngrader_flags: 10\nrange: 0 90");
    desk.script("p/graders/own/run", grader);
    desk
}

#[test]
fn a_grader_scores_a_group_from_its_parts_and_its_flags() {
    let desk = graded_by(SQUARE);
    let grades = ["none", "*t/2", "*"].map(|wrong| grade_if_wrong_on(&desk, wrong));
    assert_eq!(grades, ["AC 90/90", "WA 40/90", "WA 0/90"]);
    // The cases' results come from the cache now, and the grade must not.
    desk.script("p/graders/own/run", "echo AC 7.5");
    assert_eq!(grade_if_wrong_on(&desk, "*"), "WA 7.5/90");
}

#[test]
fn a_grader_reads_the_verdicts_and_scores_up_to_a_break() {
    let desk = graded_by("while read line; do all=\"$all$line,\"; done; echo \"$all\" >&2; exit 1");
    let settings = "grading: custom\nrange: 0 90\naccept_score: 2.5\nreject_score: 1\n";
    failing(desk.write("p/data/secret/testdata.yaml", settings), "s", "*t/3", "*t/2");
    desk.grade(&["p", "s"]).says("\\nAC 2.5,RTE 1,WA 1,\"");
    desk.write("p/data/secret/testdata.yaml", format!("{settings}on_reject: break"));
    desk.grade(&["p", "s"]).says("\\nAC 2.5,RTE 1,\"");
}

#[test]
fn groups_inherit_the_grader_or_go_back_to_the_default_one() {
    let desk = package("type: scoring", &["secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"]);
    desk.write("p/data/secret/testdata.yaml", "grading: custom\nrange: 0 50\non_reject: continue");
    desk.write("p/data/secret/b/testdata.yaml", "grading: default\ngrader_flags: min\naccept_score: 4");
    desk.script("p/graders/double/run", "n=0; while read code score; do n=$((n + score)); done; echo AC $((2 * n))");
    assert_eq!(["none", "*b/1"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["AC 16/50", "WA 8/50"]);
}

#[test]
fn a_grader_s_rejection_is_the_verdict_and_has_no_score() {
    let graded = graded_by("echo TLE 30").grade(&["p", "echo"]).exits(1).says("grader rejects the submission");
    assert_eq!(grade_of(&graded, "echo"), "TLE 0/90");
}

#[test]
fn a_grader_s_failure_is_a_judge_error_and_never_a_zero() {
    for (grader, cause) in [
        ("echo AC 5; exit 1", "the grader run failed"),
        ("exit 0", "it should print a verdict and a score"),
        ("echo AC 5; echo AC 5", "it should print a verdict and a score"),
        ("echo JE 0", "not `JE 0`"),
        ("echo AC nan", "not `AC nan`"),
        ("echo AC -1", "not `AC -1`"),
        ("echo AC 91", "secret scores 91, over its maximum of 90"),
    ] {
        let graded = graded_by(grader).grade(&["p", "echo"]).exits(3).says(cause);
        assert_eq!(grade_of(&graded, "echo"), "JE none/90", "{grader}");
    }
}

#[test]
fn a_grader_is_built_but_is_not_asked_about_a_program_that_does_not_compile() {
    need!("gcc");
    let desk = graded_by("");
    std::fs::remove_dir_all(desk.path("p/graders/own")).unwrap();
    desk.write("p/graders/own.c", "#include <stdio.h>\nint main(void) { puts(\"AC 12\"); }\n");
    let graded = desk.write("broken.c", "int main(void) { return }").grade(&["p", "echo", "broken.c"]);
    assert_eq!(["echo", "broken.c"].map(|name| grade_of(&graded, name)), ["AC 12/90", "CE 0/90"]);
    desk.write("p/graders/own.c", "int main(void) { return }").grade(&["p", "echo"]).exits(3).says("does not build");
}

#[test]
fn a_grader_cannot_read_the_answers() {
    let desk = graded_by("");
    let answer = desk.path("p/data/secret/1.ans");
    desk.script("p/graders/own/run", &format!("read line < {} && echo AC 1 || echo AC 2", answer.display()));
    let graded = desk.grade(&["p", "echo"]);
    let is_confined = ["namespaces", "landlock"].contains(&graded.json()["sandbox"].as_str().unwrap());
    if is_confined || crate::support::skip("this machine's sandbox does not hide files") {
        assert_eq!(grade_of(&graded, "echo"), "AC 2/90");
    }
}

#[test]
fn a_grader_decides_between_a_student_s_programs() {
    need!("bash");
    let desk = graded_by("read code score; [ $code = AC ] && echo AC 80 || echo AC 10");
    let only_first = "read line; [ $line = secret/1 ] && echo $line; exit 0";
    desk.write("class/x/one.sh", "read line; [ $line = secret/1 ] || echo $line").write("class/x/two.sh", only_first);
    desk.write("class/y/echo.sh", ECHO);
    assert_eq!(grade_of(&desk.grade(&["p", "class"]), "x"), "WA 80/90");
}

#[test]
fn verify_holds_examples_to_what_the_grader_says() {
    let desk = graded_by(SQUARE);
    failing(
        desk.script("p/submissions/accepted/a/run", ECHO),
        "p/submissions/partially_accepted/b/run",
        "*t/2",
        "none",
    );
    desk.run(&["verify", "p"]).exits(0);
    desk.run(&["verify", "p", "--case", "secret/1"]).exits(0);
    desk.script("p/graders/own/run", "echo AC 90").run(&["verify", "p"]).exits(1).says("earns the full score");
    desk.script("p/graders/own/run", "exit 1").run(&["verify", "p"]).exits(3).says("the grader run failed");
}

#[test]
fn shards_are_merged_without_the_package() {
    let desk = graded_by(SQUARE);
    failing(&desk, "s", "*t/2", "none");
    failing(&desk, "t", "*t/[12]", "none");
    let whole = desk.grade(&["p", "echo", "s", "t"]);
    for shard in ["1", "2"] {
        desk.run(&["grade", "p", "echo", "s", "t", "--shard", &format!("{shard}/2"), "--json", shard]).exits(0);
    }
    desk.script("p/graders/own/run", "echo AC 1");
    desk.run(&["grade", "p", "echo", "s", "t", "--shard", "2/2", "--json", "other"]).exits(0);
    std::fs::remove_dir_all(desk.path("p")).unwrap();
    let merged = desk.run(&["report", "1", "2", "--json", "-"]);
    assert_eq!(["s", "t"].map(|name| grade_of(&merged, name)), ["WA 40/90", "WA 10/90"]);
    assert_eq!(without_figures(merged.json()), without_figures(whole.json()));
    desk.run(&["report", "1", "other"]).exits(2).says("is not a shard of the same run");
}

#[test]
fn a_grader_is_the_only_one_and_has_a_range() {
    let desk = graded_by(SQUARE);
    desk.write("p/data/secret/testdata.yaml", "").grade(&["p", "echo"]).exits(0).says("graders: is not used");
    desk.write("p/data/secret/testdata.yaml", "grading: custom");
    desk.grade(&["p", "echo"]).exits(2).says("secret: has no `range` with an upper end");
    desk.script("p/graders/second/run", "").grade(&["p", "echo"]).exits(2).says("at most one grader");
    std::fs::remove_dir_all(desk.path("p/graders")).unwrap();
    desk.grade(&["p", "echo"]).exits(2).says("holds no grader");
}

#[test]
fn an_early_stop_costs_only_the_cases_that_it_skips() {
    let desk = graded_by(SQUARE);
    failing(&desk, "s", "*t/2", "none");
    assert_eq!(grade_of(&desk.grade(&["p", "s", "--fail-fast"]), "s"), "WA 10/90");
}
