//! The files that one student handed in, under the names that they came with.

use std::path::PathBuf;

use super::ProgramFile;

#[derive(Debug, Clone)]
pub struct HandedFile {
    /// Its path in the student's work, where an archive is a folder.
    pub name: String,
    pub content: Content,
    /// The upload that it came in, where a course site numbers them.
    pub upload: Option<Upload>,
}

#[derive(Debug, Clone)]
pub enum Content {
    File(PathBuf),
    /// Something that is plainly no program, and what it is. A small picture or the like is kept for programs to open.
    Document(&'static str, Option<PathBuf>),
    /// Something that may hold a program but cannot be read, and why.
    Unreadable(String),
    /// The same, where the cause is a limit.
    OverLimit(String),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Upload {
    /// Higher for a later upload.
    pub serial: u64,
    /// The name of the uploaded file or archive.
    pub name: String,
}

impl From<&ProgramFile> for HandedFile {
    fn from(file: &ProgramFile) -> Self {
        Self { name: file.name.clone(), content: Content::File(file.path.clone()), upload: None }
    }
}
