//! Runs a case again for as long as its checker asks, each time on the input that the checker wrote.

use super::TestData;
use crate::check::protocol::{FeedbackFiles, NextPass};
use crate::error::{Error, Result};
use crate::model::{CaseResult, Verdict};

/// The result of the last pass, with the greatest figures of any. `most` is `None` for a problem of one pass.
///
/// Limits hold for each pass alone. Only the checker's feedback folder is carried over, so a program cannot keep
/// anything for its next run.
pub(super) fn judge_all(
    test: &TestData,
    most: Option<u32>,
    mut judge_pass: impl FnMut(&TestData, &FeedbackFiles) -> Result<(CaseResult, Option<NextPass>)>,
) -> Result<CaseResult> {
    let (mut result, mut next_pass) = judge_pass(test, &FeedbackFiles::new())?;
    let Some(most) = most else { return Ok(result) };
    let mut number = 1;
    while let Some(NextPass { input, feedback }) = next_pass.filter(|_| result.verdict == Verdict::Accepted) {
        if number == most {
            return Err(Error::judge(format!("the checker asks for another pass after the limit of {most}")));
        }
        let mut test = test.clone();
        test.invocation.stdin = input.into();
        let (last, asked) = judge_pass(&test, &feedback)?;
        (result, next_pass, number) = (with_greatest_figures(last, &result), asked, number + 1);
    }
    if let Some(message) = result.message.as_mut().filter(|_| result.verdict.is_failure()) {
        *message = format!("in pass {number}: {message}");
    }
    Ok(result)
}

fn with_greatest_figures(last: CaseResult, earlier: &CaseResult) -> CaseResult {
    CaseResult {
        cpu_ms: last.cpu_ms.max(earlier.cpu_ms),
        wall_ms: last.wall_ms.max(earlier.wall_ms),
        memory_kib: last.memory_kib.max(earlier.memory_kib),
        close: last.close || earlier.close,
        rerun: last.rerun || earlier.rerun,
        ..last
    }
}
