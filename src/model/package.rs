//! What only a Kattis package has.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::{Case, Submission};

#[derive(Debug, Clone, Default)]
pub struct Package {
    pub timing: Timing,
    /// Scores the groups that have `grading: custom`.
    pub grader: Option<super::Program>,
    pub examples: Vec<Example>,
    /// What lies among the examples and is not run, and why.
    pub passed_over: Vec<String>,
    /// Files and folders that are no part of the package, by their paths in it.
    pub strays: Vec<String>,
    pub self_tests: Vec<SelfTest>,
    /// By the name of a case or self-test: its arguments for each of the problem's validators.
    pub validator_arguments: BTreeMap<String, Vec<Vec<String>>>,
    pub has_statement: bool,
    /// The checks that the package describes and that cannot be made here.
    pub unchecked: Vec<String>,
}

/// A case that tests the package's validators. No submission is run on it.
#[derive(Debug, Clone)]
pub struct SelfTest {
    pub kind: SelfTestKind,
    pub case: Case,
    /// Where its `.out` file should be. An invalid input has none.
    pub output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SelfTestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

#[derive(Debug, Clone)]
pub struct Example {
    pub submission: Submission,
    /// The cases whose running time the limit must leave room for, as indices.
    pub timed_cases: Vec<usize>,
}

/// How the time limit should lie between the example solutions.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// The limit in the rules is only a stand-in, until one is derived from the examples.
    pub is_unstated: bool,
    /// The limit is at least this many times what a right solution takes.
    pub headroom: f64,
    /// A slow solution takes at least this many times the limit.
    pub margin: f64,
    /// A derived limit is a multiple of this.
    pub resolution: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self { is_unstated: false, headroom: 2.0, margin: 1.5, resolution: Duration::from_secs(1) }
    }
}

impl Timing {
    /// The least limit that leaves room for a solution this slow.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.headroom / self.resolution.as_secs_f64()).ceil();
        self.resolution * (steps as u32).max(1)
    }
}
