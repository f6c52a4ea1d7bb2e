//! The headings under which `--help` groups the flags that several commands share.

pub const SUBMISSIONS: &str = "Submissions";
pub const CASES: &str = "Cases and limits";
pub const FOR_YOU: &str = "Reports for you (any report's FILE may be - for stdout)";
pub const FOR_STUDENTS: &str = "Feedback for students";
pub const GRADEBOOKS: &str = "Gradebooks";
pub const FOR_CI: &str = "Continuous integration";
pub const RUNNING: &str = "This machine";
