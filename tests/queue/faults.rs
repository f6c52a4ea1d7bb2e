//! Whatever fails, nothing is lost and nothing counts twice.

use rustix::process::Signal;
use serde_json::Value;

use crate::need_server;
use crate::rig::{Rig, Worker, program};
use crate::server::{Process, eventually};

const CLASS: [&str; 2] = ["sum.yaml", "class"];

/// Starts the class, and returns while a worker is on the first job.
fn under_way(rig: &Rig) -> (Process, Worker) {
    let worker = rig.worker(&[]);
    (rig.submit_class(), worker.once_it_says("job 0: taken"))
}

#[test]
fn a_killed_workers_job_moves_on_with_the_default_ack_wait() {
    need_server!();
    let rig = Rig::new().slowed(500);
    let first = rig.worker(&[]);
    let mut run = rig.submit(&CLASS);
    first.once_it_says("job 0: taken").process.kill();
    let second = rig.worker(&[]);
    rig.assert_as_local(&run.finish(), &CLASS);
    assert_eq!(second.count("job 0: taken"), 1);
}

#[test]
fn a_restarted_server_loses_nothing_with_its_store_or_without() {
    need_server!();
    for store in ["store", "empty"] {
        let mut rig = Rig::new().slowed(500);
        let (mut run, _worker) = under_way(&rig);
        rig.run_id();
        rig.restart_server(store);
        let run = run.finish();
        rig.assert_as_local(&run, &CLASS);
        assert!(store == "store" || run.stderr.contains("sending the unfinished jobs again"), "{}", run.stderr);
    }
}

#[test]
fn a_server_that_stays_away_is_an_error_and_not_a_wait() {
    need_server!();
    let mut rig = Rig::new().slowed(2000);
    let worker = rig.worker(&[]);
    let mut run = rig.submit(&["sum.yaml", "class", "--queue-ack-wait", "1s", "--queue-wait", "3s"]);
    let _worker = worker.once_it_says("job 0: taken");
    rig.server.process.kill();
    run.finish().exits(3).says("lost the NATS server").says("was not back in 3 s");
}

#[test]
fn a_killed_submitter_is_run_again_and_its_leavings_are_swept() {
    need_server!();
    let rig = Rig::new().slowed(400);
    let (mut run, _worker) = under_way(&rig);
    run.kill();
    assert_eq!(rig.streams().len(), 3);
    rig.assert_as_local(&rig.submit_class().finish(), &CLASS);
}

#[test]
fn a_job_that_is_graded_twice_counts_once() {
    need_server!();
    let rig = Rig::new().slowed(300);
    let (mut run, first) = under_way(&rig);
    rig.run_id();
    first.process.signal(Signal::STOP);
    // The submitter reads nothing meanwhile, so the run is still open when the second result comes.
    let mut second = rig.worker(&[]);
    second = second.once_it_says("job 0: taken");
    run.signal(Signal::STOP);
    first.process.signal(Signal::CONT);
    let _workers = [first, second].map(|worker| worker.once_it_says("job 0: done"));
    run.signal(Signal::CONT);
    rig.assert_as_local(&run.finish(), &CLASS);
}

#[test]
fn a_job_longer_than_the_ack_wait_stays_with_its_worker() {
    need_server!();
    let rig = Rig::new().slowed(1700);
    let workers = [rig.worker(&[]), rig.worker(&[])];
    let run = rig.submit_class().finish();
    assert_eq!(workers.iter().map(|worker| worker.count("job 0: taken")).sum::<usize>(), 1);
    rig.assert_as_local(&run, &CLASS);
}

#[test]
fn a_worker_finishes_its_job_on_sigterm_and_takes_no_other() {
    need_server!();
    let rig = Rig::new().slowed(500);
    let (mut run, mut first) = under_way(&rig);
    first.process.signal(Signal::TERM);
    first.process.finish().exits(0).says("job 0: done");
    assert!(first.count("taken") == 1 && first.is_tidy());
    let second = rig.worker(&[]);
    rig.assert_as_local(&run.finish(), &CLASS);
    assert_eq!(second.count("job 0"), 0);
}

#[test]
fn a_job_that_no_worker_survives_is_a_judge_error_and_the_rest_are_graded() {
    need_server!();
    let rig = Rig::new().slowed(3000);
    let mut worker = rig.worker(&[]);
    let mut run = rig.submit(&["sum.yaml", "class", "--queue-ack-wait", "1s", "--queue-wait", "100s"]);
    let mut victims = 0;
    eventually(
        || "the run to end".into(),
        || {
            if worker.count("job 0: taken") > 0 {
                worker.process.kill();
                (worker, victims) = (rig.worker(&[]), victims + 1);
            }
            run.has_ended().then_some(())
        },
    );
    let run = run.finish().exits(3).says("5 times a worker took this job and did not finish it");
    assert_eq!([run.verdicts("a.c"), run.verdicts("b.c")], ["JE JE JE", "WA AC AC"]);
    assert!(victims <= 5 && run.result("a.c")["score"].is_null() && rig.streams().is_empty());
}

/// Grades a class of three, with `meddle` at work on the second job before any worker sees it.
fn meddled(meddle: impl AsyncFnOnce(async_nats::jetstream::Context, &str, Value)) -> (Value, Worker) {
    let rig = Rig::new().slowed(500);
    rig.desk.write("class/c.c", program("b + a", 0));
    let (mut run, worker) = under_way(&rig);
    worker.process.signal(Signal::STOP);
    let id = rig.run_id();
    rig.ask(async |jetstream| {
        let job = jetstream.get_stream(format!("adjudge-jobs-{id}")).await.unwrap().get_raw_message(2).await.unwrap();
        meddle(jetstream, &id, serde_json::from_slice(&job.payload).unwrap()).await;
    });
    worker.process.signal(Signal::CONT);
    let run = run.finish();
    assert_eq!([run.verdicts("a.c"), run.verdicts("c.c")], ["AC AC AC"; 2]);
    (run.result("b.c"), worker)
}

#[test]
fn a_damaged_file_fails_on_every_try_and_is_never_run() {
    need_server!();
    let (result, worker) = meddled(async |jetstream, id, job| {
        let files = jetstream.get_object_store(format!("adjudge-files-{id}")).await.unwrap();
        let damaged = vec![0; job["program"]["size"].as_u64().unwrap() as usize];
        files.put(job["program"]["digest"].as_str().unwrap(), &mut &damaged[..]).await.unwrap();
    });
    assert!(result["verdict"] == "JE" && result["score"].is_null());
    assert!(result["message"].as_str().unwrap().contains("a file does not match its digest"), "{result}");
    assert_eq!(worker.count("job 1: taken"), 5);
}

#[test]
fn a_job_that_the_server_lost_is_sent_again() {
    need_server!();
    let (result, _) = meddled(async |jetstream, id, _| {
        jetstream.get_stream(format!("adjudge-jobs-{id}")).await.unwrap().delete_message(2).await.unwrap();
    });
    assert_eq!(result["verdict"], "WA");
}

#[test]
fn a_foreign_or_senseless_job_is_refused_at_once() {
    need_server!();
    let changes: [(&str, Value, &str); 3] = [
        ("/version", "0.0.1 (queue format 0)".into(), "it is from adjudge 0.0.1 (queue format 0)"),
        ("/cases/end", 4.into(), "of a problem that has 3"),
        ("/program/size", u64::MAX.into(), "over the worker's --max-size of 4 GiB"),
    ];
    for (field, value, words) in changes {
        let (result, worker) = meddled(async |jetstream, id, mut job| {
            *job.pointer_mut(field).unwrap() = value;
            jetstream.publish(format!("adjudge.jobs.{id}.0.1"), job.to_string().into()).await.unwrap().await.unwrap();
            jetstream.get_stream(format!("adjudge-jobs-{id}")).await.unwrap().delete_message(2).await.unwrap();
        });
        assert!(result["verdict"] == "JE" && result["message"].as_str().unwrap().contains(words), "{result}");
        assert_eq!(worker.count("job 1: taken"), 1);
    }
}
