//! The grader's connection to one launcher, from its start to its end.

use std::fs::Permissions;
use std::io;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, PidfdFlags, pidfd_open};
use tempfile::TempDir;

use super::wire::{self, Setup, Wire};
use super::{Doing, launcher};
use crate::model::Cancel;

/// How often a waiting grader looks for an interruption.
const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 25_000_000 };
/// How long a launcher gets to end its program and clear up before it is killed.
const GRACE: Timespec = Timespec { tv_sec: 10, tv_nsec: 0 };

pub struct Link {
    wire: Wire,
    keeper: Child,
    /// The scratch folder, at levels that cannot mount one.
    scratch: Option<TempDir>,
    /// A silence longer than any run means that the launcher is stuck.
    longest_silence: Duration,
    cancel: Cancel,
}

impl Link {
    pub fn start(setup: &Setup, work: &Path, cancel: Cancel) -> io::Result<Self> {
        let scratch = (!setup.level.has_namespaces())
            .then(|| scratch_folder(work))
            .transpose()
            .doing("making a scratch folder")?;
        let (ours, theirs) = UnixStream::pair()?;
        let keeper = Command::new("/proc/self/exe")
            .arg0("adjudge-launcher")
            // Should the executable ever reach its own `main`, this makes it stop at a usage error.
            .arg("--only-for-the-sandbox")
            .env_clear()
            .env(launcher::marker(), "1")
            .envs(std::env::var_os("LD_LIBRARY_PATH").map(|path| ("LD_LIBRARY_PATH", path)))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // The terminal's Ctrl-C goes to the grader alone.
            .process_group(0)
            .spawn()
            .doing("starting the launcher")?;
        let longest_silence = launcher::longest_run(&setup.limits) + Duration::from_secs(60);
        let mut link = Self { wire: Wire::new(ours), keeper, scratch, longest_silence, cancel };
        let body = [link.scratch().as_os_str().as_bytes(), b"\0", &serde_json::to_vec(setup)?].concat();
        let sent = link.send(wire::SETUP, &body, &[]);
        // A launcher that gave up early has said why, and that is the better error.
        link.receive().and(sent)?;
        Ok(link)
    }

    /// The scratch folder, as programs see it.
    pub fn scratch(&self) -> &Path {
        self.scratch.as_ref().map_or(Path::new("/adjudge-scratch"), TempDir::path)
    }

    /// It goes out with the next [`Link::send`].
    pub fn queue(&mut self, tag: u8, body: &[u8]) {
        self.wire.queue(tag, body);
    }

    pub fn send(&mut self, tag: u8, body: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
        self.wire.queue(tag, body);
        self.wire.flush(files).doing("the launcher has gone")
    }

    pub fn receive(&mut self) -> io::Result<(u8, Vec<u8>)> {
        // Polls are counted, not timed, so that a grader which was suspended does not give up on the launcher.
        for _ in 0..self.longest_silence.as_nanos() / POLL_INTERVAL.tv_nsec as u128 {
            if self.cancel.is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            match self.wire.receive(Some(&POLL_INTERVAL)).doing("the launcher has gone")? {
                Some((wire::FAULT, cause)) => return Err(io::Error::other(String::from_utf8_lossy(&cause))),
                Some(frame) => return Ok(frame),
                None => {}
            }
        }
        Err(io::Error::other("the launcher does not answer"))
    }

    fn ends_in_time(&self) -> io::Result<bool> {
        self.wire.socket().shutdown(Shutdown::Both)?;
        let keeper = pidfd_open(Pid::from_child(&self.keeper), PidfdFlags::empty())?;
        Ok(retry_on_intr(|| poll(&mut [PollFd::new(&keeper, PollFlags::IN)], Some(&GRACE)))? > 0)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !self.ends_in_time().unwrap_or(false) {
            let _ = self.keeper.kill();
        }
        let _ = self.keeper.wait();
    }
}

fn scratch_folder(work: &Path) -> io::Result<TempDir> {
    let private = Permissions::from_mode(0o700);
    tempfile::Builder::new().prefix("scratch-").permissions(private).tempdir_in(work)
}
