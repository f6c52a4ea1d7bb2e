//! How the tests' score became the final grade, in words.

use super::phrases::grade;
use crate::model::units::show_number;
use crate::model::{Adjustment, Lateness, SubmissionResult};

/// One line of the sum.
pub struct Step {
    pub label: String,
    /// Such as `80/100` or `-16`. Empty for what changes nothing.
    pub figure: String,
}

/// Whether the teacher's overrides changed its score, excused it, or added a note.
pub fn has_any(result: &SubmissionResult) -> bool {
    !result.adjustments.is_empty() || result.note.is_some() || result.lateness == Some(Lateness::Excused)
}

/// Each change with its reason. The teacher's note is the reason for a change, or else a step of its own.
pub fn changes(result: &SubmissionResult) -> Vec<Step> {
    let remark = |label: String| Step { label, figure: String::new() };
    let excuse = (result.lateness == Some(Lateness::Excused)).then(|| remark("late, and excused".into()));
    let is_a_reason = |note: &&String| result.adjustments.iter().any(|it| it.reason == **note);
    let note = result.note.as_ref().filter(|note| !is_a_reason(note)).map(|note| remark(format!("note: {note}")));
    let step = |it: &Adjustment| Step {
        label: match &*it.kind {
            "score" if result.note.is_some() => format!("score set by the teacher ({})", it.reason),
            "adjust" if result.note.is_some() => format!("adjusted by the teacher ({})", it.reason),
            _ => it.reason.clone(),
        },
        figure: format!("{}{}", if it.points > 0.0 { "+" } else { "" }, show_number(it.points)),
    };
    excuse.into_iter().chain(result.adjustments.iter().map(step)).chain(note).collect()
}

/// The tests' score, the changes and the final grade. Empty if the overrides did nothing to it.
pub fn steps(result: &SubmissionResult) -> Vec<Step> {
    if !has_any(result) {
        return Vec::new();
    }
    let score = |label: &str, score| Step { label: label.to_owned(), figure: grade(score, result.max_score) };
    [score("tests", result.auto_score)]
        .into_iter()
        .chain(changes(result))
        .chain([score("final grade", result.score)])
        .collect()
}

/// Steps on one line, such as `tests: 80/100; late, 20% off: -16; final grade: 64/100`.
pub fn one_line(steps: &[Step]) -> String {
    let words =
        |Step { label, figure }: &Step| if figure.is_empty() { label.clone() } else { format!("{label}: {figure}") };
    steps.iter().map(words).collect::<Vec<_>>().join("; ").replace(['\n', '\t'], " ")
}

/// Steps as plain text, a line each, with their figures in a column.
pub fn lines(steps: &[Step]) -> String {
    let width = steps.iter().map(|step| step.figure.len()).max().unwrap_or(0);
    let next_line = format!("\n{:width$}  ", "");
    let line = |step: &Step| format!("{:>width$}  {}", step.figure, step.label.replace('\n', &next_line));
    steps.iter().map(line).collect::<Vec<_>>().join("\n")
}
