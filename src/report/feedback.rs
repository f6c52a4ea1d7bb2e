//! What a student is told about one result, whether on a web page or in plain text.

use super::failure::Failure;
use super::section::Section;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::text::count;

/// At most this many failures of a problem are explained. The rest get only their verdicts.
const FAILURES: usize = 20;

#[derive(Default)]
pub struct Feedback<'a> {
    /// Why there is no score from the tests.
    pub unfinished: Option<&'static str>,
    /// Why no case ran, where that lies with the student's work.
    pub message: Option<&'a str>,
    /// A sentence on the hidden cases that failed, of which nothing else is shown.
    pub hidden: Option<String>,
    pub failures: Vec<Failure<'a>>,
    /// A sentence on the failures that were left out.
    pub unexplained: Option<String>,
    /// In cases that passed.
    pub memory_errors: Vec<Failure<'a>>,
    /// The compiler's, where no failure is shown that would have them.
    pub warnings: Option<&'a str>,
}

impl<'a> Feedback<'a> {
    /// What a broken judge or checker says is for the teacher, and is left out.
    pub fn of(section: &Section<'a>, result: &'a SubmissionResult) -> Self {
        let mut failures = section.failures(result);
        failures.retain(|failure| !failure.concealed && failure.case.verdict != Verdict::JudgeError);
        let unexplained = failures.len().saturating_sub(FAILURES);
        failures.truncate(FAILURES);
        let unfinished = match (result.auto_score, result.score) {
            (Some(_), _) => None,
            (None, Some(_)) => {
                Some("The tests could not be finished, which is no fault of yours, so your teacher set the score.")
            }
            (None, None) => Some(
                "Grading could not be finished, so there is no grade yet. That is not a zero, and no fault of yours.",
            ),
        };
        Self {
            unfinished,
            message: result.message.as_deref().filter(|_| unfinished.is_none()),
            hidden: hidden_failures(section, result),
            unexplained: (unexplained > 0)
                .then(|| format!("The list below has {}.", count(unexplained, "more failure"))),
            memory_errors: section.memory_errors(result).into_iter().take(FAILURES).collect(),
            warnings: result.warnings.as_deref().filter(|_| failures.is_empty() && unfinished.is_none()),
            failures,
        }
    }
}

fn hidden_failures<'a>(section: &Section<'a>, result: &'a SubmissionResult) -> Option<String> {
    let failed = result.cases.iter().filter(|it| it.verdict.is_own_failure());
    let (hidden, visible): (Vec<_>, Vec<_>) = failed.partition(|case| section.failure(case).concealed);
    let is_passed_or_hidden =
        |case: &'a CaseResult| section.failure(case).concealed || case.verdict == Verdict::Accepted;
    let has_visible = result.cases.iter().any(|case| !section.failure(case).concealed);
    let hidden_cases = count(hidden.len(), "hidden case");
    let outcome = match visible.len() {
        0 if has_visible && result.cases.iter().all(is_passed_or_hidden) => {
            format!("passed every visible case, but failed {hidden_cases}")
        }
        0 => format!("failed {hidden_cases}"),
        visible => format!("failed {} and {hidden_cases}", count(visible, "visible case")),
    };
    let sentence = format!("Your program {outcome}. A hidden case shows its verdict, but not its input or output.");
    (result.ran() && !hidden.is_empty()).then_some(sentence)
}
