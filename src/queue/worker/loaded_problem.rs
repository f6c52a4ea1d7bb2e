//! A problem that stays ready between jobs, with its cases read and its checker built.

use std::ops::Range;
use std::sync::{Arc, mpsc};

use tempfile::TempDir;

use super::host::Host;
use crate::error::{Error, Result};
use crate::grade::{Context, Judge};
use crate::model::{Policy, Problem, Submission, SubmissionResult};

type Task = (Submission, Range<usize>, Policy, mpsc::Sender<SubmissionResult>);

/// A [`Judge`] borrows its problem, so both live on a thread of their own, which ends with the last clone of this.
#[derive(Clone)]
pub struct LoadedProblem {
    tasks: mpsc::Sender<Task>,
    cases: usize,
}

impl LoadedProblem {
    /// `folder` holds the problem's files.
    pub fn open(host: Arc<Host>, context: Arc<Context>, problem: Problem, folder: TempDir) -> Self {
        let ((tasks, inbox), cases) = (mpsc::channel::<Task>(), problem.cases.len());
        tokio::task::spawn_blocking(move || {
            let judge = &Judge::new(&context, &problem);
            host.pool.in_place_scope_fifo(|scope| {
                for (submission, cases, policy, reply) in inbox {
                    scope.spawn_fifo(move |_| {
                        drop(reply.send(judge.grade_candidate(&submission, 0, cases, policy, &|_| {})))
                    });
                }
            });
            drop(folder);
        });
        Self { tasks, cases }
    }

    pub fn grade(&self, submission: Submission, cases: Range<usize>, policy: Policy) -> Result<SubmissionResult> {
        if cases.is_empty() || cases.end > self.cases {
            return Err(Error::input(format!("it asks for cases {cases:?} of a problem that has {}", self.cases)));
        }
        let (reply, result) = mpsc::channel();
        let sent = self.tasks.send((submission, cases, policy, reply));
        sent.ok().and_then(|()| result.recv().ok()).ok_or_else(|| Error::judge("the judge stopped without a result"))
    }
}
