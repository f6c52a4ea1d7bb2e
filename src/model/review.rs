//! What the teacher is told about decisions, and which of them need the teacher's eye.

use serde::{Deserialize, Serialize};

use super::{Builder, Candidate, Decision, Likelihood, Resolution};

/// A reason to look at a grade before it is handed out. It is never made from what a program printed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// Text, so that a run with a kind from a later release still opens.
    pub kind: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReviewKind {
    EntryPoint,
    FileName,
    Encoding,
    BuildFile,
    NotRead,
    Problem,
    Layout,
    MissingLibrary,
    ProvidedFile,
    Rule,
    MemoryCheck,
    Checker,
    Override,
    Late,
}

impl ReviewKind {
    fn name(self) -> &'static str {
        match self {
            Self::EntryPoint => "entry-point",
            Self::FileName => "file-name",
            Self::Encoding => "encoding",
            Self::BuildFile => "build-file",
            Self::NotRead => "not-read",
            Self::Problem => "problem",
            Self::Layout => "layout",
            Self::MissingLibrary => "missing-library",
            Self::ProvidedFile => "provided-file",
            Self::Rule => "rule",
            Self::MemoryCheck => "memory-check",
            Self::Checker => "checker",
            Self::Override => "override",
            Self::Late => "late",
        }
    }
}

impl Review {
    pub fn new(kind: ReviewKind, message: impl Into<String>) -> Self {
        Self { kind: kind.name().to_owned(), message: message.into() }
    }

    pub fn is(&self, kind: ReviewKind) -> bool {
        self.kind == kind.name()
    }
}

/// How well a candidate did, as far as that decides whether a guess could have cost it points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marks {
    NotBuilt,
    /// It passed no case.
    None,
    /// It passed some cases, or has not been graded yet.
    Partial,
    Full,
}

impl Decision {
    fn message(&self) -> String {
        match self {
            Self::Replaced { earlier, later } => match earlier == later {
                true => format!("`{later}` was uploaded more than once, and the newest upload was taken"),
                false => format!("`{later}` was taken as the newest upload, in place of `{earlier}`"),
            },
            Self::Alias { file, name, .. } => format!("`{file}` was read as `{name}`, which the program asks for"),
            Self::ReadAsSource { file, name } => format!("`{file}` was read as `{name}`"),
            Self::Encoding { file, encoding, .. } => format!("`{file}` is not Unicode, and was read as {encoding}"),
            Self::Provided { file } => format!("the teacher's `{file}` was used in place of the one handed in"),
            Self::BuildFile { file, .. } => {
                format!("no case passed with its own `{file}`; to try without that, state a source file as its `entry`")
            }
            Self::NotRead { file, cause } => format!("left out `{file}` ({cause})"),
            Self::LeftOutOfNotebook { file, commands } => {
                format!("only the Python in `{file}` was run, which leaves out {commands}")
            }
            Self::NotebookPrintsNothing { file } => {
                format!("`{file}` has no `print`, and a value that Jupyter shows below a cell is not output")
            }
            Self::NotNamedAfterProblem => {
                "its program is not named after a problem, so the same files were graded for each that has none"
                    .to_owned()
            }
            Self::TakenForHelpers { files } => format!(
                "no case passed, and `{}` was taken for a helper script; to grade a script, state it as the `entry`",
                files.join("`, `")
            ),
            Self::OutputsForNoCase { files } => {
                format!("some cases have no output, and no case is named like `{}`", files.join("`, `"))
            }
            Self::OutputChosen { case, file } => format!("`{file}` was taken as the output for {case}"),
            Self::ProgramForOutputs => "no output files were handed in, so its program was run to make them".to_owned(),
            Self::ProgramNotRun { file } => {
                format!("no file passed as an output; if they are the inputs, state `{file}` as the `entry` to run it")
            }
            Self::TooManyCandidates { files } => {
                format!("only four candidates are graded, which leaves out `{}`", files.join("`, `"))
            }
        }
    }

    /// Why it needs review, if it is a guess that could explain these marks.
    fn review_kind(&self, marks: Marks) -> Option<ReviewKind> {
        match self {
            // The teacher may not want to give a program any points.
            Self::ProgramForOutputs => Some(ReviewKind::EntryPoint),
            _ if marks == Marks::Full => None,
            Self::Replaced { .. } | Self::Alias { is_certain: true, .. } | Self::Encoding { is_certain: true, .. } => {
                None
            }
            Self::Alias { .. } | Self::OutputsForNoCase { .. } | Self::OutputChosen { .. } => {
                Some(ReviewKind::FileName)
            }
            Self::Encoding { .. } => Some(ReviewKind::Encoding),
            // A `run` script may only have been a convenience that feeds the program an example.
            Self::BuildFile { builder: Builder::Scripts, .. } => {
                (marks <= Marks::None).then_some(ReviewKind::BuildFile)
            }
            Self::BuildFile { .. } => (marks == Marks::NotBuilt).then_some(ReviewKind::BuildFile),
            Self::Provided { .. } => (marks == Marks::NotBuilt).then_some(ReviewKind::ProvidedFile),
            Self::NotRead { .. } | Self::LeftOutOfNotebook { .. } | Self::NotebookPrintsNothing { .. } => {
                Some(ReviewKind::NotRead)
            }
            Self::TakenForHelpers { .. } | Self::ProgramNotRun { .. } => {
                (marks <= Marks::None).then_some(ReviewKind::EntryPoint)
            }
            Self::NotNamedAfterProblem => Some(ReviewKind::Problem),
            Self::ReadAsSource { .. } | Self::TooManyCandidates { .. } => Some(ReviewKind::EntryPoint),
        }
    }
}

impl Resolution {
    /// The decisions behind one candidate, each as a note or else as a reason for review.
    pub fn explain(&self, candidate: usize, marks: Marks) -> (Vec<String>, Vec<Review>) {
        let (mut notes, mut review) = (Vec::new(), Vec::new());
        for decision in self.decisions.iter().chain(&self.candidates[candidate].decisions) {
            match (decision.review_kind(marks), decision) {
                (Some(kind), _) => review.push(Review::new(kind, decision.message())),
                (
                    None,
                    Decision::BuildFile { .. }
                    | Decision::NotebookPrintsNothing { .. }
                    | Decision::TakenForHelpers { .. }
                    | Decision::ProgramNotRun { .. }
                    | Decision::TooManyCandidates { .. },
                ) => {}
                (None, _) => notes.push(decision.message()),
            }
        }
        (notes, review)
    }

    /// The plausible candidates after the likeliest.
    pub fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates[1..].iter().filter(|candidate| candidate.likelihood == Likelihood::Plausible)
    }
}

/// Such as "`a.py` and `b.py` could both be the program".
pub fn could_be_the_program<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> String {
    let mut names: Vec<_> = candidates.into_iter().map(|candidate| candidate.summary().to_string()).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} and {last} could {} be the program", names.join(", "), if names.len() == 1 { "both" } else { "all" })
}
