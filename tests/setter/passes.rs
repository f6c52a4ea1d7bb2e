//! Problems whose checker has a program run again, on an input that it writes.

use serde_json::json;

use crate::support::{Desk, assert_refused};
use crate::{NEWER, of_cases, timed_package};

/// Asks for a word to be encoded, and then for the code to be decoded. It keeps the word in its feedback folder.
const CHECK: &str = "read step word < $1; read reply
if [ $step = encode ]; then
  [ \"$reply\" = $word ] && { echo not encoded > $3/teammessage.txt; exit 43; }
  mkdir $3/kept; echo $word > $3/kept/word; echo decode $reply > $3/nextpass.in; exit 42
fi
read word < $3/kept/word; [ \"$reply\" = $word ] && exit 42; echo not decoded > $3/teammessage.txt; exit 43";

fn with_submissions(desk: &Desk) -> &Desk {
    desk.script("class/right", "read step word; if [ $step = encode ]; then echo x$word; else echo ${word#x}; fi")
        .script("class/plain", "read step word; echo $word")
        .script("class/crash", "read step word; [ $step = encode ] && echo x")
        .script(
            "class/memo",
            "read step word; [ $step = encode ] && echo $word > kept; echo x; [ $step = encode ] || read word < kept",
        )
}

#[track_caller]
fn assert_judged(desk: &Desk, problem: &str) {
    let graded = with_submissions(desk).grade(&[problem, "class"]).exits(1);
    assert_eq!(["right", "plain"].map(|name| graded.verdicts(name)), ["AC", "WA"]);
    assert_eq!(of_cases(&graded.result("plain"), "message"), ["in pass 1: not encoded"]);
    for name in ["crash", "memo"] {
        let message = of_cases(&graded.result(name), "message").remove(0);
        assert!(message.starts_with("in pass 2: ") && graded.verdicts(name) != "AC", "{message}");
    }
    assert_eq!(of_cases(&desk.grade(&[problem, "class"]).result("right"), "cached"), ["true"]);
}

fn own_problem(passes: u32, check: &str) -> Desk {
    let desk = Desk::new();
    let checker = json!({"program": "check", "protocol": "kattis"});
    desk.write("p.yaml", json!({"passes": passes, "checker": checker, "cases": [{"input": "encode a\n"}]}).to_string());
    desk.script("check", check);
    desk
}

#[test]
fn only_the_checker_carries_anything_from_one_pass_to_the_next() {
    assert_judged(&own_problem(2, CHECK), "p.yaml");
}

#[test]
fn a_package_may_have_passes_with_or_without_a_dialogue() {
    for (kind, check) in [("multi-pass", CHECK.to_owned()), ("[multi-pass, interactive]", format!("cat $1; {CHECK}"))] {
        let desk = timed_package(&format!("{NEWER}type: {kind}\n"), &["secret/1"]);
        desk.write("p/data/secret/1.in", "encode a\n").script("p/output_validator/check", &check);
        assert_judged(&desk, "p");
    }
}

#[test]
fn a_checker_that_breaks_the_rules_of_passes_is_a_judge_error() {
    let counting = "read n; [ $n -ge 3 ] || echo $n > $3/nextpass.in; exit 42";
    let count = "read n; [ \"$n\" = 'encode a' ] && n=0; echo $((n + 1))";
    own_problem(3, counting).script("s", count).grade(&["p.yaml", "s"]).exits(0);
    own_problem(2, counting).script("s", count).grade(&["p.yaml", "s"]).exits(3).says("after the limit of 2");
    let both = own_problem(2, "echo 1 > $3/nextpass.in; exit 43");
    both.script("s", count).grade(&["p.yaml", "s"]).exits(3).says("also rejected");
}

#[test]
fn the_last_pass_gives_the_score() {
    let desk = own_problem(
        2,
        "read n < $1; echo 0.$((${#n} + 1)) > $3/score_multiplier.txt; [ \"$n\" = x ] || echo x > $3/nextpass.in; exit 42",
    );
    assert_eq!(desk.script("s", "exit 0").grade(&["p.yaml", "s"]).result("s")["score"], json!(20.0));
}

#[test]
fn verify_regen_and_stress_need_no_answers() {
    let desk = own_problem(2, CHECK);
    let problem = with_submissions(&desk).read("p.yaml").replacen('{', r#"{"reference": "class/right", "#, 1);
    desk.write("p.yaml", &problem).run(&["verify", "p.yaml"]).exits(0).says("as expected: 1 solution");
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(desk.read("p.yaml"), problem);
    desk.run(&["stress", "p.yaml", "class/plain", "--save", "found.yaml"]).exits(1);
    assert_eq!(desk.grade(&["found.yaml", "class/right"]).exits(0).verdicts("class/right"), "AC");
}

#[test]
fn passes_need_a_checker_that_can_ask_for_them() {
    let desk = own_problem(2, CHECK);
    let kattis = "checker: {program: check, protocol: kattis}";
    assert_refused(
        &desk,
        "p.yaml",
        &[
            ("passes: 2\ncases: [{input: a}]", "`protocol: kattis`"),
            ("passes: 2\nchecker: {program: check, protocol: testlib}\ncases: [{input: a}]", "`protocol: kattis`"),
            (&format!("passes: 1\n{kattis}\ncases: [{{input: a}}]"), "from 2 to 1000"),
            (&format!("passes: 2\n{kattis}\ncases: [{{input: a, checker: lines}}]"), "of its own"),
            (&format!("passes: 2\n{kattis}\ncases: [{{input: a, exit_code: 1}}]"), "no place here"),
        ],
    );
}
