//! What cannot work says so, and does not wait in silence.

use futures_util::StreamExt;
use serde_json::{Value, json};

use crate::need_server;
use crate::rig::{CASES, Rig, SHORT};
use crate::support::{Desk, Finished};

#[test]
fn no_server_and_no_jetstream_are_named() {
    need_server!();
    let mut rig = Rig::with(Desk::new(), &[], &[]);
    let url = rig.server.url();
    rig.submit(&["sum.yaml", "class"]).finish().exits(3).says("has no JetStream");
    rig.desk.run(&["worker", "--queue", &url]).exits(3).says("has no JetStream");
    rig.server.process.kill();
    rig.submit(&["sum.yaml", "class"]).finish().exits(3).says(&format!("cannot connect to a NATS server at {url}"));
    rig.desk.run(&["worker", "--queue", &url]).exits(3).says("cannot connect");
    rig.submit(&["sum.yaml", "class", "--shard", "1/2"]).finish().exits(2).says("cannot be used with");
    rig.desk.grade(&["sum.yaml", "class", "--queue-pool", "lab"]).exits(2).says("--queue <URL>");
}

#[test]
fn a_worker_of_another_pool_or_release_does_not_count() {
    need_server!();
    let rig = Rig::new();
    let worker = rig.worker(&["--queue-pool", "lab"]);
    let mut run = rig.submit(&[&["sum.yaml", "class"], &SHORT[..]].concat());
    let other = "0.0.1 (queue format 0)";
    rig.ask(async |jetstream| {
        let client = jetstream.client();
        let call = client.subscribe("adjudge.calls.default").await.unwrap().next().await.unwrap();
        let id = serde_json::from_slice::<Value>(&call.payload).unwrap()["run"].as_str().unwrap().to_owned();
        let answer = json!({"version": other, "worker": "w", "host": "old", "slots": 1, "obstacles": []});
        client.publish(format!("adjudge.answers.{id}"), answer.to_string().into()).await.unwrap();
        client
            .publish("adjudge.calls.lab", json!({"version": other, "run": "0".repeat(20)}).to_string().into())
            .await
            .unwrap();
        client.flush().await.unwrap();
    });
    let run = run.finish().exits(3).says("no worker is in the pool `default`").says("waiting up to 3 s");
    run.says(&format!("the one on old cannot help: it is adjudge {other}"));
    let _worker = worker.once_it_says(&format!("refused a run: it is from adjudge {other}"));
    rig.submit(&["sum.yaml", "class/a.c", "--queue-pool", "lab"]).finish().exits(0);
}

#[test]
fn a_language_that_no_worker_has_skips_an_example_and_is_a_judge_error_for_a_student() {
    need_server!();
    let rig = Rig::new();
    rig.desk.write("class/c.sml", "main = print 3\n").write("class/accepted/d.sml", "main = print 4\n");
    let _worker = rig.worker(&[]);
    let run = rig.submit(&[&["sum.yaml", "class"], &SHORT[..]].concat()).finish();
    let run = run.exits(3).says("no worker takes 2 jobs in sml").says("there is no recipe for Standard ML");
    let verdicts = ["a.c", "c.sml", "accepted/d.sml"].map(|name| run.verdicts(name));
    assert_eq!(verdicts, ["AC AC AC", "JE JE JE", "SKIP SKIP SKIP"]);

    rig.desk.write("odd.yaml", format!("checker: {{program: class/c.sml, protocol: kattis}}\n{CASES}"));
    let run = rig.submit(&[&["odd.yaml", "class/a.c"], &SHORT[..]].concat()).finish();
    run.exits(3).says("the checker cannot run: there is no recipe for Standard ML");
}

#[test]
fn reads_need_the_workers_leave_and_each_job_finds_the_worker_that_gives_it() {
    need_server!();
    let rig = Rig::new();
    let shared = Desk::new();
    let (table, open) = (shared.write("open/table.txt", "3").path("open/table.txt"), shared.path("open"));
    let reader = format!("#include <stdio.h>\nint main(void) {{ putchar(fgetc(fopen({table:?}, \"r\"))); }}\n");
    rig.desk.write("reader.c", reader);
    rig.desk.write("read.yaml", format!("sandbox: {{read: [{table:?}]}}\ncases: [{{input: x, expected: 3}}]\n"));
    let strict = rig.worker(&["--max-size", "1MiB"]);
    rig.submit(&[&["read.yaml", "reader.c"], &SHORT[..]].concat()).finish().exits(3).says("--allow-read");
    rig.submit(&["sum.yaml", "class/a.c"]).finish().exits(3).says("over the worker's --max-size of 1 MiB");
    let _lenient = rig.worker(&["--allow-read", open.to_str().unwrap()]);
    rig.submit(&["read.yaml", "reader.c"]).finish().exits(0);
    assert_eq!(strict.count("taken"), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_starts_without_file_protection_only_if_told_to() {
    need_server!();
    let rig = Rig::new();
    let weak = [("ADJUDGE_SANDBOX_WITHOUT", "namespaces,landlock")];
    let mut command = rig.desk.command(&["worker", "--queue", &rig.server.url()]);
    Finished::of(command.envs(weak)).exits(3).says("--allow-unprotected");
    let _worker = crate::rig::Worker::start(&rig.server.url(), &[], &weak);
    let run = rig.submit(&["sum.yaml", "class/a.c"]).finish().exits(0).says("files are unprotected");
    assert_eq!(run.json()["sandbox"], "seccomp");
}
