//! No key is accepted and then passed over in silence.

use crate::{LEGACY, NEWER, package};

#[test]
fn what_has_no_effect_is_warned_of_by_name() {
    let (group, older, ini) = ("data/secret/test_group.yaml", "data/secret/testdata.yaml", "domjudge-problem.ini");
    let newer = |keys: &str| format!("{NEWER}{keys}");
    let (scoring, icpc) = (&*newer("type: scoring"), "problem_format_version: legacy-icpc\n");
    for (settings, file, contents, warning) in [
        (&*newer("allow_file_writing: false"), "x", "", "3:21: `allow_file_writing` has no effect"),
        (&newer("limits: {time_multipliers: 3}"), "x", "", "`time_multipliers` has no effect"),
        (&newer("constants: [1]"), "x", "", "`constants` has no effect"),
        (&newer("type: [pass-fail, scoring]"), "x", "", "cannot be both `pass-fail` and `scoring`"),
        ("type: scoring\ngrading: {show_test_data_groups: false}", "x", "", "`show_test_data_groups` has no effect"),
        ("type: scoring\ngrading: {accept: 5}", "x", "", "`accept` is not a key of `grading`"),
        ("grading: {accept_score: 5}", "x", "", "`accept_score` has no effect, as the problem is pass-fail"),
        (&format!("{icpc}type: scoring"), "x", "", "`type` is read as in version `legacy`"),
        (icpc, older, "on_reject: continue", "`legacy-icpc` has no such file"),
        (LEGACY, older, "range: 0 5", "`range` has no effect, as the problem is pass-fail"),
        (LEGACY, older, "input_validator_flags: {name: none, flags: a}", "no input validator is called `none`"),
        (LEGACY, "data/secret/1.yaml", "args: [a]", "a case has no YAML file in a legacy package"),
        (LEGACY, ini, "points = 3", "`points` has no effect"),
        (LEGACY, "include/data.txt", "", "data.txt: not included"),
        ("type: scoring", older, "grader_flags: ignore_sample", "an effect only in data/testdata.yaml"),
        ("type: scoring", older, "max_score: 5", "`max_score` is a key of version 2025-09"),
        (NEWER, group, "require_pass: sample", "`require_pass` has no effect, as the problem is pass-fail"),
        (NEWER, group, "static_validator_args: [a]", "`static_validator_args` has no effect"),
        (NEWER, group, "output_validator_args: []\noutput_validator_flags: a", "has no effect beside"),
        (NEWER, "data/secret/1.yaml", "hint: [a]", "`hint` is not shown"),
        (NEWER, "data/secret/2.yaml", "", "2.yaml: not used, as no .in file has the same name"),
        (NEWER, "data/secret/2.files/a", "", "2.files: not used"),
        (scoring, "data/sample/test_group.yaml", "max_score: 5", "`max_score` has no effect outside data/secret"),
        (scoring, "data/secret/a/test_group.yaml", "max_score: 5", "a group needs at least one case"),
    ] {
        let desk = package(settings, &["secret/1"]);
        desk.write(&format!("p/{file}"), contents).grade(&["p", "echo"]).exits(0).says(warning);
    }
}

#[test]
fn metadata_and_keys_that_take_effect_get_no_warning() {
    let newer = "uuid: 1\nversion: 2\ncredits: {authors: A}\nsource: B\nlicense: cc0\nrights_owner: C\n\
                 embargo_until: 2030-01-01\nkeywords: [a]\nlanguages: all\nallow_file_writing: true";
    let legacy = "type: scoring\nauthor: A\nsource: B\nsource_url: b\nkeywords: a b\nlimits: {output: 1}\n\
                  grading: {objective: max, show_test_data_groups: true}";
    for settings in [&format!("{NEWER}{newer}"), legacy, "problem_format_version: legacy-icpc\nvalidation: default"] {
        let desk = package(settings, &["secret/1"]);
        desk.write("p/domjudge-problem.ini", "; a = b\nprobid = 'A'\ncolor = red\npoints = 1\nspecial_run = ''\n");
        let graded = desk.grade(&["p", "echo"]).exits(0);
        assert_eq!(graded.json()["notes"], serde_json::json!([]), "{}", graded.stderr);
    }
}

#[test]
fn domjudge_s_file_gives_what_problem_yaml_does_not() {
    let desk = package("", &["secret/1"]);
    desk.write("p/domjudge-problem.ini", "name = \"Loud\"\r\nspecial_compare_args = case_sensitive\r\n");
    let graded = desk.script("loud", "echo SECRET/1").grade(&["p", "loud"]).exits(1);
    assert_eq!(graded.json()["problems"][0]["name"], "Loud");
    desk.write("p/problem.yaml", "validator_flags: float_tolerance 0.1").grade(&["p", "loud"]).exits(0);
}
