//! What the queue costs beside a local run, and how fast one submitter sends jobs and collects results.

#[path = "../../tests/queue/server.rs"]
mod server;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use serde_json::{Value, json};

use self::server::{Process, Server};
use crate::bench::{at_most, median};

const STUDENTS: usize = 200;
const ROUNDS: usize = 3;
const CASES: usize = 30;
/// How many times the local run's time the queued one may take.
const TARGET: f64 = 1.25;
/// The class whose results are made up, so that only the submitter and the server have work.
const CROWD: usize = 2000;

pub fn run() {
    if server::program().is_none() {
        return println!("queue: skipped, since nats-server is not installed");
    }
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    let cases: String = (0..CASES).map(|a| format!("- {{input: '{a} 2', expected: {}}}\n", a + 2)).collect();
    fs::write(folder.join("sum.yaml"), format!("cases:\n{cases}")).expect("a problem");
    write_class(&folder.join("class"), STUDENTS);
    write_class(&folder.join("crowd"), CROWD);
    let mut server = Server::start(folder, -1, &["-js", "-sd", "store"], &[]);
    let url = server.url();

    // Each round has caches of its own, and the two ways take turns, since the machine's speed drifts.
    let round = |round: usize| {
        let (local, report) =
            grade(adjudge(folder, &format!("local-{round}")).args(["grade", "sum.yaml", "class", "-j2"]));
        let _workers = ["one", "two"].map(|name| {
            let mut worker = adjudge(folder, &format!("{name}-{round}"));
            Process::start(worker.args(["worker", "-j1", "--queue", &url])).once_it_says("ready")
        });
        let (queued, _) = grade(adjudge(folder, "teacher").args(["grade", "sum.yaml", "class", "--queue", &url]));
        (local, queued, report)
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let (local, _, report) = &rounds[0];
    println!("queue: {STUDENTS} C programs on {CASES} cases, with empty caches; a local -j 2 takes {local:.1?}");
    let ratio = median(rounds.iter().map(|(local, queued, _)| queued.div_duration_f64(*local)));
    at_most("two one-job workers, over a local -j 2", ratio, TARGET);

    let runtime = tokio::runtime::Runtime::new().expect("a runtime");
    let stand_in = runtime.spawn(stand_in(url.clone(), report["results"][0].clone()));
    grade(adjudge(folder, "teacher").args(["grade", "sum.yaml", "crowd", "--queue", &url]));
    let [sent, collected] = runtime.block_on(stand_in).expect("rates").map(|time| CROWD as f64 / time.as_secs_f64());
    server.process.kill();
    let slot = STUDENTS as f64 / local.as_secs_f64() / 2.0;
    println!("  one submitter sends {sent:.0} jobs a second, and collects {collected:.0} results of {CASES} cases");
    let feeds = 1.0 / (1.0 / sent + 1.0 / collected) / slot;
    println!("  one slot grades {slot:.1} such jobs a second, so it would feed about {feeds:.0} slots");
}

fn write_class(folder: &Path, size: usize) {
    fs::create_dir(folder).expect("a folder");
    for student in 0..size {
        let main = r#"int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }"#;
        let source = format!("#include <stdio.h>\nint student = {student};\n{main}\n");
        fs::write(folder.join(format!("student-{student}.c")), source).expect("a program");
    }
}

fn adjudge(folder: &Path, cache: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adjudge"));
    command.current_dir(folder).env("ADJUDGE_CACHE_DIR", folder.join(cache));
    command
}

fn grade(command: &mut Command) -> (Duration, Value) {
    let started = Instant::now();
    let output = command.args(["--json", "-"]).output().expect("adjudge starts");
    let time = started.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (time, serde_json::from_slice(&output.stdout).expect("a report"))
}

/// Plays a worker that lets all jobs arrive and then reports `result` for each at once. Gives the time of both steps.
async fn stand_in(url: String, result: Value) -> [Duration; 2] {
    let client = async_nats::connect(url).await.expect("a connection");
    let subscribe = async |subject: &'static str| client.subscribe(subject).await.expect("a subscription");
    let (mut jobs, mut over) = (subscribe("adjudge.jobs.>").await, subscribe("adjudge.over").await);
    let (mut calls, own) = (subscribe("adjudge.calls.*").await, client.clone());
    tokio::spawn(async move {
        while let Some(call) = calls.next().await {
            let call: Value = serde_json::from_slice(&call.payload).expect("a call");
            let answer = json!({"version": call["version"], "worker": "", "host": "", "slots": 1, "obstacles": [null]});
            let subject = format!("adjudge.answers.{}", call["run"].as_str().expect("a run"));
            own.publish(subject, answer.to_string().into()).await.expect("an answer");
        }
    });
    let first = jobs.next().await.expect("a job");
    let (run, started) = (first.subject.split('.').nth(2).expect("a run"), Instant::now());
    jobs.take(CROWD - 1).count().await;
    let sending = started.elapsed();
    let report = json!({"result": {"Ok": result}, "sandbox_layers": "", "warnings": []}).to_string();
    for job in 0..CROWD {
        client.publish(format!("adjudge.results.{run}.{job}.a.0.1"), report.clone().into()).await.expect("a result");
    }
    over.next().await;
    [sending, started.elapsed() - sending]
}
