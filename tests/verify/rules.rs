//! The rules of the verdict folders and of submissions.yaml.

use crate::{LEGACY, NEWER, OUTPUT_VALIDATOR, SCORING, assert_lacks, need, package, solution, surprises, verify};

const RULES: &str = "p/submissions/submissions.yaml";

#[test]
fn a_second_failure_is_a_warning_only_after_grading_has_stopped() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1", "secret/2"]);
    solution(&desk, "wrong_answer/again.py", "WA RE");
    let warning = "it gets RE on secret/2, where only AC or WA is permitted, although the package's grading stops";
    verify(&desk, &[]).exits(0).says(&format!("warning  wrong_answer/again.py: {warning}"));
    verify(&desk, &["--strict"]).exits(1);
    let graded = desk.grade(&["p"]).exits(0);
    assert!(graded.result("wrong_answer/again.py")["notes"][0].as_str().unwrap().contains(warning));

    // A rule that the setter wrote holds for every case that it names.
    desk.write(RULES, "wrong_answer/*: {secret/2: {permitted: [AC]}}");
    verify(&desk, &[]).exits(1).says("it gets RE on secret/2, where only AC is permitted: it ended with exit code 5");
    desk.write(RULES, "").write("p/data/testdata.yaml", "on_reject: continue");
    verify(&desk, &[]).exits(1).says("FAILED   wrong_answer/again.py");
    desk.grade(&["p"]).exits(1);
}

#[test]
fn a_group_behind_a_failed_requirement_is_past_the_stop() {
    need!("python3");
    let desk = package(SCORING, &["secret/a/1", "secret/b/2", "secret/c/3"]);
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 30");
    desk.write("p/data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a");
    desk.write("p/data/secret/c/test_group.yaml", "max_score: 40");
    solution(&desk, "wrong_answer/behind.py", "WA RE AC");
    solution(&desk, "wrong_answer/beside.py", "WA AC RE");
    solution(&desk, "wrong_answer/first.py", "RE WA AC");
    assert_eq!(surprises(&desk.grade(&["p"])), ["wrong_answer/beside.py", "wrong_answer/first.py"]);
}

#[test]
fn a_message_must_be_in_what_the_judges_are_told_of_a_case_that_it_is_about() {
    need!("python3");
    let desk = package(NEWER, &["sample/1", "secret/2"]);
    let rules = "
wrong_answer: {message: wanted}
wrong_answer/found.py: {message: 'wanted 2, got no'}
wrong_answer/capital.py: {message: Wanted}
wrong_answer/elsewhere.py: {sample: {message: wanted}}
own: {message: got no}
";
    desk.write(RULES, rules);
    for name in ["wrong_answer/found.py", "wrong_answer/capital.py", "wrong_answer/elsewhere.py", "own/only.py"] {
        solution(&desk, name, "AC WA");
    }
    verify(&desk, &[]).exits(0).says("the `message` for wrong_answer/found.py is not checked");
    desk.script("p/output_validator/run", OUTPUT_VALIDATOR);
    let graded = desk.grade(&["p"]).exits(1);
    assert_eq!(surprises(&graded), ["wrong_answer/capital.py", "wrong_answer/elsewhere.py"]);
    assert_eq!(graded.verdicts("own/only.py"), "AC WA");
    verify(&desk, &[]).exits(1).says("should have `wanted` on some case of sample").says("2 failures");
}

#[test]
fn lower_makes_a_solution_count_for_the_limit_and_false_keeps_it_out() {
    need!("python3");
    let limit_under = |rules: &str, name: &str| {
        let desk = package(NEWER, &["sample/1", "secret/2"]);
        std::fs::remove_file(desk.path("p/.timelimit")).unwrap();
        solution(&desk, name, "AC AC@0.55");
        let graded = desk.write(RULES, rules).grade(&["p"]).exits(0);
        assert_eq!(graded.verdicts(name), "AC AC");
        graded.json()["problems"][0]["time_limit_ms"].as_f64().unwrap()
    };
    assert_eq!(limit_under("slow: {use_for_time_limit: lower}", "slow/busy.py"), 2000.0);
    assert_eq!(limit_under("slow: {sample: {use_for_time_limit: lower}}", "slow/busy.py"), 1000.0);
    assert_eq!(limit_under("slow: {permitted: [AC], use_for_time_limit: false}", "slow/busy.py"), 1000.0);
    assert_eq!(limit_under("accepted/busy.py: {secret: {use_for_time_limit: false}}", "accepted/busy.py"), 1000.0);
}

#[test]
fn upper_requires_a_timeout_that_is_clear_of_the_limit() {
    need!("python3");
    let desk = package(&format!("{NEWER}limits: {{time_limit: 0.3, time_resolution: 0.1}}"), &["secret/1"]);
    solution(&desk, "slow/quick.py", "AC");
    solution(&desk, "slow/near.py", "AC@0.35");
    solution(&desk, "time_limit_exceeded/nearer.py", "AC@0.32");
    desk.write(RULES, "slow: {use_for_time_limit: upper}\ntime_limit_exceeded: {use_for_time_limit: false}");
    let verified = verify(&desk, &[]).exits(1).says("slow/quick.py: it should get TLE");
    assert_lacks(&verified.says("in which slow/near.py finishes"), "nearer.py");
}

#[test]
fn a_wrong_solution_bounds_a_stated_limit_in_the_newer_format_alone() {
    need!("python3");
    for (settings, is_warned_of) in [(NEWER, true), (LEGACY, false)] {
        let desk = package(settings, &["secret/1"]);
        solution(&desk, "wrong_answer/slow.py", "WA@0.55");
        assert_eq!(verify(&desk, &[]).exits(0).stdout.contains("that wrong_answer/slow.py takes"), is_warned_of);
    }
}

#[test]
fn patterns_may_have_spaces_in_braces_and_any_section_lets_a_folder_run() {
    need!("python3");
    let desk = package(NEWER, &["secret/1", "secret/2", "secret/3"]);
    desk.write(RULES, "'own/{ a, b }.py': {'secret/{ 1, 2 }': {permitted: [AC]}}\nfree: {authors: The jury}");
    solution(&desk, "own/a.py", "AC AC WA");
    solution(&desk, "own/b.py", "AC WA AC");
    solution(&desk, "free/c.py", "WA RE AC");
    let graded = desk.grade(&["p"]);
    assert_eq!((surprises(&graded), graded.verdicts("free/c.py")), (vec!["own/b.py".into()], "WA RE AC".into()));
}

#[test]
fn what_cannot_hold_or_would_have_no_effect_is_reported() {
    need!("python3");
    let desk = package(SCORING, &["secret/1"]);
    solution(&desk, "wrong_answer/no.py", "WA");
    for (rules, code, words) in [
        ("accepted/*: {permitted: [WA]}", 1, "contradict each other: no verdict is permitted on secret/1"),
        ("accepted: {use_for_time_limit: upper}", 1, "contradict each other: TLE is required, and is not permitted"),
        ("accepted: {permitted: []}", 2, "`permitted` needs at least one"),
        ("accepted: {use_for_time_limit: both}", 2, "it is `true`, `false`, `lower` or `upper`"),
        ("accepted: {secret/1: {score: 5}}", 2, "`score` is about a whole group, and `secret/1` is none"),
        ("wrong_answer: {model_solution: true}", 0, "wrong_answer/no.py is a `model_solution`"),
        ("accepted: {language: cpp}\naccepted/*: {language: python3}", 0, "more than one `language`"),
        ("accepted/absent.py: {authors: The jury}", 0, "`accepted/absent.py` in submissions.yaml matches no"),
        ("'*': {use_for_time_limit: false}", 0, "bounds the time limit from below"),
    ] {
        verify(desk.write(RULES, rules), &[]).exits(code).says(words);
    }
    verify(desk.write("p/.timelimit", "1.5"), &[]).exits(0).says("to be a multiple of `time_resolution`, 1 s");
}

#[test]
fn the_examples_of_a_submit_answer_problem_are_outputs() {
    let desk = package(&format!("{NEWER}type: submit-answer"), &["secret/1", "secret/2"]);
    std::fs::remove_file(desk.path("p/.timelimit")).unwrap();
    std::fs::remove_file(desk.path("p/submissions/accepted/echo.py")).unwrap();
    desk.write("p/submissions/accepted/all/1.out", "1\n").write("p/submissions/accepted/all/2.out", "2\n");
    desk.write("p/submissions/wrong_answer/one/1.out", "1\n").write("p/submissions/wrong_answer/one/2.out", "3\n");
    assert_lacks(&verify(&desk, &["--strict"]).exits(0).says("as expected: 2 solutions"), "time limit");
}

#[test]
fn a_right_solution_over_the_code_limit_fails() {
    need!("python3");
    let desk = package(&format!("{NEWER}limits: {{code: 1}}"), &["secret/1"]);
    desk.write("p/submissions/accepted/long.py", format!("print(input())\n{}", "#\n".repeat(600)));
    verify(&desk, &[]).exits(1).says("accepted/long.py should get AC, and gets CE").says("limit of 1 KiB");
}
