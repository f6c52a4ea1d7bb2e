//! The files that one student handed in, under the names that they came with.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Moment, ProgramFile, Stated, is_default};

#[derive(Debug, Clone, PartialEq)]
pub struct HandedFile {
    /// Its path in the student's work, where an archive is a folder.
    pub name: String,
    pub content: Content,
    /// The upload that it came in, where a course site numbers them.
    pub upload: Option<Upload>,
}

#[derive(Debug, Clone, PartialEq)]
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
    /// When it was handed in, where the export tells.
    pub time: Option<Moment>,
}

/// What a saved run keeps of a hand-in, so that overrides can be applied to the run later.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HandInSummary {
    /// Of the names and contents of all its files.
    pub digest: String,
    /// When the newest file of the graded program was uploaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Moment>,
    /// When its first file was uploaded, if that was earlier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_time: Option<Moment>,
    /// What the overrides said about the program when it was graded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stated: Stated,
}

/// One of a student's own source files, as a saved run has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its path in the hand-in.
    pub name: String,
    /// The grammar that highlights it, such as `python`, or else `plain`.
    pub syntax: String,
    /// Whether it is part of the program that was graded.
    pub graded: bool,
    pub text: String,
    /// Whether a limit left out its end, or all of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut: bool,
}

impl From<&ProgramFile> for HandedFile {
    fn from(file: &ProgramFile) -> Self {
        Self { name: file.name.clone(), content: Content::File(file.path.clone()), upload: None }
    }
}
