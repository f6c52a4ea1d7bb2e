//! The zip that goes back to the course site.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, read_to_string};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::course::*;
use crate::fixtures::*;
use crate::support::{Desk, Finished};
use crate::{blackboard, brightspace, members, moodle};

fn files(desk: &Desk, name: &str) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(File::open(desk.path(name)).unwrap()).unwrap();
    let count = zip.len();
    let file = |place| {
        let file = zip.by_index(place).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), read_to_string(file).unwrap())
    };
    (0..count).map(file).collect()
}

/// Asserts that `grade` and `report` write the same zip.
fn pack(desk: &Desk, args: &[&str]) -> (Finished, BTreeMap<String, String>) {
    let own = ["grade", "problems/double", "class", "--json=run.json", "--feedback-zip=f.zip"];
    let run = unwrapped(desk, &[&own, args].concat());
    desk.run(&["report", "run.json", "--feedback-zip=again.zip"]);
    assert_eq!(files(desk, "f.zip"), files(desk, "again.zip"));
    (run, files(desk, "f.zip"))
}

fn names(files: &BTreeMap<String, String>) -> Vec<&str> {
    files.keys().map(String::as_str).collect()
}

#[test]
fn canvas_gets_text_under_the_ids_of_the_student_and_their_source_file() {
    let desk = course(&[
        ("studenta_LATE_11_501_a.sh", WRONG),
        ("studenta_LATE_11_502_report.pdf", PDF),
        ("7_12_503_a.sh", RIGHT),
        ("anon_x7Kq2_504_a.sh", RIGHT),
        ("studentd_14_text.html", b"<p>sorry</p>"),
    ]);
    let cases = "[{input: 2, expected: 4}, {input: 3, expected: 6}, {input: 7777, expected: 15554, hidden: true}, \
                 {input: 0, expected: 0}]";
    desk.write("problems/double/problem.yaml", format!("cases: {cases}"));
    desk.write(
        "o.yaml",
        "late: {penalty: 20%}\nstudents: {11: {adjust: -5, note: no comments}, 12: {note: well done}}",
    );
    let (run, files) = pack(&desk, &["--overrides=o.yaml"]);
    let expected =
        ["anon_x7Kq2_504_feedback.txt", "student_12_503_feedback.txt", "studenta_11_501_feedback.txt", "studentd.html"];
    assert_eq!(names(&files), expected);
    run.says("feedback on 3 submissions as text").says("for you to hand back: studentd.");
    let text = &files["studenta_11_501_feedback.txt"];
    let steps =
        "50/100  tests\n   -10  late, 20% off\n    -5  adjusted by the teacher (no comments)\n35/100  final grade";
    for part in ["Feedback for studenta", steps, "- 6\n+ 9", "case-3: wrong answer (hidden case)"] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    assert!(["7777", "15554", "well done", "<html"].iter().all(|other| !text.contains(other)), "{text}");
}

#[test]
fn moodle_gets_pages_in_folders_of_the_form_that_it_exported() {
    let others: &Export = &[
        ("Student A_21_assignsubmission_file_/a.sh", RIGHT),
        ("Teilnehmerin_22_assignsubmission_onlinetext/onlinetext.html", b"<p>sorry</p>"),
    ];
    let (run, files) = pack(&course(&[moodle::TEAMS, others].concat()), &[]);
    let expected = [
        "Student A_21_assignsubmission_file_/feedback.html",
        "Team 1.1_12_assignsubmission_file/feedback.html",
        "Team 11_11_assignsubmission_file/feedback.html",
        "Teilnehmerin_22_assignsubmission_file/feedback.html",
    ];
    assert_eq!(names(&files)[1..], expected);
    assert!(files[expected[2]].contains("Feedback for Team 11") && !files[expected[2]].contains("Team 1.1"));
    run.says("for you to hand back: Default group.");
}

#[test]
fn two_moodle_rows_with_one_number_do_not_get_each_others_feedback() {
    let desk = course(&[("Student A_21_assignsubmission_file/a.sh", RIGHT)]);
    let (run, files) = pack(desk.write("other/Student B_21_assignsubmission_file/a.sh", WRONG), &["other"]);
    assert!(files.len() == 2 && names(&files).iter().all(|name| !name.contains("assignsubmission")));
    run.says("for you to hand back: Student A; Student B.");
}

#[test]
fn brightspace_gets_its_newest_folders_back_and_blackboard_pages_by_name() {
    let expected = [
        "1001-77 - Student A - Mar 2, 2026 1015 AM/feedback.html",
        "1002-77 - Student B - Mar 3, 2026 1205 AM/feedback.html",
        "1003-77 - sc Student C - 01 March 2026 612 PM - feedback.html",
    ];
    assert_eq!(names(&pack(&course(brightspace::EXPORT), &[]).1), expected);
    let (run, files) = pack(&course(blackboard::EXPORT), &[]);
    assert!(files.len() == 3 && names(&files)[0].starts_with("Student-A"));
    run.says("No bulk upload reaches these");
}

#[test]
fn a_member_who_uploaded_no_program_gets_the_teams_feedback() {
    let (_, files) = pack(&members::team("12"), &["--overrides=o.yaml"]);
    assert!(files["bstudent_12_502_feedback.txt"].contains("Grade: 90/100"));
}

#[test]
fn feedback_that_is_left_with_the_class_is_no_student() {
    for export in [&[("a.sh", RIGHT), ("b.sh", WRONG)][..], &[("a_11_501_a.sh", RIGHT)], moodle::TEAMS] {
        let desk = course(export);
        let first = scores(&grade(&desk, &["class", "--feedback-zip=class/back.zip"]));
        for (name, text) in files(&desk, "class/back.zip") {
            desk.write(&format!("class/unpacked/{name}"), text);
        }
        fs::copy(desk.path("class/back.zip"), desk.path("copy.zip")).unwrap();
        assert_eq!(scores(&grade(&desk, &["class", "copy.zip", "--feedback-zip=class/back.zip"])), first);
    }
    let desk = desk();
    desk.write("class/a.zip", zip(&[("a.sh", RIGHT)])).write("class/b.sh", RIGHT);
    grade(&desk, &["class", "--feedback-zip=class/a.zip"]).exits(2).says("would overwrite it");
}

/// A saved run of this many Canvas students.
fn saved(students: usize) -> (Desk, serde_json::Value) {
    let desk = course(&[("a_11_501_a.sh", WRONG)]);
    let mut run = grade(&desk, &["class"]).json();
    let result = |number| {
        let mut result = run["results"][0].clone();
        result["submission"] = json!(format!("student{number:04}"));
        result["feedback_prefix"] = json!(format!("student_{number}_1_"));
        result
    };
    run["results"] = (1..=students).map(result).collect();
    desk.write("run.json", run.to_string()).write("f.zip", "old");
    (desk, run)
}

#[test]
fn no_name_from_a_saved_run_leaves_the_zip() {
    let (desk, mut run) = saved(3);
    for (place, prefix) in ["../up/", "/root/", "..\\up\\"].into_iter().enumerate() {
        run["results"][place]["feedback_prefix"] = json!(prefix);
    }
    desk.write("run.json", run.to_string()).run(&["report", "run.json", "--feedback-zip=f.zip"]).exits(1);
    assert_eq!(names(&files(&desk, "f.zip")), ["student0001.html", "student0002.html", "student0003.html"]);
}

#[test]
fn an_interrupted_run_gets_no_feedback() {
    let (desk, mut run) = saved(2);
    run["interrupted"] = json!(true);
    let args = ["report", "run.json", "--feedback=pages", "--feedback-zip=f.zip", "--csv=g.csv"];
    desk.write("run.json", run.to_string()).run(&args).exits(130).says("no feedback was written");
    assert!(!desk.path("pages").exists() && desk.read("f.zip") == "old" && desk.path("g.csv").exists());
}

#[test]
fn ctrl_c_stops_the_pages_and_leaves_the_old_zip() {
    let (desk, _) = saved(3000);
    fs::create_dir(desk.path("pages")).unwrap();
    // The command waits at each pipe until it is read, so the signal comes between the two pages.
    let pipes = ["pages/student0010.html", "pages/student0011.html"].map(|name| desk.path(name));
    assert!(Command::new("mkfifo").args(&pipes).status().unwrap().success());
    let mut command = desk.command(&["report", "run.json", "--feedback=pages", "--feedback-zip=f.zip"]);
    let child = command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(fs::read_to_string(&pipes[0]).unwrap().contains("Feedback for"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    // Opened for writing too, this never waits, whether or not the command gets that far.
    let mut second = File::options().read(true).write(true).open(&pipes[1]).unwrap();
    std::thread::spawn(move || std::io::copy(&mut second, &mut std::io::sink()));
    let run = Finished::from_output(child.wait_with_output().unwrap());
    run.exits(130).says("pages: interrupted, so some pages").says("f.zip: interrupted, so it was not written");
    assert!(fs::read_dir(desk.path("pages")).unwrap().count() < 3000 && desk.read("f.zip") == "old");
}

#[test]
fn ctrl_c_stops_the_zip_alone() {
    let (desk, _) = saved(3000);
    let mut command = desk.command(&["report", "run.json", "--json=-", "--feedback-zip=f.zip"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The saved run does not fit into the pipe, so the zip is still to be made.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Finished::from_output(child.wait_with_output().unwrap()).exits(130).says("f.zip: interrupted");
    assert_eq!(desk.read("f.zip"), "old");
    desk.run(&["report", "run.json", "--feedback-zip=f.zip"]).exits(1);
    assert_eq!(files(&desk, "f.zip").len(), 3000);
}
