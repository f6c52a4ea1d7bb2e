//! What only a Kattis package has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use super::{Case, Submission};

/// The id of the language of `.ctd` validators.
pub const CHECKTESTDATA: &str = "checktestdata";

#[derive(Debug, Clone, Default)]
pub struct Package {
    pub timing: Timing,
    /// Scores the groups that have `grading: custom`.
    pub grader: Option<super::Program>,
    pub examples: Vec<Example>,
    /// What lies among the examples and is not run, and why. Those that are no program are among `strays` too.
    pub passed_over: Vec<String>,
    /// What lies among the examples and is no solution, by its path in the package.
    pub strays: Vec<String>,
    /// Those of the problem's warnings that are about other files which count for nothing.
    pub stray_warnings: Vec<String>,
    pub self_tests: Vec<SelfTest>,
    /// By the name of a case or self-test: its arguments for each of the problem's validators.
    pub validator_arguments: BTreeMap<String, Vec<Vec<String>>>,
    pub has_statement: bool,
    /// The checks that the package describes and that cannot be made here.
    pub unchecked: Vec<String>,
    /// The rules for examples that no program could meet.
    pub contradictions: Vec<String>,
    /// Whether one of its input validators cannot run here.
    pub lacks_a_validator: bool,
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
    /// An output that is shown to solvers with one of the problem's own cases.
    ShownOutput,
}

#[derive(Debug, Clone)]
pub struct Example {
    pub submission: Submission,
    /// The cases whose running time the limit must leave room for, as indices.
    pub timed_cases: Vec<usize>,
    /// Sets of cases, by name. The slowest run in each bounds the limit from above.
    pub slow_cases: Vec<BTreeSet<String>>,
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
