//! How checker programs, interactors and validators are called, and what their exit codes mean.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::model::{Credit, Ending, Execution, Protocol};
use crate::text;

/// What a setter's program said of an output.
#[derive(Debug, Clone, PartialEq)]
pub enum Ruling {
    Accepted(Option<Award>),
    Rejected(String),
    /// The program itself failed, and how.
    Broken(String),
}

/// A score that the program gave explicitly, which may be less than full marks.
#[derive(Debug, Clone, PartialEq)]
pub struct Award {
    pub credit: Credit,
    pub message: String,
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

fn brief(bytes: &[u8]) -> String {
    text::excerpt(bytes.trim_ascii(), 8, 200)
}

/// The ruling of a checker or an interactor. `feedback` reads a file that it left in the feedback folder.
pub fn ruling(protocol: Protocol, execution: &Execution, feedback: impl Fn(&str) -> Option<Vec<u8>>) -> Ruling {
    let Ending::Exited(code) = execution.ending else { return Ruling::Broken(String::new()) };
    let message = || {
        // The message for judges may give the answer away, so the one for teams is preferred.
        let files = ["teammessage.txt", "judgemessage.txt"].into_iter().filter(|_| protocol == Protocol::Kattis);
        let written = files.filter_map(&feedback).find(|text| !text.trim_ascii().is_empty());
        brief(written.as_ref().unwrap_or(&execution.stderr))
    };
    let accepted = |credit: Option<Credit>| Ruling::Accepted(credit.map(|credit| Award { credit, message: message() }));
    match (protocol, code) {
        (Protocol::Kattis, 42) => kattis_credit(&feedback).map_or_else(Ruling::Broken, accepted),
        (Protocol::Kattis, 43) => Ruling::Rejected(message()),
        (Protocol::Kattis, _) => Ruling::Broken("the kattis protocol has 42 to accept and 43 to reject".into()),
        (Protocol::Testlib, 0) if lost_a_thread(&execution.stderr) => {
            Ruling::Broken("one of its threads crashed".into())
        }
        (Protocol::Testlib, 0) => Ruling::Accepted(None),
        (Protocol::Testlib, 1 | 2) if is_crash_report(&execution.stderr) => Ruling::Broken(String::new()),
        (Protocol::Testlib, 1 | 2 | 4 | 8) => Ruling::Rejected(message()),
        (Protocol::Testlib, 3) => Ruling::Broken("in the testlib protocol that is the checker's own failure".into()),
        (Protocol::Testlib, 7) => {
            let points = execution.stderr.trim_ascii().strip_prefix(b"points").and_then(leading_number);
            match points {
                Some(0.0) => Ruling::Rejected(message()),
                Some(points) => accepted(Some(Credit::Points(points))),
                None => Ruling::Broken("its message does not start with `points` and a number".into()),
            }
        }
        (Protocol::Testlib, _) => Ruling::Broken("the testlib protocol has 0 to accept, and 1 or 2 to reject".into()),
    }
}

/// Interpreters exit with 1 or 2 on an uncaught exception or a syntax error, which testlib would take for a wrong answer.
fn is_crash_report(stderr: &[u8]) -> bool {
    let signs = [
        "Traceback (most recent call last):",
        "Exception in thread \"",
        "\nNode.js v",
        ": Syntax error: ",
        ": syntax error ",
    ];
    // testlib's own rejections start with these words, and may quote anything that the submission printed.
    !stderr.starts_with(b"wrong ") && signs.iter().any(|sign| memchr::memmem::find(stderr, sign.as_bytes()).is_some())
}

/// Python, Java and Rust report a crash in a thread other than the first, and may then exit with 0.
fn lost_a_thread(stderr: &[u8]) -> bool {
    let is_report = |line: &[u8]| {
        line.starts_with(b"Exception in thread ")
            || line.starts_with(b"thread '") && memchr::memmem::find(line, b" panicked at ").is_some()
    };
    !stderr.starts_with(b"ok ") && stderr.split(|&byte| byte == b'\n').any(is_report)
}

fn leading_number(text: &[u8]) -> Option<f64> {
    let word = text.trim_ascii().split(u8::is_ascii_whitespace).next()?;
    std::str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn kattis_credit(feedback: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Option<Credit>, String> {
    if feedback("nextpass.in").is_some() {
        return Err("it asks for another pass, and multi-pass problems are not supported".into());
    }
    match (feedback("score.txt"), feedback("score_multiplier.txt")) {
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err("it wrote both score.txt and score_multiplier.txt".into()),
        (Some(text), None) => {
            Ok(Some(Credit::Points(leading_number(&text).ok_or("its score.txt holds no number of points")?)))
        }
        (None, Some(text)) => {
            let fraction = leading_number(&text).filter(|&fraction| fraction <= 1.0);
            Ok(Some(Credit::Fraction(fraction.ok_or("its score_multiplier.txt holds no number from 0 to 1")?)))
        }
    }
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
        (Protocol::Testlib, Ending::Exited(0)) if !lost_a_thread(&execution.stderr) => Some(true),
        _ if has_own_bug(&execution.stderr) => None,
        // Validators commonly reject by a failed assertion, so a signal is a rejection too.
        (_, Ending::Exited(_) | Ending::Signalled(_)) => Some(false),
        _ => None,
    }
}
