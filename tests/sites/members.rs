//! Teams that only the teacher knows of.

use crate::course::*;
use crate::fixtures::*;
use crate::support::Desk;

/// B sent only a PDF, C nothing, and D a program of their own.
pub fn team(members: &str) -> Desk {
    let desk =
        course(&[("astudent_11_501_a.sh", RIGHT), ("bstudent_12_502_a.pdf", PDF), ("dstudent_14_504_a.sh", WRONG)]);
    desk.write("o.yaml", format!("students: {{astudent: {{adjust: -10, members: [{members}]}}}}"));
    desk
}

fn sheet([a, b, c, d]: [&str; 4]) -> String {
    format!(
        "Student,ID,SIS Login ID,HW (7)\n\"A, Student\",11,sa,{a}\n\"B, Student\",12,sb,{b}\n\
         \"C, Student\",13,sc,{c}\n\"D, Student\",14,sd,{d}\n"
    )
}

#[test]
fn members_get_the_final_grade_in_place_of_a_zero_for_not_uploading() {
    for members in ["12, 13", "Student B, 'C, Student'", "sa, sb, sc, sc"] {
        let run = check_sheet(&team(members), &sheet(["{90}", "{90}", "{90}", "{0}"]), &["--overrides=o.yaml"]);
        run.says("B, Student (astudent); C, Student (astudent).");
    }
}

#[test]
fn a_member_with_a_program_of_their_own_or_on_no_row_is_left_to_the_teacher() {
    check_sheet(&team("sd, sz"), &sheet(["{90}", "{0}", "", ""]), &["--overrides=o.yaml"])
        .says("Ambiguous, so not filled in: sd, a member of astudent (line 5); dstudent (line 5).")
        .says("not on the sheet: sz, a member of astudent.");
}

#[test]
fn members_have_the_teams_grade_in_both_tables() {
    let desk = team("Student B, 13");
    grade(&desk, &["class", "--overrides=o.yaml", "--csv=g.csv", "--canvas-csv=c.csv"]);
    let canvas = desk.read("c.csv");
    let rows: Vec<_> = canvas.lines().skip(2).collect();
    assert_eq!(rows, ["astudent,11,,,,90", "bstudent,12,,,,90", "dstudent,14,,,,0", "13,13,,,,90"]);
    let own = desk.read("g.csv");
    assert!(
        own.contains("bstudent,bstudent,12,90,100,AC,,\"the grade of astudent, as a member of that team\""),
        "{own}"
    );
}

#[test]
fn a_member_who_uploaded_no_program_gets_the_teams_page_and_the_teacher_is_told() {
    let desk = team("Student B");
    unwrapped(&desk, &["grade", "problems/double", "class", "--overrides=o.yaml", "--feedback=pages"])
        .says("get their team's grade in gradebooks and feedback: bstudent.");
    assert!(desk.read("pages/bstudent.html").contains("90/100"));
}

#[test]
fn a_member_who_keeps_their_own_grade_is_pointed_out() {
    let desk = team("");
    desk.write("o.yaml", "students: {astudent: {members: [12, 14]}, bstudent: {adjust: -10}}");
    unwrapped(&desk, &["grade", "problems/double", "class", "--overrides=o.yaml"])
        .says("so they keep their own grade: bstudent, dstudent.");
}

#[test]
fn a_member_of_two_teams_who_has_no_row_is_pointed_out() {
    let desk = team("");
    desk.write("o.yaml", "students: {astudent: {members: [Student C]}, dstudent: {members: ['C, Student']}}");
    unwrapped(&desk, &["grade", "problems/double", "class", "--overrides=o.yaml"])
        .says("are in several teams, so check their grades: C, Student.");
}
