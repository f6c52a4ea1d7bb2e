//! How much `verify` says.

use crate::support::Finished;
use crate::{LEGACY, need, package, solution, verify};

#[test]
fn stray_files_take_one_line_and_a_derived_limit_is_no_warning() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    std::fs::remove_file(desk.path("p/.timelimit")).unwrap();
    solution(&desk, "wrong_answer/no.py", "WA");
    verify(&desk, &["--strict"]).exits(0).says("no time limit is stated, so it is 1 s");
    let strays =
        ["submissions/README", "submissions/accepted/a.out", "submissions/accepted/b.py.disabled", "data/secret/2.ans"];
    strays.iter().for_each(|stray| _ = desk.write(&format!("p/{stray}"), "text\n"));
    let verified = verify(&desk, &[]).exits(0).says("0 failures, 1 warning.");
    assert!(verified.stdout.lines().any(|line| strays.iter().all(|stray| line.contains(stray))), "{}", verified.stdout);
}

#[test]
fn one_fault_of_the_checker_is_told_once_for_all_solutions() {
    need!("python3");
    let desk = package(&format!("{LEGACY}validation: custom"), &["secret/1"]);
    desk.script("p/output_validators/broken/run", "exit 1");
    solution(&desk, "wrong_answer/no.py", "WA");
    verify(&desk, &[]).exits(3).says("accepted/echo.py, wrong_answer/no.py cannot be judged");
}

#[test]
fn a_terminal_is_shown_the_step_in_progress() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    desk.write("p/input_validators/slow.py", "import time\ntime.sleep(0.6)\nexit(42)\n");
    desk.write("p/submissions/wrong_answer/slow.py", "import time\ntime.sleep(0.6)\n");
    let plain = desk.command(&["verify", "p"]);
    let mut on_terminal = std::process::Command::new("python3");
    on_terminal
        .args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])"])
        .arg(plain.get_program())
        .args(plain.get_args());
    on_terminal.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?)))).env("TERM", "xterm");
    let shown = Finished::of(on_terminal.current_dir(desk.path("")).stdin(std::process::Stdio::null()));
    shown.says("0/1 cases").says("validating the inputs").says("grading the solutions");
    assert_eq!(verify(&desk, &[]).exits(0).stderr, "");
}

#[test]
fn failures_that_are_not_listed_are_still_counted() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    (0..13).for_each(|number| _ = desk.write(&format!("p/data/invalid_input/{number}.in"), "1\n"));
    verify(&desk, &[]).exits(1).says("and 3 more like those").says("13 failures");
}
