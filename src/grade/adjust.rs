//! From the tests' score to the final grade. It starts from `auto_score` each time, so no override is applied twice.

use crate::model::units::{rounded_score, show_number};
use crate::model::{Adjustment, Late, LateRule, Lateness, NO_WORK, Override, Review, ReviewKind, SubmissionResult};

/// Applies the result's own overrides: the late penalty and then `adjust`, or else `score`.
pub(super) fn apply(result: &mut SubmissionResult) {
    let decided = result.overrides.on(&result.problem);
    let rule = result.overrides.late_rule(&result.problem);
    let penalty = result.late_penalty();
    result.lateness = match penalty {
        Some(_) if decided.late == Some(Late::Excused) => Some(Lateness::Excused),
        _ if rule == LateRule::default() => None,
        Some(_) => Some(Lateness::Late),
        None => Some(Lateness::OnTime),
    };
    (result.score, result.adjustments, result.note) = (result.auto_score, Vec::new(), decided.note.clone());
    let reason = |otherwise: &str| decided.note.clone().unwrap_or_else(|| otherwise.to_owned());
    if let Some(score) = decided.score {
        change(result, "score", score, reason("score set by the teacher"));
    } else if let Some(mut score) = result.auto_score {
        if let Some(penalty) = penalty.filter(|it| it.percent > 0.0 && result.lateness == Some(Lateness::Late)) {
            score -= score * penalty.percent / 100.0;
            change(result, "late", score, penalty.reason);
        }
        if let Some(points) = decided.adjust {
            change(result, "adjust", (score + points).max(0.0), reason("adjusted by the teacher"));
        }
    }
    result.review.retain(|review| !review.is(ReviewKind::Override) && !review.is(ReviewKind::Late));
    let is_at_stake = decided.score.is_none() && decided.late != Some(Late::Excused) && result.auto_score > Some(0.0);
    let late = result.hand_in.as_ref().filter(|_| is_at_stake).and_then(|hand_in| rule.doubt(hand_in.time));
    result.review.extend(late.map(|doubt| Review::new(ReviewKind::Late, doubt)));
    let earlier = earlier_attempt(result, &rule).filter(|_| is_at_stake && decided.stated.entry.is_none());
    result.review.extend(earlier.map(|doubt| Review::new(ReviewKind::Late, doubt)));
    let doubts = doubts(result, &decided);
    result.review.extend(doubts.into_iter().map(|doubt| Review::new(ReviewKind::Override, doubt)));
}

/// Programs are chosen by the tests' score alone, so one that was passed over may be worth more after the penalty.
fn earlier_attempt(result: &SubmissionResult, rule: &LateRule) -> Option<String> {
    let first = result.hand_in.as_ref()?.first_time?;
    let then = rule.penalty_for(Some(first), false).map_or(0.0, |penalty| penalty.percent);
    (then < result.late_penalty()?.percent).then(|| {
        format!(
            "its first attempt, of {}, would lose {}% for lateness and may earn more; to grade that, state its file \
             as the `entry`, or take the later files out of the class",
            first.shown(),
            show_number(then)
        )
    })
}

fn change(result: &mut SubmissionResult, kind: &str, score: f64, reason: String) {
    let score = rounded_score(score);
    let points = rounded_score(score - result.score.unwrap_or(0.0));
    result.adjustments.push(Adjustment { kind: kind.to_owned(), points, reason });
    result.score = Some(score);
}

/// Why the overrides may not be what the teacher wants for this work.
fn doubts(result: &SubmissionResult, decided: &Override) -> Vec<String> {
    let mut doubts = Vec::new();
    let digest = result.work_digest();
    if let Some(digest) = digest.filter(|&digest| decided.work.as_ref().is_some_and(|work| work != digest)) {
        doubts.push(format!(
            "the work has changed since its override was made, and the override was still applied; \
             remove it, or confirm it with `work: {digest}`"
        ));
    }
    let graded_with = result.hand_in.as_ref().map(|hand_in| hand_in.stated.clone()).unwrap_or_default();
    if digest != Some(NO_WORK) && graded_with != decided.stated {
        let doubt =
            "it was graded with another `entry`, `language` or `encoding` than the overrides state; grade again";
        doubts.push(doubt.to_owned());
    }
    if let Some(score) = result.score.filter(|&score| score > result.max_score && result.score > result.auto_score) {
        let (score, max) = (show_number(score), show_number(result.max_score));
        doubts.push(format!("the overrides make its grade {score}, which is above the maximum of {max}"));
    }
    doubts
}
