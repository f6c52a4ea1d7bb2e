//! The gradebooks that adjudge lays out itself.

use serde_json::{Value, json};

use crate::runs::{self, class, mixed, report, student};
use crate::support::Desk;

fn lines(run: &Value, args: &[&str]) -> Vec<String> {
    report(&Desk::new(), run, args).stdout.split_terminator("\r\n").map(str::to_owned).collect()
}

#[test]
fn a_judge_error_is_a_blank_and_a_compile_error_a_zero() {
    let csv = lines(&mixed(), &["--csv", "-"]);
    assert_eq!(csv[0], "\u{FEFF}Student,Name,ID,king,Out of,Verdict,Late,Notes");
    assert_eq!(csv[3], "student-03,Student C,103,50,100,WA,late,");
    assert_eq!(csv[6], "student-06,,,0,100,CE,,student-06:1: error: expected `;`");
    assert_eq!(csv[7], "student-07,,,,100,JE,,no grade: judge error");
}

#[test]
fn a_total_is_blank_if_any_part_is() {
    let mut run = class("vv", &[("a", ".W"), ("b", ".."), ("c", "..")]);
    let mut second = runs::problem("mean", "vvv");
    second["groups"] = json!([{"name": "easy", "points": 100, "scoring": "each"}]);
    for (name, marks) in [("a", ".WW"), ("b", "..J")] {
        let mut result = runs::result(&second, name, marks);
        result["groups"] = json!([{"name": "easy", "score": result["score"], "max_score": 100}]);
        run["results"].as_array_mut().unwrap().push(result);
    }
    run["problems"].as_array_mut().unwrap().push(second);
    let expected = [
        "\u{FEFF}Student;king;mean;mean/easy;Total;Out of;Verdict;Late;Notes",
        "a;50;33,33;33,33;83,33;200;WA WA;;",
        "b;100;;;;200;AC JE;;mean: no grade: judge error",
        "c;100;;;;200;AC none;;mean: no submission found",
    ];
    assert_eq!(lines(&run, &["--csv", "-", "--csv-semicolons"]), expected);
}

#[test]
fn no_cell_is_a_formula() {
    let names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1", "a,=1", "a\"\n=1"];
    let mut run = class("v", &names.map(|name| (name, "C")));
    run["results"][0]["student"] = student("=A1", "canvas", "=A2");
    for flag in ["--csv", "--canvas-csv"] {
        let text = report(&Desk::new(), &run, &[flag, "-"]).stdout;
        let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
        assert!(rows.len() >= names.len() && text.contains("'=A1"));
        assert!(!rows.iter().flatten().any(|cell| cell.trim().starts_with(['=', '+', '-', '@', '＝'])), "{text}");
    }
}

#[test]
fn the_canvas_layout_has_only_canvas_ids() {
    let mut run = class("vv", &[("a", ".W"), ("b", ".J"), ("c", "..")]);
    run["results"][0]["student"] = student("studenta", "canvas", "11");
    run["results"][1]["student"] = student("studentb", "canvas", "12");
    run["results"][2]["student"] = student("Student C", "moodle", "13");
    let expected = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Problem king",
        "Points Possible,,,,,100",
        "studenta,11,,,,50",
        "studentb,12,,,,",
        "Student C,,,,,100",
    ];
    assert_eq!(lines(&run, &["--canvas-csv", "-"]), expected);
}

#[test]
fn changes_by_the_teacher_get_columns_of_their_own() {
    let desk = Desk::new();
    desk.write("o.yaml", "students: {a: {adjust: -5, note: =no comments}}");
    let csv = report(&desk, &class("vv", &[("a", ".W"), ("b", "..")]), &["--overrides=o.yaml", "--csv=-"]).stdout;
    let expected = [
        "\u{FEFF}Student,king,Out of,Verdict,Late,Notes,Tests,Changes",
        "a,45,100,WA,,,50,tests: 50/100; adjusted by the teacher (=no comments): -5; final grade: 45/100",
        "b,100,100,AC,,,100,",
    ];
    assert_eq!(csv.lines().collect::<Vec<_>>(), expected);
}
