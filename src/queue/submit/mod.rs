//! The submitter: sends a plan's jobs to the workers, and makes a run of their results.

mod context;
mod dispatch;
mod inbox;
mod job_table;
mod registry;
mod round;
mod routes;
mod store;

pub use self::context::Timeouts;
use self::context::{SubmitContext, TICK};
use self::job_table::{JobTable, WorkerFacts};
use self::round::RoundError;
use self::routes::Routes;
use super::link::{self, Access, Link};
use super::wire::RunId;
use crate::error::{Error, ErrorKind, Result};
use crate::grade::{Plan, Selection};
use crate::model::{Cancel, Listener, Policy, Run};

/// How many rounds in a row may end with no new result.
const FRUITLESS_ROUNDS: usize = 4;

/// Grades the plan on the workers. An interrupted run comes back with what had finished.
///
/// Everyone's likeliest candidate goes first, then the second of those who need one, and so on. So the submitter makes
/// each choice as a local run would, and each candidate reaches a worker that has its language.
pub fn grade(plan: &Plan, policy: Policy, access: &Access, timeouts: Timeouts, listener: Listener<'_>) -> Result<Run> {
    let runtime = link::runtime()?;
    let cancel = &plan.context.cancel;
    let link =
        runtime.block_on(unless_cancelled(cancel, Link::open(access, "grade"))).ok_or_else(Error::interrupted)??;
    let (judges, jobs) = (plan.judges()?, plan.jobs());
    let mut selections: Vec<_> = jobs.iter().map(|job| Selection::new(plan.submission(job))).collect();
    let mut workers = WorkerFacts::default();
    for pass in 0.. {
        let waiting = selections.iter_mut().zip(&jobs).filter_map(|(it, job)| Some(((job.clone(), it.next()?), it)));
        let (wanted, waiting): (Vec<_>, Vec<_>) = waiting.unzip();
        if wanted.is_empty() {
            break;
        }
        let routes = Routes::of(plan, &judges, wanted);
        let submit = SubmitContext { link: &link, plan, judges: &judges, routes: &routes, policy, timeouts, listener };
        let job_table = match runtime.block_on(submit.run_rounds()) {
            Ok(job_table) => job_table,
            Err(error) if pass == 0 => return Err(error),
            // The grades that are already there must not be lost.
            Err(error) => {
                let mut job_table = JobTable::new(&submit, 0);
                if error.kind() != ErrorKind::Interrupted {
                    job_table.fail_the_rest(&error.to_string());
                }
                job_table
            }
        };
        let (results, facts) = job_table.finish();
        workers.sandboxes.extend(facts.sandboxes);
        workers.warnings.extend(facts.warnings);
        for ((selection, task), result) in waiting.into_iter().zip(&routes.tasks).zip(results) {
            selection.add(result, &judges[task.job.assignment], policy);
        }
    }
    let mut run =
        plan.assemble_whole(&judges, selections.into_iter().map(Selection::finish).collect(), policy, listener);
    // Submissions ran on the workers, so this machine's confinement is beside the point.
    if let Some(first) = workers.sandboxes.pop_first() {
        run.notes.retain(|note| Some(note) != plan.context.sandbox.warning().as_ref());
        (run.sandbox, run.sandbox_layers) = first;
    }
    workers.sandboxes.into_iter().for_each(|(level, layers)| run.weaken_sandbox_to(level, layers));
    run.notes.extend(workers.warnings);
    Ok(run)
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
    async fn run_rounds(&self) -> Result<JobTable<'_>> {
        let prepare = async {
            registry::check_routes(self)?;
            store::sweep(self.link).await?;
            if self.routes.needs.is_empty() { Ok(0) } else { registry::await_workers(self).await }
        };
        let mut job_table = JobTable::new(self, self.guarded(prepare).await.ok_or_else(Error::interrupted)??);
        let (planned, mut fruitless) = (job_table.open(), 0);
        while job_table.open() > 0 {
            // A round starts from nothing but the job table, so it does not matter what the server has kept or lost.
            let (run, before) = (RunId::new(self.link), job_table.open());
            let round = async {
                self.await_server(self.timeouts.ack_wait / 10 * fruitless as u32).await?;
                Ok(round::run(self, &run, &mut job_table).await)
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
                Some(Ok(Err(RoundError::Temporary(error)))) if fruitless < FRUITLESS_ROUNDS => {
                    self.warn(&format!("{error}; sending the unfinished jobs again"));
                    continue;
                }
                Some(Ok(Err(RoundError::Temporary(error) | RoundError::Final(error))) | Err(error)) => error,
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
}
