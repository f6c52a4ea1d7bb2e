//! Children, threads, other processes and the network.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Pid, Signal, getpriority_process, kill_process_group};
use serde_json::json;

use crate::stage::{Level, Owned, Start, eventually, native_stages, outcomes, stage_at, stages};

/// A process name that nothing else on the machine has.
fn unique_name() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("a{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

fn count_named(name: &str) -> usize {
    let names =
        fs::read_dir("/proc").unwrap().flatten().filter_map(|it| fs::read_to_string(it.path().join("comm")).ok());
    names.filter(|found| found.trim_end() == name).count()
}

#[test]
fn a_program_cannot_fork_unless_the_problem_allows_it() {
    for stage in stages() {
        let name = unique_name();
        stage.expect(json!({}), &[(format!("daemon {name}"), stage.denied_down_to(Level::Seccomp))]);
        assert_eq!(count_named(&name), 0, "{:?}", stage.setting);
    }
}

#[test]
fn allowed_children_are_capped_and_end_with_their_case() {
    for stage in stages() {
        let name = unique_name();
        let problem = json!({"sandbox": {"children": true}, "limits": {"threads": 16}});
        let outcomes = outcomes(&stage.play(problem, &[format!("fork-200 {name}"), format!("daemon {name}")]));
        assert!(outcomes == ["denied", "done"] || outcomes == ["RE", "done"], "{outcomes:?} at {:?}", stage.setting);
        assert_eq!(count_named(&name), 0, "{:?}", stage.setting);
    }
}

#[test]
fn children_count_towards_the_limits_and_shared_pages_count_once() {
    for stage in native_stages() {
        let problem = json!({"sandbox": {"children": true}, "limits": {"memory": "32MiB", "wall": "10s"}});
        stage.expect(problem, &[("children-hoard 16", "MLE"), ("children-share 16", "done")]);
        let problem = json!({"sandbox": {"children": true}, "limits": {"time": "40ms", "wall": "20s"}});
        stage.expect(problem, &[("children-burn 30", "TLE")]).says("CPU");
    }
}

#[test]
fn threads_are_denied_past_the_cap() {
    for stage in stages().filter(|stage| stage.level != Level::Off) {
        stage.expect(json!({}), &[("threads 63", "done"), ("threads 64", "denied"), ("threads 200", "denied")]);
        stage.expect(json!({"limits": {"threads": 201}}), &[("threads 200", "done")]);
    }
}

#[test]
fn nothing_arrives_at_a_listener() {
    for stage in stages() {
        stage.desk.write("data/note.txt", "");
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let unix = UnixDatagram::bind(stage.path("data/socket")).unwrap();
        let acts = [
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            format!("unix {}", stage.path("data/socket")),
            format!("unix-pair {}", stage.path("data/socket")),
        ];
        let children = stage.setting.start == Start::Native;
        let problem = json!({"sandbox": {"read": [stage.path("data")], "children": children}});
        stage.expect(problem, &acts.map(|act| (act, stage.denied_down_to(Level::Seccomp))));

        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
        let arrived = [tcp.accept().is_ok(), udp.recv(&mut [0]).is_ok(), unix.recv(&mut [0]).is_ok()];
        assert_eq!(arrived, [stage.level == Level::Off; 3], "{:?}", stage.setting);
    }
}

#[test]
fn another_process_cannot_be_touched() {
    for stage in stages() {
        let (mut bystander, outcome) = (stage.bystander(), stage.denied_down_to(Level::Seccomp));
        let pid = bystander.0.id();
        let state = |pid: Pid| {
            (getpriority_process(Some(pid)).unwrap(), fs::read(format!("/proc/{}/limits", pid.as_raw_pid())).unwrap())
        };
        let before = state(Pid::from_child(&bystander.0));
        stage.expect(json!({}), &[(format!("renice {pid}"), outcome), (format!("prlimit {pid}"), outcome)]);
        assert_eq!(state(Pid::from_child(&bystander.0)) == before, outcome == "denied", "{:?}", stage.setting);

        stage.expect(json!({}), &[(format!("kill {pid}"), outcome)]);
        eventually("only an unconfined kill lands", || {
            bystander.0.try_wait().unwrap().is_some() == (outcome == "done")
        });
    }
}

#[test]
fn the_grader_cannot_be_touched() {
    for stage in stages().filter(|stage| stage.level != Level::Off) {
        // The shell writes its own number into the cases, and then becomes the grader.
        stage.pose(json!({}), &["renice GRADER", "prlimit GRADER", "kill GRADER", "idle"]);
        let mut shell = stage.grader_after("sed -i s/GRADER/$$/g problem/problem.yaml", "class/actor");
        let finished = crate::support::Finished::of(&mut shell).exits(1);
        assert_eq!(outcomes(&finished), ["denied", "denied", "denied", "done"], "{:?}", stage.setting);
    }
}

#[test]
fn a_program_can_signal_itself() {
    for stage in stages() {
        stage.expect(json!({}), &[("kill self", "RE")]).says("SIGKILL");
    }
}

#[test]
fn an_attack_on_the_parent_does_not_stop_the_batch() {
    for stage in stages().filter(|stage| stage.level != Level::Off) {
        // Without Landlock, the kernel accepts a signal for process 1 of a namespace, and drops it.
        let kill = if stage.level == Level::Namespaces { "done" } else { "denied" };
        let script =
            [("renice parent", "denied"), ("prlimit parent", "denied"), ("kill parent", kill), ("idle", "done")];
        stage.expect(json!({}), &script).exits(1);
    }
}

#[test]
fn a_lost_launcher_is_a_judge_error_and_the_next_case_gets_another() {
    let Some(stage) = stage_at(Level::Off) else { return };
    stage.expect(json!({}), &[("kill parent", "JE"), ("idle", "done")]).exits(3).says("the sandbox failed");
}

#[test]
fn nothing_survives_a_killed_grader() {
    for stage in stages() {
        // With children allowed, there would be no warm start to test.
        let (name, children) = (unique_name(), stage.setting.start == Start::Native);
        stage.pose(json!({"sandbox": {"children": children}, "limits": {"wall": "60s"}}), &[format!("linger {name}")]);
        let mut grader =
            Owned(stage.grader("class/actor").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually("the program and any daemon run", || count_named(&name) > usize::from(children));
        grader.0.kill().unwrap();
        eventually("no process is left", || count_named(&name) == 0);
    }
}

#[test]
fn ctrl_c_ends_the_program_without_blaming_it() {
    for stage in stages() {
        let name = unique_name();
        stage.pose(json!({"limits": {"wall": "60s"}}), &["idle".to_owned(), format!("linger {name}")]);
        let mut grader = stage.grader("class/actor");
        let grader = grader.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("the program runs", || count_named(&name) > 0);
        // A terminal sends it to the whole group.
        kill_process_group(Pid::from_child(&grader), Signal::INT).unwrap();
        let finished = crate::support::Finished::from_output(grader.wait_with_output().unwrap()).exits(130);
        assert_eq!(outcomes(&finished), ["done", "SKIP"], "{:?}", stage.setting);
        assert_eq!(count_named(&name), 0);
    }
}
