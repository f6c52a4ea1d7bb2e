//! How much `verify` says.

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
