//! What a checker writes for judges never reaches a student.

use crate::support::Desk;
use crate::{NEWER, timed_package};

/// Grades `echo` on a visible case, and gives the reports for the teacher and those that students may see.
fn reports(desk: &Desk, problem: &str) -> (Vec<String>, Vec<String>) {
    let flags = "--json r.json --html r.html --feedback out --gradescope g.json --junit r.xml --markdown r.md";
    let run = desk.run(&[&["grade", problem, "echo"], &flags.split(' ').collect::<Vec<_>>()[..]].concat());
    desk.run(&["report", "r.json", "--show-hidden", "--feedback", "again"]);
    let for_students = ["out/echo.html", "again/echo.html", "g.json", "r.xml", "r.md"].map(|name| desk.read(name));
    let opened = desk.run(&["report", "r.json", "--show-hidden"]).stdout;
    (vec![desk.read("r.json"), desk.read("r.html"), opened], for_students.into_iter().chain([run.stdout]).collect())
}

fn package(settings: &str, validator: &str) -> Desk {
    let desk = timed_package(&format!("{NEWER}{settings}"), &["sample/1"]);
    desk.script("p/output_validator/check", validator);
    desk
}

#[track_caller]
fn assert_private(desk: &Desk, problem: &str) -> Vec<String> {
    let (for_teacher, for_students) = reports(desk, problem);
    assert!(for_teacher.iter().all(|report| report.contains("SECRET")), "{}", for_teacher[2]);
    assert_eq!(for_students.iter().find(|report| report.contains("SECRET")), None);
    for_students
}

#[test]
fn a_package_s_judge_message_and_stderr_are_the_teacher_s() {
    for settings in ["", "type: interactive\n", "type: multi-pass\n"] {
        for place in ["> $3/judgemessage.txt", ">&2"] {
            let for_students = assert_private(&package(settings, &format!("echo SECRET {place}; exit 43")), "p");
            assert!(for_students.iter().all(|report| report.contains("for the teacher only")));
            assert!(for_students[5].contains("--show-hidden opens the checker's messages"));
        }
    }
}

#[test]
fn students_get_the_team_message_and_the_teacher_both() {
    let desk = package("", "echo SECRET > $3/judgemessage.txt; echo try again > $3/teammessage.txt; exit 43");
    assert!(assert_private(&desk, "p").iter().all(|report| report.contains("try again")));
}

#[test]
fn the_reason_for_partial_credit_can_be_private_too() {
    let desk = Desk::new();
    desk.write("p.yaml", "checker: {program: check, protocol: kattis}\ncases: [{input: a, expected: a}]");
    desk.script("check", "echo 0.5 > $3/score_multiplier.txt; echo SECRET > $3/judgemessage.txt; exit 42");
    let (for_teacher, for_students) = reports(desk.script("echo", "echo a"), "p.yaml");
    assert!(for_teacher[0].contains("SECRET") && for_students[0].contains("awarded 50%"));
    assert_eq!(for_students.iter().find(|report| report.contains("SECRET")), None);
}

#[test]
fn in_a_problem_file_stderr_is_for_the_student() {
    let desk = Desk::new();
    desk.write("p.yaml", "checker: {program: check, protocol: kattis}\ncases: [{input: a, expected: a}]");
    desk.script("check", "echo too short >&2; exit 43").script("echo", "echo a");
    assert!(reports(&desk, "p.yaml").1.iter().all(|report| report.contains("too short")));
}

#[test]
fn what_a_package_s_validator_says_as_it_fails_is_the_teacher_s() {
    for place in ["> $3/judgeerror.txt", ">&2"] {
        let for_students = assert_private(&package("", &format!("echo SECRET {place}; exit 1")), "p");
        assert!(for_students[5].contains("the checker check failed: it ended with exit code 1"), "{}", for_students[5]);
    }
}
