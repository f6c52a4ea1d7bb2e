//! The default grader, and the keys that steer it.

use crate::{LEGACY, failing, grade_if_wrong_on, grade_of, package};

const CASES: [&str; 4] = ["secret/1", "secret/2", "secret/3", "secret/4"];

#[test]
fn the_grading_keys_of_problem_yaml_hold_for_every_group() {
    for (grading, grade) in [
        ("grading: {accept_score: 25, on_reject: continue}", "WA 75/100"),
        ("grading: {accept_score: 25, reject_score: 5, on_reject: grade}", "WA 80/100"),
        ("scoring: {accept_score: 25, on_reject: first_error, objective: max}", "WA 25/100"),
        ("grading: {accept_score: 25, on_reject: continue, range: 0 80}", "WA 75/80"),
    ] {
        assert_eq!(grade_if_wrong_on(&package(&format!("type: scoring\n{grading}"), &CASES), "*2"), grade, "{grading}");
    }
    let desk = package("type: scoring\ngrading: {accept_score: 25}", &CASES);
    let graded = desk.write("p/data/secret/testdata.yaml", "accept_score: 2").grade(&["p", "echo"]);
    assert_eq!(grade_of(&graded.says("`accept_score` is also set in problem.yaml"), "echo"), "AC 8/8");
}

#[test]
fn a_rejected_submission_gets_the_worst_error_among_the_cases_that_are_reached() {
    for (settings, group, grade) in [
        ("type: scoring", "", "WA 1/4"),
        ("type: scoring", "on_reject: continue", "RE 2/4"),
        ("type: scoring", "on_reject: continue\ngrader_flags: first_error", "WA 2/4"),
        ("type: scoring", "on_reject: continue\ngrader_flags: always_accept worst_error", "RE 2/4"),
        // What the package accepts with a part of the score keeps the verdict of its first failing case.
        ("type: scoring", "on_reject: continue\ngrader_flags: always_accept", "WA 2/4"),
        (LEGACY, "", "WA 50/100"),
        (LEGACY, "on_reject: continue", "RE 50/100"),
    ] {
        let desk = package(settings, &CASES);
        failing(desk.write("p/data/testdata.yaml", group), "s", "*2", "*3");
        assert_eq!(grade_of(&desk.grade(&["p", "s"]), "s"), grade, "{settings}\n{group}");
    }
}

#[test]
fn ignored_samples_are_worth_nothing_in_a_pass_fail_problem_unless_they_are_all_it_has() {
    let desk = package(LEGACY, &["sample/1", "secret/1", "secret/2"]);
    desk.write("p/data/testdata.yaml", "grader_flags: ignore_sample");
    assert_eq!(["sample*", "*t/1"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["WA 100/100", "WA 50/100"]);
    std::fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    assert_eq!(["none", "sample*"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["AC 100/100", "WA 0/100"]);
}

#[test]
fn each_key_comes_from_the_nearest_folder_that_sets_it() {
    let desk = package("type: scoring", &["secret/a/x/1", "secret/a/x/2", "secret/b/1", "secret/b/2"]);
    desk.write("p/data/testdata.yaml", "on_reject: continue\naccept_score: 3");
    desk.write("p/data/secret/a/testdata.yaml", "accept_score: 10\ngrader_flags: min");
    desk.write("p/data/secret/a/x/testdata.yaml", "reject_score: 1");
    assert_eq!(["*x/1", "*b/1"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["WA 7/16", "WA 13/16"]);
}

#[test]
fn an_accepted_group_may_not_score_below_its_range() {
    let desk = package("type: scoring\nvalidation: custom score", &["secret/1"]);
    desk.write("p/data/testdata.yaml", "range: 5 10");
    let ending = |body: &str| desk.script("p/output_validators/v/run", body).grade(&["p", "echo"]);
    assert_eq!(grade_of(&ending("echo 5 > ${3}score.txt; exit 42"), "echo"), "AC 5/10");
    assert_eq!(grade_of(&ending("exit 43"), "echo"), "WA 0/10");
    let graded = ending("echo 4 > ${3}score.txt; exit 42").exits(3).says("secret scores 4, under its minimum of 5");
    assert_eq!(grade_of(&graded, "echo"), "JE none/10");
}

#[test]
fn a_group_may_name_the_output_validator_with_its_flags() {
    let desk = package("validation: custom", &["secret/1"]);
    desk.script("p/output_validators/check/run", "[ \"$4 $5\" = 'a b' ] && exit 42; exit 43");
    let with_flags = |flags: &str| {
        desk.write("p/data/testdata.yaml", format!("output_validator_flags: {flags}")).grade(&["p", "echo"])
    };
    with_flags("{name: check, flags: a b}").exits(0);
    with_flags("{name: other, flags: a b}").exits(2).says("no output validator is called `other`");
    desk.script("p/output_validators/other/run", "exit 42");
    with_flags("other").exits(2).says("choosing one of several output validators");
}
