//! Grades the example solutions, each against what is expected of it.

use super::{Findings, Severity};
use crate::error::Result;
use crate::grade::Plan;
use crate::model::{Listener, Policy, Problem, Run, Submission, SubmissionResult, Verdict};
use crate::text::count;

/// Whether the examples lie in folders that say what is expected of them.
pub fn placement(problem: &Problem, examples: &[Submission], findings: &mut Findings) {
    for example in examples.iter().filter(|example| example.expectation.is_none()) {
        findings.warn(format!(
            "{} is in no folder named for a verdict, such as wrong_answer, so it must pass",
            example.name
        ));
    }
    if problem.package.is_some() && !examples.iter().any(|example| example.name.starts_with("accepted/")) {
        findings.add(Severity::Failure, "a package needs a solution in submissions/accepted");
    }
}

pub fn check(plan: &Plan, findings: &mut Findings, listener: Listener<'_>) -> Result<Run> {
    let run = plan.grade(Policy::default(), None, listener)?;
    let prefix = plan.assignments.first().map(|assignment| format!("{}: ", assignment.problem.id)).unwrap_or_default();
    plan.notes.iter().for_each(|note| findings.warn(note.strip_prefix(&prefix).unwrap_or(note)));
    let (skipped, ran): (Vec<_>, Vec<_>) = run.results.iter().partition(|result| result.is_skipped_example());
    for result in skipped {
        findings.warn(format!("{} is {}", result.submission, result.message.as_deref().unwrap_or_default()));
    }
    let (broken, judged): (Vec<_>, Vec<_>) = ran.into_iter().partition(|result| result.has_judge_error());
    for result in &broken {
        let case = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
        let cause = case.and_then(|case| case.message.as_deref()).unwrap_or_default();
        findings.add(Severity::Broken, format!("{} cannot be judged: {cause}", result.submission));
    }
    if judged.is_empty() {
        if broken.is_empty() {
            findings.add(Severity::Broken, "no solution is in a language that is installed");
        }
        return Ok(run);
    }
    findings.fail_each(
        judged.iter().filter(|result| !result.passed).map(|result| surprise(result)).collect(),
        format!("as expected: {}", count(judged.len(), "solution")),
    );
    let expects = |is_failure| judged.iter().any(|result| result.expected_verdict.is_failure() == is_failure);
    if !expects(true) {
        findings.warn("no wrong solution was run, so nothing shows that the cases catch one");
    }
    if !expects(false) {
        findings.warn("no accepted solution was run, so nothing shows that the problem can be solved");
    } else if !judged.iter().any(|result| result.score >= Some(result.max_score)) {
        findings.warn("no solution reaches the full score; does the checker award what the cases are worth?");
    }
    Ok(run)
}

fn surprise(result: &SubmissionResult) -> String {
    let SubmissionResult { submission, expected_verdict, verdict, .. } = result;
    let has_case_expectations =
        result.expectation.as_ref().is_some_and(|expectation| !expectation.expected_results.is_empty());
    let failure = result.cases.iter().find(|case| case.verdict.is_failure());
    match (result.notes.last().filter(|_| has_case_expectations), &result.message, failure) {
        (Some(breach), ..) => format!("{submission}: {breach}"),
        (_, Some(message), _) => format!("{submission} should get {expected_verdict}, and gets {verdict}:\n{message}"),
        (_, _, Some(case)) => format!(
            "{submission} should get {expected_verdict}, and gets {verdict} on {}: {}",
            case.name,
            case.message.as_deref().unwrap_or_default()
        ),
        _ => match result.broken_rules.first() {
            Some(broken) => format!("{submission} should get {expected_verdict}, and breaks a rule: {}", broken.rule),
            None => format!("{submission} should get {expected_verdict}, and passes every case"),
        },
    }
}
