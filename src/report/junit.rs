//! JUnit XML, as GitLab and Jenkins read it.

use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::section::{Section, figures, grade, is_late};
use super::{Shown, rules};
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::text;

/// Past this many bytes of inputs and diffs, a failure has only its cause. GitLab refuses a file of 30 MB.
const DETAIL_BYTES: usize = 8 << 20;
const MESSAGE_CHARS: usize = 200;

pub fn write(run: &Shown, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("adjudge");
    let mut bytes_left = DETAIL_BYTES;
    for section in Section::all(run) {
        report.add_test_suites(section.results.iter().map(|result| suite(run, &section, result, &mut bytes_left)));
    }
    let mut xml = Vec::new();
    report.serialize(&mut xml).map_err(io::Error::other)?;
    out.write_all(&xml)
}

fn suite(run: &Shown, section: &Section, result: &SubmissionResult, bytes_left: &mut usize) -> TestSuite {
    let name = format!("{}/{}", result.problem, result.submission);
    let mut suite = TestSuite::new(&name);
    suite.set_time(duration(result.cases.iter().map(|case| case.wall_ms).sum()));
    let score = grade(result.score, result.max_score);
    suite.add_properties([("verdict", result.verdict.code()), ("score", &score), ("sandbox", &run.sandbox)]);
    suite.add_properties(is_late(result).then_some(("late", "true")));
    suite.add_properties(result.review.iter().map(|review| ("review", &*review.message)));
    suite.add_properties(run.interrupted.then_some(("interrupted", "true")));
    suite.add_properties(run.shard.iter().map(|share| ("shard".into(), format!("{}/{}", share.index, share.count))));
    for (number, case) in result.cases.iter().enumerate() {
        let failure = section.failure_of(result, case);
        let cause = result.message.as_deref().unwrap_or(failure.cause());
        let message = text::clip(cause.lines().next().unwrap_or_default(), MESSAGE_CHARS);
        let detail = match &result.message {
            Some(whole) if number == 0 => whole.clone(),
            None if (case.verdict.is_failure() || case.details().memory_error.is_some()) && *bytes_left > 0 => {
                failure.plain()
            }
            _ => message.clone(),
        };
        *bytes_left = bytes_left.saturating_sub(detail.len());
        // The XML writer would drop tabs.
        let mut test = test_case(result, case, &message, &detail.replace('\t', "    "));
        test.set_classname(&name).set_time(duration(case.wall_ms));
        suite.add_test_case(test);
    }
    if let Some(rules) = rules::in_full(result).filter(|_| !result.passed) {
        suite.add_test_case(failed("(rules)", &name, NonSuccessKind::Failure, &rules));
    }
    if !result.passed && run.shard.is_none() && suite.failures + suite.errors == 0 {
        suite.add_test_case(whole_failure(result, &name));
    }
    suite
}

fn test_case(result: &SubmissionResult, case: &CaseResult, message: &str, detail: &str) -> TestCase {
    let mut status = match case.verdict {
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        Verdict::Skipped => TestCaseStatus::skipped(),
        verdict if verdict.is_failure() && !result.passed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::success(),
    };
    status.set_type(case.verdict.code()).set_message(message).set_description(detail);
    let mut test = TestCase::new(&case.name, status);
    if case.verdict.is_failure() && case.verdict != Verdict::JudgeError && result.passed {
        test.set_system_out(format!("{}, which this submission may get: {detail}", case.verdict));
    } else if case.verdict == Verdict::Accepted && case.details().memory_error.is_some() {
        test.set_system_out(detail);
    } else if case.close || case.rerun {
        test.set_system_out(figures(case));
    }
    test
}

/// For a submission that did not pass although no case failed, such as a wrong example that was accepted.
fn whole_failure(result: &SubmissionResult, classname: &str) -> TestCase {
    let (kind, message) = match result.score {
        None => (NonSuccessKind::Error, "grading did not finish".into()),
        Some(_) => (NonSuccessKind::Failure, format!("expected {}, got {}", result.expected_verdict, result.verdict)),
    };
    failed("(whole submission)", classname, kind, &message)
}

fn failed(name: &str, classname: &str, kind: NonSuccessKind, message: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(message.lines().next().unwrap_or_default()).set_description(message);
    let mut test = TestCase::new(name, status);
    test.set_classname(classname);
    test
}

fn duration(ms: f64) -> Duration {
    Duration::from_millis(ms.round() as u32 as u64)
}
