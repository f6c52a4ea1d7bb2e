//! A teacher's desk with a small problem on it, a server, and workers that share no folder with either.

use std::process::Command;

use async_nats::jetstream::Context;
use futures_util::TryStreamExt;
use rustix::process::{Pid, Signal, kill_process};

use crate::server::{Process, Server, eventually};
use crate::support::{Desk, Finished, without_figures};

/// Ends the test early unless a server, a C compiler and these tools are installed.
#[macro_export]
macro_rules! need_server {
    ($($tool:expr),*) => {
        if $crate::server::program().is_none() && !$crate::support::skip("nats-server is not installed") {
            return;
        }
        $crate::need!("gcc" $(, $tool)*);
    };
}

pub const JETSTREAM: [&str; 3] = ["-js", "-sd", "store"];
/// A silent worker's job moves on quickly, but the wait for a worker is long enough for a slow machine.
pub const BRISK: [&str; 4] = ["--queue-ack-wait", "2s", "--queue-wait", "100s"];
/// Long enough for a worker that is there to answer on a busy machine.
pub const SHORT: [&str; 2] = ["--queue-wait", "3s"];
pub const CASES: &str =
    "cases:\n- {input: '1 2', expected: 3}\n- {input: '2 2', expected: 4}\n- {input: '0 0', expected: 0}\n";

/// A program that prints `expression` of `a` and `b`, after a nap.
pub fn program(expression: &str, nap_ms: u32) -> String {
    format!(
        "#include <stdio.h>\n#include <unistd.h>\n\
         int main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); usleep({nap_ms} * 1000); printf(\"%d\\n\", {expression}); }}\n"
    )
}

pub struct Rig {
    pub server: Server,
    pub desk: Desk,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(Desk::new(), &JETSTREAM, &[])
    }

    pub fn with(desk: Desk, arguments: &[&str], env: &[(&str, &str)]) -> Self {
        desk.write("sum.yaml", format!("limits: {{time: 30s}}\n{CASES}"));
        desk.write("class/a.c", program("a + b", 0)).write("class/b.c", program("a * b", 0));
        Self { server: Server::start(&desk.path(""), -1, arguments, env), desk }
    }

    /// Makes the first job last.
    pub fn slowed(self, nap_ms: u32) -> Self {
        self.desk.write("class/a.c", program("a + b", nap_ms));
        self
    }

    pub fn restart_server(&mut self, store: &str) {
        self.server.process.kill();
        self.server = Server::start(&self.desk.path(""), self.server.port.into(), &["-js", "-sd", store], &[]);
    }

    pub fn worker(&self, flags: &[&str]) -> Worker {
        Worker::start(&self.server.url(), flags, &[])
    }

    pub fn command(&self, url: &str, arguments: &[&str]) -> Command {
        self.desk.command(&[&["grade", "--json", "-", "--queue", url], arguments].concat())
    }

    pub fn submit(&self, arguments: &[&str]) -> Process {
        Process::start(&mut self.command(&self.server.url(), arguments))
    }

    pub fn submit_class(&self) -> Process {
        self.submit(&[&["sum.yaml", "class"], &BRISK[..]].concat())
    }

    /// Grades through the queue, and holds the outcome to that of a local run.
    #[track_caller]
    pub fn compare(&self, arguments: &[&str]) -> Finished {
        let queued = self.submit(&[arguments, &["--queue-wait", "100s"]].concat()).finish();
        self.assert_as_local(&queued, arguments);
        queued
    }

    /// Asserts that a run has the exit code and the report of a local one, and has left nothing on the server.
    #[track_caller]
    pub fn assert_as_local(&self, queued: &Finished, arguments: &[&str]) {
        let local = self.desk.grade(arguments);
        assert_eq!(without_figures(queued.json()), without_figures(local.json()), "\n{}", queued.stderr);
        assert_eq!(queued.code, local.code);
        assert_eq!(self.streams(), [""; 0]);
    }

    pub fn ask<T>(&self, work: impl AsyncFnOnce(Context) -> T) -> T {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            work(async_nats::jetstream::new(async_nats::connect(self.server.url()).await.unwrap())).await
        })
    }

    pub fn streams(&self) -> Vec<String> {
        self.ask(async |jetstream| jetstream.stream_names().try_collect().await.unwrap())
    }

    /// The id of the one run on the server, once it has published its second job.
    pub fn run_id(&self) -> String {
        eventually(
            || "the second job".into(),
            || {
                let name = self.streams().into_iter().find(|name| name.starts_with("adjudge-jobs-"))?;
                let stream = self.ask(async |jetstream| jetstream.get_stream(&name).await.ok())?;
                (stream.cached_info().state.last_sequence >= 2).then(|| name.replace("adjudge-jobs-", ""))
            },
        )
    }
}

pub struct Worker {
    pub process: Process,
    pub desk: Desk,
}

impl Worker {
    pub fn start(url: &str, flags: &[&str], env: &[(&str, &str)]) -> Self {
        Self::launch(url, flags, env).once_it_says("ready")
    }

    /// Does not wait until it is ready.
    pub fn launch(url: &str, flags: &[&str], env: &[(&str, &str)]) -> Self {
        let desk = Desk::new();
        desk.write("tmp/.keep", "");
        let mut command = desk.command(&[&["worker", "--allow-unprotected", "--queue", url], flags].concat());
        command.args((!flags.contains(&"-j2")).then_some("-j1"));
        command.env("TMPDIR", desk.path("tmp")).envs(env.iter().copied());
        Self { process: Process::start(&mut command), desk }
    }

    #[track_caller]
    pub fn once_it_says(self, text: &str) -> Self {
        Self { process: self.process.once_it_says(text), desk: self.desk }
    }

    pub fn count(&self, text: &str) -> usize {
        self.process.log().matches(text).count()
    }

    pub fn is_tidy(&self) -> bool {
        std::fs::read_dir(self.desk.path("tmp")).unwrap().count() == 1
    }
}

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    pub fn finish(&mut self) -> Finished {
        let path = self.output.path().to_owned();
        let read = |name: &str| std::fs::read_to_string(path.join(name)).unwrap();
        let status = eventually(|| format!("the end of\n{}", read("stderr")), || self.child.try_wait().unwrap());
        Finished { code: status.code(), stdout: read("stdout"), stderr: read("stderr") }
    }
}
