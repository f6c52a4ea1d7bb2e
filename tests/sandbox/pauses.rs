//! A machine that stands still for a while.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::stage::{Level, WITHOUT, cases, eventually, stage_at};
use crate::support::Finished;

/// A process and all that it has started, parents first.
fn with_descendants(pid: i32) -> Vec<i32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    let descendants = children.split_whitespace().flat_map(|child| with_descendants(child.parse().unwrap()));
    [pid].into_iter().chain(descendants).collect()
}

#[test]
fn a_pause_longer_than_the_wall_limit_is_no_timeout() {
    for (level, without) in [(Level::Full, ""), (Level::Landlock, "namespaces"), (Level::Off, "launcher")] {
        let Some(stage) = stage_at(level) else { continue };
        // The second sleep makes the program outlast the pause, so that the watcher has to judge it.
        stage.desk.script("class/nap", "sleep 0.5; sleep 0.1; echo done");
        stage.pose(json!({"sandbox": {"children": true}, "limits": {"wall": "2s"}}), &["go"]);
        let mut grader = stage.grader("class/nap");
        let grader = grader.env(WITHOUT, without).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let is_sleep = |pid: &i32| fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|name| name == "sleep\n");
        let mut processes = Vec::new();
        eventually("the program runs", || {
            processes = with_descendants(grader.id() as i32);
            processes.iter().any(is_sleep)
        });
        let send = |signal| processes.iter().for_each(|&pid| _ = kill_process(Pid::from_raw(pid).unwrap(), signal));
        send(Signal::STOP);
        std::thread::sleep(Duration::from_millis(2500));
        send(Signal::CONT);
        let case = cases(&Finished::from_output(grader.wait_with_output().unwrap()).exits(0)).remove(0);
        assert!(case["rerun"].is_null() && case["wall_ms"].as_f64().unwrap() < 2000.0, "{level:?}: {case}");
    }
}
