//! What a submission is expected to get.

use serde::{Deserialize, Serialize};

use super::Verdict;

/// The outcome that an example solution declares by the folder it is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub verdict: Verdict,
    /// A package's rules. With any, they decide in place of `verdict`, which is then only the likeliest outcome.
    #[serde(rename = "demands", default, skip_serializing_if = "Vec::is_empty")]
    pub expected_results: Vec<ExpectedResult>,
}

/// One rule of a package for an example solution. It knows only AC, WA, TLE and RE.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExpectedResult {
    /// The names of the cases or groups that it is about. Empty for the whole problem.
    pub scope: Vec<String>,
    /// With any, every case gets one of these.
    pub permitted: Vec<Verdict>,
    /// With any, some case gets one of these.
    pub required: Vec<Verdict>,
    /// The least and the greatest score.
    pub score: Option<[f64; 2]>,
    /// The package's grading accepts it, with less than the full score.
    pub partial: bool,
}

impl ExpectedResult {
    pub fn covers(&self, case: &str) -> bool {
        self.scope.is_empty() || self.scope.iter().any(|name| is_within(case, name))
    }
}

/// Whether a case or group is `outer`, or lies in it.
pub fn is_within(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Expectation {
    /// What a sub-folder of a class declares, if it is named for a verdict.
    pub fn of_folder(name: &str) -> Option<Self> {
        let verdict = match name {
            "accepted" => Verdict::Accepted,
            "wrong_answer" => Verdict::WrongAnswer,
            "time_limit_exceeded" => Verdict::TimeLimitExceeded,
            "memory_limit_exceeded" => Verdict::MemoryLimitExceeded,
            "output_limit_exceeded" => Verdict::OutputLimitExceeded,
            "run_time_error" | "runtime_error" => Verdict::RunTimeError,
            "compile_error" | "compilation_error" | "compiler_error" | "compile_time_error" => Verdict::CompileError,
            _ => return None,
        };
        Some(Self { verdict, expected_results: Vec::new() })
    }
}
