//! Something to be graded.

use serde::{Deserialize, Serialize};

use super::{Expectation, Program};

#[derive(Debug, Clone, PartialEq)]
pub struct Submission {
    /// Unique among a problem's submissions. One student has the same name for every problem.
    pub name: String,
    pub work: Work,
    /// Set for an example solution. Anything else is a student's, and is expected to pass.
    pub expectation: Option<Expectation>,
    pub student: Option<Student>,
    /// What the teacher should know about how it was read, such as which of two versions was taken.
    pub notes: Vec<String>,
}

impl Submission {
    pub fn new(name: impl Into<String>, work: Work) -> Self {
        Self { name: name.into(), work, expectation: None, student: None, notes: Vec::new() }
    }
}

/// What was handed in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Work {
    /// The problem's own reference.
    Reference,
    Program(Program),
    /// No program, and why: a PDF, an empty folder, a broken archive. It is graded CE.
    Unusable(String),
    /// The judge could not get at the files, and why. It is graded JE.
    Unreachable(String),
}

/// Who handed it in, as far as a course site's export tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// Empty under anonymous marking.
    pub name: String,
    pub site: Site,
    /// Canvas's user id or anonymous id, or Moodle's participant id.
    pub id: String,
    pub late: bool,
    pub anonymous: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Canvas,
    Moodle,
}
