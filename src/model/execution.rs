//! The facts about one finished process. Verdicts are drawn from them elsewhere.

use std::time::Duration;

/// A limit that the runner ended a process for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Stdout,
    Stderr,
    /// Too many bytes in the scratch folder.
    Scratch,
    /// Too many files and folders in it.
    ScratchFiles,
    Threads,
}

/// How a process ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// Killed by a signal that was not the runner's, with its name, such as `SIGSEGV`.
    Signalled(String),
    Stopped(Breach),
    /// The system cannot run this file, such as a binary for another machine.
    NotExecutable(String),
}

/// One run of one process.
#[derive(Debug, Clone)]
pub struct Execution {
    pub ending: Ending,
    /// User and system time of all its threads.
    pub cpu: Duration,
    pub wall: Duration,
    /// How long it waited for a core. Measured only when the wall limit is reached, and only where
    /// the system tells.
    pub starved: Option<Duration>,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// It asked for one block larger than the memory limit, or its executable declares one.
    pub oversized_allocation: bool,
    pub stdout: Vec<u8>,
    /// The start and the end of it, where it was long.
    pub stderr: Vec<u8>,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}
