//! What Unix adds to the portable runner: a process group, resource limits and exact figures.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group, setrlimit};

use super::{Exit, Usage};
use crate::model::Limits;
use crate::sandbox::posix;

fn prepare(command: &mut Command, limits: &Limits) {
    let backstops = posix::backstops(limits);
    // In a group of its own, the program does not get the terminal's Ctrl-C.
    command.process_group(0);
    // SAFETY: the closure makes only system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            for &(resource, limit) in &backstops {
                // Some systems refuse some limits, and the wall limit still holds there.
                let _ = setrlimit(resource, limit);
            }
            Ok(())
        });
    }
}

/// A file that was just written stays busy until every process forked meanwhile has reached its own exec.
fn spawn(command: &mut Command) -> io::Result<Child> {
    for _ in 0..1000 {
        match command.spawn() {
            Err(cause) if cause.kind() == io::ErrorKind::ExecutableFileBusy => sleep(Duration::from_millis(5)),
            other => return other,
        }
    }
    command.spawn()
}

pub fn is_the_file_s_fault(cause: &io::Error) -> bool {
    matches!(cause.raw_os_error(), Some(libc::ENOEXEC | libc::EACCES | libc::ENOENT))
}

/// A running program. Its group ends with it.
pub struct Process(Pid);

impl Process {
    pub fn start(mut command: Command, limits: &Limits) -> io::Result<Self> {
        prepare(&mut command, limits);
        spawn(&mut command).map(|child| Self(Pid::from_child(&child)))
    }

    /// The resource limits bound a program, and its figures are judged once it has ended.
    #[cfg(not(target_os = "macos"))]
    pub fn usage(&mut self) -> io::Result<Usage> {
        Ok(Usage::default())
    }

    /// macOS has no resource limit that bounds memory, so that is watched.
    #[cfg(target_os = "macos")]
    pub fn usage(&mut self) -> io::Result<Usage> {
        // SAFETY: it is plain integers, for which zero is a value.
        let mut usage: libc::rusage_info_v0 = unsafe { std::mem::zeroed() };
        // SAFETY: the buffer is of the version that is named. If the process has just ended, it stays zero.
        unsafe { libc::proc_pid_rusage(self.0.as_raw_nonzero().get(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast()) };
        Ok(Usage { memory: usage.ri_resident_size, ..Usage::default() })
    }

    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        self.reap(libc::WNOHANG)
    }

    pub fn stop(&mut self) -> io::Result<Exit> {
        kill_process(self.0, Signal::KILL)?;
        self.reap(0)?.ok_or_else(|| io::Error::other("it cannot be waited for"))
    }

    fn reap(&self, flags: i32) -> io::Result<Option<Exit>> {
        let reaped = posix::reap(self.0.as_raw_nonzero().get(), flags)?;
        Ok(reaped.map(|reaped| Exit { ending: posix::ending(reaped.status), cpu: reaped.cpu, memory: reaped.memory }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It fails when the group is already empty, which is the usual case.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}
