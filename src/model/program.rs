//! A program as a set of files: a submission, a reference, a checker or a generator.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramFile {
    /// The relative path, with `/`, under which it is built and shown in messages.
    pub name: String,
    /// Where its contents are.
    pub path: PathBuf,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// Sorted by name.
    pub files: Vec<ProgramFile>,
    /// The file or class to start from, where it is not to be detected.
    pub entry: Option<String>,
    /// The language, where it is not to be detected.
    pub language: Option<String>,
}

impl Program {
    pub fn of_file(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { files: vec![ProgramFile { name, path: path.to_owned() }], ..Self::default() }
    }
}
