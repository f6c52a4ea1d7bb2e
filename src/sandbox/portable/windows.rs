//! What Windows adds to the portable runner: a program starts inside a job, and its crash is told from an exit code.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job::Job;
use super::{Exit, Usage};
use crate::model::{Ending, Limits};

// The standard library does not hand out the first thread of a child, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Here a file that does not start was made for another system, or is held back by a virus scanner.
pub fn is_the_file_s_fault(_cause: &io::Error) -> bool {
    false
}

/// A running program. All that it has started ends with it.
pub struct Process {
    child: Child,
    job: Job,
    /// The most that has been seen of each figure.
    used: Usage,
}

impl Process {
    pub fn start(mut command: Command, limits: &Limits) -> io::Result<Self> {
        if needs_unix(command.get_program().as_ref()) {
            return Err(io::Error::other("Windows cannot run shell commands or `#!` scripts; grade this in WSL"));
        }
        // SAFETY: no memory is involved. Children inherit it, so a missing DLL or a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = Job::new(limits)?;
        // Suspended, it can start nothing before it is in the job. In a group of its own, it does not get Ctrl-C.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut child = command.spawn()?;
        if let Err(cause) = job.add(child.as_handle()).and_then(|()| resume(&child)) {
            child.kill()?;
            return Err(cause);
        }
        Ok(Self { child, job, used: Usage::default() })
    }

    pub fn usage(&mut self) -> io::Result<Usage> {
        let (now, used) = (self.job.usage(&self.child)?, self.used);
        self.used = Usage { cpu: now.cpu.max(used.cpu), memory: now.memory.max(used.memory), ..now };
        Ok(self.used)
    }

    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        self.child.try_wait()?.map(|status| self.exit(status)).transpose()
    }

    pub fn stop(&mut self) -> io::Result<Exit> {
        self.job.end();
        let status = self.child.wait()?;
        self.exit(status)
    }

    fn exit(&mut self, status: ExitStatus) -> io::Result<Exit> {
        let Usage { cpu, memory, .. } = self.usage()?;
        Ok(Exit { ending: ending(status.code().unwrap_or(-1) as u32), cpu, memory })
    }
}

fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: the handle is open for as long as the child is borrowed.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it cannot be resumed (status {status:#010X})"))),
    }
}

fn needs_unix(program: &Path) -> bool {
    let mut start = [0; 2];
    let is_read = File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    ["bin/sh", "bin/bash"].iter().any(|shell| program.ends_with(shell)) || is_read && start == *b"#!"
}

/// A process that crashes ends with the code of its exception.
fn ending(code: u32) -> Ending {
    match code {
        // A breakpoint, the system's errors, and an uncaught exception of Visual C++ or .NET.
        0x8000_0003 | 0xC000_0000..=0xC000_FFFF | 0xE06D_7363 | 0xE043_4352 => {
            Ending::Signalled(format!("exception {code:#010X}"))
        }
        // As on Unix, so that `exit(-1)` is 255 wherever a case is graded.
        _ => Ending::Exited(i32::from(code as u8)),
    }
}
