//! Several problems in one class.

use crate::fixtures::{RIGHT as DOUBLES, WRONG as SQUARES, *};

#[test]
fn a_students_files_go_to_the_problems_they_are_named_after() {
    let desk = desk();
    desk.write("class/a/Double.sh", DOUBLES).write("class/a/SQUARE/x.sh", SQUARES);
    desk.write("class/b.zip", zip(&[("hw/my_double.sh", DOUBLES), ("hw/square.pdf", PDF)]));
    desk.write("class/c/square.sh", DOUBLES).write("class/c/square-1.sh", SQUARES);
    desk.write("class/d/x.sh", DOUBLES).write("class/e.pdf", PDF).write("class/double-barrelled/square.sh", SQUARES);
    let run = desk.grade(&["problems", "class"]);
    assert_rows(&run, "double", &["a AC", "b.zip AC", "c CE", "d AC", "e.pdf CE", "double-barrelled CE"]);
    assert_rows(&run, "square", &["a AC", "b.zip CE", "c AC", "d WA", "e.pdf CE", "double-barrelled AC"]);
    assert_told(&run, "c", "nothing was handed in for double");
    assert_told(&run, "d", "the same files were graded for each");
}

#[test]
fn numbered_problems_are_not_versions() {
    let desk = desk();
    desk.write("labs/lab-1/problem.yaml", desk.read("problems/double/problem.yaml"));
    desk.write("labs/lab-2/problem.yaml", desk.read("problems/square/problem.yaml"));
    desk.write("class/studenta_1_11_lab-1.sh", DOUBLES).write("class/studenta_1_12_lab-2-1.sh", SQUARES);
    let run = desk.grade(&["labs", "class"]);
    assert_rows(&run, "lab-1", &["studenta AC"]);
    assert_rows(&run, "lab-2", &["studenta AC"]);
    assert_rows(&desk.grade(&["labs/lab-1", "class"]), "lab-1", &["studenta AC"]);
}

#[test]
fn a_class_may_have_a_folder_for_each_problem() {
    let desk = desk();
    desk.write("class/double/a.sh", DOUBLES).write("class/double/b.sh", DOUBLES).write("class/square/a/x.sh", SQUARES);
    desk.write("class/double/wrong_answer/x.sh", SQUARES).write("class/square/accepted/square.sh", SQUARES);
    for arguments in [&["problems", "class"][..], &["problems", "class/double", "class/square"]] {
        let run = desk.grade(arguments);
        assert_rows(&run, "double", &["a AC", "b.sh AC", "wrong_answer/x.sh WA"]);
        assert_rows(&run, "square", &["a AC", "b.sh CE", "accepted/square.sh AC"]);
    }
    let run = grade(desk.write("class/x.sh", SQUARES), &["class"]).exits(0).says("`square`, `x.sh`");
    assert_rows(&run, "double", &["a.sh AC", "b.sh AC", "wrong_answer/x.sh WA"]);
}

#[test]
fn a_students_clone_that_is_named_after_the_problem_hides_nobody() {
    let desk = desk();
    desk.write("class/double/x.sh", DOUBLES).write("class/a/x.sh", DOUBLES).write("class/b/x.sh", SQUARES);
    assert_rows(&grade(&desk, &["class"]), "double", &["double AC", "a AC", "b WA"]);
}

#[test]
fn one_export_for_each_problem_gives_each_student_one_name() {
    let desk = desk();
    desk.write("double.zip", zip(&[("studenta_1_11_x.sh", DOUBLES), ("studentb_2_12_x.sh", DOUBLES)]));
    desk.write("square.zip", zip(&[("studenta_LATE_1_13_x.sh", SQUARES)]));
    let run = desk.grade(&["problems", "double.zip", "square.zip"]);
    assert_rows(&run, "double", &["studenta AC", "studentb AC"]);
    assert_rows(&run, "square", &["studenta AC", "studentb CE"]);
}

#[test]
fn flat_files_may_carry_both_the_student_and_the_problem() {
    let desk = desk();
    desk.write("class/a_double.sh", DOUBLES).write("class/square-a.sh", SQUARES).write("class/b_square.sh", SQUARES);
    let run = desk.grade(&["problems", "class"]);
    assert_rows(&run, "double", &["a AC", "b CE"]);
    assert_rows(&run, "square", &["a AC", "b AC"]);
}

#[test]
fn a_file_given_directly_goes_to_its_own_problem_or_else_to_all() {
    let desk = desk();
    let run = desk.write("square.sh", SQUARES).write("x.sh", DOUBLES).grade(&["problems", "square.sh", "x.sh"]);
    assert_rows(&run, "double", &["x.sh AC"]);
    assert_rows(&run, "square", &["square.sh AC", "x.sh WA"]);
}
