//! How one submission did on one case.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Verdict, is_default};

/// How one submission did on one case. All its text is safe to print.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// The case's name, after its group's.
    pub name: String,
    /// The outcome.
    pub verdict: Verdict,
    /// User and system time.
    pub cpu_ms: f64,
    /// Time by the clock.
    pub wall_ms: f64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// Whether it comes from an earlier run.
    pub cached: bool,
    /// The cause of a failure, in words.
    pub message: Option<String>,
    /// For a wrong answer: lines that start with `-` (expected), `+` (printed), a space or `@@`.
    pub diff: Option<String>,
    /// The end of a failing run's stderr.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stderr: Option<String>,
    /// Kept apart, because a run holds many results and few of them have any.
    #[serde(flatten, deserialize_with = "details_if_any")]
    pub(crate) details: Option<Box<FailureDetails>>,
    /// The time or memory came near its limit, on either side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) close: bool,
    /// It timed out narrowly or on a busy machine, and these figures are from a second run, alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rerun: bool,
    /// It failed for a module or library that this machine lacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lacks_library: bool,
    /// It was stopped by the wall clock. That may be the machine's doing, so such a result is never cached.
    #[serde(skip)]
    pub(crate) is_wall_timeout: bool,
    /// A digest of the wrong output, equal for students who printed the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) symptom: Option<String>,
    /// What a checker program awarded, where it gave more than a yes or no.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) credit: Option<Credit>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FailureDetails {
    /// A diff for stderr and for each expected file, where they are wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diffs: Vec<PartDiff>,
    /// The end of what a program had printed when it crashed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// A failing run's output with its typed input, as a terminal would show them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    /// The teacher's words for a student who fails this case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The line of a unit test at which it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_line: Option<SourceLine>,
    /// The student's line at which an exception or a memory error arose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student_line: Option<SourceLine>,
    /// What a sanitizer found, in a sentence. A case that passed may have one too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_error: Option<String>,
    /// Memory errors were to be looked for, and the run for that could not be made or finished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_memory_unchecked: bool,
    /// What a checker program wrote to judgemessage.txt, up to a limit. A case that passed may have it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge_message: Option<String>,
    /// The result's `message` was written for judges, so students get neither it nor `judge_message`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_message_private: bool,
    /// An interactor wrote to its output file, and the problem does not say how that is judged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_checker_guessed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// Such as `list.c:12`.
    pub place: String,
    pub text: String,
}

fn details_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<FailureDetails>>, D::Error> {
    FailureDetails::deserialize(deserializer).map(|details| (!is_default(&details)).then(|| Box::new(details)))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartDiff {
    /// `stderr`, or a file's name.
    pub part: String,
    pub diff: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    Points(f64),
    /// Of what the case is worth, from 0 to 1.
    Fraction(f64),
}

impl CaseResult {
    /// A result with no figures, as for a case that did not run.
    pub(crate) fn new(name: &str, verdict: Verdict, message: Option<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            cached: false,
            message,
            diff: None,
            stderr: None,
            details: None,
            close: false,
            rerun: false,
            lacks_library: false,
            is_wall_timeout: false,
            symptom: None,
            credit: None,
        }
    }

    /// The share of a case that it earns, from 0 to 1, where the case is `worth` so many points.
    pub(crate) fn share_of(&self, worth: f64) -> f64 {
        match self.credit {
            _ if self.verdict != Verdict::Accepted => 0.0,
            None => 1.0,
            Some(Credit::Fraction(fraction)) => fraction,
            Some(Credit::Points(points)) => (points / worth).min(1.0),
        }
    }

    pub(crate) fn details(&self) -> &FailureDetails {
        static NONE: FailureDetails = FailureDetails {
            diffs: Vec::new(),
            stdout: None,
            dialogue: None,
            hint: None,
            test_line: None,
            student_line: None,
            memory_error: None,
            is_memory_unchecked: false,
            judge_message: None,
            is_message_private: false,
            is_checker_guessed: false,
        };
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn details_mut(&mut self) -> &mut FailureDetails {
        self.details.get_or_insert_default()
    }

    /// All its text that may quote a program or the problem, apart from its name.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let details = self.details.iter_mut().flat_map(|details| {
            let FailureDetails {
                diffs,
                stdout,
                dialogue,
                hint,
                test_line,
                student_line,
                memory_error,
                judge_message,
                is_memory_unchecked: _,
                is_message_private: _,
                is_checker_guessed: _,
            } = &mut **details;
            let lines = [test_line, student_line].into_iter().flatten().flat_map(|it| [&mut it.place, &mut it.text]);
            let diffs = diffs.iter_mut().flat_map(|it| [&mut it.part, &mut it.diff]);
            [stdout, dialogue, hint, memory_error, judge_message].into_iter().flatten().chain(diffs).chain(lines)
        });
        [&mut self.message, &mut self.diff, &mut self.stderr].into_iter().flatten().chain(details)
    }
}
