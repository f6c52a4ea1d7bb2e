//! The problems that come with adjudge, under every part of `verifyproblem`.

use crate::support::{Desk, shipped};
use crate::{ONLY_GRADING, export, grade, grades, listing, need, same_grades, verifyproblem};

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
fn a_problem_with_a_tolerance_and_programs_in_rust() {
    need_problemtools!();
    let (desk, problem) = (Desk::new(), shipped("problems/mean"));
    export(&desk, &problem).says("validate.rs needs rustc").says("4 solutions");
    verifyproblem(&desk, &ONLY_GRADING);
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

#[test]
fn capture_the_king_with_a_class_of_programs_and_functions() {
    need_problemtools!();
    need!("g++", "javac", "node");
    let (desk, problem) = (Desk::new(), shipped("problems/capture-the-king"));
    export(&desk, &problem)
        .says("accepted/bfs.js is left out, since `verifyproblem` cannot start Node")
        .says("missing_semicolon.c is left out, since a package has no folder for a compile error")
        .says("debug_prints.c is left out, since a package has no folder for OLE")
        .says("37 cases and 15 solutions");
    verifyproblem(&desk, &[]).says("accepted/reference.c (C) OK").says("run_time_error/board_per_move.c (C) OK");
    assert_eq!(listing(&desk, "out/data/sample").iter().filter(|name| name.ends_with(".in")).count(), 4);

    let class = same_grades(&desk, &problem, &[&shipped("examples/class/submissions"), "--max-timeouts", "1"]);
    assert!(class.len() == 10 && class.iter().filter(|grade| *grade == "AC 100/100").count() > 3, "{class:?}");
}

#[test]
fn the_validator_of_capture_the_king_rejects_each_kind_of_bad_board() {
    need!("python3");
    let desk = Desk::new();
    desk.write("king.yaml", "cases: [{board: [[1, 2], [0, 0]], expected: -1}]");
    export(&desk, "king.yaml");
    let bad =
        ["", "1\n2\n", "2\n1 2\n", "2\n12\n00\n", "2\n1 2\n0 3\n", "2\n1 2\n0 2\n", "2\n1 1\n0 0\n", "2\n0 2\n0 0\n"];
    for (board, code) in bad.map(|board| (board, 43)).into_iter().chain([("2\n1 2 \n0 0", 42)]) {
        let input = std::fs::File::open(desk.write("board", board).path("board")).unwrap();
        let mut validator = std::process::Command::new("python3");
        validator.arg(desk.path("out/input_validators/board_validate.py")).stdin(input);
        assert_eq!(validator.output().unwrap().status.code(), Some(code), "{board:?}");
    }
}
