//! A setter's program: a checker, an interactor, a validator or a generator. Its failure is always the judge's.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use tempfile::TempDir;

use super::artifact::Artifact;
use super::wording;
use super::{Bytes, Context};
use crate::error::{Error, Result};
use crate::language::{BuildError, Runnable};
use crate::model::units::{GIB, MIB};
use crate::model::{Breach, Ending, Execution, Limits, Program, ProgramFile, StatedLimits};
use crate::sandbox::{CaseSetup, Cell, Command, Confinement, Stdin, Stdout};
use crate::sync::lock;
use crate::text;

pub(super) const USUAL_TIME: Duration = Duration::from_secs(10);
const USUAL_OUTPUT: u64 = 256 * MIB;

pub(super) struct Tool<'w> {
    context: &'w Context,
    /// Such as `the checker check.cpp`.
    title: String,
    program: &'w Program,
    /// Planning looks for the compiler, so it waits until the tool is needed.
    artifact: OnceLock<Result<Artifact, BuildError>>,
    limits: Limits,
    idle: Mutex<Vec<ToolSandbox>>,
}

/// A cell, and a folder for the files that the program is given and leaves.
pub(super) struct ToolSandbox {
    cell: Cell,
    folder: TempDir,
}

impl ToolSandbox {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl<'w> Tool<'w> {
    pub fn new(context: &'w Context, role: &str, program: &'w Program, time: Duration) -> Self {
        Self::within(context, role, program, StatedLimits { time: Some(time), ..StatedLimits::default() })
    }

    pub fn within(context: &'w Context, role: &str, program: &'w Program, stated: StatedLimits) -> Self {
        let time = stated.time.unwrap_or(USUAL_TIME);
        let limits = Limits {
            time,
            wall: Some(time * 3 / 2),
            memory: stated.memory.unwrap_or(2 * GIB),
            output: stated.output.unwrap_or(USUAL_OUTPUT),
            scratch: stated.output.unwrap_or_default().max(USUAL_OUTPUT),
            ..Limits::default()
        };
        let title = match (&program.files[..], &program.entry) {
            ([ProgramFile { name, .. }], _) | (_, Some(name)) => format!("the {role} {name}"),
            _ => format!("the {role}"),
        };
        Self { context, title, program, artifact: OnceLock::new(), limits, idle: Mutex::default() }
    }

    fn artifact(&self) -> Result<&Artifact> {
        let planned =
            self.artifact.get_or_init(|| Ok(Artifact::new(self.context.languages.plan(self.program)?, self.limits)));
        planned.as_ref().map_err(|build_error| self.unbuilt(build_error.clone()))
    }

    fn unbuilt(&self, build_error: BuildError) -> Error {
        match build_error {
            BuildError::Rejected(message) => Error::judge(format!("{} does not build:\n{message}", self.title)),
            BuildError::MissingTool(message) => Error::judge(format!("{} cannot run: {message}", self.title)),
            BuildError::Fault(error) => error,
        }
    }

    pub fn digest(&self) -> Result<blake3::Hash> {
        Ok(self.artifact()?.digest(self.context, "tool").finalize())
    }

    pub fn build(&self) -> Result<&Runnable> {
        self.artifact()?.runnable(self.context).map_err(|build_error| self.unbuilt(build_error))
    }

    /// Lends a sandbox, which is kept for the next call unless this one fails.
    pub fn with_sandbox<T>(&self, work: impl FnOnce(&mut ToolSandbox) -> Result<T>) -> Result<T> {
        let idle = || lock(&self.idle);
        let found = idle().pop();
        let mut tool_sandbox = found.map_or_else(|| self.open_sandbox(), Ok)?;
        let outcome = work(&mut tool_sandbox)?;
        idle().push(tool_sandbox);
        Ok(outcome)
    }

    fn open_sandbox(&self) -> Result<ToolSandbox> {
        let (runnable, folder) = (self.build()?, self.context.folder.subfolder()?);
        let limits = Limits { memory: self.limits.memory + runnable.memory_allowance, ..self.limits };
        let policy = Confinement {
            working_files: runnable.own_files(),
            readable: runnable.readable.clone(),
            writable: vec![folder.path().into()],
            children: true,
            own_maps: runnable.own_maps,
            limits,
        };
        Ok(ToolSandbox { cell: self.context.sandbox.cell(policy)?, folder })
    }

    pub fn run_at(
        &self,
        tool_sandbox: &mut ToolSandbox,
        arguments: &[OsString],
        stdin: Stdin<'_>,
        stdout: Stdout<'_>,
    ) -> Result<Execution> {
        self.run_among(tool_sandbox, arguments, stdin, stdout, &[])
    }

    fn run_among(
        &self,
        tool_sandbox: &mut ToolSandbox,
        arguments: &[OsString],
        stdin: Stdin<'_>,
        stdout: Stdout<'_>,
        files: &[(&str, &[u8])],
    ) -> Result<Execution> {
        let runnable = self.build()?;
        let argv = [&runnable.argv, arguments].concat();
        // Otherwise the order of a Python set, and so a generator's output, changes from run to run.
        let env = [&runnable.env[..], &[("PYTHONHASHSEED".into(), "0".into())]].concat();
        let case = CaseSetup { files, ..CaseSetup::default() };
        let mut execution = tool_sandbox.cell.run(Command { stdin, stdout, case, ..Command::new(&argv, &env, &[]) })?;
        // Memory is looked at only now and then, and a short run can end between two looks.
        if execution.memory > self.limits.memory + runnable.memory_allowance {
            execution.ending = Ending::Stopped(Breach::Memory);
        }
        Ok(execution)
    }

    pub fn run(&self, arguments: &[String], stdin: &[u8]) -> Result<Execution> {
        self.run_with(arguments, stdin, &[])
    }

    /// One run, with these further files in its working folder.
    pub fn run_with(&self, arguments: &[String], stdin: &[u8], files: &[(String, Bytes)]) -> Result<Execution> {
        let files: Vec<_> = files.iter().map(|(name, contents)| (&**name, &**contents)).collect();
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        self.with_sandbox(|tool_sandbox| {
            self.context
                .among_others(|| self.run_among(tool_sandbox, &arguments, Stdin::Bytes(stdin), Stdout::Kept, &files))
        })
    }

    /// The error for a run that ended as it should not. `remark` may be empty.
    pub fn failure(&self, execution: &Execution, remark: &str) -> Error {
        Error::judge(self.describe_ending("failed", execution, remark))
    }

    /// What the program did, how it ended, and the end of its stderr.
    pub fn describe_ending(&self, what_it_did: &str, execution: &Execution, remark: &str) -> String {
        let mut cause =
            format!("{} {what_it_did}: it {}", self.title, wording::ending_in_words(&execution.ending, &self.limits));
        if !remark.is_empty() {
            cause += &format!("; {remark}");
        }
        let stderr = self
            .build()
            .map_or_else(|_| text::printable(&execution.stderr), |runnable| runnable.tidy(&execution.stderr));
        cause + &wording::last_lines(&stderr).map(|lines| format!("\n{lines}")).unwrap_or_default()
    }
}
