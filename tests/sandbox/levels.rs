//! Choosing a level, and saying which it was.

use crate::stage::{Level, WITHOUT, stage_at};
use crate::support::{Desk, Finished};

fn grade(mode: &str, without: &str) -> Finished {
    let desk = Desk::new();
    desk.write("echo.yaml", "cases: [{input: a, expected: a}]").script("echo", "read word; echo $word");
    let mut command = desk.command(&["grade", "echo.yaml", "./echo", "--json", "-", "--sandbox", mode]);
    Finished::of(command.env(WITHOUT, without))
}

#[test]
fn the_report_names_the_level_and_auto_warns_when_files_are_unprotected() {
    if stage_at(Level::Full).is_none() {
        return;
    }
    for (mode, without, name, warns) in [
        ("auto", "", "namespaces", false),
        ("auto", "namespaces", "landlock", false),
        ("auto", "namespaces, landlock", "seccomp", true),
        ("auto", "seccomp", "off", true),
        ("auto", "launcher", "off", true),
        ("require", "namespaces", "landlock", false),
        ("namespaces", "landlock", "namespaces", false),
        ("landlock", "", "landlock", false),
        ("off", "", "off", false),
    ] {
        let finished = grade(mode, without).exits(0);
        assert_eq!(finished.json()["sandbox"], name, "{mode} without {without}");
        assert_eq!(finished.stderr.contains("unprotected"), warns, "{mode} without {without}\n{}", finished.stderr);
    }
}

#[test]
fn a_level_that_is_out_of_reach_is_refused_with_the_remedy() {
    for (mode, without) in [("require", "namespaces,landlock"), ("namespaces", "namespaces"), ("landlock", "landlock")]
    {
        grade(mode, without).exits(3).says("not available here").says(&format!("remedy: unset {WITHOUT}"));
    }
}

#[test]
fn a_misspelt_layer_is_refused() {
    grade("auto", "landlok").exits(2).says("`landlok`");
}

#[test]
fn the_library_confines_programs_from_any_executable() {
    let Some(stage) = stage_at(Level::Full) else { return };
    if std::env::var_os("ADJUDGE_CACHE_DIR").is_none() {
        // The test runs itself again, in order to keep out of the user's own cache.
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.arg("the_library_confines_programs").env("ADJUDGE_CACHE_DIR", stage.desk.cache());
        Finished::of(&mut again).exits(0).says("1 passed");
        return;
    }
    stage.pose(serde_json::json!({}), &["idle".to_owned(), format!("read {}", stage.path("problem/problem.yaml"))]);
    let problem = adjudge::Problem::load(stage.path("problem/problem.yaml")).unwrap();
    let run = problem.grade([stage.path("class/actor")]).unwrap();
    let verdicts: Vec<_> = run.results[0].cases.iter().map(|case| case.verdict).collect();
    assert_eq!(verdicts, [adjudge::Verdict::Accepted, adjudge::Verdict::WrongAnswer]);
    assert_eq!(run.sandbox, "namespaces");
}

#[test]
fn a_machine_that_refuses_namespaces_is_found_out_by_trying() {
    crate::need!("unshare");
    let Some(stage) = stage_at(Level::Full) else { return };
    stage.pose(serde_json::json!({}), &["idle"]);
    let grade = |mode| {
        // The quota belongs to the new user namespace, and to nothing outside it.
        let script = "echo 0 >/proc/sys/user/max_pid_namespaces && exec \"$@\"";
        let mut command = std::process::Command::new("unshare");
        command.args(["--map-root-user", "sh", "-c", script, "sh", env!("CARGO_BIN_EXE_adjudge")]);
        command.args(["grade", "problem/problem.yaml", "class/actor", "--json", "-", "--sandbox", mode]);
        Finished::of(command.current_dir(stage.path("")).env("ADJUDGE_CACHE_DIR", stage.desk.cache()))
    };
    assert_eq!(grade("auto").exits(0).json()["sandbox"], "landlock");
    grade("namespaces").exits(3).says("creating namespaces").says("remedy: allow user namespaces");
}
