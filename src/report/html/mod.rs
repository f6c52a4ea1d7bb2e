//! Web pages that work offline: the teacher's report, and a page for each student.

mod board;
mod feedback;
mod grid;
mod parts;
mod teacher;

pub use feedback::{Pages, file_name, write_feedback};
pub use teacher::write;
