//! Confinement on Linux.
//!
//! ```text
//! grader ── keeper ── launcher ── program
//!    └──── socket ───────┘
//! ```
//!
//! The keeper is this executable started afresh, because a program's peak memory counts that of the process that
//! spawned it. It makes the namespaces and forks the launcher, which is process 1 in them. The launcher confines
//! itself once, then starts and watches one program for each request. When the socket closes, for whatever reason, it
//! ends the program and itself.

mod cell;
mod elf;
mod launcher;
mod link;
#[cfg(test)]
mod tests;
mod view;
mod wire;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use cell::Cell;

use super::working_files::WorkingFiles;
use super::{Confinement, Launch, Level, Stdin, environment};
use crate::error::{Error, Result};
use crate::model::{Cancel, Ending, Limits};
use crate::text;

/// What all cells share.
pub struct Host {
    view: view::Base,
    /// Where scratch folders are made, at levels that cannot mount one.
    work: PathBuf,
    cancel: Cancel,
}

impl Host {
    pub fn new(secrets: &[PathBuf], work: &Path, cancel: Cancel) -> Self {
        Self { view: view::Base::new(secrets), work: work.to_owned(), cancel }
    }

    pub fn cell(&self, level: Level, confinement: &Confinement, working_files: WorkingFiles) -> Result<Cell> {
        let view =
            self.view.with(confinement).map_err(|cause| Error::judge(format_args!("the sandbox failed: {cause}")))?;
        let Confinement { children, own_maps, limits, .. } = *confinement;
        Cell::new(
            wire::Setup { level, view, children, own_maps, limits, working_files },
            &self.work,
            self.cancel.clone(),
        )
    }

    /// Does the whole set-up and runs a program in it, since versions and settings do not tell what will work.
    pub fn try_level(&self, level: Level) -> Result<()> {
        let limits = Limits { wall: Some(Duration::from_secs(30)), ..Limits::default() };
        let mut cell = self.cell(level, &Confinement { limits, ..Confinement::default() }, WorkingFiles::default())?;
        let script = match level {
            _ if !std::path::Path::new("/bin/sh").exists() => return Ok(()),
            Level::Off => return Ok(()),
            Level::Seccomp => "true",
            Level::Full | Level::Namespaces => "! true </etc/passwd",
            // Linkers need chmod, which the launcher does on their behalf at this level.
            Level::Landlock => "! true </etc/passwd && exec chmod 700 .",
        };
        let default_env = environment::defaults(&limits, &[]);
        let argv = ["/bin/sh", "-c", script].map(Into::into);
        let launch = Launch {
            case: Default::default(),
            argv: &argv,
            default_env: &default_env,
            env: &[],
            folder: None,
            stdin: Stdin::Bytes(b""),
            stdout: None,
        };
        let trial = cell.run(launch, &mut io::sink())?;
        match trial.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(Error::judge(format_args!("a trial program went wrong: {}", text::one_line(&trial.stderr)))),
        }
    }
}

/// Says what was being done when a call failed.
trait Doing<T> {
    fn doing(self, what: impl Display) -> io::Result<T>;
}

impl<T, E: Display> Doing<T> for std::result::Result<T, E> {
    fn doing(self, what: impl Display) -> io::Result<T> {
        self.map_err(|cause| io::Error::other(format!("{what}: {cause}")))
    }
}
