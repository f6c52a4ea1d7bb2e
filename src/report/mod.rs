//! One file a format, each reading the same saved run.
//!
//! Formats that people read take a [`Shown`] run, in which all text is escaped. Those for students take only a
//! [`Concealed`] one, from which the details of hidden cases are gone, so no format has to remember to leave them out.

mod adjustments;
mod failure;
mod feedback;
mod feedback_text;
pub mod feedback_zip;
mod findings;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod marked_lines;
pub mod name_keys;
mod phrases;
pub mod plan;
mod remarks;
mod roster;
mod rules;
mod section;
mod shown;
pub mod similar;
mod spreadsheet;
mod summary;
mod teams;
pub mod terminal;

pub use remarks::Remarks;
pub use shown::{Concealed, Shown};
