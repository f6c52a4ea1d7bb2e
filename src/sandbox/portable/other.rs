//! The portable runner with the standard library alone: wall time stands in for CPU time, and memory is unknown.

use std::io;
use std::process::{Child, Command, ExitStatus};

use super::Exit;
use crate::model::{Ending, Limits};

pub fn prepare(command: &mut Command, _limits: &Limits) {
    // Many Windows programs cannot start without it.
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
}

pub fn is_the_file_s_fault(cause: &io::Error) -> bool {
    const BAD_EXE_FORMAT: i32 = 193;
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
        || cause.raw_os_error() == Some(BAD_EXE_FORMAT)
}

pub struct Process {
    child: Child,
}

impl Process {
    pub fn new(child: Child) -> Self {
        Self { child }
    }

    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.child.try_wait()?.map(Self::exit))
    }

    pub fn stop(&mut self) -> io::Result<Exit> {
        self.child.kill()?;
        self.child.wait().map(Self::exit)
    }

    fn exit(status: ExitStatus) -> Exit {
        Exit { ending: Ending::Exited(status.code().unwrap_or(-1)), cpu: None, memory: 0 }
    }
}
