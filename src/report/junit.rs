//! JUnit XML, as GitLab and Jenkins read it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::phrases::{figures, grade};
use super::section::Section;
use super::{Shown, adjustments, rules};
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::text;

/// Past this many bytes of inputs and diffs, a failure has only its cause. GitLab refuses a file of 30 MB.
const DETAIL_BYTES: usize = 8 << 20;
const MESSAGE_CHARS: usize = 200;

pub fn write(run: &Shown, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("adjudge");
    let mut bytes_left = DETAIL_BYTES;
    let mut taken = HashSet::new();
    for section in Section::all(run) {
        for result in &section.results {
            let mut suite = suite(run, &section, result, &mut bytes_left);
            let classname = classname(result, &mut taken);
            suite.test_cases.iter_mut().for_each(|test| _ = test.set_classname(&classname));
            report.add_test_suite(suite);
        }
    }
    let mut xml = Vec::new();
    report.serialize(&mut xml).map_err(io::Error::other)?;
    out.write_all(&xml)
}

/// Jenkins takes all before the last dot for a package, so `p/a.py` would show as `py`.
fn classname(result: &SubmissionResult, taken: &mut HashSet<String>) -> String {
    let plain = format!("{}/{}", result.problem, result.submission).replace('.', "_");
    let numbered = (2..).map(|number| format!("{plain} ({number})"));
    [plain.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
}

fn suite(run: &Shown, section: &Section, result: &SubmissionResult, bytes_left: &mut usize) -> TestSuite {
    let mut suite = TestSuite::new(format!("{}/{}", result.problem, result.submission));
    suite.set_time(duration(result.cases.iter().map(|case| case.wall_ms).sum()));
    let score = grade(result.score, result.max_score);
    suite.add_properties([("verdict", result.verdict.code()), ("score", &score), ("sandbox", &run.sandbox)]);
    suite.add_properties(result.is_late().then_some(("late", "true")));
    if adjustments::has_any(result) {
        suite.add_property(("auto_score", &*grade(result.auto_score, result.max_score)));
        let changes = adjustments::changes(result);
        suite.add_properties(changes.chunks(1).map(|change| ("change".to_owned(), adjustments::one_line(change))));
        suite.set_system_out(adjustments::lines(&adjustments::steps(result)));
    }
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
        test.set_time(duration(case.wall_ms));
        suite.add_test_case(test);
    }
    if let Some(rules) = rules::in_full(result).filter(|_| !result.passed) {
        suite.add_test_case(failed("(rules)", NonSuccessKind::Failure, &rules));
    }
    if !result.passed && run.shard.is_none() && suite.failures + suite.errors == 0 {
        suite.add_test_case(whole_failure(result));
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
    if case.verdict.is_own_failure() && result.passed {
        test.set_system_out(format!("{}, which this submission may get: {detail}", case.verdict));
    } else if case.verdict == Verdict::Accepted && case.details().memory_error.is_some() {
        test.set_system_out(detail);
    } else if case.close || case.rerun {
        test.set_system_out(figures(case));
    }
    test
}

/// For a submission that did not pass although no case failed, such as a wrong example that was accepted.
fn whole_failure(result: &SubmissionResult) -> TestCase {
    let (kind, message) = match result.score {
        None => (NonSuccessKind::Error, "grading did not finish".into()),
        Some(_) => (NonSuccessKind::Failure, format!("expected {}, got {}", result.expected_verdict, result.verdict)),
    };
    failed("(whole submission)", kind, &message)
}

fn failed(name: &str, kind: NonSuccessKind, message: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(message.lines().next().unwrap_or_default()).set_description(message);
    TestCase::new(name, status)
}

fn duration(ms: f64) -> Duration {
    Duration::from_millis(ms.round() as u32 as u64)
}
