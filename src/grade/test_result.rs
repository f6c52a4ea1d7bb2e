//! The result of one unit test, from its framework's record and from how its process ended.

use std::time::Duration;

use super::wording;
use super::{PreparedProgram, TestData, verdict};
use crate::language::harness::{Event, Record};
use crate::language::{Author, Runnable};
use crate::model::{Breach, CaseResult, Ending, Execution, Limits, Verdict};
use crate::text;

const MESSAGE_LINES: usize = 14;
const MESSAGE_WIDTH: usize = 300;

/// One run of a suite.
pub(super) struct Attempt {
    pub execution: Execution,
    pub records: Vec<Record>,
    /// How it was called.
    pub call: TestData,
}

pub(super) struct TestRun<'a> {
    pub test: &'a TestData,
    pub attempt: &'a Attempt,
    /// The record of its outcome, unless the process ended first.
    pub end: Option<&'a Record>,
    /// Its own part of the process's time.
    pub cpu: Duration,
    pub limits: Limits,
    /// No other test shares its process, whose output and limits are therefore its own.
    pub is_alone: bool,
}

impl TestRun<'_> {
    pub fn result(&self, prepared: &PreparedProgram<'_>, runnable: &Runnable) -> CaseResult {
        let Attempt { execution, records, .. } = self.attempt;
        let is_stopped = matches!(execution.ending, Ending::Stopped(_));
        let problem = records.iter().find(|record| record.event == Event::Problem);
        let has_started = records.iter().any(|record| record.event == Event::Start);
        let record = self.end.or(problem.filter(|_| !has_started && !is_stopped));
        // What the process did after the test's end is another test's affair.
        let own = match record {
            Some(_) => Execution {
                ending: Ending::Exited(0),
                memory: if self.is_alone { execution.memory } else { execution.memory.min(self.limits.memory * 4 / 5) },
                ..self.figures()
            },
            None => Execution { stderr: execution.stderr.clone(), ..self.figures() },
        };
        let mut result = verdict::of_run(self.test, &own, &self.limits, runnable);
        result.memory_kib = execution.memory / 1024;
        let stderr = String::from_utf8_lossy(&execution.stderr);
        match (result.verdict, record) {
            (Verdict::Accepted, Some(record)) => apply(record, runnable, &self.limits, &mut result),
            (Verdict::Accepted, None) if records.iter().any(|record| record.event == Event::Done) => {
                result.verdict = Verdict::RunTimeError;
                result.message = Some("the test was skipped or did not exist, although the reference runs it".into());
            }
            (Verdict::Accepted | Verdict::RunTimeError, None) => {
                let ending = wording::ending_in_words(&execution.ending, &self.limits);
                let when = if has_started || self.is_alone { "had finished" } else { "could start" };
                (result.verdict, result.message) =
                    (Verdict::RunTimeError, Some(format!("it {ending} before the test {when}")));
            }
            _ => {}
        }
        if !matches!(result.verdict, Verdict::WrongAnswer | Verdict::RunTimeError) {
            return result;
        }
        // What a shared process printed may come from a hidden test, unless no test had started.
        let is_own_output =
            self.is_alone || !has_started && !prepared.harness().is_some_and(|it| it.may_have_run_hidden_tests());
        let trace = record.map_or(if is_own_output { &stderr } else { "" }, |record| &record.trace);
        let line = |author| prepared.artifact()?.recipe.line_in(trace, author, &runnable.built);
        let printed = match record.filter(|record| !record.output.is_empty()) {
            Some(record) => record.output.as_bytes(),
            None if self.is_alone && prepared.harness().is_some_and(|it| it.prints_nothing()) => &execution.stdout[..],
            None => b"",
        };
        let (test_line, student_line) = (line(Author::Teacher), line(Author::Student));
        let printed = wording::last_lines(&text::printable(&printed[printed.len().saturating_sub(16 << 10)..]));
        if test_line.is_some() || student_line.is_some() || printed.is_some() {
            let details = result.details_mut();
            (details.test_line, details.student_line, details.stdout) = (test_line, student_line, printed);
        }
        result.stderr = (record.is_none() && is_own_output)
            .then(|| wording::last_lines(&runnable.tidy(&execution.stderr)))
            .flatten();
        result.symptom = result.message.as_deref().map(verdict::symptom);
        result
    }

    /// The process's facts with the test's own time, and without its output.
    fn figures(&self) -> Execution {
        let execution = &self.attempt.execution;
        Execution {
            ending: execution.ending.clone(),
            cpu: self.cpu,
            wall: if self.is_alone { execution.wall } else { self.cpu },
            stdout: Vec::new(),
            stderr: Vec::new(),
            files: Vec::new(),
            typed_at: Vec::new(),
            ..*execution
        }
    }
}

fn apply(record: &Record, runnable: &Runnable, limits: &Limits, result: &mut CaseResult) {
    let said = text::excerpt(runnable.tidy(record.message.trim().as_bytes()).as_bytes(), MESSAGE_LINES, MESSAGE_WIDTH);
    let (verdict, message) = match record.event {
        Event::Passed => return,
        Event::Failed if said.is_empty() => (Verdict::WrongAnswer, "an assertion failed".to_owned()),
        Event::Failed => (Verdict::WrongAnswer, said),
        Event::Timeout => (Verdict::TimeLimitExceeded, said),
        Event::Skipped => (Verdict::WrongAnswer, "the test was skipped, although the reference runs it".to_owned()),
        _ if runnable.tells_of_no_memory(said.as_bytes()) => {
            let ending = wording::ending_in_words(&Ending::Stopped(Breach::Memory), limits);
            (Verdict::MemoryLimitExceeded, format!("it {ending} ({})", said.lines().next().unwrap_or_default()))
        }
        Event::Problem => (Verdict::RunTimeError, format!("the test could not start: {said}")),
        _ => (Verdict::RunTimeError, said),
    };
    result.lacks_library = verdict == Verdict::RunTimeError && verdict::names_missing_library(&message);
    result.is_wall_timeout = record.event == Event::Timeout;
    (result.verdict, result.message) = (verdict, Some(message));
}
