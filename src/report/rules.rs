//! The rules that a submission broke, in words.

use crate::model::SubmissionResult;
use crate::model::units::show_number;

/// Each rule with its place, as in `list.py:3: a loop is forbidden`.
pub fn each(result: &SubmissionResult) -> impl Iterator<Item = String> {
    result.broken_rules.iter().map(|broken| match &broken.line {
        Some(line) => format!("{}: {}", line.place, broken.rule),
        None => broken.rule.clone(),
    })
}

/// The same with the lines themselves, and then what that cost. It has at least two lines.
pub fn in_full(result: &SubmissionResult) -> Option<String> {
    let quoted = |(rule, broken): (String, &crate::model::BrokenRule)| match &broken.line {
        Some(line) => format!("{rule}\n    {}\n", line.text),
        None => format!("{rule}\n"),
    };
    let rules: String = each(result).zip(&result.broken_rules).map(quoted).collect();
    let cost = match result.auto_score.zip(result.rule_penalty) {
        Some((score, penalty)) if penalty > 0.0 => {
            format!(
                "That takes {} off the {} points that the cases earned.",
                show_number(penalty),
                show_number(score + penalty)
            )
        }
        _ => "That takes no points off.".to_owned(),
    };
    (!rules.is_empty()).then(|| rules + &cost)
}
