//! Keeps a fault in the teacher's own files or flags from becoming a student's zero.
//!
//! The reference is built and run with the same files. Where it fails just as a student does, nothing shows that the
//! student is at fault.

use super::Judge;
use crate::model::{NotRun, Policy, Review, ReviewKind, Submission, SubmissionResult, Verdict, Work};

pub(super) fn excuse_shared_failures(judge: &Judge<'_>, results: &mut [SubmissionResult]) {
    let problem = judge.problem;
    let has_teachers_part = |language: &str| {
        problem.requirements.provided_for(language).is_some()
            || problem.rules.flags.contains_key(language)
            || !problem.rules.suites.is_empty()
    };
    let is_affected = |result: &&mut SubmissionResult| {
        result.expectation.is_none()
            && result.program.is_some()
            && has_teachers_part(&result.language)
            && result.cases.iter().any(|case| case.verdict.is_own_failure())
    };
    let affected: Vec<_> = results.iter_mut().filter(is_affected).collect();
    // A kit's files were tried with the reference when it was written.
    if affected.is_empty() || problem.is_kit {
        return;
    }
    let reference = problem.reference.is_some().then(|| {
        let (submission, cases) = (Submission::new("reference", Work::Reference), 0..problem.cases.len());
        judge.context.pool.install(|| judge.grade_candidate(&submission, 0, cases, Policy::default(), &|_| {}))
    });
    for result in affected {
        let is_usable = |it: &&SubmissionResult| it.language == result.language && !it.has_judge_error();
        match reference.as_ref().filter(is_usable) {
            Some(reference) => excuse(result, reference),
            None => result.review.extend(doubt(judge, result)),
        }
    }
}

fn excuse(result: &mut SubmissionResult, reference: &SubmissionResult) {
    // The reference's own message is left out, since it may quote the solution.
    const ADVICE: &str = "so the fault may lie in the problem's own files or flags; `adjudge verify` shows more";
    if let (Some(message), false) = (&result.message, reference.ran()) {
        let cause = NotRun::JudgeError(format!("the reference does not build either, {ADVICE}\n{message}"));
        let names: Vec<_> = result.cases.iter().map(|case| case.name.clone()).collect();
        result.set_not_run(cause, names.iter().map(String::as_str));
        return;
    }
    let mut theirs = reference.cases.iter();
    for case in result.cases.iter_mut() {
        let verdict = theirs.find(|other| other.name == case.name).map(|other| other.verdict);
        if case.verdict.is_failure() && verdict == Some(case.verdict) {
            let own = case.message.take().unwrap_or_default();
            case.message = Some(format!("the reference gets {} here too, {ADVICE}: {own}", case.verdict));
            case.verdict = Verdict::JudgeError;
        }
    }
}

/// With no reference in its language, a program that cannot be built or run with the teacher's files could be right.
fn doubt(judge: &Judge<'_>, result: &SubmissionResult) -> Option<Review> {
    let provided = judge.problem.requirements.provided_for(&result.language)?;
    let is_doubtful = match &result.message {
        Some(message) => provided.files.iter().any(|file| message.contains(&file.name)),
        None => provided.main.is_some() && result.cases.iter().all(|case| case.verdict == Verdict::RunTimeError),
    };
    let language = &result.language;
    let message =
        format!("it fails with the provided files, and there is no `reference` in {language} to show that they work");
    is_doubtful.then(|| Review::new(ReviewKind::ProvidedFile, message))
}
