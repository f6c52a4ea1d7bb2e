//! Something to be graded.

use std::sync::Arc;

use serde::Serialize;

use super::{Candidate, Expectation, HandedFile, Marks, Overrides, Resolution, Review, ReviewKind, Student};

#[derive(Debug, Clone, PartialEq)]
pub struct Submission {
    /// Unique among a problem's submissions. One student has the same name for every problem.
    pub name: String,
    pub work: Work,
    /// Set for an example solution. Anything else is a student's, and is expected to pass.
    pub expectation: Option<Expectation>,
    pub student: Option<Student>,
    /// How a feedback file's path starts in the zip that the course site takes back, where it takes one.
    pub feedback_prefix: Option<String>,
    /// What the teacher should know about how it was read, such as which of two versions was taken.
    pub notes: Vec<String>,
    /// Doubts about whose files these are, which hold whatever the grade is.
    pub review: Vec<Review>,
    /// All that came in the hand-in, whether or not it is part of the program.
    pub files: Arc<[HandedFile]>,
    pub overrides: Overrides,
}

impl Submission {
    pub fn new(name: impl Into<String>, work: Work) -> Self {
        Self {
            name: name.into(),
            work,
            expectation: None,
            student: None,
            feedback_prefix: None,
            notes: Vec::new(),
            review: Vec::new(),
            files: Arc::default(),
            overrides: Overrides::default(),
        }
    }

    /// The reasons for review that hold before any candidate is looked at.
    pub fn doubts(&self) -> Vec<Review> {
        let unusable = if let Work::Unusable(cause) = &self.work { Some(cause) } else { None };
        self.review.iter().cloned().chain(unusable.map(|cause| Review::new(ReviewKind::NotRead, cause))).collect()
    }
}

/// What was handed in.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Work {
    /// The problem's own reference.
    Reference,
    Program(Resolution),
    /// Plainly no program, and what came instead: a PDF, an empty folder. It is graded CE.
    Missing(String),
    /// Something that may be a program and cannot be used, and why: a broken archive, an unknown language. It is
    /// graded CE, and needs review.
    Unusable(String),
    /// The judge could not get at the files, and why. It is graded JE.
    Unreachable(String),
}

impl Work {
    /// Whether nothing about it depends on how it does: it has one candidate at most, and no guess behind that.
    pub fn is_certain(&self) -> bool {
        let Self::Program(resolution) = self else { return true };
        resolution.candidates.len() == 1 && resolution.explain(0, Marks::NotBuilt).1.is_empty()
    }

    pub fn candidates(&self) -> &[Candidate] {
        if let Self::Program(resolution) = self { &resolution.candidates } else { &[] }
    }
}
