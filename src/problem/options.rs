//! What a command asks of the loading of a problem.

/// Whether a case with no answer is a fault. It is not for the commands that write answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Required,
    Optional,
}
