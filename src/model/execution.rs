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
    /// Killed by a signal that was not the runner's, with its name, such as `SIGSEGV`. On Windows it is an
    /// unhandled exception, such as `exception 0xC0000005`.
    Signalled(String),
    Stopped(Breach),
    /// The system cannot run this file, such as a binary for another machine.
    NotExecutable(String),
}

/// Typed input arrives a line at a time up to this many lines. The rest come as fast as they are read.
pub const TYPED_LINES: usize = 1000;

/// Why a file that a program should have left was not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum NoFile {
    Missing,
    /// It, or a folder on the way to it, is a symbolic link.
    Link,
    /// A folder, a pipe or a socket.
    NotAFile,
    Unreadable,
    TooLarge,
}

impl NoFile {
    pub fn words(self) -> &'static str {
        match self {
            Self::Missing => "it was not written",
            Self::Link => "a symbolic link is in its place",
            Self::NotAFile => "a folder or a pipe is in its place",
            Self::Unreadable => "it was left without permission to read it",
            Self::TooLarge => "it is larger than the limit on files",
        }
    }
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
    /// The bytes of all of it.
    pub stderr_size: u64,
    /// The files that were asked for, in that order.
    pub files: Vec<Result<Vec<u8>, NoFile>>,
    /// For each line of typed input that it read, how many bytes it had printed by then.
    pub typed_at: Vec<u64>,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}
