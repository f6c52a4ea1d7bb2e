//! Cases that are a pair of files, `NAME.in` and its answer, as packages and plain folders have them.

use std::path::{Path, PathBuf};

use super::options::Answers;
use super::values::start_of;
use crate::error::{Error, Result};
use crate::model::{Answer, Case, Data, Expected, Home, Invocation};
use crate::{files, text};

const MOST_FAULTS_SHOWN: usize = 30;
const MOST_FILES_SHOWN: usize = 5;

/// Everything found wrong so far, so that one message can list it all.
#[derive(Debug, Default)]
pub struct Findings {
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    /// Those of `warnings` that are about files which count for nothing.
    pub stray_warnings: Vec<String>,
}

impl Findings {
    pub fn fault(&mut self, path: &Path, cause: impl std::fmt::Display) {
        self.faults.push(format!("{}: {cause}", path.display()));
    }

    pub fn warn(&mut self, path: &Path, cause: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {cause}", path.display()));
    }

    /// One warning for all these files below `home`.
    pub fn warn_of_all(&mut self, home: &Path, paths: &[PathBuf], cause: &str) {
        let [first, others @ ..] = paths else { return };
        let shown = others.iter().take(MOST_FILES_SHOWN - 1).map(|path| format!(", {}", files::name_below(home, path)));
        let more = paths.len().checked_sub(MOST_FILES_SHOWN).filter(|&more| more > 0);
        let others: String = shown.chain(more.map(|more| format!(" and {more} more"))).collect();
        self.warnings.push(format!("{}{others}: {cause}", first.display()));
        self.stray_warnings.extend(self.warnings.last().cloned());
    }

    /// The value, or else its error noted.
    pub fn accept<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.faults.push(error.to_string())).ok()
    }

    /// An error if there is any fault yet.
    pub fn check(&self) -> Result<()> {
        let shown = &self.faults[..self.faults.len().min(MOST_FAULTS_SHOWN)];
        let rest = if shown.len() < self.faults.len() { "\nand more" } else { "" };
        match shown {
            [] => Ok(()),
            [only] => Err(Error::input(only)),
            _ => Err(Error::input(format!("{}:\n{}{rest}", text::count(self.faults.len(), "fault"), shown.join("\n")))),
        }
    }

    /// A visible case in group 0. `answer` is where its answer is, or would be written.
    pub fn case(&mut self, name: String, input: &Path, answer: PathBuf, answers: Answers) -> Case {
        match start_of(input) {
            Ok(start) if memchr::memmem::find(&start, b"\r\r\n").is_some() => {
                self.warn(input, "has lines that end in CR CR LF, as after a second conversion for Windows");
            }
            Ok(_) => {}
            Err(cause) => self.faults.push(cause),
        }
        let has_answer = answer.symlink_metadata().is_ok();
        if has_answer {
            self.faults.extend(start_of(&answer).err());
        } else if answers == Answers::Required {
            let lacking = answer.file_name().unwrap_or_default().display();
            self.fault(input, format_args!("has no answer file {lacking}; `adjudge regen` writes it"));
        }
        let answer = Answer { data: has_answer.then(|| Data::File(answer.clone())), home: Home::File(answer) };
        let invocation = Invocation::of_stdin(Data::File(input.to_owned()));
        Case { name, invocation, expected: Expected::of_stdout(answer), ..Case::default() }
    }
}
