//! The arguments that say who is graded on what, which `grade` and `plan` share.

use std::path::PathBuf;

use super::flags::Programs;
use super::headings::SUBMISSIONS;
use super::machine::DEFAULT_PROBLEM;

#[derive(Debug, clap::Args)]
pub struct Targets {
    /// A problem file or folder, or a folder of problems
    #[arg(default_value = DEFAULT_PROBLEM)]
    pub problem: PathBuf,
    /// Source files, executables, or classes (folders or zips) [default: the problem's examples, else its reference]
    #[arg(value_name = "SUBMISSION")]
    pub submissions: Vec<PathBuf>,
    #[command(flatten)]
    pub programs: Programs,
    /// Your decisions: the penalty for late work, scores set by hand, and which file is a student's program
    #[arg(long, value_name = "FILE", help_heading = SUBMISSIONS)]
    pub overrides: Option<PathBuf>,
}

impl Targets {
    /// The paths that are read besides the problem, and that no report may replace.
    pub fn inputs(&self) -> Vec<&PathBuf> {
        self.submissions.iter().chain(&self.programs.folders).chain(&self.overrides).collect()
    }
}
