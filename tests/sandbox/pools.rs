//! Thread and process pools, and what their workers share.

use std::os::unix::net::UnixListener;
use std::path::Path;

use serde_json::{Value, json};

use crate::need;
use crate::stage::{Level, Stage, native_stages, outcomes, stage_at};
use crate::support::Finished;

const PYTHON: (&str, &str) = ("pools.py", include_str!("programs/pools.py"));

#[track_caller]
fn expect(stage: &Stage, (name, source): (&str, &str), mut problem: Value, script: &[(&str, &str)]) {
    problem["limits"]["time"] = "20s".into();
    stage.desk.write(&format!("class/{name}"), source);
    let (acts, expected): (Vec<_>, Vec<_>) = script.iter().copied().unzip();
    stage.pose(problem, &acts);
    let finished = Finished::of(&mut stage.grader(&format!("class/{name}")));
    assert_eq!(outcomes(&finished), expected, "{acts:?} at {:?}\n{}", stage.setting, finished.stderr);
}

fn with_children() -> Value {
    json!({"sandbox": {"children": true}})
}

fn confined_stages() -> impl Iterator<Item = Stage> {
    native_stages().filter(|stage| stage.level != Level::Off)
}

#[test]
fn python_s_process_pools_work_where_children_are_allowed() {
    need!("python3");
    let pools = ["pool fork", "pool spawn", "pool forkserver", "process-executor", "manager", "terminate"];
    let acts = [&pools[..], &["share fork", "share spawn", "share forkserver"]].concat();
    for stage in native_stages() {
        expect(&stage, PYTHON, with_children(), &Vec::from_iter(acts.iter().map(|&act| (act, "done"))));
    }
}

#[test]
fn python_s_thread_pools_need_no_children() {
    need!("python3");
    for stage in confined_stages() {
        let script = [("thread-pool", "done"), ("thread-executor", "done"), ("pool fork", "denied")];
        expect(&stage, PYTHON, json!({}), &script);
    }
}

#[test]
fn shared_memory_is_private_to_a_case_and_counts_as_scratch() {
    need!("python3");
    let name = format!("adjudge-test-{}", std::process::id());
    let leave = format!("leave /{name}");
    for stage in confined_stages() {
        let problem = json!({"sandbox": {"children": true}, "limits": {"scratch": "1MiB"}});
        expect(&stage, PYTHON, problem, &[(&leave, "done"), (&leave, "done"), ("fill 4", "OLE")]);
        assert!(!Path::new("/dev/shm").join(&name).exists(), "{:?}", stage.setting);
    }
}

#[test]
fn children_bring_no_way_to_reach_another_s_socket_or_process() {
    need!("python3");
    for stage in native_stages() {
        stage.desk.write("data/note.txt", "");
        let (listener, bystander) = (UnixListener::bind(stage.path("data/socket")).unwrap(), stage.bystander());
        let acts = [format!("connect {}", stage.path("data/socket")), format!("signal {}", bystander.0.id())];
        let outcome = stage.denied_down_to(Level::Seccomp);
        let mut script = vec![(acts[0].as_str(), outcome)];
        // With namespaces, neither process has a number that the program could use.
        if stage.level > Level::Namespaces {
            script.extend([(acts[1].as_str(), outcome), ("signal parent", outcome)]);
        }
        expect(&stage, PYTHON, json!({"sandbox": {"children": true, "read": [stage.path("data")]}}), &script);
        listener.set_nonblocking(true).unwrap();
        assert_eq!(listener.accept().is_ok(), stage.level == Level::Off, "{:?}", stage.setting);
    }
}

#[test]
fn the_number_of_cores_follows_the_thread_limit_and_not_the_machine() {
    need!("python3");
    let Some(stage) = stage_at(Level::Full) else { return };
    expect(&stage, PYTHON, json!({}), &[("cores 4", "done")]);
    expect(&stage, PYTHON, json!({"limits": {"threads": 8}}), &[("cores 1", "done")]);
}

fn prints_done(program: (&str, &str)) {
    for stage in [Level::Full, Level::Landlock].into_iter().filter_map(stage_at) {
        expect(&stage, program, json!({}), &[("go", "done")]);
    }
}

#[test]
fn java_s_executors_and_parallel_streams_work() {
    need!("javac");
    let source = r#"import java.util.concurrent.*;
        public class Main { public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
            int sum = pool.submit(() -> java.util.stream.IntStream.range(0, 10).parallel().sum()).get();
            pool.shutdown();
            System.out.println(sum == 45 ? "done" : "wrong");
        } }"#;
    prints_done(("Main.java", source));
}

#[test]
fn node_s_worker_threads_work() {
    need!("node");
    let source = r#"const { Worker, isMainThread, parentPort } = require("worker_threads");
        if (isMainThread) new Worker(__filename).on("message", console.log);
        else parentPort.postMessage("done");"#;
    prints_done(("workers.js", source));
}

#[test]
fn openmp_starts_a_team_of_the_reported_size() {
    need!("gcc");
    let source = "#include <stdio.h>\nint main(void) {\n  int size = 0;\n  #pragma omp parallel reduction(+: size)\n  \
                  size++;\n  puts(size == 4 ? \"done\" : \"wrong\");\n}\n";
    for stage in [Level::Full, Level::Landlock].into_iter().filter_map(stage_at) {
        stage.desk.write("class/team.c", source);
        stage.desk.write("openmp.yaml", "c: {build: '{tool} -fopenmp -o {out}/program {sources}'}");
        stage.pose(json!({}), &["go"]);
        let finished = Finished::of(stage.grader("class/team.c").env("ADJUDGE_LANGUAGES", "openmp.yaml"));
        assert_eq!(outcomes(&finished), ["done"], "{:?}\n{}", stage.level, finished.stderr);
    }
}
