//! Lints the code that the table holds, which `.ci/lint` cannot see.

use std::process::Command;

use crate::*;

#[test]
fn the_tables_scripts_and_declarations_pass_their_checkers() {
    need!("shellcheck", "tsc");
    let table: serde_yaml::Mapping = serde_yaml::from_str(include_str!("../../src/language/languages.yaml")).unwrap();
    let (desk, mut checked) = (Desk::new(), 0);
    for (id, entry) in &table {
        for (name, text) in entry["files"].as_mapping().into_iter().flatten() {
            let name = format!("{}/{}", id.as_str().unwrap(), name.as_str().unwrap());
            let (checker, options): (_, &[&str]) = match name.rsplit('.').next() {
                Some("sh") => ("shellcheck", &["--shell=sh"]),
                Some("ts") => ("tsc", &["--noEmit", "--strict", "--lib", "esnext", "--typeRoots", "none"]),
                _ => continue,
            };
            desk.write(&name, text.as_str().unwrap());
            Finished::of(Command::new(checker).args(options).arg(&name).current_dir(desk.path(""))).exits(0);
            checked += 1;
        }
    }
    assert!(checked > 0);
}
