//! The phrases for times, scores and standings that several formats use.

use crate::model::units::{KIB, show_number, show_size};
use crate::model::{CaseResult, Credit, Lateness, SubmissionResult, Verdict};
use crate::text;

pub fn time(ms: f64) -> String {
    if ms < 999.5 { format!("{ms:.0} ms") } else { format!("{} s", show_number(ms / 1000.0)) }
}

pub fn memory(kib: u64) -> String {
    match kib {
        0..1024 => show_size(kib * KIB),
        _ => format!("{:.0} MiB", kib as f64 / 1024.0),
    }
}

/// A score that is never rounded up to full marks or down to none.
pub fn points(score: f64, max: f64) -> String {
    let shown = show_number(score);
    if score < max - 1e-9 && shown == show_number(max) && score >= 0.01 {
        show_number(score - 0.01)
    } else if score > 1e-9 && shown == "0" {
        "0.01".into()
    } else {
        shown
    }
}

/// Such as `62.5/100`.
pub fn grade(score: Option<f64>, max: f64) -> String {
    score.map_or("no grade".into(), |score| format!("{}/{}", points(score, max), show_number(max)))
}

/// What a run of a case used, its partial credit with the reason, and whether its verdict was a near thing. Empty if it did not run.
pub fn figures(case: &CaseResult) -> String {
    let reason = case.message.as_ref().filter(|_| case.verdict == Verdict::Accepted);
    let parts = [
        (case.wall_ms > 0.0 || case.cpu_ms > 0.0).then(|| time(case.cpu_ms)),
        (case.memory_kib > 0).then(|| memory(case.memory_kib)),
        case.credit.map(|credit| match credit {
            Credit::Points(points) => format!("awarded {}", show_number(points)),
            Credit::Fraction(fraction) => format!("awarded {}%", show_number(fraction * 100.0)),
        }),
        reason.map(|reason| text::one_line(reason.as_bytes())),
        case.close.then(|| "close to the limit".into()),
        case.rerun.then(|| "run again alone".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}

pub fn slowest(result: &SubmissionResult) -> String {
    let ran = result.cases.iter().filter(|case| case.wall_ms > 0.0 || case.cpu_ms > 0.0);
    ran.map(|case| case.cpu_ms).reduce(f64::max).map(time).unwrap_or_default()
}

/// What the verdict alone does not tell, such as `as expected` or `late`.
pub fn standing(result: &SubmissionResult) -> String {
    let outcome: Option<String> = match result.verdict {
        Verdict::JudgeError => None,
        Verdict::Skipped => Some(if result.message.is_some() { "skipped" } else { "unfinished" }.into()),
        _ if result.is_example() && !result.passed => Some(format!("expected {}", result.expected_verdict)),
        Verdict::Accepted => None,
        _ if result.passed => Some(if result.is_example() { "as expected" } else { "passes" }.into()),
        _ => None,
    };
    let broke_a_rule = (!result.broken_rules.is_empty()).then_some("broke a rule");
    let late = result.is_late().then_some("late").or((result.lateness == Some(Lateness::Excused)).then_some("excused"));
    let adjusted = result.adjustments.iter().any(|change| change.kind != "late").then_some("adjusted");
    let marks = [broke_a_rule, late, adjusted, (!result.review.is_empty()).then_some("review")];
    outcome.into_iter().chain(marks.into_iter().flatten().map(str::to_owned)).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_full_marks_or_a_zero() {
        let shown = [100.0, 99.999, 100.0 - 1e-12, 66.666, 0.001, 0.0].map(|score| points(score, 100.0));
        assert_eq!(shown, ["100", "99.99", "100", "66.67", "0.01", "0"]);
    }
}
