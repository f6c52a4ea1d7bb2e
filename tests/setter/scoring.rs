//! The scores of packages, in both versions of the format.

use serde_json::json;

use crate::support::Desk;
use crate::{NEWER, timed_package, wrong_on};

const CASES: [&str; 5] = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"];

/// The score and the maximum of a submission that is wrong on some cases. Its groups add up to both.
#[track_caller]
fn score(desk: &Desk, wrong: &str) -> (f64, f64) {
    wrong_on(desk, "s", wrong);
    let result = desk.grade(&["p", "s"]).result("s");
    let total = |field: &str| {
        let sum: f64 = result["groups"].as_array().unwrap().iter().map(|group| group[field].as_f64().unwrap()).sum();
        assert_eq!(result[field].as_f64(), Some(sum), "{result}");
        sum
    };
    (total("score"), total("max_score"))
}

fn legacy(files: &[(&str, &str)]) -> Desk {
    let desk = timed_package("type: scoring", &CASES);
    for (folder, contents) in files {
        desk.write(&format!("p/data/{folder}/testdata.yaml"), contents);
    }
    desk
}

fn newer(secret: &str, a: &str, b: &str) -> Desk {
    let desk = timed_package(&format!("{NEWER}type: scoring"), &CASES);
    for (folder, contents) in [("secret", secret), ("secret/a", a), ("secret/b", b)] {
        desk.write(&format!("p/data/{folder}/test_group.yaml"), contents);
    }
    desk
}

#[test]
fn by_default_a_legacy_case_scores_one_and_the_first_failure_ends_it() {
    let desk = legacy(&[]);
    assert_eq!([score(&desk, "none"), score(&desk, "*a/2")], [(5.0, 5.0), (2.0, 5.0)]);
}

#[test]
fn legacy_subtasks_score_by_their_grader_flags() {
    let desk = legacy(&[
        (".", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"),
        ("secret", "grader_flags: first_error accept_if_any_accepted"),
        ("secret/a", "accept_score: 30\ngrader_flags: sum min"),
        ("secret/b", "accept_score: 70\nreject_score: 10\ngrader_flags: avg"),
    ]);
    let scores = ["sample*", "*a/1", "*b/1", "*"].map(|wrong| score(&desk, wrong));
    assert_eq!(scores, [(100.0, 100.0), (70.0, 100.0), (70.0, 100.0), (10.0, 100.0)]);
    let run = desk.grade(&["p", "echo"]).exits(0).json();
    assert_eq!(crate::of_cases(&run["problems"][0], "points"), ["0.0", "15.0", "15.0", "35.0", "35.0"]);
}

#[test]
fn the_best_of_several_legacy_groups_counts() {
    let desk = legacy(&[
        (".", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("secret", "grader_flags: max"),
        ("secret/a", "accept_score: 8\ngrader_flags: min"),
        ("secret/b", "accept_score: 20\ngrader_flags: min"),
    ]);
    assert_eq!([score(&desk, "*a/1"), score(&desk, "*b/1")], [(20.0, 20.0), (8.0, 20.0)]);
}

#[test]
fn a_legacy_validator_gives_the_scores_within_the_range() {
    let desk = legacy(&[(".", "grader_flags: ignore_sample"), ("secret", "range: 0 40")]);
    desk.write("p/problem.yaml", "type: scoring\nvalidation: custom score");
    let awarding = |body: &str| desk.script("p/output_validators/v/run", &format!("{body}\nexit 42"));
    assert_eq!(score(awarding("echo 2.5 > ${3}score.txt"), "none"), (10.0, 40.0));
    awarding("echo 11 > ${3}score.txt").grade(&["p", "echo"]).exits(3).says("over its maximum of 40");
    awarding("").grade(&["p", "echo"]).exits(3).says("wrote no score.txt");
    desk.write("p/data/secret/testdata.yaml", "").grade(&["p", "echo"]).exits(2).says("unbounded scores");
}

#[test]
fn newer_groups_pass_or_sum_and_may_require_others() {
    let desk = newer("", "max_score: 40", "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a");
    assert_eq!(["sample*", "*b/1", "*a/2"].map(|wrong| score(&desk, wrong).0), [100.0, 70.0, 0.0]);
    let desk = newer("require_pass: sample", "max_score: 40", "max_score: 60");
    assert_eq!(["sample*", "*a/2"].map(|wrong| score(&desk, wrong).0), [0.0, 60.0]);
    let desk = newer("score_aggregation: pass-fail", "max_score: 40", "max_score: 60");
    assert_eq!(["none", "*a/2"].map(|wrong| score(&desk, wrong).0), [100.0, 0.0]);
}

#[test]
fn a_newer_validator_may_score_a_case_up_to_its_worth() {
    let desk = newer("", "max_score: 40\nscore_aggregation: min", "max_score: 60\nscore_aggregation: sum");
    let awarding = |body: &str| desk.script("p/output_validator/run", &format!("{body}\nexit 42"));
    assert_eq!(score(awarding("echo 0.5 > ${3}score_multiplier.txt"), "none"), (50.0, 100.0));
    assert_eq!(score(awarding("echo 10 > ${3}score.txt"), "none"), (30.0, 100.0));
    let graded = awarding("echo 31 > ${3}score.txt").grade(&["p", "echo"]).exits(3).says("the case is worth 30");
    assert_eq!(graded.result("echo")["score"], json!(null));
    let pass_fail = timed_package(NEWER, &["secret/1"]);
    pass_fail.script("p/output_validator/run", "echo 1 > ${3}score.txt; exit 42");
    pass_fail.grade(&["p", "echo"]).exits(3).says("gave a score");
}

#[test]
fn merged_shards_score_as_one_run_does() {
    let desk = newer("", "max_score: 40", "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a");
    wrong_on(&desk, "s", "*b/2");
    for index in [1, 2] {
        desk.run(&["grade", "p", "s", "--shard", &format!("{index}/2"), "--json", &format!("{index}.json")]).exits(0);
    }
    assert_eq!(desk.run(&["report", "1.json", "2.json", "--json", "-"]).result("s")["score"], json!(70.0));
}
