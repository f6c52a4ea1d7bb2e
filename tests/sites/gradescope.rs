use crate::course::*;
use crate::fixtures::*;

const METADATA_FILE: &str = "assignment_7_export/submission_metadata.yml";
const METADATA: &str = "---
submission_2100345:
  :submitters:
  - :name: Student A
    :sid: '0001'
    :email: sa@example.org
  - :name: Student B
    :sid:
    :email: sb@example.org
  :created_at: 2026-03-03 04:26:26.899837000 Z
  :score: 0.0
  :results:
    output: |+
      submission_2100346:
        :submitters: [

...
  :history:
  - :id: 2100001
    :submitters:
    - :name: Student Z
    :created_at: 2026-03-20 05:26:26.000000000 Z
submission_2100346:
  :submitters:
  - :name: Student C
    :sid: '0003'
    :email: sc@example.org
  :created_at: 2026-03-04 05:00:00.000000000 Z
  :history: []
";

pub const EXPORT: &Export = &[
    (METADATA_FILE, METADATA.as_bytes()),
    ("assignment_7_export/submission_2100345/a.sh", RIGHT),
    ("assignment_7_export/submission_2100346/src/a.sh", RIGHT),
];

fn with_metadata(text: &str) -> crate::support::Finished {
    with_overrides(&[EXPORT, &[(METADATA_FILE, text.as_bytes())]].concat(), "")
}

#[test]
fn each_submitter_gets_a_row() {
    for run in both_ways(EXPORT) {
        assert_rows(&run, "double", &["Student A AC", "Student B AC", "Student C AC"]);
        let student = |name| run.result(name)["student"].clone();
        assert_eq!([&student("Student A")["id"], &student("Student B")["id"]], ["0001", "sb@example.org"]);
        assert_eq!(student("Student B")["team"], "submission_2100345");
    }
}

#[test]
fn a_due_date_is_held_against_the_active_submission_in_utc() {
    let local = with_overrides(EXPORT, &DUE.replace("23:59", "23:59-05:00"));
    assert_eq!(scores(&local), ["Student A 100", "Student B 100", "Student C 80"]);
    assert_eq!(outcome(&local, "Student A"), "100 a.sh");
    let zoneless = with_overrides(EXPORT, DUE);
    assert_eq!(scores(&zoneless), ["Student A 90", "Student B 90", "Student C 80"]);
    assert_told(&zoneless, "Student A", "the export's times are in UTC");
}

#[test]
fn folders_and_metadata_that_do_not_agree_are_named() {
    let run = with_metadata(&METADATA.replace("\nsubmission_2100346:", "\nsubmission_2100347:"));
    assert_rows(&run, "double", &["Student A AC", "Student B AC", "submission_2100346 AC"]);
    run.says("does not tell whose `submission_2100346` is").says("lists what has no folder: `submission_2100347`");
}

#[test]
fn damaged_metadata_is_refused_with_its_place() {
    for (text, cause) in [
        (String::new(), "submission_metadata.yml: it lists no submissions"),
        (METADATA.replace("'0003'", "'0003"), "submission_metadata.yml:26:"),
        (METADATA.replace("2026-03-04 05", "04/03/2026 05"), "under `submission_2100346`: `:created_at` is `04/03"),
        ("submission_2100345: {}".into(), "under `submission_2100345`: `:submitters` lists nobody"),
    ] {
        with_metadata(&text).exits(2).says(cause);
    }
}

#[test]
fn submitters_are_found_on_another_sites_sheet_by_number_or_address_before_name() {
    let sheet = "Student,ID,SIS User ID,SIS Login ID,HW (7)\n\"A, Student\",1,0009,,\n\"A, Student\",2,0001,,{100}\n\
                 \"X, Pupil\",3,,sb@example.org,{100}\n\"C, Student\",4,,,{100}\n";
    check_sheet(&course(EXPORT), sheet, &[]);
    let own = "Name,SID,Email,Total Score,Max Points\nstudent01,1,sa@example.org,,10\n";
    check_sheet(&course(EXPORT), own, &[]).exits(2).says("Gradescope's export of grades, which it cannot import");
}

#[test]
fn metadata_over_the_limit_is_refused_unread() {
    let desk = course(EXPORT);
    std::fs::File::create(desk.path(&format!("class/{METADATA_FILE}"))).unwrap().set_len(600 << 20).unwrap();
    grade(&desk, &["class"]).exits(2).says("submission_metadata.yml: it is over the limit of 512 MiB");
}

#[test]
fn an_override_for_only_one_of_a_team_is_pointed_out() {
    let desk = course(EXPORT);
    let grade = || unwrapped(&desk, &["grade", "problems/double", "class", "--overrides=o.yaml"]);
    desk.write("o.yaml", "students: {Student A: {adjust: -5}}");
    grade().says("In a team, with different grades after the overrides: Student A, Student B.");
    desk.write("o.yaml", "students: {Student A: {adjust: -5}, Student B: {adjust: -5}}");
    assert!(!grade().stdout.contains("In a team"));
}

#[test]
fn a_student_number_on_somebody_elses_row_is_not_followed() {
    let sheet =
        "Student,ID,SIS User ID,HW (7)\n\"Z, Other\",1,0003,\n\"C, Student\",2,0004,\n\"Y, Renamed\",3,0001,{100}\n";
    check_sheet(&course(EXPORT), sheet, &[])
        .says("so not filled in: Student C = Z, Other")
        .says("so check the pair: Student A = Y, Renamed");
}
