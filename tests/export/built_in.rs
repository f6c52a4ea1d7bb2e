//! Capture the King, whose reference and validator are written out as source.

use crate::support::{Desk, shipped};
use crate::{export, listing, need, same_grades, verifyproblem};

#[test]
fn capture_the_king_with_students_programs_and_functions() {
    need!("verifyproblem", "pandoc", "lualatex", "pypy3", "python3", "gcc", "rustc", "g++", "javac", "node");
    let (desk, problem) = (Desk::new(), shipped("problems/capture-the-king"));
    export(&desk, &problem)
        .says("accepted/bfs.js is left out, since `verifyproblem` cannot start Node")
        .says("missing_semicolon.c is left out, since a package has no folder for a compile error")
        .says("debug_prints.c is left out, since a package has no folder for OLE")
        .says("37 cases");
    verifyproblem(&desk, &[]).says("accepted/reference.c (C) OK").says("run_time_error/board_per_move.c (C) OK");
    assert_eq!(listing(&desk, "out/data/sample").iter().filter(|name| name.ends_with(".in")).count(), 4);

    let students = [
        "student03_1003_50031_Solution-1.java",
        "student04_LATE_1004_50040_king (1).cpp",
        "student05_1005_50015_hw3.py",
    ];
    let students = students.map(|name| shipped(&format!("examples/class/submissions/{name}")));
    let grades = same_grades(&desk, &problem, &students.each_ref().map(String::as_str));
    assert_eq!(grades, ["AC 100/100", "AC 100/100", "WA 89.189189/100"]);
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
