//! A problem's checker programs or its interactor, and the files that they are given.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use walkdir::WalkDir;

use super::tool::{Tool, ToolSandbox, USUAL_TIME};
use super::{Context, TestData};
use crate::check::protocol::{self, CheckerFiles, CheckerResult, FeedbackFiles};
use crate::error::{Error, Result};
use crate::model::units::show_size;
use crate::model::{Checker, Data, Execution, Helper, Protocol, Rules, StatedLimits};
use crate::sandbox::{Stdin, Stdout};
use crate::{files, text};

pub(super) struct CheckerProgram<'w> {
    context: &'w Context,
    rules: &'w Rules,
    pub tool: Tool<'w>,
}

impl<'w> CheckerProgram<'w> {
    pub fn interactor(context: &'w Context, rules: &'w Rules) -> Option<Self> {
        let Checker::Interactor(helper) = &rules.checker else { return None };
        // It must outlast the slowest submission, or its own timeout would be blamed on the judge.
        let waiting: Duration = rules.limits.wall_time().mul_f64(context.languages.largest_time_factor(rules));
        let limits = StatedLimits { time: Some(helper.limits.time.unwrap_or(USUAL_TIME) + waiting), ..helper.limits };
        Some(Self { context, rules, tool: Tool::within(context, "interactor", &helper.program, limits) })
    }

    /// Those that must all accept an output. None where outputs are compared without a program.
    pub fn checkers(context: &'w Context, rules: &'w Rules) -> Vec<Self> {
        let Checker::Program(helper) = rules.after_interactor.as_ref().unwrap_or(&rules.checker) else {
            return Vec::new();
        };
        let checker = |program| Self { context, rules, tool: Tool::within(context, "checker", program, helper.limits) };
        [&helper.program].into_iter().chain(&rules.further_checkers).map(checker).collect()
    }

    /// `feedback` is what it left in its feedback folder in the pass before.
    pub fn check(
        &self,
        helper: &Helper,
        test: &TestData,
        feedback: &FeedbackFiles,
        output: &[u8],
    ) -> Result<CheckerResult> {
        self.tool.with_sandbox(|tool_sandbox| {
            let (on_stdin, in_file) =
                if helper.protocol == Protocol::Kattis { (output, &[][..]) } else { (&[][..], output) };
            let arguments = lay_out(tool_sandbox, helper, test, feedback, in_file)?;
            let execution = self
                .context
                .among_others(|| self.tool.run_at(tool_sandbox, &arguments, Stdin::Bytes(on_stdin), Stdout::Kept))?;
            self.decision(tool_sandbox, helper, &execution)
        })
    }

    pub fn decision(
        &self,
        tool_sandbox: &ToolSandbox,
        helper: &Helper,
        execution: &Execution,
    ) -> Result<CheckerResult> {
        let feedback = feedback_files(&CheckerFiles(tool_sandbox.folder()).feedback())?;
        let written = feedback.values().chain([&execution.stdout]).map(|bytes| bytes.len() as u64).sum::<u64>();
        if let Some(limit) = helper.limits.output.filter(|&limit| written + execution.stderr_size > limit) {
            let remark = format!("its output and its files together are over the limit of {}", show_size(limit));
            return Err(self.tool.failure(execution, &remark));
        }
        // Many validators in packages explain their own failure in this file.
        let own_words = feedback
            .get("judgeerror.txt")
            .filter(|_| self.rules.package_format.is_some())
            .map(|words| text::excerpt(words.trim_ascii(), 8, 200));
        let mut decision = protocol::decision(helper.protocol, self.rules, execution, feedback)
            .map_err(|remark| self.tool.failure(execution, &own_words.unwrap_or(remark)))?;
        let folder = format!("{}/", tool_sandbox.folder().display());
        for message in [&mut decision.message].into_iter().chain(&mut decision.judge_message) {
            *message = message.replace(&folder, "");
        }
        if decision.message.is_empty() && !decision.is_accepted {
            decision.message = "the output was rejected, with no reason given".into();
        }
        Ok(decision)
    }
}

/// A link that the program left is never followed, since it could lead to any file.
fn feedback_files(folder: &Path) -> Result<FeedbackFiles> {
    let found = WalkDir::new(folder.components().as_path()).follow_root_links(false).into_iter().flatten();
    let read = |path: &Path| {
        Ok((files::name_below(folder, path), files::read(path, Data::LARGEST_FILE).map_err(Error::judge)?))
    };
    found.filter(|entry| entry.file_type().is_file()).map(|entry| read(entry.path())).collect()
}

/// What a testlib interactor wrote for the checker after it.
pub(super) fn output_file(tool_sandbox: &ToolSandbox) -> Result<Vec<u8>> {
    let path = CheckerFiles(tool_sandbox.folder()).output();
    match fs::symlink_metadata(&path).is_ok_and(|facts| facts.is_file()) {
        true => files::read(&path, Data::LARGEST_FILE).map_err(Error::judge),
        false => Ok(Vec::new()),
    }
}

/// Replaces the last call's files with this one's, and gives the program's arguments.
pub(super) fn lay_out(
    tool_sandbox: &ToolSandbox,
    helper: &Helper,
    test: &TestData,
    feedback: &FeedbackFiles,
    output: &[u8],
) -> Result<Vec<OsString>> {
    let checker_files = CheckerFiles(tool_sandbox.folder());
    let write = || -> io::Result<()> {
        for entry in fs::read_dir(tool_sandbox.folder())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
        fs::create_dir(checker_files.feedback())?;
        for (name, contents) in feedback {
            let path = checker_files.feedback().join(name);
            path.parent().into_iter().try_for_each(fs::create_dir_all)?;
            fs::write(path, contents)?;
        }
        fs::write(checker_files.input(), test.stdin())?;
        fs::write(checker_files.answer(), text::as_unix_text(test.answer()))?;
        fs::write(checker_files.output(), output)?;
        // The program may run as another user. The work folder above keeps everyone else out.
        #[cfg(unix)]
        for entry in WalkDir::new(tool_sandbox.folder()).min_depth(1) {
            fs::set_permissions(entry?.path(), std::os::unix::fs::PermissionsExt::from_mode(0o777))?;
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
