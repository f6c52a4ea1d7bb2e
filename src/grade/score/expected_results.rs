//! Whether a submission did what was expected of it.

use super::test_groups::{SLACK, Tally};
use crate::model::units::show_number;
use crate::model::{ExpectedResult, SubmissionResult, Verdict};

/// Says whether a scored result is as expected. Where a package's rule is broken, a note says which.
pub(super) fn settle(result: &mut SubmissionResult, tally: Option<&Tally>) -> bool {
    let Some(expectation) = result.expectation.as_ref().filter(|expectation| !expectation.expected_results.is_empty())
    else {
        return result.verdict == result.expected_verdict;
    };
    if result.verdict == Verdict::CompileError {
        return false;
    }
    let Some(breach) =
        expectation.expected_results.iter().find_map(|expected_result| breach(expected_result, result, tally))
    else {
        // A folder such as `rejected` is named for no one verdict, and reports need one.
        if expectation.expected_results.iter().all(|expected_result| expected_result.required.len() != 1) {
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

fn breach(expected_result: &ExpectedResult, result: &SubmissionResult, tally: Option<&Tally>) -> Option<String> {
    let cases = || result.cases.iter().filter(|case| expected_result.covers(&case.name));
    let ran = || cases().filter(|case| case.verdict != Verdict::Skipped);
    if let Some(case) =
        ran().find(|case| !expected_result.permitted.is_empty() && !is_among(case.verdict, &expected_result.permitted))
    {
        return Some(format!(
            "it gets {} on {}, where only {} is permitted",
            case.verdict,
            case.name,
            either(&expected_result.permitted)
        ));
    }
    // After an early stop, what is still asked for may lie among the cases that did not run.
    if cases().count() != ran().count() || cases().next().is_none() {
        return None;
    }
    if !expected_result.required.is_empty() && !ran().any(|case| is_among(case.verdict, &expected_result.required)) {
        let scope = if expected_result.scope.is_empty() {
            String::new()
        } else {
            format!(" of {}", expected_result.scope.join(", "))
        };
        return Some(format!("it should get {} on some case{scope}", either(&expected_result.required)));
    }
    let (whole, tally) = (result.score?, tally?);
    if expected_result.partial && !(tally.is_accepted && whole < result.max_score) {
        let state = if tally.is_accepted { "earns the full score" } else { "is rejected" };
        return Some(format!("it should be partly accepted, but it {state}"));
    }
    let [least, most] = expected_result.score?;
    let of_group = |name: &'_ String| (format!(" on {name}"), tally.scores.get(name).copied().unwrap_or(0.0));
    let mut scores = expected_result
        .scope
        .iter()
        .map(of_group)
        .chain(expected_result.scope.is_empty().then(|| (String::new(), whole)));
    let (place, score) = scores.find(|(_, score)| !(least - SLACK..=most + SLACK).contains(score))?;
    let range = if least < most { format!("from {} to ", show_number(least)) } else { String::new() };
    Some(format!("it scores {}{place}, and should score {range}{}", show_number(score), show_number(most)))
}
