//! Time, memory and output: the same verdicts and figures at every level.

use serde_json::json;

use crate::stage::{Level, Start, cases, compile, native_stages, outcomes, stage_at, stages};
use crate::support::Finished;

#[test]
fn cpu_time_is_limited_and_summed_over_threads() {
    for stage in stages() {
        for act in ["burn 10000", "ignore-signals 10000", "burn-on-threads 25"] {
            let finished = stage.expect(json!({"limits": {"time": "40ms", "wall": "20s"}}), &[(act, "TLE")]);
            assert!(cases(&finished)[0]["cpu_ms"].as_f64().unwrap() < 5000.0, "{act} was not stopped");
        }
    }
}

#[test]
fn an_idle_program_is_stopped_by_the_clock() {
    for stage in stages() {
        for act in ["sleep", "close-and-sleep", "deadlock", "stop"] {
            stage.expect(json!({"limits": {"wall": "30ms"}}), &[(act, "TLE")]);
        }
    }
}

#[test]
fn waiting_for_a_core_does_not_count_against_the_clock() {
    let Some(stage) = stage_at(Level::Off) else { return };
    let finished = stage.expect(json!({"limits": {"wall": "400ms"}}), &[("queue-for-a-core 150", "done")]);
    assert!(cases(&finished)[0]["wall_ms"].as_f64().unwrap() > 550.0);
}

#[test]
fn memory_is_what_is_touched_however_it_was_got() {
    for stage in stages() {
        let is_hosted = stage.setting.start != Start::Native;
        let script = [
            ("grow 400", "MLE"),
            ("share 400", "MLE"),
            ("outlive-main 400", "MLE"),
            ("reserve 1500", "MLE"),
            ("spike 33", "MLE"),
            ("recurse 400", "MLE"),
            (if is_hosted { "recurse 10" } else { "recurse 20" }, "done"),
            ("reserve-and-abort 500", "RE"),
            ("memfd 40", stage.denied_down_to(Level::Seccomp)),
            ("reserve 500", "done"),
        ];
        let cases = cases(&stage.expect(json!({"limits": {"memory": "32MiB"}}), &script));
        let mib = if is_hosted { 16..28 } else { 10..16 };
        assert!((mib.start << 10..mib.end << 10).contains(&cases[9]["memory_kib"].as_u64().unwrap()), "{}", cases[9]);
    }
}

#[test]
fn a_global_array_that_cannot_be_loaded_is_out_of_memory() {
    let mut huge = None;
    for stage in native_stages() {
        stage.install("class/actor", huge.get_or_insert_with(|| compile(&["-DHUGE_ARRAY"])));
        stage.expect(json!({}), &[("idle", "MLE")]);
    }
}

#[test]
fn figures_are_the_program_s_own() {
    for stage in native_stages().filter(|stage| !stage.setting.demoted) {
        let script = [("idle", "done"), ("allocate 100", "done"), ("burn 300", "done"), ("recurse 100", "done")];
        let cases = cases(&stage.expect(json!({}), &script));
        let figure = |case: usize, name: &str| cases[case][name].as_f64().unwrap();
        assert!((100.0..4096.0).contains(&figure(0, "memory_kib")), "{:?}: {}", stage.setting, cases[0]);
        assert!((figure(1, "memory_kib") / 102_400.0 - 1.0).abs() < 0.05, "{:?}: {}", stage.setting, cases[1]);
        assert!((figure(2, "cpu_ms") / 300.0 - 1.0).abs() < 0.05, "{:?}: {}", stage.setting, cases[2]);
    }
}

#[test]
fn a_crash_is_named() {
    for stage in stages() {
        let cases = cases(&stage.expect(json!({}), &[("null", "RE"), ("abort", "RE"), ("exit 7", "RE")]));
        for (case, name) in cases.iter().zip(["SIGSEGV", "SIGABRT", "7"]) {
            assert!(case["message"].as_str().unwrap().contains(name), "{case}");
        }
        assert!(cases[1]["stderr"].as_str().unwrap().contains("last words"));
    }
}

#[test]
fn a_flood_of_stdout_fails_and_one_of_stderr_does_not() {
    for stage in stages() {
        stage.expect(json!({"limits": {"output": "1MiB"}}), &[("stdout 64", "OLE"), ("stderr 8", "done")]);
    }
}

#[test]
fn stderr_has_a_hard_cap() {
    let Some(stage) = stage_at(Level::Off) else { return };
    stage.expect(json!({"limits": {"time": "20s"}}), &[("stderr 600", "OLE")]);
}

#[test]
fn a_large_input_may_go_unread() {
    let input = [&b"idle\n"[..], &b"123456789\n".repeat(5_000_000)].concat();
    for stage in native_stages().filter(|stage| !stage.setting.demoted) {
        let problem = json!({"cases": [{"input_file": "large.txt", "expected": "done"}]});
        stage.desk.write("problem/large.txt", &input).write("problem/problem.yaml", problem.to_string());
        let finished = Finished::of(&mut stage.grader("class/actor"));
        assert_eq!(outcomes(&finished), ["done"], "{:?}", stage.setting);
        assert!(cases(&finished)[0]["memory_kib"].as_u64().unwrap() < 4096, "the grader's size was charged");
    }
}
