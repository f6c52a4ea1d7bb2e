//! How checker programs, interactors and validators are called, and what their exit codes mean.

mod kattis;
mod testlib;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::model::{Credit, Ending, Execution, Protocol, Rules};
use crate::text;

/// The files in a checker's feedback folder, by name.
pub type FeedbackFiles = BTreeMap<String, Vec<u8>>;

/// What a comparison or a setter's program made of an output.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CheckerResult {
    pub is_accepted: bool,
    /// A score that the program gave explicitly, which may be less than full marks.
    pub credit: Option<Credit>,
    /// Why it was rejected or got that credit. It may be empty.
    pub message: String,
    /// The message was written for judges, and may give the answer away.
    pub is_message_private: bool,
    /// What it wrote to judgemessage.txt, whether or not that is also the `message`.
    pub judge_message: Option<String>,
    pub next_pass: Option<NextPass>,
}

/// A further run of the submission that a checker asks for.
#[derive(Debug, Clone, PartialEq)]
pub struct NextPass {
    pub input: Vec<u8>,
    /// What the checker is to find in its feedback folder then.
    pub feedback: FeedbackFiles,
}

impl CheckerResult {
    pub fn accepted() -> Self {
        Self { is_accepted: true, ..Self::default() }
    }

    pub fn rejected(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

/// The files of one call, all in one folder.
pub struct CheckerFiles<'a>(pub &'a Path);

impl CheckerFiles<'_> {
    pub fn input(&self) -> PathBuf {
        self.0.join("input")
    }

    pub fn answer(&self) -> PathBuf {
        self.0.join("answer")
    }

    pub fn output(&self) -> PathBuf {
        self.0.join("output")
    }

    pub fn feedback(&self) -> PathBuf {
        self.0.join("feedback/")
    }

    pub fn arguments(&self, protocol: Protocol) -> Vec<OsString> {
        let paths = match protocol {
            Protocol::Kattis => [self.input(), self.answer(), self.feedback()],
            Protocol::Testlib => [self.input(), self.output(), self.answer()],
        };
        paths.map(OsString::from).into()
    }
}

/// What a checker or an interactor decided. The error says how it broke its protocol, or is empty where its ending does.
pub fn decision(
    protocol: Protocol,
    rules: &Rules,
    execution: &Execution,
    feedback: FeedbackFiles,
) -> Result<CheckerResult, String> {
    let Ending::Exited(code) = execution.ending else { return Err(String::new()) };
    match protocol {
        Protocol::Kattis => kattis::decision(rules, code, &execution.stderr, feedback),
        Protocol::Testlib => testlib::decision(code, &execution.stderr),
    }
}

fn brief(bytes: &[u8]) -> String {
    text::excerpt(bytes.trim_ascii(), 8, 200)
}

fn leading_number(text: &[u8]) -> Option<f64> {
    let word = text.trim_ascii().split(u8::is_ascii_whitespace).next()?;
    std::str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

/// Whether a Python program died of something that no input can cause.
fn has_own_bug(stderr: &[u8]) -> bool {
    let last = stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    ["ModuleNotFoundError:", "ImportError:", "NameError:"].iter().any(|name| last.starts_with(name.as_bytes()))
}

/// Whether an input validator accepted its input. `None` if it reached a limit or is itself at fault.
pub fn validity(protocol: Protocol, execution: &Execution) -> Option<bool> {
    match (protocol, &execution.ending) {
        (Protocol::Kattis, Ending::Exited(42)) => Some(true),
        (Protocol::Testlib, Ending::Exited(0)) if !testlib::lost_a_thread(&execution.stderr) => Some(true),
        _ if has_own_bug(&execution.stderr) => None,
        // Validators commonly reject by a failed assertion, so a signal is a rejection too.
        (_, Ending::Exited(_) | Ending::Signalled(_)) => Some(false),
        _ => None,
    }
}
