//! Background processes, and a NATS server of one's own. The benchmark uses this file too.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Waits until `found` gives something. The limit is only there to end a test that has failed.
#[track_caller]
pub fn eventually<T>(what: impl Fn() -> String, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain for {}", what());
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A process that is killed when dropped.
pub struct Process {
    pub child: Child,
    pub output: tempfile::TempDir,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let output = tempfile::tempdir().unwrap();
        let file = |name| File::create(output.path().join(name)).unwrap();
        let child = command.stdin(Stdio::null()).stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap();
        Self { child, output }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.output.path().join("stderr")).unwrap()
    }

    #[track_caller]
    pub fn once_it_says(mut self, text: &str) -> Self {
        eventually(|| format!("{text:?}"), || (self.has_ended() || self.log().contains(text)).then_some(()));
        assert!(self.log().contains(text), "it ended with no {text:?} in\n{}", self.log());
        self
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Debian puts it outside an ordinary user's `PATH`.
pub fn program() -> Option<PathBuf> {
    which::which("nats-server").or_else(|_| which::which("/usr/sbin/nats-server")).ok()
}

pub struct Server {
    pub process: Process,
    pub port: u16,
}

impl Server {
    /// Listens on loopback. With a `port` of -1 it picks a free one.
    pub fn start(folder: &Path, port: i32, arguments: &[&str], env: &[(&str, &str)]) -> Self {
        let mut command = Command::new(program().expect("nats-server is installed"));
        command.args(["-a", "127.0.0.1", "-p", &port.to_string()]).args(arguments).envs(env.iter().copied());
        let process = Process::start(command.current_dir(folder)).once_it_says("Server is ready");
        let log = process.log();
        let line = log.lines().find(|line| line.contains("Listening for client connections")).unwrap();
        Self { port: line.rsplit(':').next().unwrap().trim().parse().unwrap(), process }
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }
}
