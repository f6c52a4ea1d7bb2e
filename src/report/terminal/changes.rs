//! Whose grade differs between two runs.

use std::collections::HashMap;

use super::screen::{BOLD, DIM, GREEN, PLAIN, RED, Screen, YELLOW};
use crate::model::SubmissionResult;
use crate::model::units::show_number;
use crate::report::phrases::grade;
use crate::report::{Shown, adjustments, summary};
use crate::text::count;
use crate::text::list;

const CASES_NAMED: usize = 5;

/// Every result whose grade or verdict changed, and those that are in only one run.
pub fn changes(old: &Shown, new: &Shown, width: usize, verbose: bool) -> String {
    let mut earlier: HashMap<_, _> = old.results.iter().map(|result| (key(result), result)).collect();
    let several = old.results.iter().chain(&new.results).any(|result| Some(&result.problem) != first_problem(new));
    let name = |result: &SubmissionResult| match several {
        true => format!("{} on {}:", result.submission, result.problem),
        false => format!("{}:", result.submission),
    };
    let mut screen = Screen::new(width);
    let (mut changed, mut same, mut added) = (0, 0, 0);
    for now in &new.results {
        let Some(before) = earlier.remove(&key(now)) else {
            added += 1;
            screen.prose(0, &[(BOLD, &name(now)), (PLAIN, &outcome(now)), (YELLOW, "(only in the new run)")]);
            continue;
        };
        if outcome(before) == outcome(now) {
            same += 1;
            continue;
        }
        changed += 1;
        let (style, gain) = match now.score.zip(before.score).map(|(now, before)| now - before) {
            Some(gain) if gain >= 0.005 => (GREEN, format!("(+{})", show_number(gain))),
            Some(gain) if gain <= -0.005 => (RED, format!("({})", show_number(gain))),
            _ => (PLAIN, String::new()),
        };
        let change = format!("{} -> {}", outcome(before), outcome(now));
        screen.prose(0, &[(BOLD, &name(now)), (PLAIN, &change), (style, &gain)]);
        screen.prose(2, &[(PLAIN, &adjustments::one_line(&adjustments::steps(now)))]);
        let cases = case_changes(before, now);
        let limit = if verbose { cases.len() } else { CASES_NAMED };
        screen.prose(2, &[(DIM, &list(cases.iter().map(String::as_str), limit))]);
    }
    for gone in old.results.iter().filter(|result| earlier.contains_key(&key(result))) {
        screen.prose(0, &[(BOLD, &name(gone)), (PLAIN, &outcome(gone)), (YELLOW, "(only in the old run)")]);
    }
    screen.gap();
    screen.review(&summary::review(new));
    let mut totals = format!("{} changed, {same} unchanged", count(changed, "result"));
    for (number, run) in [(added, "new"), (earlier.len(), "old")].into_iter().filter(|&(number, _)| number > 0) {
        totals += &format!(", {number} only in the {run} run");
    }
    screen.prose(0, &[(BOLD, &totals)]);
    for (run, age) in [(old, "old"), (new, "new")] {
        if run.interrupted || run.shard.is_some() {
            screen.prose(0, &[(YELLOW, &format!("The {age} run is partial."))]);
        }
    }
    screen.finish()
}

fn key(result: &SubmissionResult) -> (&str, &str) {
    (&result.problem, &result.submission)
}

fn first_problem(run: &Shown) -> Option<&String> {
    run.results.first().map(|result| &result.problem)
}

fn outcome(result: &SubmissionResult) -> String {
    format!("{} {}", result.verdict, grade(result.score, result.max_score))
}

fn case_changes(before: &SubmissionResult, now: &SubmissionResult) -> Vec<String> {
    let mut earlier: HashMap<_, _> = before.cases.iter().map(|case| (&case.name, case.verdict)).collect();
    let mut changes = Vec::new();
    for case in &now.cases {
        match earlier.remove(&case.name) {
            None => changes.push(format!("{} is new ({})", case.name, case.verdict)),
            Some(was) if was != case.verdict => changes.push(format!("{} {was} -> {}", case.name, case.verdict)),
            Some(_) => {}
        }
    }
    let gone = before.cases.iter().filter(|case| earlier.contains_key(&case.name));
    changes.extend(gone.map(|case| format!("{} is gone ({})", case.name, case.verdict)));
    changes
}
