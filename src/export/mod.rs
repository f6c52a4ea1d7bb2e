//! Writes a problem as a kit for students, or a package for other judges.
//!
//! An export is made whole as a [`draft::Draft`] in the work folder, and only then goes to its [`Destination`].

mod cases;
mod destination;
mod draft;
mod file_names;
mod kattis;
mod statement;
mod student;

pub use destination::Destination;
pub use kattis::export as kattis;
pub use student::{KitChoices, export as student};

/// What the user is told of an export that was written.
#[derive(Debug, Default)]
pub struct Exported {
    /// Such as `6 cases, 4 example solutions`.
    pub summary: String,
    /// What was left out or changed.
    pub notes: Vec<String>,
    /// What the user must look at before passing it on.
    pub warnings: Vec<String>,
    /// The files that were written, where the user should check them.
    pub files: Vec<String>,
}
