//! Runs one process under limits and reports what happened.

mod level;
#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), path = "elsewhere.rs")]
mod native;
mod portable;
#[cfg(unix)]
mod posix;
mod probe;
mod transcript;

use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};

pub use level::{Level, Mode};
pub use probe::Shortfall;

use crate::error::{Error, Result};
use crate::model::{Breach, Cancel, Ending, Execution, Limits};

/// What the programs of one [`Cell`] may reach and use. The system's own folders are always readable.
#[derive(Debug, Default, Clone)]
pub struct Confinement {
    /// Runtimes and the program's files. Each appears at its own path.
    pub readable: Vec<PathBuf>,
    /// Folders whose contents outlast the run. A program may leave symbolic links there: never follow them.
    pub writable: Vec<PathBuf>,
    /// Whether a program may start other processes.
    pub children: bool,
    /// Exact thresholds: the caller adds any grace. `scratch` also caps each file in a writable folder.
    pub limits: Limits,
}

pub enum Stdin<'a> {
    Bytes(&'a [u8]),
    Pipe(PipeReader),
}

pub enum Stdout<'a> {
    /// Kept whole, in the [`Execution`].
    Kept,
    /// Handed over piece by piece, up to the limit.
    Streamed(Box<dyn Write + 'a>),
    Pipe(PipeWriter),
}

/// One run. Its pipes pass to the program, so a peer sees their end when the program closes them.
pub struct Command<'a> {
    /// The first is an absolute path.
    pub argv: &'a [OsString],
    /// Added to `PATH`, `LANG`, `HOME` and `TMPDIR`. Nothing is inherited.
    pub env: &'a [(String, OsString)],
    /// The working folder, where it is not the empty scratch folder.
    pub folder: Option<&'a Path>,
    pub stdin: Stdin<'a>,
    pub stdout: Stdout<'a>,
}

/// The confinement that this machine gives.
pub struct Sandbox {
    mode: Mode,
    found: probe::Found,
    host: native::Host,
    cancel: Cancel,
}

impl Sandbox {
    /// Finds the level. `secrets` stay unreadable wherever they lie, except for what a [`Confinement`] grants inside them.
    pub fn open(mode: Mode, secrets: Vec<PathBuf>, cancel: Cancel) -> Result<Self> {
        let host = native::Host::new(&secrets, cancel.clone());
        let found = probe::find(mode, &host);
        if cancel.is_requested() {
            return Err(Error::interrupted());
        }
        Ok(Self { mode, found: found?, host, cancel })
    }

    pub fn level(&self) -> Level {
        self.found.level.unwrap_or(Level::Off)
    }

    /// Why each stronger level was not reached.
    pub fn shortfalls(&self) -> &[Shortfall] {
        &self.found.shortfalls
    }

    /// What the user must be told before strangers' code runs.
    pub fn warning(&self) -> Option<String> {
        (self.mode == Mode::Auto && !self.level().protects_files()).then(|| {
            format!(
                "files are unprotected at sandbox level `{}`: programs can read the answers and change your files; \
                 `adjudge doctor` says how to fix that",
                self.level().name()
            )
        })
    }

    pub fn cell(&self, policy: Confinement) -> Result<Cell> {
        Ok(Cell(match self.found.level {
            Some(level) => Runner::Native(Box::new(self.host.cell(level, policy)?)),
            None => Runner::Portable(portable::Cell::new(policy.limits, self.cancel.clone())),
        }))
    }
}

/// A place to run programs one after another under one [`Confinement`].
pub struct Cell(Runner);

enum Runner {
    Native(Box<native::Cell>),
    Portable(portable::Cell),
}

impl Cell {
    /// Lets later runs be copies of one process, where that is as safe as a start of their own. These variables must
    /// make the command wait to be copied before it runs any untrusted code. With none, every start is cold.
    pub fn start_warm(&mut self, warming: &[(String, OsString)]) {
        if let Runner::Native(cell) = &mut self.0 {
            cell.start_warm(warming);
        }
    }

    /// Whatever the program does is an [`Execution`]. An error is the runner's own fault, or an interruption.
    pub fn run(&mut self, command: Command<'_>) -> Result<Execution> {
        match &mut self.0 {
            Runner::Native(cell) => cell.run(command),
            Runner::Portable(cell) => cell.run(command),
        }
    }
}

/// The whole environment of a program.
fn environment(scratch: &Path, added: &[(String, OsString)]) -> Vec<(String, OsString)> {
    let path = match cfg!(unix) {
        true => "/usr/local/bin:/usr/bin:/bin".into(),
        false => std::env::var_os("PATH").unwrap_or_default(),
    };
    let base = [("PATH", path), ("LANG", "C.UTF-8".into()), ("HOME", scratch.into()), ("TMPDIR", scratch.into())];
    let kept = base.into_iter().filter(|(name, _)| added.iter().all(|(other, _)| other != name));
    kept.map(|(name, value)| (name.to_owned(), value)).chain(added.iter().cloned()).collect()
}

/// A program that passed its CPU limit between two checks counts as stopped for it, unless memory ran out too.
fn charge_overtime(execution: &mut Execution, limits: &Limits) {
    let stopped = matches!(execution.ending, Ending::Stopped(_));
    if !stopped && execution.cpu > limits.time && execution.memory <= limits.memory {
        execution.ending = Ending::Stopped(Breach::Cpu);
    }
}
