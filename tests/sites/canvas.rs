use crate::course::*;
use crate::fixtures::*;

#[test]
fn a_quiz_gives_a_row_to_each_student() {
    for run in both_ways(&[
        ("a_student101_question_77_501_a.sh", RIGHT),
        ("b_student102_question_77_502_a.sh", WRONG),
        ("_103_question_77_503_a.sh", RIGHT),
    ]) {
        assert_rows(&run, "double", &["a_student AC", "b_student WA", "103 AC"]);
        assert_eq!(run.result("b_student")["student"]["id"], "102");
    }
}

#[test]
fn the_answer_to_one_question_does_not_replace_that_to_another() {
    for second in ["a_student101_question_78_502_a.sh", "a_student101_question_78_502_a-1.sh"] {
        let run = with_overrides(&[("a_student101_question_77_501_a.sh", RIGHT), (second, WRONG)], "");
        assert_eq!(scores(&run), ["a_student 100"]);
    }
}

#[test]
fn a_file_that_a_student_named_after_a_question_is_no_quiz() {
    let export: &Export = &[("studenta_11_501_question_1_2_a.sh", RIGHT), ("studentb_12_502_question_1_2_a.sh", WRONG)];
    assert_eq!(scores(&with_overrides(export, "")), ["studenta 100", "studentb 0"]);
}

#[test]
fn a_group_under_another_members_id_in_each_assignment_needs_review() {
    let desk = desk();
    desk.write("double/team1_11_501_a.sh", RIGHT).write("square/team1_12_502_a.sh", WRONG);
    desk.grade(&["problems", "double", "square"]).says("if the two are one Canvas group");
}

#[test]
fn a_quiz_fills_the_sheet_even_where_a_name_ends_in_a_digit() {
    let desk = course(&[("a_student101_question_77_501_a.sh", RIGHT), ("student12102_question_77_502_a.sh", RIGHT)]);
    check_sheet(&desk, "Student,ID,Quiz (7)\n\"A, Student\",101,{100}\nStudent12,102,{100}\nPupil,12102,\n", &[]);
}

#[test]
fn a_groups_grade_goes_to_one_member_and_the_teacher_is_told_to_leave_the_others() {
    let sheet = "Student,ID,HW (7)\n\"A, Student\",11,{100}\n\"B, Student\",12,\n";
    for file in ["team1_11_501_a.sh", "studentteam_11_501_a.sh"] {
        check_sheet(&course(&[(file, RIGHT)]), sheet, &[]).says("enter no zeros for the teammates");
    }
    assert!(!check_sheet(&course(&[("astudent_11_501_a.sh", RIGHT)]), sheet, &[]).stdout.contains("teammates"));
}

#[test]
fn the_import_layout_comes_with_a_warning_about_existing_assignments() {
    let desk = course(&[("astudent_11_501_a.sh", RIGHT)]);
    let run = unwrapped(&desk, &["grade", "problems/double", "class", "--canvas-csv=c.csv"]).exits(0);
    run.says("fills it in without rescaling").says("`double`, out of 100");
}

#[test]
fn a_long_list_of_names_is_cut_unless_all_are_asked_for() {
    let desk = course(&[("astudent_11_501_a.sh", RIGHT)]);
    let absent: String = (100..350).map(|id| format!("student{id},{id},\n")).collect();
    let sheet = format!("Student,ID,HW (7)\n\"A, Student\",11,{{100}}\n{absent}");
    let run = check_sheet(&desk, &sheet, &[]).says("student109 (line 12); and 240 more, which --verbose lists.");
    assert!(!run.stdout.contains("student110"));
    assert_eq!(check_sheet(&desk, &sheet, &["--verbose"]).stdout.matches("(line").count(), 250);
}

#[test]
fn a_late_penalty_for_a_quiz_is_said_to_do_nothing() {
    let desk = course(&[("a_student1001_question_77_50011_a.sh", RIGHT)]);
    desk.write("o.yaml", "late: {penalty: 20%}");
    unwrapped(&desk, &["grade", "problems/double", "class", "--overrides=o.yaml"])
        .says("never marks the files of a quiz");
}

#[test]
fn ordinary_names_that_only_look_like_a_sites_are_doubted_or_left_alone() {
    for names in [["hw_1_2001_a.sh", "hw_1_2002_a.sh", "hw_1_2003_a.sh"], ["a_1_11_a.sh", "b_1_12_a.sh", "c_2_13_a.sh"]]
    {
        let run = with_overrides(&names.map(|name| (name, RIGHT)), "");
        assert!(run.json()["results"][0]["review"].to_string().contains("no Canvas export"), "{names:?}");
    }
    let dated = ["a", "b", "c"].map(|name| format!("cs101_hw1_{name}_2026-03-02-10-00-00_s.sh"));
    assert_eq!(scores(&with_overrides(&dated.each_ref().map(|name| (&**name, RIGHT)), "")).len(), 3);
}
