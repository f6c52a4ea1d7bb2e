//! Runs a submission and an interactor against each other, and finds which of them failed first.
//!
//! The judge keeps a spare of each pipe end that could otherwise turn one side's end into a fault of the other.

use std::io::{self, PipeReader, PipeWriter};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use super::checker_program::{self, CheckerProgram};
use super::{TestData, judge};
use crate::check::protocol::{CheckerResult, FeedbackFiles, NextPass};
use crate::error::{Error, Result};
use crate::model::{Breach, CaseResult, Ending, Execution, Helper, Verdict};
use crate::sandbox::{Stdin, Stdout};
use crate::sync::lock;

/// How long an interactor has, after a submission fails, to reject what it had already read. Without this, a submission
/// that crashes on the reply to its own wrong move would race the interactor's exit.
const REJECTION_WAIT: Duration = Duration::from_millis(500);
/// How long an interactor that is slow to start, or behind, has to read what a failed submission left for it.
const READING_WAIT: Duration = Duration::from_secs(5);

/// An interactor that goes on this long after the submission has gone was not just waiting for it.
const LONGEST_WIND_DOWN: Duration = Duration::from_millis(750);

pub(super) struct Dialogue {
    pub execution: Execution,
    /// An error if the interactor failed.
    pub decision: Result<CheckerResult>,
    /// The interactor came to its end by itself, not because the submission had gone.
    pub interactor_first: bool,
    /// What a testlib interactor wrote to its output file.
    pub written: Vec<u8>,
}

impl Dialogue {
    /// Gives the submission's result the verdict of whichever side failed first.
    pub fn blame(self, result: &mut CaseResult) -> Result<Option<NextPass>> {
        let is_accepted = self.decision.as_ref().is_ok_and(|decision| decision.is_accepted);
        if result.verdict != Verdict::Accepted && (!self.interactor_first || is_accepted) {
            return Ok(None);
        }
        // A crash on the silence that follows a rejection is no mistake of the student's.
        result.stderr = result.stderr.take().filter(|_| result.verdict == Verdict::Accepted);
        Ok(judge::apply(self.decision?, b"", result))
    }
}

/// `run` runs the submission on the pipe ends that it is given.
pub(super) fn converse(
    checker_program: &CheckerProgram<'_>,
    helper: &Helper,
    test: &TestData,
    feedback: &FeedbackFiles,
    run: impl FnOnce(PipeReader, PipeWriter) -> Result<Execution>,
) -> Result<Dialogue> {
    checker_program.tool.with_sandbox(|tool_sandbox| {
        let arguments = checker_program::lay_out(tool_sandbox, helper, test, feedback, b"")?;
        let no_pipe = |cause| Error::judge(format!("cannot make a pipe for the interactor: {cause}"));
        let ((moves_out, moves_in), (replies_out, replies_in)) =
            (io::pipe().map_err(no_pipe)?, io::pipe().map_err(no_pipe)?);
        let spare_moves_in = moves_in.try_clone().map_err(no_pipe)?;
        let spare_moves_out = Mutex::new(Some(moves_out.try_clone().map_err(no_pipe)?));
        let take_spare_moves_out = || lock(&spare_moves_out).take();
        let spare_replies_out = replies_out.try_clone().map_err(no_pipe)?;
        let (ended, has_ended) = mpsc::channel();
        std::thread::scope(|scope| {
            let interactor = scope.spawn(move || {
                let execution = checker_program.tool.run_at(
                    tool_sandbox,
                    &arguments,
                    Stdin::Pipe(moves_out),
                    Stdout::Pipe(replies_in),
                );
                let (_, ended_at) = (ended.send(()), Instant::now());
                let (spare, execution) = (take_spare_moves_out(), execution?);
                let decision = checker_program.decision(tool_sandbox, helper, &execution);
                // What an accepted submission still prints does it no harm. A rejected one is ended by the closed pipe.
                spare.filter(|_| decision.as_ref().is_ok_and(|it| it.is_accepted)).into_iter().for_each(discard);
                Ok((decision, execution, ended_at, checker_program::output_file(tool_sandbox)?))
            });
            let execution = run(replies_out, moves_in);
            let has_failed = execution
                .as_ref()
                .is_ok_and(|execution| matches!(execution.ending, Ending::Exited(1..) | Ending::Signalled(_)));
            let had_ended = has_ended.try_recv().is_ok();
            // A submission that left replies unread while it sent more was not waiting, however slow the interactor is.
            let has_flooded = !had_ended
                && execution.as_ref().is_ok_and(|execution| matches!(execution.ending, Ending::Stopped(_)))
                && has_unread_bytes(&spare_moves_in)
                && has_unread_bytes(&spare_replies_out);
            if let Some(backlog) = has_flooded.then(take_spare_moves_out).flatten() {
                scope.spawn(move || discard(backlog));
            }
            // Replies that nobody reads must neither block the interactor nor kill it.
            scope.spawn(move || discard(spare_replies_out));
            let interactor_first = had_ended || has_failed && ends_by_itself(&has_ended, &spare_moves_in);
            drop(spare_moves_in);
            let hung_up_at = Instant::now();
            let joined: Result<_> = interactor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let ((decision, own, ended_at, written), execution) = (joined?, execution?);
            let hung = matches!(own.ending, Ending::Stopped(_)) && !has_flooded;
            if !hung
                && !has_flooded
                && !interactor_first
                && was_kept_waiting(&execution, &own, ended_at.saturating_duration_since(hung_up_at))
            {
                return Err(Error::judge(
                    "the interactor kept the submission waiting past its wall limit; raise `limits.wall`",
                ));
            }
            Ok(Dialogue { execution, decision, interactor_first: interactor_first || hung, written })
        })
    })
}

fn discard(mut pipe: PipeReader) {
    let _ = io::copy(&mut pipe, &mut io::sink());
}

/// Whether a submission idled up to its wall limit while the interactor was busy, rather than waiting as well.
fn was_kept_waiting(submission: &Execution, interactor: &Execution, lingered: Duration) -> bool {
    let has_idled = submission.ending == Ending::Stopped(Breach::Wall) && submission.cpu < submission.wall / 10;
    has_idled && (interactor.cpu > submission.wall / 2 || lingered > LONGEST_WIND_DOWN)
}

/// Whether the interactor ends on what a failed submission had sent, without learning that it has gone.
fn ends_by_itself(has_ended: &mpsc::Receiver<()>, moves: &PipeWriter) -> bool {
    let started = Instant::now();
    while has_unread_bytes(moves) && started.elapsed() < READING_WAIT {
        if has_ended.recv_timeout(Duration::from_millis(5)).is_ok() {
            return true;
        }
    }
    has_ended.recv_timeout(REJECTION_WAIT).is_ok()
}

#[cfg(unix)]
fn has_unread_bytes(pipe: &impl std::os::fd::AsFd) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|count| count > 0)
}

#[cfg(not(unix))]
fn has_unread_bytes<P>(_: &P) -> bool {
    false
}
