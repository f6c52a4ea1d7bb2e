//! Real compilers and runtimes, confined.

use serde_json::json;

use crate::need;
use crate::stage::{Level, cases, compile, native_stages, outcomes, stage_at};
use crate::support::{Finished, shipped};

/// Mounts and Landlock each fail runtimes in their own ways, so both are tried.
fn holds_up(file: &str) {
    for stage in [Level::Full, Level::Landlock].into_iter().filter_map(stage_at) {
        let source = std::fs::read(shipped(&format!("tests/sandbox/programs/{file}"))).unwrap();
        stage.desk.write(&format!("class/{file}"), source);
        let limits = json!({"limits": {"memory": "128MiB", "time": "20s"}});
        stage.pose(limits, &["thread", "recurse", "grow", "huge", "throw"]);
        let finished = Finished::of(&mut stage.grader(&format!("class/{file}")));
        assert_eq!(outcomes(&finished), ["done", "done", "MLE", "MLE", "RE"], "{:?}\n{}", stage.level, finished.stderr);
        assert!(cases(&finished)[4]["stderr"].as_str().unwrap().contains("last words"));
    }
}

#[test]
fn cpp_holds_up() {
    need!("g++");
    holds_up("actor.cpp");
}

#[test]
fn rust_holds_up() {
    need!("rustc");
    holds_up("actor.rs");
}

#[test]
fn python_holds_up() {
    need!("python3");
    holds_up("actor.py");
}

#[test]
fn java_holds_up() {
    need!("javac");
    holds_up("Actor.java");
}

#[test]
fn javascript_holds_up() {
    need!("node");
    holds_up("actor.js");
}

#[test]
fn source_static_executables_and_scripts_run_for_every_user() {
    let mut fixed = None;
    for stage in native_stages() {
        stage.install("class/static", fixed.get_or_insert_with(|| compile(&["-static"])));
        stage.desk.script("class/script", "read act </dev/stdin && echo done >/dev/stdout");
        stage.desk.write("class/source.c", "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n");
        stage.pose(json!({}), &["idle"]);
        let finished = Finished::of(&mut stage.grader("class")).exits(0);
        assert_eq!(finished.json()["results"].as_array().unwrap().len(), 4, "{:?}", stage.setting);
    }
}
