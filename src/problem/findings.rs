//! The faults and warnings that loading a problem collects.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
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
}
