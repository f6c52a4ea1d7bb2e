//! Small sets of flags that mean the same in several commands.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use super::headings::{CASES, RUNNING, SUBMISSIONS};
use crate::error::Result;
use crate::language::Languages;
use crate::model::{Policy, units};

const MOST_JOBS: usize = 1024;

#[derive(Debug, clap::Args)]
pub struct Programs {
    /// A folder that is one program, not a class
    #[arg(id = "programs", long = "program", value_name = "DIR", help_heading = SUBMISSIONS)]
    pub folders: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct CaseChoice {
    /// Only the cases or groups whose name matches, such as 'small*'
    #[arg(id = "cases", long = "case", value_name = "GLOB", help_heading = CASES)]
    pub patterns: Vec<globset::Glob>,
    /// Skip a program's other cases after its first failure
    #[arg(long, help_heading = CASES)]
    fail_fast: bool,
    /// Skip a program's other cases after this many timeouts
    #[arg(long, value_name = "N", help_heading = CASES)]
    max_timeouts: Option<NonZero<usize>>,
}

impl CaseChoice {
    pub fn policy(&self) -> Policy {
        Policy { fail_fast: self.fail_fast, max_timeouts: self.max_timeouts.map(NonZero::get), fail_under: None }
    }
}

#[derive(Debug, clap::Args)]
pub struct TimeLimit {
    /// CPU time for one case, such as 2s, in place of the problem's
    #[arg(id = "time_limit", long = "time-limit", value_name = "TIME", value_parser = units::parse_time, help_heading = CASES)]
    pub limit: Option<Duration>,
}

#[derive(Debug, clap::Args)]
pub struct MemoryLimit {
    /// Memory for one case, such as 256MiB, in place of the problem's
    #[arg(id = "memory_limit", long = "memory-limit", value_name = "SIZE", value_parser = units::parse_size, help_heading = CASES)]
    pub limit: Option<u64>,
}

#[derive(Debug, clap::Args)]
pub struct Jobs {
    /// How many jobs run at once [default: one for each core]
    #[arg(id = "jobs", short = 'j', long = "jobs", value_name = "N", value_parser = parse_jobs, help_heading = RUNNING)]
    pub count: Option<NonZero<usize>>,
}

fn parse_jobs(text: &str) -> Result<NonZero<usize>, String> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZero<usize>| jobs.get() <= MOST_JOBS)
        .ok_or_else(|| format!("it is from 1 to {MOST_JOBS}"))
}

#[derive(Debug, clap::Args)]
pub struct LanguageTable {
    /// A YAML table that adds languages, or changes the built-in ones
    #[arg(id = "languages", long = "languages", value_name = "FILE", env = "ADJUDGE_LANGUAGES", help_heading = RUNNING)]
    pub file: Option<PathBuf>,
}

impl LanguageTable {
    pub fn load(&self) -> Result<Languages> {
        Languages::load(self.file.as_deref())
    }
}
