//! Runs one process under limits and reports what happened.

mod level;
mod portable;
#[cfg(unix)]
mod posix;
mod transcript;

use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter};
use std::path::{Path, PathBuf};

pub use level::{Level, Mode};

use crate::error::{Error, Result};
use crate::model::{Cancel, Execution, Limits};

/// What the programs of one [`Cell`] may reach and use. The system's own folders are always readable.
#[derive(Debug, Default, Clone)]
pub struct Policy {
    /// Runtimes and the program's files. Each appears at its own path.
    pub readable: Vec<PathBuf>,
    /// Folders whose contents outlast the run.
    pub writable: Vec<PathBuf>,
    /// Whether a program may start other processes.
    pub children: bool,
    /// Exact thresholds: the caller adds any grace.
    pub limits: Limits,
}

pub enum Stdin<'a> {
    Bytes(&'a [u8]),
    Pipe(PipeReader),
}

/// One run. Its pipes stay open until the result is ready, so a peer never sees the end before the caller does.
pub struct Command<'a> {
    /// The first is an absolute path.
    pub argv: &'a [OsString],
    /// Added to `PATH`, `LANG`, `HOME` and `TMPDIR`. Nothing is inherited.
    pub env: &'a [(String, OsString)],
    /// The working folder, where it is not the empty scratch folder.
    pub folder: Option<&'a Path>,
    pub stdin: Stdin<'a>,
    /// Where stdout goes, if it is not captured.
    pub stdout: Option<PipeWriter>,
}

/// The confinement that this machine gives.
pub struct Sandbox {
    mode: Mode,
    level: Level,
    cancel: Cancel,
}

impl Sandbox {
    /// Finds the level. `secrets` stay unreadable wherever they lie, except for what a [`Policy`] grants inside them.
    pub fn open(mode: Mode, _secrets: Vec<PathBuf>, cancel: Cancel) -> Result<Self> {
        match mode {
            Mode::Auto | Mode::Off => Ok(Self { mode, level: Level::Off, cancel }),
            _ => Err(Error::judge("this system has no sandbox; `--sandbox off` runs programs without one")),
        }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// What the user must be told before strangers' code runs.
    pub fn warning(&self) -> Option<String> {
        (self.mode == Mode::Auto && !self.level.protects_files())
            .then(|| "files are unprotected: programs can read the answers and change your files".to_owned())
    }

    pub fn cell(&self, policy: Policy) -> Result<Cell> {
        Ok(Cell(portable::Cell::new(policy.limits, self.cancel.clone())))
    }
}

/// A place to run programs one after another under one [`Policy`].
pub struct Cell(portable::Cell);

impl Cell {
    /// Whatever the program does is an [`Execution`]. An error is the runner's own fault, or an interruption.
    pub fn run(&mut self, command: Command<'_>) -> Result<Execution> {
        self.0.run(command)
    }
}

/// The whole environment of a program.
fn environment(scratch: &Path, added: &[(String, OsString)]) -> Vec<(String, OsString)> {
    let path =
        if cfg!(unix) { "/usr/local/bin:/usr/bin:/bin".into() } else { std::env::var_os("PATH").unwrap_or_default() };
    let base = [("PATH", path), ("LANG", "C.UTF-8".into()), ("HOME", scratch.into()), ("TMPDIR", scratch.into())];
    let kept = base.into_iter().filter(|(name, _)| added.iter().all(|(other, _)| other != name));
    kept.map(|(name, value)| (name.to_owned(), value)).chain(added.iter().cloned()).collect()
}
