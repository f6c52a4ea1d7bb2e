//! Scores, expected verdicts and exit codes.

use serde_json::json;

use crate::support::Desk;
use crate::{ECHO, echo_problem};

const FAILS_EVEN: &str = "read n; echo $((n * (n % 2)))";

#[test]
fn groups_are_scored_by_each_case_or_by_all() {
    let desk = Desk::new();
    let group = |name, settings, a, b| {
        format!(
            "- {{name: {name}, {settings}, cases: [{{input: {a}, expected: {a}}}, {{input: {b}, expected: {b}}}]}}\n"
        )
    };
    let groups = [
        group("each", "points: 10", 1, 2),
        group("all", "points: 20, scoring: all", 1, 2),
        group("odd", "points: 40, scoring: all", 1, 3),
        group("free", "hidden: true", 1, 3),
    ];
    desk.write("p.yaml", format!("groups:\n{}", groups.concat())).script("s", FAILS_EVEN);
    let run = desk.grade(&["p.yaml", "s"]).exits(1).says("`free` are worth nothing");
    let result = run.result("s");
    assert_eq!([&result["score"], &result["max_score"]], [45.0, 70.0]);
    assert_eq!(result["groups"][1], json!({"name": "all", "score": 0.0, "max_score": 20.0}));
    let chosen = desk.grade(&["p.yaml", "s", "--case", "odd"]).exits(0).result("s");
    assert_eq!([&chosen["score"], &chosen["max_score"]], [40.0, 40.0]);
}

#[test]
fn with_no_points_cases_share_100() {
    let desk = echo_problem(7, "");
    let run = desk.script("c/all", ECHO).script("c/odd", FAILS_EVEN).grade(&["p.yaml", "c"]);
    assert_eq!(
        [&run.result("all")["score"], &run.result("all")["max_score"], &run.result("odd")["score"]],
        [100.0, 100.0, 57.142857]
    );
}

#[test]
fn a_pass_mark_counts_as_a_pass() {
    let desk = echo_problem(4, "");
    desk.script("s", FAILS_EVEN).script("none", "exit 1");
    desk.run(&["grade", "p.yaml", "s", "--fail-under", "50"]).exits(0);
    desk.run(&["grade", "p.yaml", "s", "--fail-under", "50.1"]).exits(1);
    desk.run(&["grade", "p.yaml", "none", "--fail-under", "0"]).exits(0);
    desk.run(&["grade", "p.yaml", "s", "--fail-under", "101"]).exits(2);
}

#[test]
fn an_example_must_get_the_verdict_of_its_folder() {
    let desk = echo_problem(2, "");
    desk.script("submissions/p/accepted/a", ECHO).script("submissions/p/wrong_answer/b", FAILS_EVEN);
    assert_eq!(desk.grade(&["p.yaml"]).exits(0).result("wrong_answer/b")["expected_verdict"], "WA");
    desk.script("submissions/p/run_time_error/c", ECHO).run(&["grade", "p.yaml"]).exits(1);
}

#[test]
fn a_missing_compiler_is_the_judges_fault_for_a_student_and_a_skip_for_an_example() {
    let desk = echo_problem(2, "");
    desk.script("c/accepted/a", ECHO).write("c/accepted/b.c", "int main(void) {}");
    let without_tools = |args: &[&str]| crate::support::Finished::of(desk.command(args).env("PATH", desk.path("none")));
    let run = without_tools(&["grade", "p.yaml", "c", "--json", "-"]).exits(0);
    assert_eq!(run.result("accepted/b.c")["verdict"], "SKIP");
    desk.write("c/student.c", "int main(void) {}");
    let result =
        without_tools(&["grade", "p.yaml", "c", "--json", "-", "--fail-under", "0"]).exits(3).result("student.c");
    assert!(
        result["verdict"] == "JE" && result["score"].is_null() && result["message"].as_str().unwrap().contains("gcc"),
        "{result}"
    );
}

#[test]
fn a_students_mistake_is_named_after_the_example_that_fails_alike() {
    let desk = echo_problem(4, "");
    desk.script("submissions/p/wrong_answer/forgets_even", FAILS_EVEN)
        .script("submissions/p/wrong_answer/other", "echo 1");
    desk.script("c/a", &format!("# mine\n{FAILS_EVEN}")).script("c/b", FAILS_EVEN).script("c/c", "echo 2");
    let run = desk.grade(&["p.yaml", "c"]).exits(1).says("forgets_even").json();
    assert_eq!(run["problems"][0]["known_mistakes"].as_array().unwrap().len(), 1);
    assert_eq!(run["results"].as_array().unwrap().len(), 3);
}
