//! A problem's checker program or interactor, and the files that it is given.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::time::Duration;

use super::tool::{Tool, ToolSandbox, USUAL_TIME};
use super::{Context, TestData};
use crate::check::protocol::{self, Award, CheckerFiles, Ruling};
use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::model::{Checker, Execution, Helper, Protocol, Rules};
use crate::sandbox::{Stdin, Stdout};
use crate::{files, text};

/// Credit for an accepted output, or why it was rejected.
pub(super) type Decision = Result<Option<Award>, String>;

pub(super) struct CheckerProgram<'w> {
    context: &'w Context,
    pub tool: Tool<'w>,
}

impl<'w> CheckerProgram<'w> {
    /// `None` for a problem whose outputs are compared without a program.
    pub fn of(context: &'w Context, rules: &'w Rules) -> Option<Self> {
        let helper = rules.checker.helper()?;
        let (role, waiting) = match rules.checker {
            // It must outlast the slowest submission, or its own timeout would be blamed on the judge.
            Checker::Interactor(_) => {
                ("interactor", rules.limits.wall_time().mul_f64(rules.time_factors.values().fold(1.0, |a, b| b.max(a))))
            }
            _ => ("checker", Duration::ZERO),
        };
        Some(Self {
            context,
            tool: Tool::new(context, role, &helper.program, helper.limits.time.unwrap_or(USUAL_TIME) + waiting),
        })
    }

    pub fn check(&self, helper: &Helper, test: &TestData, output: &[u8]) -> Result<Decision> {
        self.tool.with_sandbox(|tool_sandbox| {
            let (on_stdin, in_file) =
                if helper.protocol == Protocol::Kattis { (output, &[][..]) } else { (&[][..], output) };
            let arguments = lay_out(tool_sandbox, helper, test, in_file)?;
            let execution = self
                .context
                .among_others(|| self.tool.run_at(tool_sandbox, &arguments, Stdin::Bytes(on_stdin), Stdout::Kept))?;
            self.decision(tool_sandbox, helper, &execution)
        })
    }

    pub fn decision(&self, tool_sandbox: &ToolSandbox, helper: &Helper, execution: &Execution) -> Result<Decision> {
        let folder = CheckerFiles(tool_sandbox.folder()).feedback();
        let feedback = |name: &str| {
            let path = folder.join(name);
            fs::symlink_metadata(&path)
                .ok()
                .filter(fs::Metadata::is_file)
                .and_then(|_| files::read(&path, 16 * MIB).ok())
        };
        let tidy = |message: &str| message.replace(&format!("{}/", tool_sandbox.folder().display()), "");
        match protocol::ruling(helper.protocol, execution, feedback) {
            Ruling::Accepted(award) => Ok(Ok(award.map(|award| Award { message: tidy(&award.message), ..award }))),
            Ruling::Rejected(message) if message.is_empty() => {
                Ok(Err("the output was rejected, with no reason given".into()))
            }
            Ruling::Rejected(message) => Ok(Err(tidy(&message))),
            Ruling::Broken(remark) => Err(self.tool.failure(execution, &remark)),
        }
    }
}

/// Replaces the last call's files with this one's, and gives the program's arguments.
pub(super) fn lay_out(
    tool_sandbox: &ToolSandbox,
    helper: &Helper,
    test: &TestData,
    output: &[u8],
) -> Result<Vec<OsString>> {
    let checker_files = CheckerFiles(tool_sandbox.folder());
    let write = || -> io::Result<()> {
        for entry in fs::read_dir(tool_sandbox.folder())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
        fs::create_dir(checker_files.feedback())?;
        fs::write(checker_files.input(), test.stdin())?;
        fs::write(checker_files.answer(), text::as_unix_text(test.answer()))?;
        fs::write(checker_files.output(), output)?;
        // The program may run as another user. The work folder above keeps everyone else out.
        #[cfg(unix)]
        for path in [checker_files.feedback(), checker_files.input(), checker_files.answer(), checker_files.output()] {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o777))?;
        }
        Ok(())
    };
    write().map_err(|cause| Error::unwritable(tool_sandbox.folder(), cause))?;
    Ok(checker_files
        .arguments(helper.protocol)
        .into_iter()
        .chain(helper.arguments.iter().map(OsString::from))
        .collect())
}
