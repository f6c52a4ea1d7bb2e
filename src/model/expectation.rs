//! What a submission is expected to get.

use serde::{Deserialize, Serialize};

use super::Verdict;

/// The outcome that an example solution declares by the folder it is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub verdict: Verdict,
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
        Some(Self { verdict })
    }
}
