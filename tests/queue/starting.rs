//! A run waits for a worker that is starting, past `--queue-wait`, and only until that worker has decided.

use std::process::Command;
use std::time::Duration;

use crate::need_server;
use crate::rig::{Rig, SHORT, Worker};
use crate::server::Process;
use crate::support::Desk;

/// Returns when a run that did not wait for starting workers would have given up.
fn outlast_the_wait(run: Process, warning: &str) -> Process {
    let mut run = run.once_it_says(warning);
    std::thread::sleep(Duration::from_secs(3));
    assert!(!run.has_ended(), "{}", run.log());
    run
}

/// Tools of these names that tell their versions only once the file `go` exists, or after a minute.
fn slow_tools(bodies: &[(&str, String)]) -> (Desk, String) {
    let desk = Desk::new();
    let wait = format!("for _ in $(seq 600); do [ -e {:?} ] && break; sleep 0.1; done", desk.path("go"));
    for (name, body) in bodies {
        desk.script(&format!("bin/{name}"), &format!("if [ \"$1\" = --version ]; then {wait}; fi\n{body}"));
    }
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    (desk, path)
}

#[test]
fn workers_that_are_slow_to_check_a_language_are_waited_for_and_grade_others_meanwhile() {
    need_server!("python3");
    let rig = Rig::new();
    rig.desk.write("class/c.py", "print(sum(map(int, input().split())))\n").write("class/d.slow", "text\n");
    let gcc = format!("exec {:?} \"$@\"", which::which("gcc").unwrap());
    let (tools, path) = slow_tools(&[("gcc", gcc), ("slowc", "exit 1".into())]);
    let table = "slow: {name: Slow, extensions: [slow], tool: [slowc], version: --version, run: '{tool}'}\n";
    let table = tools.write("languages.yaml", table).path("languages.yaml");
    let languages = ["--languages", table.to_str().unwrap()];
    let workers = [(); 2].map(|()| Worker::launch(&rig.server.url(), &languages, &[("PATH", &path)]));
    let workers = workers.map(|worker| worker.once_it_says("ready"));
    let run = rig.submit(&[&["sum.yaml", "class"], &languages[..], &SHORT].concat());
    let mut run = outlast_the_wait(run, "the worker is still starting: it is checking its tools for c");
    let done = || workers.iter().map(|worker| worker.count("job 2: done")).sum::<usize>();
    crate::server::eventually(|| "the Python job".into(), || (done() == 1).then_some(()));
    tools.write("go", "");
    let run = run.finish().exits(3).says("no worker takes this program in slow").says("`slowc` does not work");
    let verdicts = ["a.c", "b.c", "c.py", "d.slow"].map(|name| run.verdicts(name));
    assert_eq!(verdicts, ["AC AC AC", "WA AC AC", "AC AC AC", "JE JE JE"]);
}

#[test]
fn a_worker_that_is_slow_to_get_ready_is_waited_for_unless_it_dies() {
    need_server!("mkfifo");
    let rig = Rig::new();
    // Reading its table of languages from a pipe holds a worker up where trying out its sandbox would.
    let (pipe, table) = (rig.desk.path("pipe"), rig.desk.path("languages.yaml"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::fs::hard_link(&pipe, &table).unwrap();
    let launch =
        |pool| Worker::launch(&rig.server.url(), &["--queue-pool", pool, "--languages", table.to_str().unwrap()], &[]);
    let (worker, mut dying) = (launch("slow"), launch("dying"));
    let submit = |pool| rig.submit(&[&["sum.yaml", "class", "--queue-pool", pool], &SHORT[..]].concat());
    let (run, abandoned) = (submit("slow"), submit("dying"));
    let warning = "the worker is still starting: it is setting up its sandbox); waiting up to 300 s";
    let mut abandoned = abandoned.once_it_says(warning);
    dying.process.kill();
    let mut run = outlast_the_wait(run, warning);
    let abandoned = abandoned.finish().exits(3).says("no worker takes this program in c (the workers have gone)");
    assert_eq!(abandoned.verdicts("a.c"), "JE JE JE");

    assert_eq!(worker.count("ready"), 0);
    // The worker reads the table again for each run, so a plain file takes the pipe's place.
    std::fs::rename(rig.desk.write("empty", "").path("empty"), &table).unwrap();
    drop(std::fs::File::options().read(true).write(true).open(&pipe).unwrap());
    rig.assert_as_local(&run.finish(), &["sum.yaml", "class"]);
}
