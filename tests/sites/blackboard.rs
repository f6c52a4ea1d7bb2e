use serde_json::json;

use crate::course::*;
use crate::fixtures::*;
use crate::need;

pub const EXPORT: &Export = &[
    ("HW_1_studenta_attempt_2026-03-02-23-59-30.txt", b"Name: Student A (studenta)\r\nAssignment: HW_1\r\n"),
    ("HW_1_studenta_attempt_2026-03-02-23-59-30_a.sh", RIGHT),
    ("HW_1_student_b_attempt_2026-03-01-10-00-00.txt", b"Name: Student B (student_b)\n"),
    ("HW_1_student_b_attempt_2026-03-01-10-00-00_a.sh", WRONG),
    ("HW_1_student_b_attempt_2026-03-04-10-00-00.txt", b"Name: Student B (student_b)\n"),
    ("HW_1_student_b_attempt_2026-03-04-10-00-00_a.sh", RIGHT),
    (
        "HW_1_1003_attempt_2026-03-02-10-00-00.txt",
        b"Name: Student C (1003)\n\nSubmission Field:\nThere is no student submission text data for this assignment.\n",
    ),
];

#[test]
fn each_username_is_one_row_and_its_newest_upload_of_a_file_counts() {
    for run in both_ways(EXPORT) {
        assert_rows(&run, "double", &["Student A AC", "Student B AC", "Student C CE"]);
        assert_eq!(
            run.result("Student B")["student"],
            json!({"name": "Student B", "site": "blackboard", "id": "student_b", "late": false, "anonymous": false})
        );
        assert_told(&run, "Student B", "`a.sh` was uploaded more than once, and the newest upload was taken");
        assert_told(&run, "Student C", "nothing was handed in");
    }
}

#[test]
fn a_later_attempt_keeps_the_files_that_it_does_not_replace() {
    need!("python3");
    for run in both_ways(&[
        ("HW_a_poging_2026-03-01-10-00-00_main.py", b"from work import f\nprint(f(int(input())))\n"),
        ("HW_a_poging_2026-03-01-10-00-00_work.py", b"def f(n):\n    return n\n"),
        ("HW_a_poging_2026-03-02-10-00-00_work.py", b"def f(n):\n    return 2 * n\n"),
        ("HW_b_poging_2026-03-01-10-00-00_a.sh", RIGHT),
        ("HW_b_poging_2026-03-02-10-00-00_a.sh", WRONG),
    ]) {
        assert_rows(&run, "double", &["a AC", "b WA"]);
    }
}

#[test]
fn a_username_that_no_receipt_confirms_needs_review_and_typed_text_is_named() {
    let run = with_overrides(&[("HW_1_a_b_attempt_2026-03-01-10-00-00_a.sh", RIGHT)], "");
    assert_told(&run, "1_a_b", "the username is a guess");
    let receipt = b"Name: Student A (a)\n\nSubmission Field:\n<p>print(6)</p>\n\nComments:\n";
    let run = with_overrides(&[("HW_a_attempt_2026-03-01-10-00-00.txt", receipt)], "");
    assert_told(&run, "Student A", "text typed into Blackboard");
}

#[test]
fn a_due_date_is_held_against_the_attempt_that_was_graded() {
    assert_eq!(scores(&with_overrides(EXPORT, DUE)), ["Student A 100", "Student B 80", "Student C 0"]);
    let excused = with_overrides(EXPORT, &format!("{DUE}\nstudents: {{student_b: {{late: excused}}}}"));
    assert_eq!(scores(&excused)[1], "Student B 100");
}

const SHEET: &str = "\"Last Name\",\"First Name\",\"Username\",\"Student ID\",\"Total [Total Pts: up to 30 Score] |1\",\
                     \"HW 1 [Total Pts: 20 Score] |2\"\r\n\
                     \"A\",\"Student\",\"StudentA\",\"\",\"\",{20}\r\n\
                     \"B\",\"Student\",\"student_b\",\"\",\"\",{16}\r\n\
                     \"B\",\"Student\",\"studentb\",\"\",\"\",\r\n\
                     \"C\",\"Student\",\"1004\",\"1003\",\"\",\r\n";

#[test]
fn the_sheet_gets_final_grades_by_username_alone() {
    let desk = course(EXPORT);
    desk.write("o.yaml", DUE);
    check_sheet(&desk, SHEET, &["--overrides=o.yaml"])
        .says("Filled in 2 of 4 rows under `HW 1 [Total Pts: 20 Score] |2`, scaled from 100 to 20.")
        .says("Graded, but not on the sheet: Student C.");
    let utf16 = |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    check_sheet_as(utf16, &desk, &SHEET.replace(',', "\t"), &["--overrides=o.yaml", "--gradebook-column=hw 1"]);
    check_sheet(&desk, "USERNAME,HW [TOTAL PTS: 5 SCORE] |2\nstudenta,{5}\n", &[]);
    check_sheet(&desk, "Achternaam;Voornaam;Gebruikersnaam;HW [Totaal: 7,5 Score] |2\nA;Student;studenta;{7,5}\n", &[]);
}

#[test]
fn needs_grading_is_no_earlier_grade() {
    let desk = course(EXPORT);
    desk.write("s.csv", "Username,HW [Total Pts: 10 Score] |2\nstudenta,\"Needs Grading\"\n");
    let run = grade(&desk, &["class", "--gradebook=s.csv", "--gradebook-out=s.csv"]);
    assert!(desk.read("s.csv").ends_with("studenta,\"10\"\n") && !run.stderr.contains("replaced"), "{}", run.stderr);
}

#[test]
fn a_column_that_takes_no_points_is_refused() {
    let (desk, sheet) = (course(EXPORT), SHEET.replace("{20}", "").replace("{16}", ""));
    check_sheet(&desk, &sheet, &["--gradebook-column=Total"]).exits(2).says("is calculated by Blackboard");
    check_sheet(&desk, &sheet.replace("20 Score", "20 Percentage"), &[]).exits(2).says("primary display to Score");
    check_sheet(&desk, &sheet.replace("up to ", ""), &[]).exits(2).says("say which column gets the grades");
}

#[test]
fn a_late_attempt_that_replaces_one_on_time_needs_review() {
    let export: &Export = &[
        ("HW_sa_attempt_2026-03-02-10-00-00_a.sh", RIGHT),
        ("HW_sa_attempt_2026-03-09-10-00-00_final.sh", RIGHT),
        ("HW_sb_attempt_2026-03-01-10-00-00_a.sh", WRONG),
        ("HW_sb_attempt_2026-03-02-10-00-00_a.sh", RIGHT),
    ];
    let run = with_overrides(export, DUE);
    assert_eq!(scores(&run), ["sa 30", "sb 100"]);
    assert!(run.result("sa")["review"].to_string().contains("first attempt, of 2026-03-02 10:00, would lose 0%"));
    assert_eq!(run.result("sb")["review"].to_string(), "[]");
    let run = with_overrides(export, &format!("{DUE}\nstudents: {{sa: {{entry: a.sh}}}}"));
    assert_eq!((&*scores(&run)[0], &*run.result("sa")["review"].to_string()), ("sa 100", "[]"));
}
