//! What the tests of all sites do with an export.

use crate::fixtures::{desk, grade};
use crate::support::{Desk, Finished};

pub type Export<'a> = [(&'a str, &'a [u8])];

pub const DUE: &str = "late: {due: 2026-03-02T23:59, penalty: 10%, per: day}";

/// A desk with the export in the folder `class`.
pub fn course(export: &Export) -> Desk {
    let desk = desk();
    for (name, contents) in export {
        desk.write(&format!("class/{name}"), contents);
    }
    desk
}

pub fn with_overrides(export: &Export, overrides: &str) -> Finished {
    grade(course(export).write("o.yaml", overrides), &["class", "--overrides=o.yaml"])
}

/// Each row as `name score`.
pub fn scores(run: &Finished) -> Vec<String> {
    let row =
        |it: &serde_json::Value| format!("{} {}", it["submission"].as_str().unwrap(), it["score"].as_f64().unwrap());
    run.json()["results"].as_array().unwrap().iter().map(row).collect()
}

/// Grades the folder `class` into a sheet. In the template, `{7.5}` is a cell that starts empty and must get 7.5.
#[track_caller]
pub fn check_sheet(desk: &Desk, template: &str, args: &[&str]) -> Finished {
    check_sheet_as(|text| text.into(), desk, template, args)
}

#[track_caller]
pub fn check_sheet_as(encode: fn(&str) -> Vec<u8>, desk: &Desk, template: &str, args: &[&str]) -> Finished {
    desk.write("sheet.csv", encode(&template.split(['{', '}']).step_by(2).collect::<String>()));
    let own = ["grade", "problems/double", "class", "--gradebook=sheet.csv", "--gradebook-out=sheet.csv"];
    let run = unwrapped(desk, &[&own, args].concat());
    let filled = std::fs::read(desk.path("sheet.csv")).unwrap();
    let shown = String::from_utf8_lossy(&filled);
    assert!(filled == encode(&template.replace(['{', '}'], "")), "{shown}\n{}\n{}", run.stdout, run.stderr);
    run
}

/// Runs a command on a terminal so wide that no sentence is broken.
pub fn unwrapped(desk: &Desk, args: &[&str]) -> Finished {
    Finished::of(desk.command(args).env("COLUMNS", "2000"))
}
