//! Whether the time limit lies well clear of the right solutions and of the slow ones.

use std::time::Duration;

use super::{Findings, Severity};
use crate::error::Result;
use crate::grade::{Assignment, Judge, Plan};
use crate::model::units::{show_number, show_time};
use crate::model::{Event, Listener, Policy, Run, SubmissionResult, Timing, Verdict};

/// The step of a suggested limit, where the problem names none.
const USUAL_STEP: Duration = Duration::from_millis(100);

pub fn check(plan: &Plan, run: &Run, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let Some(assignment) = plan.assignments.first() else { return Ok(()) };
    let usual = Timing { resolution: USUAL_STEP, ..Timing::default() };
    let timing = assignment.problem.package.as_ref().map_or(usual, |package| package.timing);
    let limit = assignment.problem.rules.limits.time;
    let right = run.results.iter().filter(|result| result.passed && result.verdict == Verdict::Accepted);
    let Some((slowest, right)) = right.map(|result| (longest(assignment, result), &result.submission)).max() else {
        return Ok(());
    };
    let nearest = nearest_slow(plan, assignment, run, limit.mul_f64(timing.margin), listener)?;
    let least = timing.limit_for(slowest);
    let most = nearest.as_ref().map(|(time, _)| time.div_f64(timing.margin));
    let advice = match most.map(|most| timing.resolution * most.div_duration_f64(timing.resolution) as u32) {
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
    match nearest {
        Some((time, slow)) => {
            findings.warn(format!(
                "{the_limit} is too close to the {} in which {slow} finishes; {advice}",
                show_time(time)
            ));
        }
        None if !is_tight => {
            findings
                .add(Severity::Fine, format!("{the_limit} leaves room: {right} is slowest, at {}", show_time(slowest)));
        }
        None => {}
    }
    Ok(())
}

/// Its time on its slowest case, without its language's allowance.
fn longest(assignment: &Assignment, result: &SubmissionResult) -> Duration {
    let factor = assignment.problem.rules.time_factors.get(&result.language).unwrap_or(&1.0);
    Duration::from_secs_f64(result.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max) / 1000.0 / factor)
}

/// The quickest of the solutions meant to be too slow, among those that finish within `relaxed`.
fn nearest_slow<'r>(
    plan: &Plan,
    assignment: &Assignment,
    run: &'r Run,
    relaxed: Duration,
    listener: Listener<'_>,
) -> Result<Option<(Duration, &'r str)>> {
    let mut finishing = Vec::new();
    for (submission, result) in assignment.submissions.iter().zip(&run.results) {
        let is_meant =
            result.expectation.as_ref().is_some_and(|expected| expected.verdict == Verdict::TimeLimitExceeded);
        let mut timeouts = result.cases.iter().map(|case| case.verdict == Verdict::TimeLimitExceeded);
        let mut problem = assignment.problem.clone();
        problem.cases.retain(|_| timeouts.next().unwrap_or(false));
        if !is_meant || problem.cases.is_empty() {
            continue;
        }
        (problem.rules.limits.time, problem.rules.limits.wall) = (relaxed, None);
        listener(Event::Planned { cases: problem.cases.len() });
        let (judge, policy) =
            (Judge::new(&plan.context, &problem), Policy { max_timeouts: Some(1), ..Policy::default() });
        let again = plan.context.pool.install(|| judge.grade(submission, policy, listener));
        plan.context.check_cancelled()?;
        if again.cases.iter().all(|case| matches!(case.verdict, Verdict::Accepted | Verdict::WrongAnswer)) {
            finishing.push((longest(assignment, &again), &*result.submission));
        }
    }
    Ok(finishing.into_iter().min())
}
