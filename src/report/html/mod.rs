//! Web pages that work offline: the teacher's report, and a page for each student.

mod board;
mod data;
mod decisions;
mod feedback;
mod parts;
mod similar;
mod source;
mod teacher;
mod verdict_filter;

pub use feedback::{Pages, file_name, write_feedback};
pub use similar::write_similar;
pub use teacher::write;
