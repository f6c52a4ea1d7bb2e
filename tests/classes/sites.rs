//! Exports from Canvas and Moodle, zipped and unzipped.

use serde_json::json;

use crate::fixtures::*;

#[test]
fn canvas_uploads_are_grouped_by_student() {
    let export = [
        ("studenta_11_501_x.sh", RIGHT),
        ("studenta_11_502_report.pdf", PDF),
        ("studentb_12_503_x-2.sh", WRONG),
        ("studentb_LATE_12_510_x-1.sh", RIGHT),
        ("studentc_13_504_x.sh", RIGHT),
        ("studentc_14_505_x.sh", WRONG),
        ("élèved_15_506_work-1.zip", &zip(&[("work/x.sh", RIGHT), ("__MACOSX/work/._x.sh", PDF)])),
        ("studente_16_text.html", b"<p>sorry</p>"),
        ("studentf_17_link.html", b"<a></a>"),
        ("studentg_18_507_README.md", b"text"),
        ("studenth_19_508_.DS_Store", b""),
        ("LATE_anon_x7Kq2_509_x.sh", RIGHT),
        ("by-email.sh", RIGHT),
    ];
    for run in both_ways(&export) {
        let graded = ["studenta AC", "studentb AC", "studentc (13) AC", "studentc (14) WA", "élèved AC"];
        let others = ["studente CE", "studentf CE", "studentg CE", "studenth CE", "anon_x7Kq2 AC", "by-email.sh AC"];
        assert_rows(&run, "double", &[&graded[..], &others].concat());
        assert_eq!(
            run.result("studentb")["student"],
            json!({"name": "studentb", "site": "canvas", "id": "12", "late": true, "anonymous": false})
        );
        assert_eq!(
            run.result("anon_x7Kq2")["student"],
            json!({"name": "", "site": "canvas", "id": "x7Kq2", "late": true, "anonymous": true})
        );
        assert_told(&run, "studentb", "`x-1.sh` earned full marks, so there was no need to try `x-2.sh`");
        assert_told(&run, "studente", "text typed into Canvas");
        assert_told(&run, "studentf", "a web address");
    }
}

#[test]
fn moodle_folders_and_flat_files_are_grouped_by_participant() {
    let export = [
        ("Student A_21_assignsubmission_file/x.sh", RIGHT),
        ("Student A_21_assignsubmission_onlinetext/onlinetext.html", b"<p>done</p>"),
        ("Student B_22_assignsubmission_file_/work.zip", &zip(&[("x.sh", WRONG)])),
        ("Student C_23_assignsubmission_file_x.sh", RIGHT),
        ("Student C_23_assignsubmission_file_notes.pdf", PDF),
        ("Student D_24_assignsubmission_onlinetext_/onlinetext.html", b"<p>print(6)</p>"),
        ("Participant_25_assignsubmission_file/x.sh", RIGHT),
    ];
    for run in both_ways(&export) {
        assert_rows(
            &run,
            "double",
            &["Student A AC", "Student B WA", "Student C AC", "Student D CE", "Participant 25 AC"],
        );
        assert_eq!(
            run.result("Student B")["student"],
            json!({"name": "Student B", "site": "moodle", "id": "22", "late": false, "anonymous": false})
        );
        assert_told(&run, "Student D", "text typed into Moodle");
    }
}

#[test]
fn names_that_look_like_canvass_by_chance_do_not_make_an_export() {
    for run in both_ways(&[("a_2024_11_x.sh", RIGHT), ("b.sh", RIGHT), ("c.sh", RIGHT)]) {
        assert_rows(&run, "double", &["a_2024_11_x.sh AC", "b.sh AC", "c.sh AC"]);
    }
    for run in both_ways(&[("hw_1_2_a.sh", RIGHT), ("hw_1_2_b.sh", WRONG)]) {
        assert_rows(&run, "double", &["hw_1_2_a.sh AC", "hw_1_2_b.sh WA"]);
    }
}
