//! Writes a problem in a form that is used outside adjudge.
//!
//! An export is made whole as a [`draft::Draft`] in the work folder, and only then goes to its [`Destination`].

mod cases;
mod destination;
mod draft;
mod kattis;

pub use destination::Destination;
pub use kattis::export as kattis;

/// What the user is told of an export that was written.
#[derive(Debug)]
pub struct Exported {
    /// Such as `6 cases, 4 example solutions`.
    pub summary: String,
    /// What was left out or changed.
    pub notes: Vec<String>,
}
