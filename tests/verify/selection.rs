//! `--case` and `--fail-fast`, under which no finding may rest on a case that was left out.

use crate::support::Desk;
use crate::{LEGACY, SCORING, assert_lacks, need, package, solution, source, verify};

#[test]
fn only_the_selected_cases_are_checked() {
    need!("python3");
    let desk = package(LEGACY, &["sample/1", "secret/2"]);
    desk.write("p/data/secret/3.in", "x\n").write("p/data/secret/3.ans", "y\n");
    solution(&desk, "accepted/wrong.py", "AC WA");
    verify(&desk, &["--case", "sample"]).exits(0).says("selected: 1 of 3 cases").says("valid: 1 input");
    verify(&desk, &["--case", "2"]).exits(1).says("accepted/wrong.py: it gets WA on secret/2").says("1 failure");
    verify(&desk, &["--case", "4"]).exits(2).says("nothing to verify: no case matches `4`");
}

#[test]
fn what_may_lie_among_the_other_cases_is_not_held_against_a_solution() {
    need!("python3");
    let desk = package(SCORING, &["secret/1", "secret/2"]);
    solution(&desk, "wrong_answer/late.py", "AC WA");
    solution(&desk, "partially_accepted/half.py", "WA AC");
    desk.write("p/submissions/submissions.yaml", "accepted: {score: 100}");
    verify(&desk, &["--strict"]).exits(0).says("as expected: 3 solutions");
    verify(&desk, &["--strict", "--case", "1"]).exits(0).says("cannot tell for accepted/echo.py, partially_accepted");
    verify(&desk, &["--strict", "--fail-fast"]).exits(0).says("cannot tell for partially_accepted/half.py");

    let desk = package(LEGACY, &["secret/1", "secret/2"]);
    solution(&desk, "wrong_answer/again.py", "WA RE");
    verify(&desk, &["--case", "2"]).exits(0).says("unless grading stops at an earlier case that was left out");
    assert_lacks(&verify(&desk, &["--fail-fast"]).exits(0), "gets RE");
}

#[test]
fn the_same_holds_in_our_own_problems() {
    need!("python3");
    let desk = Desk::new();
    desk.write("p/problem.yaml", "cases: [{name: a, input: 1, expected: 1}, {name: b, input: 2, expected: 2}]");
    desk.write("p/submissions/wrong_answer/late.py", source("AC WA"));
    verify(&desk, &["--case", "a"]).exits(0).says("cannot tell for wrong_answer/late.py");
    desk.write("p/submissions/accepted/wrong.py", source("WA AC"));
    verify(&desk, &["--case", "a"]).exits(1).says("accepted/wrong.py should get AC");
}
