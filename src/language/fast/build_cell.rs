//! Cells that serve one build after another, since setting one up takes a tenth as long as compiling a C program.
//!
//! A cell is shown one folder, into which a program is moved for its build and out again. It is kept only if that build
//! succeeded and left the folder empty, so the next program finds nothing of the last.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use tempfile::TempDir;

use crate::language::layout::{OUT, SRC};
use crate::model::Execution;
use crate::sandbox::{Cell, Confinement, Sandbox};
use crate::sync;

const MOST_IDLE: usize = 16;

#[derive(Default)]
pub struct BuildCells(Mutex<Vec<BuildCell>>);

struct BuildCell {
    /// As it was asked for, without `folder`.
    confinement: Confinement,
    cell: Cell,
    folder: TempDir,
}

impl std::fmt::Debug for BuildCells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BuildCells").finish_non_exhaustive()
    }
}

impl BuildCells {
    /// Calls `build` with a cell, and with the folder in which that sees what `into` holds.
    pub fn run(
        &self,
        sandbox: &Sandbox,
        confinement: Confinement,
        into: &Path,
        build: impl FnOnce(&mut Cell, &Path) -> io::Result<Execution>,
    ) -> io::Result<Execution> {
        let idle = || sync::lock(&self.0);
        let kept = idle().extract_if(.., |it| it.confinement == confinement).next();
        let mut own = kept.map_or_else(|| BuildCell::beside(into, sandbox, confinement), Ok)?;
        let folder = own.folder.path();
        let outcome = move_program(into, folder).and_then(|()| build(&mut own.cell, folder));
        move_program(folder, into)?;
        if outcome.as_ref().is_ok_and(Execution::succeeded) && fs::read_dir(folder)?.next().is_none() {
            let mut idle = idle();
            if idle.len() == MOST_IDLE {
                idle.remove(0);
            }
            idle.push(own);
        }
        outcome
    }
}

impl BuildCell {
    fn beside(into: &Path, sandbox: &Sandbox, confinement: Confinement) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(into.parent().unwrap_or(into))?;
        let writable = vec![folder.path().to_owned()];
        let cell = sandbox.cell(Confinement { writable, ..confinement.clone() }).map_err(io::Error::other)?;
        Ok(Self { confinement, cell, folder })
    }
}

fn move_program(from: &Path, to: &Path) -> io::Result<()> {
    [SRC, OUT].iter().try_for_each(|name| fs::rename(from.join(name), to.join(name)))
}
