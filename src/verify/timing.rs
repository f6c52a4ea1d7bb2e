//! Whether the time limit lies well clear of the right solutions and of the slow ones.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::{Findings, Severity};
use crate::grade::Assignment;
use crate::language::Languages;
use crate::model::units::{show_number, show_time};
use crate::model::{CaseResult, Pacing, PackageFormat, Problem, Run, SubmissionResult, Timing, Verdict};

/// The step of a suggested limit, where the problem names none.
const USUAL_STEP: Duration = Duration::from_millis(100);

fn timing_of(problem: &Problem) -> Timing {
    problem.package.as_ref().map_or(Timing { resolution: USUAL_STEP, ..Timing::default() }, |package| package.timing)
}

/// Lets the examples that are meant to be slow run on to the margin, so that grading them also times them.
pub fn pace(assignment: &mut Assignment, spares_timeouts: bool) {
    let Assignment { problem, submissions } = assignment;
    for submission in submissions {
        let Some(expectation) = &mut submission.expectation else { continue };
        let mut examples = problem.package.iter().flat_map(|package| &package.examples);
        let slow_cases = match examples.find(|example| example.submission.name == submission.name) {
            Some(example) => example.slow_cases.clone(),
            None if expectation.verdict == Verdict::TimeLimitExceeded => {
                vec![problem.cases.iter().map(|case| case.name.clone()).collect()]
            }
            None => Vec::new(),
        };
        expectation.pacing = Some(Pacing { slow_cases, margin: timing_of(problem).margin, spares_timeouts });
    }
}

/// What the newer format asks of a package's own limit, whatever its examples take.
pub fn check_stated(problem: &Problem, findings: &mut Findings) {
    let Some(package) = &problem.package else { return };
    if problem.rules.package_format != Some(PackageFormat::Newer) || package.timing.is_unstated {
        return;
    }
    let (limit, step) = (problem.rules.limits.time, package.timing.resolution);
    let steps = limit.div_duration_f64(step);
    if (steps - steps.round()).abs() > 1e-6 {
        let (limit, step) = (show_time(limit), show_time(step));
        findings
            .warn(format!("the format wants the time limit of {limit} to be a multiple of `time_resolution`, {step}"));
    }
    if !package.examples.is_empty() && package.examples.iter().all(|example| example.timed_cases.is_empty()) {
        findings.warn("the format wants an example that bounds the time limit from below, and all have opted out");
    }
}

/// `whole` is the problem with all its cases, and `is_partial` says that the run had only some.
pub fn check(whole: &Problem, is_partial: bool, run: &Run, languages: &Languages, findings: &mut Findings) {
    let (timing, limit) = (timing_of(whole), whole.rules.limits.time);
    // A slow language's allowance is taken out, so that all times compare with the one limit.
    let scaled =
        |time: Duration, it: &SubmissionResult| time.div_f64(languages.time_factor(&it.language, &whole.rules));
    let timed = run.results.iter().filter_map(|it| Some((scaled(lower_bound(whole, it)?, it), &it.submission)));
    let Some((slowest, right)) = timed.max() else { return };
    let nearest = run.results.iter().filter_map(|it| Some((scaled(upper_bound(it)?, it), &it.submission))).min();
    let least = timing.limit_for(slowest);
    let most = nearest.as_ref().map(|(time, _)| time.div_f64(timing.margin));
    let advice = match most.map(|most| timing.resolution * most.div_duration_f64(timing.resolution) as u32) {
        _ if is_partial => "verify all cases for a better one".into(),
        None => format!("try {}", show_time(least)),
        Some(most) if least <= most => format!("try {}", show_time(most)),
        Some(_) => "no limit is clear of both kinds, so add cases that set them further apart".into(),
    };
    let the_limit = format!("the time limit of {}", show_time(limit));
    // A derived limit is made to fit, so a miss would be only the noise between two timings.
    let is_tight = !timing.is_unstated && slowest.mul_f64(timing.headroom) > limit;
    if is_tight {
        let (times, time) = (show_number(timing.headroom), show_time(slowest));
        findings.warn(format!("{the_limit} is under {times} times the {time} that {right} takes; {advice}"));
    }
    match nearest.filter(|(time, _)| *time < limit.mul_f64(timing.margin)) {
        Some((time, slow)) => {
            let time = show_time(time);
            findings.warn(format!("{the_limit} is too close to the {time} in which {slow} finishes; {advice}"));
        }
        None if !is_tight => {
            let (place, time) = (if is_partial { " on these cases" } else { "" }, show_time(slowest));
            findings.add(Severity::Fine, format!("{the_limit} leaves room{place}: {right} is slowest, at {time}"));
        }
        None => {}
    }
}

/// Its slowest run among those that the limit must leave room for. One that times out there is reported as misfiled.
fn lower_bound(problem: &Problem, result: &SubmissionResult) -> Option<Duration> {
    let Some(package) = &problem.package else {
        let is_right = result.passed && result.verdict == Verdict::Accepted;
        return longest(result.cases.iter().filter(|_| is_right));
    };
    let example = package.examples.iter().find(|example| example.submission.name == result.submission)?;
    let names: HashSet<_> = example.timed_cases.iter().map(|&index| &problem.cases[index].name).collect();
    let timed = || result.cases.iter().filter(|case| case.verdict != Verdict::Skipped && names.contains(&case.name));
    let counts =
        result.ran() && !result.has_judge_error() && timed().all(|case| case.verdict != Verdict::TimeLimitExceeded);
    longest(timed().filter(|_| counts))
}

/// The time in which it finishes all the cases of a set that it is meant to be too slow for, if it does.
fn upper_bound(result: &SubmissionResult) -> Option<Duration> {
    let of_set = |names: &BTreeSet<String>| {
        let ran = || result.cases.iter().filter(|case| case.verdict != Verdict::Skipped && names.contains(&case.name));
        let timeouts = || ran().filter(|case| case.verdict == Verdict::TimeLimitExceeded);
        // A timeout is close only if it was not stopped. A case that was left out might have been.
        let finishes = ran().count() == names.len() && timeouts().all(|case| case.close);
        longest(timeouts().filter(|_| finishes))
    };
    result.expectation.as_ref()?.pacing.as_ref()?.slow_cases.iter().filter_map(of_set).min()
}

fn longest<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> Option<Duration> {
    cases.map(|case| Duration::from_secs_f64(case.cpu_ms / 1000.0)).max()
}
