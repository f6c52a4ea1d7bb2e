//! Whether a submission did what was expected of it.

use super::tiers::{SLACK, Tally};
use crate::model::units::show_number;
use crate::model::{ExpectedResult, SubmissionResult, Verdict};

/// Says whether a scored result is as expected. Where a package's rule is broken, a note says which.
pub(super) fn settle(result: &mut SubmissionResult, tally: Option<&Tally>) -> bool {
    let Some(expectation) = result.expectation.as_ref().filter(|expectation| !expectation.demands.is_empty()) else {
        return result.verdict == result.expected_verdict;
    };
    if result.verdict == Verdict::CompileError {
        return false;
    }
    let Some(breach) = expectation.demands.iter().find_map(|demand| breach(demand, result, tally)) else {
        // A folder such as `rejected` is named for no one verdict, and reports need one.
        if expectation.demands.iter().all(|demand| demand.required.len() != 1) {
            result.expected_verdict = result.verdict;
        }
        return true;
    };
    if !result.notes.contains(&breach) {
        result.notes.push(breach);
    }
    false
}

/// Packages have no words of their own for too much memory or output.
fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    match verdict {
        Verdict::MemoryLimitExceeded => listed.contains(&Verdict::RunTimeError),
        Verdict::OutputLimitExceeded => {
            listed.contains(&Verdict::RunTimeError) || listed.contains(&Verdict::WrongAnswer)
        }
        _ => listed.contains(&verdict),
    }
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}

fn breach(demand: &ExpectedResult, result: &SubmissionResult, tally: Option<&Tally>) -> Option<String> {
    let cases = || result.cases.iter().filter(|case| demand.covers(&case.name));
    let ran = || cases().filter(|case| case.verdict != Verdict::Skipped);
    if let Some(case) = ran().find(|case| !demand.permitted.is_empty() && !is_among(case.verdict, &demand.permitted)) {
        return Some(format!(
            "it gets {} on {}, where only {} is permitted",
            case.verdict,
            case.name,
            either(&demand.permitted)
        ));
    }
    // After an early stop, what is still asked for may lie among the cases that did not run.
    if cases().count() != ran().count() || cases().next().is_none() {
        return None;
    }
    if !demand.required.is_empty() && !ran().any(|case| is_among(case.verdict, &demand.required)) {
        let scope = if demand.scope.is_empty() { String::new() } else { format!(" of {}", demand.scope.join(", ")) };
        return Some(format!("it should get {} on some case{scope}", either(&demand.required)));
    }
    let (whole, tally) = (result.score?, tally?);
    if demand.partial && !(tally.is_accepted && whole < result.max_score) {
        let state = if tally.is_accepted { "earns the full score" } else { "is rejected" };
        return Some(format!("it should be partly accepted, but it {state}"));
    }
    let [least, most] = demand.score?;
    let of_group = |name: &'_ String| (format!(" on {name}"), tally.scores.get(name).copied().unwrap_or(0.0));
    let mut scores = demand.scope.iter().map(of_group).chain(demand.scope.is_empty().then(|| (String::new(), whole)));
    let (place, score) = scores.find(|(_, score)| !(least - SLACK..=most + SLACK).contains(score))?;
    let range = if least < most { format!("from {} to ", show_number(least)) } else { String::new() };
    Some(format!("it scores {}{place}, and should score {range}{}", show_number(score), show_number(most)))
}
