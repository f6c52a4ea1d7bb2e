//! Whether the example solutions did what is expected of them.

use super::{Findings, Severity};
use crate::grade;
use crate::model::{Assessment, Outline, Policy, Problem, Run, Submission, SubmissionResult, Verdict};
use crate::text;
use crate::text::count;

/// Whether the examples lie in folders that say what is expected of them, and their rules can be met.
pub fn placement(problem: &Problem, examples: &[Submission], findings: &mut Findings) {
    for example in examples.iter().filter(|example| example.expectation.is_none()) {
        findings.warn(format!(
            "{} is in no folder named for a verdict, such as wrong_answer, so it must pass",
            example.name
        ));
    }
    let Some(package) = &problem.package else { return };
    if !examples.iter().any(|example| example.name.starts_with("accepted/")) {
        findings.add(Severity::Failure, "a package needs a solution in submissions/accepted");
    }
    package.contradictions.iter().for_each(|contradiction| findings.add(Severity::Failure, contradiction));
}

/// `outline` has all of the problem's cases, and `is_partial` says that the run had only some.
pub fn check(run: &Run, outline: &Outline, is_partial: bool, findings: &mut Findings) {
    let (skipped, ran): (Vec<_>, Vec<_>) = run.results.iter().partition(|result| result.is_skipped_example());
    warn_of_skipped(&skipped, findings);
    let (broken, judged): (Vec<_>, Vec<_>) = ran.into_iter().partition(|result| result.has_judge_error());
    let cause_of = |result: &SubmissionResult| {
        let case = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
        case.and_then(|case| case.message.clone()).unwrap_or_default()
    };
    for (cause, names) in by_cause(&broken, cause_of) {
        findings.add(Severity::Broken, format!("{} cannot be judged: {cause}", text::short_list(names)));
    }
    if judged.is_empty() {
        if broken.is_empty() {
            findings.add(Severity::Broken, "no solution is in a language that is installed");
        }
        return;
    }
    let (mut failures, mut undecided) = (Vec::new(), Vec::new());
    for result in &judged {
        match assess(result, outline, is_partial) {
            Assessment { breach: Some(breach), .. } => failures.push(breach),
            Assessment { warning: Some(warning), .. } => findings.warn(format!("{}: {warning}", result.submission)),
            Assessment { is_undecided: true, .. } => undecided.push(&*result.submission),
            _ => {}
        }
    }
    let mut summary = format!("as expected: {}", count(judged.len() - undecided.len(), "solution"));
    let is_cut_short = |result: &&&SubmissionResult| result.cases.iter().any(|case| case.verdict == Verdict::Skipped);
    let cut_short = judged.iter().filter(is_cut_short).count();
    if cut_short > 0 && run.policy == Policy::default() {
        summary += &format!(" ({cut_short} cut short after a timeout)");
    }
    if !undecided.is_empty() {
        summary += &format!("; the cases that ran cannot tell for {}", text::short_list(undecided));
    }
    findings.fail_each(failures, summary);
    if broken.is_empty() {
        warn_of_gaps(&judged, is_partial, findings);
    }
}

/// The names of the results that have each cause, in the order in which the causes first come.
fn by_cause<'r>(
    results: &[&'r SubmissionResult],
    cause_of: impl Fn(&SubmissionResult) -> String,
) -> Vec<(String, Vec<&'r str>)> {
    let mut causes: Vec<(String, Vec<&str>)> = Vec::new();
    for result in results {
        let cause = cause_of(result);
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, names)) => names.push(&result.submission),
            None => causes.push((cause, vec![&result.submission])),
        }
    }
    causes
}

fn warn_of_skipped(skipped: &[&SubmissionResult], findings: &mut Findings) {
    let cause_of = |result: &SubmissionResult| {
        result.message.as_deref().unwrap_or_default().trim_start_matches("skipped: ").to_owned()
    };
    match &by_cause(skipped, cause_of)[..] {
        [] => {}
        [(cause, names)] if names.len() == 1 => findings.warn(format!("{} is skipped: {cause}", names[0])),
        causes => {
            let lines = causes.iter().map(|(cause, names)| format!("\n{}: {cause}", text::short_list(names)));
            findings.warn(format!("{} are skipped{}", count(skipped.len(), "solution"), lines.collect::<String>()));
        }
    }
}

fn warn_of_gaps(judged: &[&SubmissionResult], is_partial: bool, findings: &mut Findings) {
    if judged.iter().flat_map(|result| &result.cases).any(|case| case.details().is_checker_guessed) {
        findings.warn(
            "the interactor writes to its output file, and no `checker` says how to judge that; state one, such as \
             `tokens` or `none`",
        );
    }
    let is_wrong = |result: &&SubmissionResult| {
        let stated = result.expectation.as_ref().is_some_and(|expectation| expectation.verdict.is_failure());
        stated || result.expected_verdict.is_failure()
    };
    if !judged.iter().any(is_wrong) {
        findings.warn("no wrong solution was run, so nothing shows that the cases catch one");
    }
    if judged.iter().all(|result| result.expected_verdict.is_failure()) {
        findings.warn("no accepted solution was run, so nothing shows that the problem can be solved");
    } else if !is_partial
        && judged.iter().any(|result| result.verdict == Verdict::Accepted)
        && !judged.iter().any(|result| result.score >= Some(result.max_score))
    {
        findings.warn("no solution reaches the full score; does the checker award what the cases are worth?");
    }
}

/// Its breach starts with the solution's name.
fn assess(result: &SubmissionResult, outline: &Outline, is_partial: bool) -> Assessment {
    let rules = result.expectation.as_ref().map_or(&[][..], |expectation| &expectation.expected_results);
    if !rules.is_empty() {
        let assessment = grade::assess(result, rules, outline);
        let cause = assessment.cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        let breach = assessment.breach.as_ref().map(|breach| match result.ran() {
            true => format!("{}: {breach}{cause}", result.submission),
            false => surprise(result),
        });
        return Assessment { breach, ..assessment };
    }
    // The first failure decides, and with cases left out that may be any of them.
    let may_fail_elsewhere =
        result.ran() && ![Verdict::Accepted, Verdict::CompileError].contains(&result.expected_verdict);
    let is_met = result.verdict == result.expected_verdict;
    let is_undecided = !is_met && is_partial && may_fail_elsewhere;
    Assessment { breach: (!is_met && !is_undecided).then(|| surprise(result)), is_undecided, ..Assessment::default() }
}

fn surprise(result: &SubmissionResult) -> String {
    let SubmissionResult { submission, expected_verdict, verdict, .. } = result;
    match (&result.message, result.cases.iter().find(|case| case.verdict.is_failure())) {
        (Some(message), _) => format!("{submission} should get {expected_verdict}, and gets {verdict}:\n{message}"),
        (_, Some(case)) => format!(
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
