//! What Unix adds to the portable runner: a process group, resource limits and exact figures.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process, kill_process_group, setrlimit};

use super::Exit;
use crate::model::Limits;
use crate::sandbox::posix;

pub fn prepare(command: &mut Command, limits: &Limits) {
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

pub fn is_the_file_s_fault(cause: &io::Error) -> bool {
    matches!(cause.raw_os_error(), Some(libc::ENOEXEC | libc::EACCES | libc::ENOENT))
}

/// A running program. Its group ends with it.
pub struct Process(Pid);

impl Process {
    pub fn new(child: Child) -> Self {
        Self(Pid::from_child(&child))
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
        Ok(reaped.map(|reaped| Exit {
            ending: posix::ending(reaped.status),
            cpu: Some(reaped.cpu),
            memory: reaped.memory,
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It fails when the group is already empty, which is the usual case.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}
