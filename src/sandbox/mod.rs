//! Runs one process under limits and reports what happened.

mod backstop;
mod case_files;
mod environment;
mod level;
mod locale;
#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), path = "elsewhere.rs")]
mod native;
mod portable;
#[cfg(unix)]
mod posix;
mod probe;
mod stopwatch;
mod transcript;
mod typed_input;
mod working_files;

use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use environment::system_path;
pub use level::{Level, Mode};
pub use probe::Shortfall;

use self::environment::Variable;
use self::locale::Locale;
use self::working_files::{LinkTargets, WorkingFiles};
use crate::error::{Error, Result};
use crate::model::{Breach, Cancel, Ending, Execution, Limits};
use crate::work_folder::WorkFolder;

/// The most files and folders that a program may create in its scratch folder.
pub const MOST_SCRATCH_FILES: u64 = 10_000;

/// What the programs of one [`Cell`] may reach and use. The system's own folders are always readable.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Confinement {
    /// Runtimes and the program's files. Each appears at its own path.
    pub readable: Vec<PathBuf>,
    /// Folders whose contents outlast the run. A program may leave symbolic links there: never follow them.
    pub writable: Vec<PathBuf>,
    /// Files that every run finds afresh in its scratch folder: each one's relative name, with `/` between folders,
    /// and where it lies, which is under one of `readable`. They do not count towards the scratch limit.
    pub working_files: Vec<(String, PathBuf)>,
    /// Whether a program may start other processes.
    pub children: bool,
    /// Whether a program's first process may read `/proc/self/maps` even where the rest of `/proc` is closed.
    pub own_maps: bool,
    /// Exact thresholds: the caller adds any grace. `scratch` also caps each file in a writable folder.
    pub limits: Limits,
}

pub enum Stdin<'a> {
    Bytes(&'a [u8]),
    /// It arrives a line at a time.
    Typed(&'a [u8]),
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
    /// Added to a few fixed variables, such as `PATH`, `LANG` and `HOME`. Nothing is inherited.
    pub env: &'a [(String, OsString)],
    /// The working folder, where it is not the scratch folder.
    pub folder: Option<&'a Path>,
    pub stdin: Stdin<'a>,
    pub stdout: Stdout<'a>,
    pub case: CaseSetup<'a>,
}

/// What differs from one run of a program to the next, besides its input.
#[derive(Debug, Default, Clone, Copy)]
pub struct CaseSetup<'a> {
    /// They follow `argv`.
    pub arguments: &'a [String],
    /// Put into the scratch folder, over any working file of the same name. They count towards the scratch limit.
    pub files: &'a [(&'a str, &'a [u8])],
    /// The files in the scratch folder to read once the program has ended.
    pub collect: &'a [&'a str],
}

impl<'a> Command<'a> {
    /// A run in the scratch folder, whose stdout is kept.
    pub fn new(argv: &'a [OsString], env: &'a [(String, OsString)], stdin: &'a [u8]) -> Self {
        Self { argv, env, folder: None, stdin: Stdin::Bytes(stdin), stdout: Stdout::Kept, case: CaseSetup::default() }
    }
}

/// A [`Command`] as a runner gets it.
struct Launch<'a> {
    argv: &'a [OsString],
    /// The cell's variables, which the command's own replace.
    default_env: &'a [Variable],
    env: &'a [Variable],
    folder: Option<&'a Path>,
    stdin: Stdin<'a>,
    /// Without one, the runner collects stdout and writes it to its caller's sink.
    stdout: Option<PipeWriter>,
    case: CaseSetup<'a>,
}

/// The confinement that this machine gives.
pub struct Sandbox {
    mode: Mode,
    found: probe::Found,
    host: native::Host,
    /// Holds every temporary file of the sandbox, so that the next command sweeps up after a killed one.
    work: Arc<WorkFolder>,
    locale: Locale,
    cancel: Cancel,
}

impl Sandbox {
    /// Finds the level. `secrets` stay unreadable wherever they lie, except for what a [`Confinement`] grants inside them.
    pub fn open(mode: Mode, secrets: Vec<PathBuf>, cancel: Cancel) -> Result<Self> {
        let work = Arc::new(WorkFolder::create()?);
        let host = native::Host::new(&secrets, work.path(), cancel.clone());
        let found = probe::find(mode, &host);
        if cancel.is_requested() {
            return Err(Error::interrupted());
        }
        Ok(Self { mode, found: found?, host, locale: Locale::create(work.path()), work, cancel })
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

    pub fn cell(&self, mut confinement: Confinement) -> Result<Cell> {
        confinement.readable.extend(self.locale.folder.clone());
        let default_env = environment::defaults(&confinement.limits, &self.locale.variables);
        let mut files = WorkingFiles::plan(&confinement.working_files)?;
        let link_targets = match files.has_links() && !self.level().protects_files() {
            true => Some(LinkTargets::new(&mut files, self.work.subfolder()?)),
            false => None,
        };
        let runner = match self.found.level {
            Some(level) => Runner::Native(Box::new(self.host.cell(level, &confinement, files)?)),
            None => {
                Runner::Portable(portable::Cell::new(confinement.limits, files, self.work.path(), self.cancel.clone()))
            }
        };
        Ok(Cell { runner, default_env, link_targets, _work: self.work.clone() })
    }
}

/// A place to run programs one after another under one [`Confinement`].
pub struct Cell {
    runner: Runner,
    default_env: Vec<Variable>,
    link_targets: Option<LinkTargets>,
    _work: Arc<WorkFolder>,
}

enum Runner {
    Native(Box<native::Cell>),
    Portable(portable::Cell),
}

impl Cell {
    /// Lets later runs be copies of one process, where that is as safe as a start of their own. These variables must
    /// make the command wait to be copied before it runs any untrusted code. With none, every start is cold.
    pub fn start_warm(&mut self, warming: &[(String, OsString)]) {
        if let Runner::Native(cell) = &mut self.runner {
            cell.start_warm(warming);
        }
    }

    /// Whatever the program does is an [`Execution`]. An error is the runner's own fault, or an interruption.
    pub fn run(&mut self, command: Command<'_>) -> Result<Execution> {
        let Command { argv, env, folder, stdin, stdout, case } = command;
        self.link_targets.iter().try_for_each(LinkTargets::restore)?;
        let mut kept = Vec::new();
        let (stdout, mut sink): (_, Box<dyn Write>) = match stdout {
            Stdout::Kept => (None, Box::new(&mut kept)),
            Stdout::Streamed(sink) => (None, sink),
            Stdout::Pipe(pipe) => (Some(pipe), Box::new(std::io::sink())),
        };
        let launch = Launch { argv, default_env: &self.default_env, env, folder, stdin, stdout, case };
        let execution = match &mut self.runner {
            Runner::Native(cell) => cell.run(launch, &mut sink),
            Runner::Portable(cell) => cell.run(launch, &mut sink),
        }?;
        drop(sink);
        Ok(Execution { stdout: kept, ..execution })
    }
}

/// A program that exceeded its CPU limit between two checks counts as stopped for it, unless memory ran out too.
fn charge_overtime(execution: &mut Execution, limits: &Limits) {
    let stopped = matches!(execution.ending, Ending::Stopped(_));
    if !stopped && execution.cpu > limits.time && execution.memory <= limits.memory {
        execution.ending = Ending::Stopped(Breach::Cpu);
    }
}
