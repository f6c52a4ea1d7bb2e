//! Result aggregation in version 2025-09.

use crate::support::Desk;
use crate::{NEWER, grade_if_wrong_on, grade_of, package};

/// A scoring package with a sample, and two cases in each of the groups `a`, `b` and so on.
fn with_groups(secret: &str, groups: &[&str]) -> Desk {
    let names = ["a", "b", "c"].into_iter().zip(groups);
    let cases: Vec<_> =
        names.clone().flat_map(|(name, _)| [1, 2].map(|case| format!("secret/{name}/{case}"))).collect();
    let cases: Vec<_> = cases.iter().map(String::as_str).chain(["sample/1"]).collect();
    let desk = package(&format!("{NEWER}type: scoring"), &cases);
    desk.write("p/data/secret/test_group.yaml", secret);
    for (name, settings) in names {
        desk.write(&format!("p/data/secret/{name}/test_group.yaml"), settings);
    }
    desk
}

#[test]
fn a_group_needs_what_its_required_groups_need() {
    let [second, third] = ["max_score: 30\nrequire_pass: secret/a", "max_score: 50\nrequire_pass: [secret/b]"];
    let desk = with_groups("", &["max_score: 20\nrequire_pass: sample", second, third]);
    let grades = ["none", "*c/1", "*b/2", "*a/1", "sample*"].map(|wrong| grade_if_wrong_on(&desk, wrong));
    assert_eq!(grades, ["AC 100/100", "WA 50/100", "WA 20/100", "WA 0/100", "WA 0/100"]);
}

#[test]
fn a_required_group_is_an_earlier_one_that_passes_or_fails() {
    let desk = with_groups("", &["max_score: 40\nrequire_pass: secret/b", "max_score: 60"]);
    desk.grade(&["p", "echo"]).exits(2).says("names `secret/b`, which is no earlier group");
    let desk = with_groups("", &["max_score: 40\nscore_aggregation: sum", "max_score: 60\nrequire_pass: secret/a"]);
    desk.grade(&["p", "echo"]).exits(0).says("should have `score_aggregation: pass-fail`");
    assert_eq!(grade_if_wrong_on(&desk, "*a/1"), "WA 20/100");
}

#[test]
fn the_maximum_is_that_of_secret_whatever_its_groups_add_up_to() {
    for (secret, grade, warning) in [
        ("", "AC 70/100", Some("is out of 100, and its groups give up to 70")),
        ("max_score: 70", "AC 70/70", None),
        ("max_score: unbounded", "AC 70/70", None),
        ("score_aggregation: min", "AC 30/100", Some("give up to 30")),
        ("score_aggregation: pass-fail", "AC 100/100", None),
        ("max_score: 50", "JE none/50", Some("a higher score is a judge error")),
    ] {
        let graded = with_groups(secret, &["max_score: 30", "max_score: 40"]).grade(&["p", "echo"]);
        assert_eq!(grade_of(&graded, "echo"), grade, "{secret}");
        let notes = graded.json()["notes"].to_string();
        assert!(warning.map_or(notes == "[]", |warning| notes.contains(warning)), "{notes}");
    }
}

#[test]
fn without_groups_the_secret_cases_share_100_wherever_they_lie() {
    let desk =
        package(&format!("{NEWER}type: scoring"), &["sample/1", "secret/1", "secret/x/1", "secret/x/2", "secret/y"]);
    assert_eq!(["sample*", "*x/1"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["WA 100/100", "WA 75/100"]);
    desk.write("p/data/secret/test_group.yaml", "score_aggregation: min\nmax_score: 7");
    assert_eq!(["none", "*x/1"].map(|wrong| grade_if_wrong_on(&desk, wrong)), ["AC 7/7", "WA 0/7"]);
}

#[test]
fn a_group_has_a_maximum_of_its_own_and_no_cases_beside_it() {
    with_groups("", &["max_score: 30", ""])
        .grade(&["p", "echo"])
        .exits(2)
        .says("secret/b: has no number for `max_score`");
    let desk = with_groups("", &["max_score: 100"]);
    desk.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "");
    desk.grade(&["p", "echo"]).exits(2).says("holds both cases and groups");
}

#[test]
fn a_score_is_ignored_on_a_sample_and_is_a_judge_error_in_a_pass_fail_group() {
    let desk = with_groups("", &["max_score: 100"]);
    let scoring_on = |pattern: &str| {
        let body = format!("read line; case $line in {pattern}) echo 1 > ${{3}}score.txt;; esac; exit 42");
        grade_of(&desk.script("p/output_validator/run", &body).grade(&["p", "echo"]), "echo")
    };
    assert_eq!(["sample*", "*a/1"].map(scoring_on), ["AC 100/100", "JE none/100"]);
}

#[test]
fn with_legacy_keys_a_score_replaces_accept_score() {
    let desk = with_groups("grader_flags: sum", &["accept_score: 5", "accept_score: 10"]);
    desk.write("p/data/testdata.yaml", "grader_flags: ignore_sample");
    desk.script("p/output_validator/run", "read line; [ $line = secret/b/1 ] && echo 4 > ${3}score.txt; exit 42");
    assert_eq!(grade_of(&desk.grade(&["p", "echo"]), "echo"), "AC 24/30");
}
