//! DOMjudge's tags in an example's source.

use crate::support::Desk;
use crate::{LEGACY, SCORING, need, package, source, surprises, verify};

fn tagged(desk: &Desk, name: &str, tag: &str, deeds: &str) {
    desk.write(&format!("p/submissions/{name}"), format!("# {tag}\n{}", source(deeds)));
}

#[test]
fn the_final_verdict_must_be_among_the_expected_results() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1", "secret/2"]);
    tagged(&desk, "mixed/either.py", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", "AC WA");
    tagged(&desk, "mixed/lower.py", "@expected_results@:  time_limit_exceeded,run_time_error */\r", "AC RE");
    tagged(&desk, "mixed/later.py", "@EXPECTED_RESULTS@: NO-OUTPUT", "WA RE");
    tagged(&desk, "mixed/older.py", "@EXPECTED_SCORE@: WRONG-ANSWER", "WA AC");
    tagged(&desk, "mixed/other.py", "@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", "RE AC");
    tagged(&desk, "mixed/passes.py", "@EXPECTED_RESULTS@: WRONG-ANSWER", "AC AC");
    tagged(&desk, "rejected/narrowed.py", "@EXPECTED_RESULTS@: RUN-ERROR", "WA AC");
    desk.write("p/submissions/rejected/broken.py", "# @EXPECTED_RESULTS@: COMPILER-ERROR,RUN-ERROR\n)(\n");
    desk.write("p/submissions/mixed/folder/main.py", source("AC AC"));
    desk.write("p/submissions/mixed/folder/expected.txt", "@EXPECTED_RESULTS@: TIMELIMIT");
    let graded = desk.grade(&["p"]).exits(1);
    assert_eq!(surprises(&graded), ["mixed/folder", "mixed/other.py", "mixed/passes.py", "rejected/narrowed.py"]);
    assert_eq!(graded.json()["results"].as_array().unwrap().len(), 10);
    verify(&desk, &[]).exits(1).says("4 failures");
}

#[test]
fn a_tag_that_cannot_count_is_warned_of() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    tagged(&desk, "accepted/both.py", "@EXPECTED_RESULTS@: WRONG-ANSWER", "AC");
    tagged(&desk, "accepted/score.py", "@EXPECTED_SCORE@: 50", "AC");
    tagged(&desk, "wrong_answer/same.py", "@EXPECTED_RESULTS@: WRONG-ANSWER", "WA");
    tagged(&desk, "rejected/typo.py", "@EXPECTED_RESULTS@: WRNG", "WA");
    verify(&desk, &[])
        .exits(0)
        .says("accepted/both.py: its @EXPECTED_RESULTS@ is not checked: in `accepted` the folder decides")
        .says("its @EXPECTED_SCORE@ is not checked: the problem is pass-fail")
        .says("`WRNG` is not a verdict")
        .says("3 warnings");
}

#[test]
fn an_expected_score_must_be_met_exactly() {
    need!("python3");
    let desk = package(SCORING, &["secret/1", "secret/2"]);
    tagged(&desk, "wrong_answer/half.py", "@EXPECTED_SCORE@: 50", "AC WA");
    tagged(&desk, "partial/less.py", "@EXPECTED_RESULTS@: WRONG-ANSWER\n# @EXPECTED_SCORE@: 62.5", "AC WA");
    let graded = desk.grade(&["p"]).exits(1).says("it scores 50, and should score 62.5");
    assert_eq!(surprises(&graded), ["partial/less.py"]);
}
