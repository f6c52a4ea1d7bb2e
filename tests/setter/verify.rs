//! `verify`.

use crate::support::{Desk, Finished, shipped};
use crate::{ECHO, LEGACY, NEWER, need, timed_package, wrong_on};

const PROBLEM: &str = "reference: echo\nvalidator: valid\ncases:\n- {input: \"1\\n\", expected: 1}\n";

/// A problem with nothing to warn of.
fn sound() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", PROBLEM).write("p/statement.md", "Echo.").script("p/echo", ECHO);
    desk.script("p/valid", "read n; [ $n -lt 10 ] || { echo too large; exit 1; }");
    wrong_on(&desk, "p/submissions/wrong_answer/no", "1");
    desk
}

fn with_case(case: &str) -> Finished {
    sound().write("p/problem.yaml", format!("{PROBLEM}- {case}")).run(&["verify", "p"])
}

#[test]
fn a_sound_problem_has_no_warnings() {
    sound().run(&["verify", "p", "--strict"]).exits(0).says("0 failures, 0 warnings");
}

#[test]
fn invalid_inputs_and_stale_or_missing_answers_fail() {
    with_case(r#"{input: "11\n", expected: 11}"#).exits(1).says("the input of case-2 is invalid").says("too large");
    with_case(r#"{input: "2\n", expected: 3}"#).exits(1).says("the answer of case-2 is stale");
    with_case(r#"{input: "2\n"}"#).exits(1).says("the answer of case-2 is missing");
}

#[test]
fn an_example_that_misses_its_verdict_fails() {
    let desk = sound();
    desk.script("p/submissions/wrong_answer/right", ECHO).script("p/submissions/accepted/crash", "exit 1");
    let verified = desk.run(&["verify", "p"]).exits(1);
    verified.says("wrong_answer/right should get WA, and passes").says("accepted/crash should get AC, and gets RE");
}

#[test]
fn duplicates_and_missing_parts_are_warnings() {
    with_case(r#"{input: "1\n", expected: 1}"#).exits(0).says("case-2 repeats case-1");
    let desk = Desk::new();
    desk.write("p.yaml", "cases: [{input: a, expected: a}]");
    desk.run(&["verify", "p.yaml"])
        .exits(0)
        .says("no statement")
        .says("no validator")
        .says("no reference")
        .says("no example");
    desk.run(&["verify", "p.yaml", "--strict"]).exits(1);
}

#[test]
fn a_broken_validator_or_checker_is_an_error() {
    let desk = sound();
    desk.write("p/problem.yaml", PROBLEM.replace("valid\n", "{program: valid, protocol: kattis, time: 200ms}\n"));
    desk.script("p/valid", "sleep 20").run(&["verify", "p"]).exits(3).says("the validator valid failed");
    let desk = sound();
    desk.write("p/problem.yaml", format!("checker: {{program: echo, protocol: kattis}}\n{PROBLEM}"));
    desk.run(&["verify", "p"]).exits(3).says("the checker echo failed");
}

#[test]
fn a_time_limit_near_either_kind_of_solution_is_warned_of() {
    need!("python3");
    let taking = |seconds: f64| format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(input())");
    let desk = sound();
    desk.write("p/submissions/accepted/slow.py", taking(0.6));
    desk.run(&["verify", "p", "--time-limit", "1"]).exits(0).says("that accepted/slow.py takes; try 1.");
    let desk = sound();
    desk.write("p/submissions/time_limit_exceeded/near.py", taking(1.15));
    desk.run(&["verify", "p", "--time-limit", "1"]).exits(0).says("time_limit_exceeded/near.py finishes; try ");
}

#[test]
fn a_package_s_input_validators_get_their_group_s_arguments() {
    for (settings, file, contents) in [
        (LEGACY, "testdata.yaml", "input_validator_flags: strict"),
        (NEWER, "test_group.yaml", "input_validator_args: {picky: [strict]}"),
    ] {
        let desk = timed_package(settings, &["sample/1", "secret/1"]);
        desk.script("p/input_validators/picky/run", "[ \"$1\" = strict ] && exit 43; exit 42");
        desk.script("p/submissions/accepted/echo/run", ECHO).write("p/submissions/accepted/echo/notes.txt", "");
        desk.write("p/input_validators/format.viva", "").run(&["verify", "p"]).exits(0).says("format.viva is not run");
        let verified = desk.write(&format!("p/data/secret/{file}"), contents).run(&["verify", "p"]).exits(1);
        verified.says("the input of secret/1 is invalid").says("1 failure");
    }
}

#[test]
fn the_shipped_problems_pass() {
    need!("python3", "gcc", "g++", "javac", "node", "rustc");
    Desk::new().run(&["verify", &shipped("problems")]).exits(0).says("2 problems: 0 failures");
}

#[test]
fn the_example_problems_pass() {
    need!("python3", "gcc", "rustc");
    Desk::new().run(&["verify", &shipped("examples/problems")]).exits(0).says("3 problems: 0 failures");
}

#[test]
fn a_generator_that_ignores_its_seed_fails() {
    let desk = sound();
    desk.script("p/chance", "od -An -N8 -tu8 /dev/urandom");
    desk.write("p/problem.yaml", "reference: echo\ngenerators: {chance: chance}\ncases: [{generate: chance}]");
    desk.run(&["regen", "p"]).exits(0);
    desk.run(&["verify", "p"]).exits(1).says("gives another input for case-1");
}

#[test]
fn a_score_that_nobody_reaches_and_a_misspelt_verdict_folder_are_warned_of() {
    let desk = sound();
    desk.write("p/problem.yaml", format!("checker: {{program: half, protocol: testlib}}\n{PROBLEM}"));
    desk.script("p/half", "read got < $2; [ $got = 1 ] || exit 1; echo points 0.5 >&2; exit 7")
        .script("p/submissions/tle/a", ECHO);
    desk.run(&["verify", "p"])
        .exits(0)
        .says("no solution reaches the full score")
        .says("tle is in no folder named for a verdict");
}

#[test]
fn a_package_with_stray_cases_windows_inputs_or_no_accepted_solution_is_told_so() {
    let desk = timed_package(LEGACY, &["secret/a", "secrets/b"]);
    desk.write("p/data/secret/a.in", "secret/a\r\n");
    desk.run(&["verify", "p"])
        .exits(1)
        .says("needs a solution in submissions/accepted")
        .says("outside sample and secret")
        .says("CRs");
}

#[test]
fn a_validator_with_a_bug_of_its_own_is_broken_and_not_strict() {
    need!("python3");
    let desk = sound();
    desk.write("p/problem.yaml", PROBLEM.replace(": valid", ": valid.py")).write("p/valid.py", "import absent");
    desk.run(&["verify", "p"]).exits(3).says("the validator valid.py failed");
}
