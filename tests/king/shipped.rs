//! The problems and example submissions that ship.

use std::collections::BTreeSet;

use crate::need;
use crate::support::{Desk, shipped};

#[test]
fn every_stored_answer_is_the_references() {
    Desk::new().run(&["regen", &shipped("problems"), "--check"]).exits(0);
}

#[test]
fn every_example_gets_the_verdict_of_its_folder() {
    need!("gcc", "g++", "python3", "javac", "node");
    let desk = Desk::new();
    let run = desk.grade(&[&shipped("problems/capture-the-king"), &shipped("submissions/capture-the-king")]).exits(0);
    let (mut verdicts, mut accepted) = (BTreeSet::new(), BTreeSet::new());
    for result in run.json()["results"].as_array().unwrap() {
        assert_eq!(result["verdict"], result["expected_verdict"], "{}", result["submission"]);
        verdicts.insert(result["verdict"].as_str().unwrap().to_owned());
        if result["verdict"] == "AC" {
            accepted.insert(result["language"].to_string());
        }
    }
    assert_eq!(Vec::from_iter(verdicts), ["AC", "CE", "MLE", "OLE", "RE", "TLE", "WA"]);
    assert_eq!(accepted.len(), 6, "{accepted:?}");
    assert!(run.verdicts("time_limit_exceeded/search_per_knight.c").matches("TLE").count() <= 2);
}

#[test]
fn the_text_problem_allows_other_digits_but_not_a_lost_fraction() {
    need!("python3");
    let run = Desk::new().grade(&[&shipped("problems/mean"), &shipped("submissions/mean")]).exits(0);
    assert_eq!(run.verdicts("accepted/mean.py"), "AC AC AC AC AC AC");
    assert_eq!(run.verdicts("accepted/mean.rs"), "AC AC AC AC AC AC");
    assert_eq!(run.verdicts("wrong_answer/integer_division.rs"), "WA AC WA WA AC WA");
}
