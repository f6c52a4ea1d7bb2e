//! Judges an output that no program printed.

use super::{Judge, Outputs, TestData};
use crate::check::protocol::FeedbackFiles;
use crate::error::Result;
use crate::model::{CaseResult, Verdict};

impl Judge<'_> {
    /// Why the case's checker rejects `output`, if it does.
    pub fn rejection(&self, test: &TestData, output: &[u8]) -> Result<Option<String>> {
        let mut result = CaseResult::new(&test.name, Verdict::Accepted, None);
        self.check(test, &FeedbackFiles::new(), &Outputs { stdout: output.into(), ..Outputs::default() }, &mut result)?;
        let cause = result.details().judge_message.clone().or(result.message).unwrap_or_default();
        Ok(result.verdict.is_failure().then_some(cause))
    }
}
