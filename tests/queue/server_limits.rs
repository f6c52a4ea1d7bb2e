//! Servers and accounts that limit messages or storage: a run that can fit does, and any other says why not.

use async_nats::jetstream::stream;
use rustix::process::Signal;

use crate::need_server;
use crate::rig::{CASES, Rig, SHORT, program};
use crate::support::{Desk, Finished};

const CLASS: [&str; 2] = ["sum.yaml", "class"];
const COPY: [&str; 2] = ["copy.yaml", "copy.c"];

fn configured(settings: &str) -> Rig {
    let desk = Desk::new();
    desk.write("server.conf", settings);
    Rig::with(desk, &["-c", "server.conf"], &[])
}

fn with_server(settings: &str) -> Rig {
    configured(&format!("jetstream {{ store_dir: store }}\n{settings}\n"))
}

/// A server that puts every client into one account, with these limits on its streams and on its connections.
fn with_account(streams: &str, connections: &str) -> Rig {
    let account = format!("jetstream: {{ {streams} }}, limits: {{ {connections} }}, users: [{{ user: u }}]");
    with_server(&format!("accounts {{ COURSE {{ {account} }} }}\nno_auth_user: u"))
}

/// Writes a problem with two cases of `length` lines, and `wrong` small ones that each put a long diff into the report.
fn write_copy_problem(rig: &Rig, length: usize, wrong: usize) {
    let copy = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";
    let large: String = (0..length).map(|number| format!("{number}\r\n")).collect();
    let lines = |letter: &str| format!("{}\n", letter.repeat(150)).repeat(10);
    rig.desk.write("copy.c", copy).write("large.txt", &large).write("other.txt", large + "end\n");
    rig.desk.write("a.txt", lines("a")).write("b.txt", lines("b"));
    let case = |input: &str, answer: &str, name: usize| {
        format!("- {{name: c{name}, input_file: {input}.txt, expected_file: {answer}.txt}}\n")
    };
    let small: String = (0..wrong).map(|number| case("a", "b", number + 2)).collect();
    rig.desk.write("copy.yaml", format!("cases:\n{}{}{small}", case("large", "large", 0), case("large", "other", 1)));
}

/// Asserts that a run is refused with no second attempt, and leaves no stream of its own.
#[track_caller]
fn refused(rig: &Rig, arguments: &[&str]) -> Finished {
    let run = rig.submit(arguments).finish().exits(3);
    assert!(!run.stderr.contains("sending the unfinished jobs again"), "{}", run.stderr);
    assert!(!rig.streams().iter().any(|name| name.contains("adjudge")));
    run
}

#[test]
fn files_and_reports_are_cut_to_the_max_payload_of_the_server_or_the_account() {
    need_server!();
    let rigs = [
        with_server("max_payload: 64KB"),
        with_account("max_file: -1", "max_payload: 64KB"),
        // The stream's size must allow for what the server adds to each of many small chunks.
        with_account("max_bytes_required: true", "max_payload: 4KB"),
    ];
    for rig in rigs {
        write_copy_problem(&rig, 400_000, 60);
        let _worker = rig.worker(&[]);
        let queued = rig.compare(&COPY);
        assert!(queued.verdicts("copy.c").starts_with("AC WA WA"));
        assert!(queued.result("copy.c").to_string().len() > 64 << 10);
    }
}

#[test]
fn calls_and_answers_about_many_routes_take_several_messages() {
    need_server!();
    let rig = with_server("max_payload: 4KB");
    let shared = Desk::new();
    // Each problem is a route with a long path. The worker has leave for the last two, and names each of the others.
    let names: Vec<_> = (10..24).map(|number| format!("p{number}")).collect();
    for (index, name) in names.iter().enumerate() {
        let file = format!("{}/{}/{name}", if index < 12 { "closed" } else { "open" }, "long/".repeat(70) + "end");
        let path = shared.write(&file, "").path(&file);
        rig.desk.write(&format!("problems/{name}.yaml"), format!("sandbox: {{read: [{path:?}]}}\n{CASES}"));
        rig.desk.write(&format!("work/{name}.c"), program("a + b", 0));
    }
    let _worker = rig.worker(&["--allow-read", shared.path("open").to_str().unwrap()]);
    let run = rig.submit(&[&["problems", "work"], &SHORT[..]].concat()).finish().exits(3).json();
    assert_eq!(run["results"].as_array().unwrap().len(), names.len());
    for (index, (result, name)) in run["results"].as_array().unwrap().iter().zip(&names).enumerate() {
        let is_refused =
            result["message"].as_str().is_some_and(|text| text.contains(&format!("/{name}, which is not")));
        assert!(if index < 12 { is_refused } else { result["verdict"] == "AC" }, "{result}");
    }

    let paths: Vec<_> = (0..200).map(|number| format!("open/{number}")).collect();
    let paths: Vec<_> = paths.iter().map(|file| shared.write(file, "").path(file)).collect();
    rig.desk.write("sum.yaml", format!("sandbox: {{read: {paths:?}}}\n{CASES}"));
    refused(&rig, &CLASS).says("200 paths in `sandbox.read` do not fit the 3 KiB that one message holds");
}

#[test]
fn a_max_payload_that_is_too_small_is_named_by_both_sides() {
    need_server!();
    for rig in [with_server("max_payload: 2KB"), with_account("max_file: -1", "max_payload: 2KB")] {
        let words = "takes messages of up to 2 KiB, and the queue needs 4 KiB; raise `max_payload`";
        refused(&rig, &CLASS).says(words);
        rig.desk.run(&["worker", "--queue", &rig.server.url()]).exits(3).says(words);
    }
}

#[test]
fn a_run_fits_an_account_that_requires_max_bytes_and_limits_all_else() {
    need_server!();
    let limits = "max_bytes_required: true, max_file: 4MB, disk_max_stream_bytes: 4MB, max_mem: 0, max_streams: 3, \
                  max_consumers: 3, max_ack_pending: 10";
    let rig = with_account(limits, "");
    for number in 0..4 {
        rig.desk.write(&format!("class/more-{number}.c"), program(&format!("a + b + {number}"), 0));
    }
    let _worker = rig.worker(&["-j2"]);
    assert_eq!(rig.compare(&CLASS).verdicts("b.c"), "WA AC AC");

    // With `--max-timeouts` it is one job, whose report is larger than the whole stream of results.
    write_copy_problem(&rig, 55_000, 400);
    let queued = rig.compare(&[&COPY[..], &["--max-timeouts", "1"]].concat());
    assert!(queued.result("copy.c").to_string().len() > 512 << 10);
}

#[test]
fn a_run_that_does_not_fit_is_refused_at_once_and_a_smaller_one_is_graded() {
    need_server!();
    let no_room = "has no room for this run: ";
    // The cases are 1.32 MiB, and 512 KiB are kept for results.
    let table = [
        (with_account("max_file: 1MB", ""), ["needs 1.83 MiB on disk", "may keep 1 MiB there"]),
        (
            with_account("max_bytes_required: true, disk_max_stream_bytes: 1MB", ""),
            ["needs 1.33 MiB in one stream", "may keep 1 MiB there"],
        ),
        // An account is not told of the server's own limit.
        (configured("jetstream { store_dir: store, max_file_store: 1MB }"), [no_room, "insufficient resources"]),
    ];
    for (rig, [first, second]) in table {
        write_copy_problem(&rig, 55_000, 0);
        let _worker = rig.worker(&[]);
        refused(&rig, &COPY).says(first).says(second);
        rig.submit(&["sum.yaml", "class/a.c"]).finish().exits(0);
    }
    let rig = with_account("max_streams: 2", "");
    let _worker = rig.worker(&[]);
    refused(&rig, &CLASS).says(no_room).says("maximum number of streams reached");
}

#[test]
fn room_that_another_stream_has_reserved_is_named() {
    need_server!();
    let rig = with_account("max_bytes_required: true, max_file: 2MB", "");
    let other = stream::Config { name: "other".into(), max_bytes: 1800 << 10, ..Default::default() };
    rig.ask(async |jetstream| drop(jetstream.create_stream(other).await.unwrap()));
    let _worker = rig.worker(&[]);
    refused(&rig, &CLASS).says("has no room for this run: insufficient storage").says("wait for other runs to end");
}

#[test]
fn an_account_that_fills_up_during_a_run_gives_judge_errors_that_say_so() {
    need_server!();
    let rig = with_account("max_file: 1MB", "").slowed(500);
    let worker = rig.worker(&[]);
    let mut run = rig.submit(&[&CLASS[..], &SHORT, &["--queue-ack-wait", "1s"]].concat());
    let worker = worker.once_it_says("job 0: taken");
    rig.run_id();
    worker.process.signal(Signal::STOP);
    rig.ask(async |jetstream| {
        jetstream.create_stream("other").await.unwrap();
        for size in [64 << 10, 4 << 10, 64] {
            for _ in 0..100 {
                if jetstream.publish("other", vec![0; size].into()).await.unwrap().await.is_err() {
                    break;
                }
            }
        }
    });
    worker.process.signal(Signal::CONT);
    let run = run.finish().exits(3).says("the NATS server has no room for results: resource limits exceeded");
    assert!(run.verdicts("b.c") == "JE JE JE" && run.result("b.c")["score"].is_null());
}
