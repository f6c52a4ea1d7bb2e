//! Filling in the teacher's own sheet. In a template, `{12.5}` is a cell that starts empty and must get 12.5.

use std::fs;

use serde_json::{Value, json};

use crate::runs::{class, report, student};
use crate::support::{Desk, Finished};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),\"Knights, part 1 (8)\",Current Score\n\
                      ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n\
                      \"A, Studént\",11,0001,sa,One,4.00,{7.5},=1+1\n\"B, Student\",12,0002,sb,One,,{10},\n\
                      \"C, Student\",13,0003,sc,One,3.50,,\n\"D, Student\",14,0004,sd,One,,,\n";

const MOODLE: &str = "ID;\"Vollständiger Name\";Status;Bewertung;Bestwertung;\"Zuletzt geändert (Bewertung)\"\r\n\
                      Teilnehmer/in11;\"Student A\";\"Zur Bewertung;\r\nabgegeben\";{22,5};30,00;-\r\n\
                      Teilnehmer/in12;\"Student B\";;{30};30,00;-\r\nTeilnehmer/in13;\"Student C\";;;30,00;-";

/// Students with 75%, 100% and a judge error, and one whom no sheet lists.
fn graded(site: &str) -> Value {
    let mut run = class("vvvv", &[("a", "...W"), ("b", "...."), ("c", "...J"), ("z", "....")]);
    for (result, (name, id)) in
        run["results"].as_array_mut().unwrap().iter_mut().zip([("A", 11), ("B", 12), ("C", 13), ("Z", 99)])
    {
        result["student"] = student(&format!("Student {name}"), site, &id.to_string());
    }
    run
}

fn fill(desk: &Desk, run: &Value, args: &[&str]) -> Finished {
    let mut finished = report(desk, run, &[&["--gradebook=sheet.csv", "--gradebook-out=sheet.csv"], args].concat());
    finished.stdout = finished.stdout.replace('\n', " ");
    finished
}

#[track_caller]
fn check_as(encode: fn(&str) -> Vec<u8>, template: &str, run: &Value, args: &[&str]) -> Finished {
    let desk = Desk::new();
    desk.write("sheet.csv", encode(&template.split(['{', '}']).step_by(2).collect::<String>()));
    let finished = fill(&desk, run, args);
    let (filled, expected) = (fs::read(desk.path("sheet.csv")).unwrap(), encode(&template.replace(['{', '}'], "")));
    assert!(filled == expected, "{}\n{}", String::from_utf8_lossy(&filled), finished.stderr);
    finished
}

#[track_caller]
fn check(template: &str, run: &Value) -> Finished {
    check_as(|text| text.into(), template, run, &[])
}

#[test]
fn only_the_grades_change_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for encode in encodings {
        check_as(encode, CANVAS, &graded("canvas"), &["--gradebook-column", "knights, part 1"])
            .says("Filled in 2 of 4 rows under `Knights, part 1 (8)`, scaled from 100 to 10.")
            .says("No grade, so left as it was: c.")
            .says("Graded, but not on the sheet: z.")
            .says("On the sheet, with no submission: D, Student (line 7).");
        check_as(encode, MOODLE, &graded("moodle"), &[]).says("under `Bewertung`");
    }
}

#[test]
fn sheets_are_read_as_sites_and_spreadsheets_save_them() {
    for template in [
        "Identifier,Full name,Grade,Maximum Grade\rParticipant 11,,{\"7,5\"},\"10,00\"\r",
        "sep=\t\nWeek 3\n\nidentifier\tFull name\tGrade \tMaximum grade\nParticipant\u{A0}11\t\t{750}\t1,000.00\n\t\t\n",
        "Kennung,Name,Bewertung,Bestwertung\n,,Punkte,\nTeilnehmer/in11,A,{3},4\nTeilnehmer/in12,B,{4},4\n",
        "識別子,氏名,評点,最大評点\n参加者11,,{1.5},2.00\n参加者12,,{2},2.00\n",
    ] {
        check(template, &graded("moodle"));
    }
    check("Student,ID,課題（１）\nPoints Possible,,１０\nA,11.0,{7.5}\n", &graded("canvas"));
    check("Student;ID;HW (1)\nPoints Possible;;10\nA;11;{7,5}\n", &graded("canvas"));
    check("Student,ID,Section,HW (1)\nA,11{,,75}\n", &graded("canvas")).says("the sheet states no maximum");
}

#[test]
fn an_excuse_stays_and_a_replaced_grade_is_named() {
    let desk = Desk::new();
    desk.write("sheet.csv", "Student,ID,HW (1)\nA,11,\"60\"\nB,12,EX\nC,13,40\n");
    fill(&desk, &graded("canvas"), &[])
        .says("Earlier grade replaced: a (60 -> 75)")
        .says("Excused, so left as it was: b");
    assert_eq!(desk.read("sheet.csv"), "Student,ID,HW (1)\nA,11,\"75\"\nB,12,EX\nC,13,40\n");
}

#[test]
fn names_and_logins_match_where_there_is_no_id() {
    let names = ["Student_Á.py", "bstudent", "login.c3", "Student D", "student-e", "Student E.java", "1"];
    let sheet = "Student,ID,SIS Login ID,HW (1)\n\"A, Student\",1,,{100}\n\"B, Student\",2,,{100}\n\
                 \"C, Student\",3,login.c3@example.org,{100}\n\"D, Student\",4,,\n\"D, Student\",5,,\n\"E, Student\",6,,\n";
    check(sheet, &class("v", &names.map(|name| (name, "."))))
        .says("Student_Á.py = A, Student")
        .says("Ambiguous, so not filled in: Student D (line 5, line 6); Student E.java (line 7); student-e (line 7).")
        .says("not on the sheet: 1.");
}

#[test]
fn an_id_that_means_something_else_gives_nobody_a_grade() {
    let namesake = "Student,ID,HW (1)\nStudent A,77,\nStudent B,12,{100}\n";
    check(namesake, &graded("canvas")).says("not on the sheet: a;");
    let other_site = "Student,ID,HW (1)\nStudent X,11,\nStudent B,5,{100}\n";
    check(other_site, &graded("moodle")).says("b = Student B");

    let mut teams = graded("moodle");
    teams["results"][0]["student"]["name"] = json!("Team 1");
    let sheet = "Identifier,Full name,Group,Grade\nParticipant 11,Student X,Team 2,\n\
                 Participant 12,Student B,Team 2,{100}\nParticipant 20,Student Y,Team 1,{75}\n";
    check(sheet, &teams).says("Given the team's grade: Student Y (a)");
}

#[test]
fn a_row_with_another_name_or_a_lock_is_not_filled_in_silently() {
    let sheet = "Identifier,Full name,Grade,Grade can be changed\nParticipant 11,Pupil X,,Yes\n\
                 Participant 12,Student B,,No\nParticipant 99,Student Z,{100},Yes\n";
    check(sheet, &graded("moodle"))
        .says("another name, so not filled in: a = Pupil X (line 2)")
        .says("Locked in Moodle, so left as it was: b");
    check("Student,ID,HW (1)\nPupil X,11,{75}\n", &graded("canvas")).says("so check the pair: a = Pupil X");
}

#[test]
fn a_sheet_that_lists_none_of_the_class_is_not_written() {
    check("Student,ID,HW (1)\nStudent X,5,\n", &class("v", &[("a", ".")])).exits(3).says("no submission matches");
}

#[test]
fn a_sheet_that_cannot_be_filled_in_is_refused_before_anything_is_written() {
    for (sheet, cause) in [
        ("", "neither a Canvas gradebook"),
        ("name,mark\nA,1\n", "neither a Canvas gradebook"),
        ("PK\x03\x04", "is a workbook"),
        ("Student,ID,HW (1)\n", "lists no students"),
        ("Student,ID,A (1),B (2)\nA,11,,\n", "--gradebook-column: `A (1)`, `B (2)`"),
        ("Student,ID,HW (1)\nA,11,\n\"B,12,\n", "line 3: a quote is never closed"),
        ("Student,ID,HW (1)\nA,11,7,5\n", "line 2: the row has more cells"),
        ("Student,ID,HW (1)\nPoints Possible,,0.00\nA,11,\n", "line 2: the maximum `0.00` is not a number above 0"),
        ("Student;ID;HW (1)\nPoints Possible;;1.000\nA;11;\n", "could be thousands or decimals"),
        ("Identifier,Grade,Scale\nParticipant 11,,\"Fail\nPass\"\n", "a scale of words"),
    ] {
        let desk = Desk::new();
        desk.write("sheet.csv", sheet);
        fill(&desk, &graded("canvas"), &["--html", "r.html"]).exits(2).says("sheet.csv: ").says(cause);
        assert!(!desk.path("r.html").exists() && desk.read("sheet.csv") == sheet);
    }
}
