//! From the arguments of a command to its submissions: `intake`, then `source`, then `resolve`, under the teacher's
//! overrides.

mod assignments;
mod discover;
mod overrides;
mod program;
mod rows;

pub use assignments::{Assignment, assignments, examples};
pub use discover::{Given, discover, files_at};
pub use overrides::OverridesFile;
pub use program::{work_of, work_of_reference};

pub use crate::intake::{FEEDBACK_ZIP_COMMENT, is_feedback_zip, is_report, program_at};
