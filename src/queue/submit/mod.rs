//! The submitter: sends a plan's jobs to the workers, and makes a run of their results.

mod dispatch;
mod job_table;
mod registry;
mod round;
mod store;

use std::time::Duration;

use self::job_table::{JobTable, Routes};
use self::round::Setback;
use super::link::{self, Access, Link};
use super::wire::{RunId, SILENT_WAITS};
use crate::error::{Error, Result};
use crate::grade::{Judge, Plan};
use crate::model::units::show_time;
use crate::model::{Cancel, Event, Listener, Policy, Run};

/// The beat of the submitter's clock. Waits are counted in beats, so time that it spent stopped is nobody's silence.
const TICK: Duration = Duration::from_millis(50);
/// How many rounds in a row may end with no new result.
const FRUITLESS_ROUNDS: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// For a worker that can take a job.
    pub wait: Duration,
    /// For a sign of life from the worker that has a job.
    pub ack_wait: Duration,
}

impl Patience {
    /// For a worker or a server that was there and has gone.
    fn for_return(self) -> Duration {
        self.wait.max(self.ack_wait * SILENT_WAITS)
    }
}

/// What stays the same throughout a run.
struct SubmitContext<'a> {
    link: &'a Link,
    plan: &'a Plan,
    judges: &'a [Judge<'a>],
    routes: &'a Routes,
    policy: Policy,
    patience: Patience,
    listener: Listener<'a>,
}

/// Grades the plan on the workers. An interrupted run comes back with what had finished.
pub fn grade(plan: &Plan, policy: Policy, access: &Access, patience: Patience, listener: Listener<'_>) -> Result<Run> {
    let runtime = link::runtime()?;
    let cancel = &plan.context.cancel;
    let link =
        runtime.block_on(unless_cancelled(cancel, Link::open(access, "grade"))).ok_or_else(Error::interrupted)??;
    let judges = plan.judges()?;
    let routes = Routes::of(plan, &judges);
    let submit = SubmitContext { link: &link, plan, judges: &judges, routes: &routes, policy, patience, listener };
    let job_table = runtime.block_on(submit.carry_out())?;
    Ok(job_table.into_run())
}

async fn unless_cancelled<T>(cancel: &Cancel, work: impl Future<Output = T>) -> Option<T> {
    let cancelled = async {
        while !cancel.is_requested() {
            tokio::time::sleep(TICK).await;
        }
    };
    tokio::select! {
        outcome = work => Some(outcome),
        () = cancelled => None,
    }
}

impl SubmitContext<'_> {
    async fn carry_out(&self) -> Result<JobTable<'_>> {
        let prepare = async {
            store::sweep(self.link).await?;
            if self.routes.needs.is_empty() { Ok(0) } else { registry::await_workers(self).await }
        };
        let mut job_table = JobTable::new(self, self.guarded(prepare).await.ok_or_else(Error::interrupted)??);
        let (planned, mut fruitless) = (job_table.open(), 0);
        while job_table.open() > 0 {
            // A round starts from nothing but the ledger, so it does not matter what the server has kept or lost.
            let (run, before) = (RunId::new(self.link), job_table.open());
            let round = async {
                self.await_server(self.patience.ack_wait / 10 * fruitless as u32).await?;
                Ok(round::play(self, &run, &mut job_table).await)
            };
            let outcome = self.guarded(round).await;
            if let Err(error) = store::remove(self.link, &run).await
                && matches!(outcome, None | Some(Ok(Ok(()))))
            {
                self.warn(&format!("the run's files stay on the server until the next run: {error}"));
            }
            fruitless = if job_table.open() < before { 0 } else { fruitless + 1 };
            let error = match outcome {
                None | Some(Ok(Ok(()))) => break,
                Some(Ok(Err(Setback::Passing(error)))) if fruitless < FRUITLESS_ROUNDS => {
                    self.warn(&format!("{error}; sending the unfinished jobs again"));
                    continue;
                }
                Some(Ok(Err(Setback::Passing(error) | Setback::Final(error))) | Err(error)) => error,
            };
            if job_table.open() == planned {
                return Err(error);
            }
            job_table.fail_the_rest(&error.to_string());
        }
        Ok(job_table)
    }

    /// Ends `work` early on a denial, or with `None` on Ctrl-C.
    async fn guarded<T>(&self, work: impl Future<Output = Result<T>>) -> Option<Result<T>> {
        let permitted = async {
            tokio::select! {
                outcome = work => outcome,
                error = self.link.denied() => Err(error),
            }
        };
        unless_cancelled(&self.plan.context.cancel, permitted).await
    }

    /// Returns once there is a connection, and no sooner than `pause`.
    async fn await_server(&self, pause: Duration) -> Result<()> {
        tokio::time::sleep(pause).await;
        if self.link.is_connected() {
            return Ok(());
        }
        let (server, limit) = (&self.link.shown, self.patience.for_return());
        self.warn(&format!("lost the NATS server at {server}; waiting up to {} for it", show_time(limit)));
        for _ in 0..limit.as_millis() / TICK.as_millis() {
            tokio::time::sleep(TICK).await;
            if self.link.is_connected() {
                return Ok(());
            }
        }
        Err(Error::judge(format!("the NATS server at {server} went away, and was not back in {}", show_time(limit))))
    }

    fn warn(&self, warning: &str) {
        (self.listener)(Event::Warning(warning));
    }
}
