//! The problems that come with adjudge, under every part of `verifyproblem`.

use crate::support::{Desk, shipped};
use crate::{export, grade, grades, need, same_grades, verifyproblem};

macro_rules! need_problemtools {
    () => {
        need!("verifyproblem", "pandoc", "lualatex", "pypy3", "python3", "gcc", "rustc")
    };
}

/// Gives the solutions that the package has.
fn check(desk: &Desk, problem: &str, examples: &str) -> Vec<String> {
    export(desk, problem);
    verifyproblem(desk, &[]).says("Checking problem statements in 1 language").says("Submission results");
    same_grades(desk, problem, &[examples]);
    grades(&grade(desk, &["out"]).exits(0)).into_keys().collect()
}

fn check_example(name: &str) -> Vec<String> {
    let problem = shipped(&format!("examples/problems/{name}"));
    check(&Desk::new(), &problem, &format!("{problem}/submissions"))
}

#[test]
fn every_example_problem_has_a_test_here() {
    let folder = std::fs::read_dir(shipped("examples/problems")).unwrap();
    for name in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        assert!(include_str!("shipped.rs").contains(&format!("check_example(\"{name}\")")), "{name}");
    }
}

#[test]
fn a_problem_with_a_checker() {
    need_problemtools!();
    assert_eq!(check_example("two-factors").len(), 4);
}

#[test]
fn a_problem_with_a_testlib_interactor() {
    need_problemtools!();
    let solutions = check_example("guess-the-number");
    assert_eq!(solutions, ["accepted/halving.py", "time_limit_exceeded/no_flush.c", "wrong_answer/counting_up.py"]);
}

#[test]
fn a_function_problem() {
    need_problemtools!();
    let solutions = check_example("best-trade");
    assert_eq!(solutions, ["accepted/from_the_end", "accepted/running_minimum", "wrong_answer/ignores_order"]);
}

#[test]
fn what_init_writes() {
    need_problemtools!();
    for language in ["python", "rust"] {
        let desk = Desk::new();
        desk.run(&["init", "sum", "--language", language]).exits(0);
        assert_eq!(check(&desk, "sum", "sum/submissions").len(), 2);
    }
}
