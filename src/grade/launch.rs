//! Turns a case's invocation into a sandbox and a command.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Context, TestData};
use crate::error::{Error, Result};
use crate::language::Runnable;
use crate::model::units::{KIB, MIB};
use crate::model::{Execution, Limits};
use crate::sandbox::{CaseSetup, Cell, Command, Confinement, Stdin, Stdout};

/// What about a cell depends on the case. Cases that have the same share one.
#[derive(PartialEq)]
pub(super) struct CellSettings {
    pub limits: Limits,
    pub working_files: Vec<(String, PathBuf)>,
    pub children: bool,
}

impl CellSettings {
    /// `limits` are those at which the program is stopped.
    pub fn new(test: &TestData, runnable: &Runnable, limits: Limits, children: bool) -> Self {
        let invocation = &test.invocation;
        // The case's files do not count against the program. Rounding up lets most cases share a cell.
        let bytes: u64 = invocation.files.iter().map(|(_, contents)| contents.len() as u64 + 4 * KIB).sum();
        let room = if bytes == 0 { 0 } else { bytes.next_power_of_two().max(MIB) };
        // A handed-in file must not pass for the program's output, or be there where the case means it to be missing.
        let is_reserved = |name: &str| {
            let files = invocation.files.iter().map(|(name, _)| &**name).chain(test.expected.file_names());
            let program = invocation.script.as_ref().and_then(|script| script.program.as_deref());
            let overlaps = |other: &str| Path::new(name).starts_with(other) || Path::new(other).starts_with(name);
            let is_argument =
                |word: &String| Path::new(word).ends_with(name) && !Path::new(word).starts_with(&runnable.built);
            files.chain(program).any(overlaps) || invocation.arguments.iter().any(is_argument)
        };
        let is_kept = |(name, _): &&(String, PathBuf)| runnable.provided_data.contains(name) || !is_reserved(name);
        Self {
            limits: Limits { scratch: limits.scratch + room, ..limits },
            working_files: runnable.data_files.iter().filter(is_kept).cloned().collect(),
            children: children || invocation.script.is_some(),
        }
    }
}

/// Runs in the cell that is `kept` if it has these settings, and else in a new one. One that fails is not kept.
pub(super) fn in_cell(
    context: &Context,
    kept: &mut Option<(Cell, CellSettings)>,
    settings: CellSettings,
    runnable: &Runnable,
    also_readable: &[PathBuf],
    run: impl FnOnce(&mut Cell) -> Result<Execution>,
) -> Result<Execution> {
    let mut cell = match kept.take().filter(|(_, own)| *own == settings) {
        Some((cell, _)) => cell,
        None => context.sandbox.cell(Confinement {
            readable: [&runnable.readable[..], also_readable].concat(),
            writable: Vec::new(),
            working_files: settings.working_files.clone(),
            children: settings.children,
            own_maps: runnable.own_maps,
            limits: settings.limits,
        })?,
    };
    let execution = run(&mut cell)?;
    *kept = Some((cell, settings));
    Ok(execution)
}

pub(super) fn run(
    cell: &mut Cell,
    test: &TestData,
    runnable: &Runnable,
    stdin: Stdin<'_>,
    stdout: Stdout<'_>,
) -> Result<Execution> {
    let invocation = &test.invocation;
    let starter;
    let mut files: Vec<(&str, &[u8])> =
        invocation.files.iter().map(|(name, contents)| (&**name, &**contents)).collect();
    let argv = match &invocation.script {
        None => {
            cell.start_warm(&runnable.warming);
            Cow::Borrowed(&runnable.argv)
        }
        Some(script) => {
            if let Some(name) = &script.program {
                starter = starter_script(&runnable.argv)?;
                files.push((name, starter.as_bytes()));
            }
            cell.start_warm(&[]);
            let shell = if Path::new("/bin/bash").exists() { "/bin/bash" } else { "/bin/sh" };
            Cow::Owned([shell, "-c", &script.text, "sh"].map(OsString::from).into())
        }
    };
    let collect: Vec<_> = test.expected.file_names().collect();
    let case = CaseSetup { arguments: &invocation.arguments, files: &files, collect: &collect };
    cell.run(Command { argv: &argv, env: &runnable.env, folder: None, stdin, stdout, case })
}

/// A script by which a shell command starts the program, whatever language that is in.
fn starter_script(argv: &[OsString]) -> Result<String> {
    let words: Vec<_> = argv.iter().map(|word| word.to_string_lossy()).collect();
    let command = shlex::try_join(words.iter().map(|word| &**word)).map_err(Error::judge)?;
    Ok(format!("#!/bin/sh\nexec {command} \"$@\"\n"))
}
