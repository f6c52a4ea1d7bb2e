use crate::course::*;
use crate::fixtures::*;

pub const EXPORT: &Export = &[
    ("1001-77 - Student A - Mar 2, 2026 926 AM/a.sh", WRONG),
    ("1001-77 - Student A - Mar 2, 2026 1015 AM/a.sh", RIGHT),
    ("1002-77 - Student B - Mar 2, 2026 800 PM/a.sh", WRONG),
    ("1002-77 - Student B - Mar 3, 2026 1205 AM/a.sh", RIGHT),
    ("1003-77 - sc Student C - 01 March 2026 612 PM - my - work.sh", WRONG),
    ("index.html", b"<html></html>"),
];

#[test]
fn each_user_is_one_row_and_uploads_are_ordered_by_their_times() {
    for run in both_ways(EXPORT) {
        assert_rows(&run, "double", &["Student A AC", "Student B AC", "sc Student C WA"]);
        assert_eq!(run.result("Student A")["student"]["id"], "1001");
        assert_eq!(outcome(&run, "sc Student C"), "0 my - work.sh");
        assert_told(&run, "Student A", "the newest upload was taken");
    }
}

#[test]
fn a_later_upload_of_a_report_alone_leaves_the_program_on_time() {
    let export: &Export = &[
        ("1001-77 - Student A - Mar 2, 2026 926 AM/a.sh", RIGHT),
        ("1001-77 - Student A - Mar 9, 2026 926 AM/report.pdf", PDF),
    ];
    assert_eq!(scores(&with_overrides(export, DUE)), ["Student A 100"]);
}

#[test]
fn dates_in_another_language_are_not_put_in_a_guessed_order() {
    for run in both_ways(&[
        ("1001-77 - Student A - 3 maart 2026 1305/a.sh", WRONG),
        ("1001-77 - Student A - 10 maart 2026 0900/a.sh", RIGHT),
        ("1002-77 - Student B - 3 maart 2026 1305/a.sh", RIGHT),
    ]) {
        assert_rows(&run, "double", &["Student A AC", "Student B AC"]);
        assert_told(&run, "Student A", "the newest is not known");
        assert_eq!(outcome(&run, "Student B"), "100 a.sh");
    }
}

#[test]
fn a_due_date_applies() {
    assert_eq!(scores(&with_overrides(EXPORT, DUE)), ["Student A 100", "Student B 90", "sc Student C 0"]);
}

const HEADER: &str = "OrgDefinedId,Username,Last Name,First Name,\
                      HW 1 Points Grade <Numeric MaxPoints:10 Weight:5>,HW 1 Scheme Symbol,End-of-Line Indicator\n";

#[test]
fn the_sheet_is_filled_in_by_name_and_never_by_the_folders_number() {
    let desk = course(EXPORT);
    let rows =
        "#1002,#sa,A,Student,{10},,#\n#1001,#sb,B,Student,{9},,#\n#3,#sc,C,Student,{0},,#\n#4,#sd,C,Student,,,#\n";
    check_sheet(
        desk.write("o.yaml", DUE),
        &format!("{HEADER}{rows}"),
        &["--overrides=o.yaml", "--gradebook-column=HW 1"],
    )
    .says("Matched by name or login: Student A = A, Student; Student B = B, Student; sc Student C = C, Student.");
}

#[test]
fn namesakes_are_left_until_the_teacher_names_the_row() {
    let desk = course(EXPORT);
    let sheet =
        |cell| format!("{HEADER}#1,#sa,A,Student,,,#\n#2,#sa2,A,Student,{cell},,#\n#3,#sb,B,Student,{{10}},,#\n");
    check_sheet(&desk, &sheet(""), &[]).says("Ambiguous, so not filled in: Student A (line 2, line 3).");
    check_sheet(&desk, &sheet("").replace("MaxPoints:", "Max Points: "), &[]);
    desk.write("o.yaml", "students: {1001: {members: [sa2]}}");
    assert!(!check_sheet(&desk, &sheet("{10}"), &["--overrides=o.yaml"]).stdout.contains("Ambiguous"));
}

#[test]
fn a_sheet_without_names_or_without_points_is_refused_with_what_to_export() {
    let desk = course(EXPORT);
    let sheet = "Username,HW Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#sa,,#\n";
    check_sheet(&desk, sheet, &[]).exits(3).says("export it with Last Name and First Name");
    let sheet = "Username,HW Scheme Symbol,End-of-Line Indicator\n#sa,,#\n";
    check_sheet(&desk, sheet, &["--gradebook-column=HW Scheme Symbol"]).exits(2).says("does not take points");
}
