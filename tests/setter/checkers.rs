//! Checker programs, in both protocols.

use serde_json::json;

use crate::support::Desk;
use crate::{ECHO, need, of_cases};

/// A problem with a case for each deed, which its checker then does.
fn checking(protocol: &str, deeds: &[&str]) -> Desk {
    let desk = Desk::new();
    let cases: Vec<_> =
        deeds.iter().map(|deed| json!({"input": format!("{deed}\n"), "expected": "answer\n"})).collect();
    let checker = json!({"program": "check", "protocol": protocol, "time": "1s", "arguments": "extra"});
    desk.write("p.yaml", json!({"checker": checker, "cases": cases}).to_string());
    desk.script("check", "read -r deed < $1; eval \"$deed\"").script("s", "echo output");
    desk
}

#[test]
fn each_protocol_passes_its_files_in_its_own_order() {
    let kattis = checking("kattis", &["read o; read a < $2; echo $o $a $4 > ${3}judgemessage.txt; exit 43"]);
    let testlib = checking("testlib", &["read o < $2; read a < $3; echo $o $a $4 >&2; exit 1"]);
    for desk in [kattis, testlib] {
        assert_eq!(of_cases(&desk.grade(&["p.yaml", "s"]).exits(1).result("s"), "message"), ["output answer extra"]);
    }
}

#[test]
fn only_the_protocol_s_exit_codes_are_verdicts() {
    let deeds = ["exit 0", "exit 1", "exit 2", "exit 3", "exit 9", "exit 42", "exit 43", "kill -SEGV $$"];
    for (protocol, verdicts) in [("kattis", "JE JE JE JE JE AC WA JE"), ("testlib", "AC WA WA JE JE JE JE JE")] {
        let graded = checking(protocol, &deeds).grade(&["p.yaml", "s"]).exits(3);
        assert_eq!(graded.verdicts("s"), verdicts);
        assert_eq!(graded.result("s")["score"], json!(null));
    }
}

#[test]
fn a_checker_that_hangs_is_a_judge_error_and_is_not_cached() {
    let desk = checking("testlib", &["sleep 20", "i=0; while [ $i -lt 30000000 ]; do i=$((i+1)); done"]);
    assert_eq!(desk.grade(&["p.yaml", "s", "--fail-under", "0"]).exits(3).verdicts("s"), "JE JE");
    assert_eq!(of_cases(&desk.grade(&["p.yaml", "s", "--case", "case-1"]).exits(3).result("s"), "cached"), ["false"]);
}

#[test]
fn feedback_is_made_safe_and_never_outlives_its_case() {
    let deeds = [
        r"printf 'bad \220\033[2J' > ${3}judgemessage.txt; exit 43",
        "exit 43",
        "echo secret > ${3}judgemessage.txt; echo hint > ${3}teammessage.txt; exit 43",
        "ln -s $2 ${3}teammessage.txt; exit 43",
    ];
    let messages = of_cases(&checking("kattis", &deeds).grade(&["p.yaml", "s", "-j1"]).exits(1).result("s"), "message");
    assert!(messages[0].starts_with("bad ") && !messages[0].contains('\x1b'), "{messages:?}");
    assert_eq!([&messages[1], &messages[2], &messages[3]].map(|text| text.contains("no reason")), [true, false, true]);
    assert_eq!(messages[2], "hint");
}

#[test]
fn partial_credit_is_counted_and_a_bad_score_is_a_judge_error() {
    let score = |desk: Desk| desk.grade(&["p.yaml", "s"]).result("s")["score"].clone();
    assert_eq!(score(checking("kattis", &["echo 0.25 > ${3}score_multiplier.txt; exit 42"])), json!(25.0));
    assert_eq!(score(checking("testlib", &["echo points 12.5 well done >&2; exit 7"])), json!(12.5));
    let bad = [
        "echo nan > ${3}score.txt; exit 42",
        "echo 2 > ${3}score_multiplier.txt; exit 42",
        ": > ${3}nextpass.in; exit 42",
    ];
    assert_eq!(checking("kattis", &bad).grade(&["p.yaml", "s"]).exits(3).verdicts("s"), "JE JE JE");
}

#[test]
fn a_student_is_told_why_credit_is_partial() {
    let desk =
        checking("kattis", &["echo 0.5 > ${3}score_multiplier.txt; echo too long > ${3}teammessage.txt; exit 42"]);
    let graded = desk.grade(&["p.yaml", "s", "--feedback", "out", "--gradescope", "g.json"]);
    assert_eq!(of_cases(&graded.result("s"), "message"), ["too long"]);
    for page in ["out/s.html", "g.json"] {
        assert!(desk.read(page).contains("awarded 50%, too long"), "{page}");
    }
}

#[test]
fn a_checker_may_leave_a_large_output_unread() {
    need!("python3");
    let desk = checking("kattis", &["exit 42"]);
    desk.write("s.py", "print('x' * 3_000_000)").grade(&["p.yaml", "s.py"]).exits(0);
}

#[test]
fn an_exception_or_a_syntax_error_in_a_checker_is_no_wrong_answer() {
    need!("python3");
    let desk = Desk::new();
    desk.write("p.yaml", "checker: {program: c.py, protocol: testlib}\ncases: [{input: a, expected: a}]")
        .script("s", ECHO);
    desk.write("c.py", "int('a')").grade(&["p.yaml", "s"]).exits(3).says("ValueError");
    let in_thread = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";
    desk.write("c.py", in_thread).grade(&["p.yaml", "s"]).exits(3).says("one of its threads crashed");
    desk.write("p.yaml", "validator: c.py\ncases: [{input: a, expected: a}]");
    desk.run(&["verify", "p.yaml"]).exits(1).says("is invalid");
    desk.write("p.yaml", "checker: {program: c.py, protocol: testlib}\ncases: [{input: a, expected: a}]");
    desk.write("c.py", "def (").grade(&["p.yaml", "s"]).exits(3).says("does not build");
}

#[test]
fn a_changed_checker_judges_again() {
    let desk = checking("testlib", &["exit 0"]);
    desk.grade(&["p.yaml", "s"]).exits(0);
    desk.script("check", "exit 1").grade(&["p.yaml", "s"]).exits(1);
}

#[test]
fn an_interpreters_own_failure_is_no_rejection_under_testlib() {
    crate::need!("python3");
    let desk = Desk::new();
    desk.write("late.py", "import sys\nsys.stderr.write('checking... ')\n1 / 0\n")
        .script("typo", "if then")
        .script("s", "echo 1");
    for checker in ["late.py", "typo"] {
        desk.write(
            "p.yaml",
            format!("checker: {{program: {checker}, protocol: testlib}}\ncases: [{{input: 1, expected: 1}}]"),
        );
        assert_eq!(desk.grade(&["p.yaml", "s"]).exits(3).verdicts("s"), "JE");
    }
}

#[test]
fn a_setter_s_program_runs_beside_its_own_files() {
    let desk = Desk::new();
    let settings = "checker: {program: check, protocol: kattis}\nvalidator: {program: check, protocol: kattis}";
    desk.write("p.yaml", format!("{settings}\ncases: [{{input: \"yes\\n\", expected: a}}]"));
    desk.script("check/run", "read word; grep -qx \"$word\" lists/$(echo words) && exit 42; exit 43");
    desk.write("check/lists/words", "yes\n").script("s", ECHO).script("wrong", "echo no");
    let graded = desk.grade(&["p.yaml", "s", "wrong"]);
    assert_eq!([graded.verdicts("s"), graded.verdicts("wrong")], ["AC", "WA"]);
    desk.run(&["verify", "p.yaml"]).says("valid: 1 input");
}

#[test]
fn every_output_validator_of_a_package_must_accept() {
    let desk =
        crate::timed_package("validation: custom\nvalidator_flags: flag\n", &["secret/1", "secret/2", "secret/3"]);
    for (name, case) in [("a", 1), ("b", 2)] {
        let body =
            format!("read line; [ $line != secret/{case} ] && exit 42; echo {name} $4 > $3/judgemessage.txt; exit 43");
        desk.script(&format!("p/output_validators/{name}"), &body);
    }
    let graded = desk.write("p/output_validators/shared.h", "").grade(&["p", "echo"]).exits(1);
    assert_eq!(of_cases(&graded.result("echo"), "message"), ["a flag", "b flag", "null"]);
    desk.script("p/output_validators/b", "echo bad answer file > $3/judgeerror.txt; exit 0");
    assert_eq!(desk.grade(&["p", "echo"]).exits(3).says("bad answer file").verdicts("echo"), "WA JE JE");
}

#[test]
fn a_score_for_a_rejected_output_is_a_judge_error_in_the_newer_format_only() {
    for (settings, folder, verdict) in
        [(crate::NEWER, "output_validator", "JE"), ("validation: custom\n", "output_validators", "WA")]
    {
        let desk = crate::timed_package(settings, &["secret/1"]);
        desk.script(&format!("p/{folder}/check"), "echo 0 > $3/score.txt; exit 43");
        assert_eq!(desk.grade(&["p", "echo"]).verdicts("echo"), verdict);
    }
}

#[test]
fn a_run_script_starts_what_its_build_made_among_the_case_s_files() {
    need!("gcc");
    let desk = Desk::new();
    desk.write("p.yaml", "checker: {program: check, protocol: kattis}\ncases: [{files: {given.txt: a}, expected: a}]");
    desk.write("s/a.c", "#include <stdio.h>\nint main(void) { putchar(fgetc(fopen(\"given.txt\", \"r\"))); }");
    desk.write("check/a.c", "#include <stdio.h>\nint main(void) { return getchar() == 'a' ? 42 : 43; }");
    for folder in ["s", "check"] {
        desk.script(&format!("{folder}/build"), "cc -o made a.c").script(&format!("{folder}/run"), "exec ./made");
    }
    for without in ["", "namespaces"] {
        let mut command = desk.command(&["grade", "p.yaml", "s"]);
        crate::support::Finished::of(command.env("ADJUDGE_SANDBOX_WITHOUT", without)).exits(0);
    }
}
