//! Looks for memory errors in a further run of each case, of which nothing counts but an error at a student's line.

use super::sanitizer_reach::Reach;
use super::sanitizers::{Found, SanitizedRun};
use super::{CaseRunner, TestData, verdict};
use crate::error::{Error, Result};
use crate::language::MemoryError;
use crate::model::{CaseResult, EXECUTABLE, MemoryErrors, Verdict};

impl CaseRunner<'_> {
    /// Adds to a result what a sanitized run of the same call finds. A run that was stopped at a limit gets none.
    pub(super) fn look_for_memory_errors(&mut self, test: &TestData, result: &mut CaseResult) -> Result<()> {
        let (prepared, judge) = (self.prepared, self.prepared.judge);
        let Some(policy) = judge.problem.rules.memory_errors else { return Ok(()) };
        if !matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer | Verdict::RunTimeError) {
            return Ok(());
        }
        let found = match (&prepared.sanitized, prepared.sanitizers_reach()) {
            (_, Some(Reach::Nothing(cause))) if policy == MemoryErrors::Fail => {
                return Err(Error::judge(format!("memory errors cannot be looked for: {cause}")));
            }
            (Some(artifact), Some(reach @ (Reach::Everything | Reach::NoLeaks))) => {
                // A test that fails, or a program that crashes, ends before it would have freed its memory.
                let finds_leaks = reach == Reach::Everything && result.verdict == Verdict::Accepted;
                let mut run = SanitizedRun { context: judge.context, artifact, cell: &mut self.sanitized_cell };
                run.check(test, &prepared.limits_for(test), &judge.problem.rules.readable, finds_leaks)?
            }
            // What is handed in as machine code or with scripts of its own may be C too.
            _ if prepared.language() == EXECUTABLE => Found::Unknown,
            _ => Found::Nothing,
        };
        judge.context.check_cancelled()?;
        match found {
            Found::Nothing => {}
            Found::Unknown => result.details_mut().is_memory_unchecked = true,
            Found::Error(MemoryError { sentence, line }) => {
                result.details_mut().student_line = Some(line);
                if policy == MemoryErrors::Fail {
                    result.symptom = Some(verdict::symptom(sentence.split(" at ").next().unwrap_or_default()));
                    (result.verdict, result.message, result.credit) =
                        (Verdict::RunTimeError, Some(sentence.clone()), None);
                }
                result.details_mut().memory_error = Some(sentence);
            }
        }
        Ok(())
    }
}
