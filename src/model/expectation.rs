//! What a submission is expected to get.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{CaseResult, Verdict, is_default};

/// The outcome that an example solution declares by the folder it is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub verdict: Verdict,
    /// A package's rules. With any, they decide in place of `verdict`, which is then only the likeliest outcome.
    #[serde(rename = "demands", default, skip_serializing_if = "Vec::is_empty")]
    pub expected_results: Vec<ExpectedResult>,
    /// Set by `verify` alone.
    #[serde(skip)]
    pub pacing: Option<Pacing>,
}

/// How long `verify` lets an example run, where that is not simply the time limit.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pacing {
    /// Sets of cases, by name. In each, some case should take `margin` times the limit.
    pub slow_cases: Vec<BTreeSet<String>>,
    pub margin: f64,
    /// Whether timeouts are cut short once the example has shown what is asked of it.
    pub spares_timeouts: bool,
}

/// How a result compares with what is expected of it, as far as the cases that ran can tell.
#[derive(Debug, Default)]
pub struct Assessment {
    /// The first rule that it breaks.
    pub breach: Option<String>,
    /// The message of the case that breaks it, if one case does.
    pub cause: Option<String>,
    /// A failure that would break a rule, on a case that the package's grading does not get to.
    pub warning: Option<String>,
    /// Something that is asked of it may lie among the cases that did not run.
    pub is_undecided: bool,
}

/// One rule of a package for an example solution.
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
    /// Text that some case's judgemessage.txt has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// `permitted` holds only as far as the package's grading goes. A later failure is a warning.
    #[serde(skip_serializing_if = "is_default")]
    pub ends_with_grading: bool,
}

impl ExpectedResult {
    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.is_empty() || is_among(verdict, &self.permitted)
    }

    /// Whether a case with this verdict is all that `required` asks for.
    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        is_among(verdict, &self.required)
    }

    pub fn is_about_score(&self) -> bool {
        self.score.is_some() || self.partial
    }

    pub fn finds_message_in(&self, case: &CaseResult) -> bool {
        self.message.as_ref().zip(case.details().judge_message.as_ref()).is_some_and(|(text, said)| said.contains(text))
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.is_empty() || self.scope.iter().any(|name| is_within(case, name))
    }
}

/// The format has no words of its own for too much memory or output.
fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    let counts_as: &[Verdict] = match verdict {
        Verdict::MemoryLimitExceeded => &[Verdict::RunTimeError],
        Verdict::OutputLimitExceeded => &[Verdict::RunTimeError, Verdict::WrongAnswer],
        _ => &[],
    };
    listed.iter().any(|other| *other == verdict || counts_as.contains(other))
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
        Some(Self { verdict, expected_results: Vec::new(), pacing: None })
    }
}
