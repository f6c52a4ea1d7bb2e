//! Verdicts, early stops, parallel runs and Ctrl-C.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::support::{Desk, Finished};
use crate::{ECHO, echo_problem, wait_until, without_figures};

/// Spins for some ten seconds at most.
const SPIN: &str = "n=0; while [ $n -lt 10000000 ]; do n=$((n + 1)); done";

#[test]
fn each_ending_has_its_verdict_and_its_cause_in_words() {
    let desk = echo_problem(1, "limits: {time: 200ms, output: 4KiB}");
    desk.script("c/noisy", &format!("echo dbg >&2; {ECHO}")).script("c/wrong", "echo 7").script("c/slow", SPIN);
    desk.script("c/exits", &format!("{ECHO}; echo oops >&2; exit 3")).script("c/crashes", "kill -SEGV $$");
    desk.script("c/floods", "n=0; while [ $n -lt 100000 ]; do echo; n=$((n + 1)); done")
        .script("c/sleeps", "exec sleep 30");
    let table = [
        ("wrong", "WA", "expected `1`, got `7`"),
        ("slow", "TLE", "200 ms of CPU time"),
        ("sleeps", "TLE", "wall clock"),
        ("exits", "RE", "exit code 3"),
        ("crashes", "RE", "SIGSEGV"),
        ("floods", "OLE", "more than 4 KiB"),
    ];
    for sandbox in ["auto", "off"] {
        let run = desk.grade(&["p.yaml", "c", "--sandbox", sandbox]).exits(1);
        assert_eq!(run.verdicts("noisy"), "AC");
        assert_eq!(run.result("exits")["cases"][0]["stderr"], "oops");
        for (name, verdict, cause) in table {
            let case = &run.result(name)["cases"][0];
            assert!(case["verdict"] == verdict && case["message"].as_str().unwrap().contains(cause), "{name}: {case}");
        }
    }
}

#[test]
fn a_program_that_leaves_its_input_unread_or_a_child_behind_is_judged_by_its_output() {
    let desk = Desk::new();
    desk.write("p.yaml", "cases: [{board: {size: 500, king: [0, 0], knights: [[2, 4]]}, expected: 2}]");
    desk.script("c/deaf", "echo 2").script("c/parent", "sleep 30 & echo 2");
    desk.grade(&["p.yaml", "c", "--sandbox", "off"]).exits(0);
    desk.grade(&["p.yaml", "c/deaf"]).exits(0);
}

#[test]
fn every_run_has_an_empty_scratch_folder() {
    let desk = echo_problem(6, "");
    desk.script("s", &format!("[ -e left ] && exit 1; echo x > left || exit 2; {ECHO}"));
    for sandbox in ["auto", "off"] {
        desk.grade(&["p.yaml", "s", "--sandbox", sandbox]).exits(0);
    }
    assert!(!desk.path("left").exists());
}

#[test]
fn programs_just_copied_run_on_many_threads() {
    let desk = echo_problem(1, "");
    for number in 0..200 {
        desk.script(&format!("c/s{number}"), &format!("{ECHO} # {number}"));
    }
    for sandbox in ["auto", "off"] {
        let run = desk.grade(&["p.yaml", "c", "-j", "16", "--sandbox", sandbox]).exits(0);
        assert_eq!(run.json()["results"].as_array().unwrap().len(), 200);
    }
}

#[test]
fn the_report_is_the_same_at_any_number_of_jobs() {
    let desk = echo_problem(12, "");
    for divisor in 1..=6 {
        desk.script(
            &format!("c/s{divisor}"),
            &format!("read n; [ $((n % {divisor})) = 2 ] && exit 1; echo $((n + n / 11))"),
        );
    }
    for options in [&[][..], &["--fail-fast"]] {
        let report = |jobs| {
            without_figures(desk.grade(&[&["p.yaml", "c", "--no-cache", "-j", jobs], options].concat()).exits(1).json())
        };
        let alone = report("1");
        assert_eq!(alone, report("3"));
        assert_eq!(alone, report("16"));
    }
}

#[test]
fn a_submission_can_be_stopped_early_and_others_go_on() {
    let desk = echo_problem(6, "limits: {time: 100ms}");
    desk.script("c/good", ECHO)
        .script("c/loops", &format!("read n; case $n in 1|4) echo $n;; 2) echo 0;; *) {SPIN};; esac"));
    let run = desk.grade(&["p.yaml", "c", "--fail-fast"]).exits(1);
    assert_eq!([run.verdicts("good"), run.verdicts("loops")], ["AC AC AC AC AC AC", "AC WA SKIP SKIP SKIP SKIP"]);
    let run = desk.grade(&["p.yaml", "c", "--max-timeouts", "2"]).exits(1);
    assert_eq!(run.verdicts("loops"), "AC WA TLE AC TLE SKIP");
    assert_eq!(run.result("loops")["score"], 33.333333);
    assert_eq!(run.result("loops")["cases"][5]["message"], "not run after 2 timeouts");
}

#[test]
fn a_skipped_case_is_not_run() {
    let desk = echo_problem(9, "");
    desk.script("s", &format!("echo ran >> {}", desk.path("log").display()));
    desk.grade(&["p.yaml", "s", "--fail-fast", "-j", "1", "--sandbox", "off"]).exits(1);
    assert_eq!(desk.read("log"), "ran\n");
}

#[test]
fn flags_choose_cases_and_replace_limits() {
    let desk = echo_problem(12, "limits: {time: 20s}");
    desk.script("s", &format!("read n; [ $n = 12 ] && {{ {SPIN}; }}; echo $n"));
    let run = desk
        .grade(&["p.yaml", "s", "--case", "1?", "--case", "2", "--time-limit", "50ms", "--memory-limit", "1GiB"])
        .exits(1);
    assert_eq!(run.verdicts("s"), "AC AC AC TLE");
    assert_eq!(run.says("only 4 of 12 cases").json()["problems"][0]["memory_limit_kib"], 1 << 20);
}

#[test]
fn ctrl_c_ends_every_child_and_reports_what_finished() {
    let desk = echo_problem(3, "limits: {time: 60s}");
    desk.script(
        "s",
        &format!("read n; if [ $n = 2 ]; then echo $$ > {}; exec sleep 60; fi; echo $n", desk.path("pid").display()),
    );
    let mut command = desk.command(&["grade", "p.yaml", "s", "-j", "1", "--sandbox", "off", "--json", "-"]);
    let grader = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("pid").exists() && desk.read("pid").ends_with('\n'));
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    let run = Finished::from_output(grader.wait_with_output().unwrap()).exits(130);
    assert_eq!(run.verdicts("s"), "AC SKIP SKIP");
    assert!(run.json()["interrupted"] == true && run.result("s")["score"].is_null());
    assert!(test_kill_process(Pid::from_raw(desk.read("pid").trim().parse().unwrap()).unwrap()).is_err());
}
