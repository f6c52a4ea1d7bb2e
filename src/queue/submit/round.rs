//! One round: send the jobs that have no result, and listen until they all have one or the server has lost some.

use std::fmt::Display;
use std::pin::pin;
use std::time::Duration;

use async_nats::jetstream::context::ConsumerInfoErrorKind;
use async_nats::jetstream::stream::LastRawMessageErrorKind;
use futures_util::StreamExt;
use tokio::time::MissedTickBehavior;

use super::inbox::Inbox;
use super::job_table::JobTable;
use super::registry::{self, WorkerRegistry};
use super::store::{self, Store};
use super::{SubmitContext, TICK, dispatch};
use crate::error::Error;
use crate::queue::link::Link;
use crate::queue::quota;
use crate::queue::wire::{self, DELIVERIES, RunId};

/// Why a round ended early.
pub enum RoundError {
    /// Another round may go better.
    Temporary(Error),
    Final(Error),
}

impl RoundError {
    /// For a request to store something. One that met a limit would meet it again in another round.
    pub fn of_request(link: &Link, cause: &dyn Display) -> Self {
        let Some(limit) = quota::limit_reached(cause) else { return link.failure(cause).into() };
        Self::Final(Error::judge(format!(
            "the NATS server at {} has no room for this run: {limit}; wait for other runs to end, or raise that \
             limit of the account or the server",
            link.shown
        )))
    }
}

impl From<Error> for RoundError {
    fn from(error: Error) -> Self {
        Self::Temporary(error)
    }
}

pub async fn run(submit: &SubmitContext<'_>, run: &RunId, job_table: &mut JobTable<'_>) -> Result<(), RoundError> {
    let (link, routes, ack_wait) = (submit.link, &submit.routes.needs, submit.timeouts.ack_wait);
    // Before the streams exist, or another submitter could take them for abandoned.
    let mut heartbeats = link.client.subscribe(run.heartbeat()).await.map_err(|cause| link.failure(cause))?;
    let mut answers = link.client.subscribe(run.answers()).await.map_err(|cause| link.failure(cause))?;
    let jobs = job_table.open_jobs();
    let store = Store::create(submit, run, &jobs).await?;
    let mut inbox = Inbox::open(link, &store).await?;
    let mut sending = pin!(dispatch::send(submit, run, &store.files, jobs));
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut registry, mut audit) = (WorkerRegistry::new(routes.len()), Audit::default());
    let (mut is_sent, mut since_call, mut since_news) = (false, Duration::ZERO, Duration::ZERO);
    while job_table.open() > 0 {
        tokio::select! {
            outcome = &mut sending, if !is_sent => {
                outcome?;
                is_sent = true;
                registry::call(submit, run, routes).await;
            }
            () = inbox.receive(job_table) => since_news = Duration::ZERO,
            Some(answer) = answers.next() => registry.note(&answer.payload),
            Some(heartbeat) = heartbeats.next() => {
                if let Some(reply) = heartbeat.reply {
                    link.tell(reply.to_string(), run).await;
                }
            }
            _ = ticks.tick() => {
                if !link.is_connected() {
                    submit.await_server(Duration::ZERO).await.map_err(RoundError::Final)?;
                }
                if inbox.generation != link.generation() {
                    if !is_sent {
                        return Err(link.failure("the connection broke").into());
                    }
                    inbox.reopen().await?;
                }
                (since_call, since_news) = (since_call + TICK, since_news + TICK);
                // A call also wakes the workers that found no job the last time they looked.
                let is_due = since_call >= (ack_wait / 10).min(Duration::from_millis(500));
                if is_due || !is_sent || registry.expects_a_worker() {
                    registry::call(submit, run, routes).await;
                    since_call = Duration::ZERO;
                }
                registry.tick(submit, job_table);
                if is_sent && since_news >= ack_wait / 5 {
                    audit.run(submit, run, &store, &mut inbox, job_table).await?;
                    since_news = Duration::ZERO;
                }
            }
        }
    }
    Ok(())
}

/// Compares the job table with the server when results have stopped coming. It acts only on what it has seen twice.
#[derive(Default)]
struct Audit {
    stuck_at: Option<u64>,
    idle_routes: Vec<usize>,
}

impl Audit {
    async fn run(
        &mut self,
        submit: &SubmitContext<'_>,
        run: &RunId,
        store: &Store,
        inbox: &mut Inbox<'_>,
        job_table: &mut JobTable<'_>,
    ) -> Result<(), RoundError> {
        let lost = || RoundError::Temporary(Error::judge("the NATS server has lost part of the run"));
        let (earlier, mut idle) = (std::mem::take(self), Vec::new());
        for route in (0..submit.routes.needs.len()).filter(|&route| !job_table.open_on(route).is_empty()) {
            match store.jobs.consumer_info(wire::consumer(route)).await.map_err(|cause| cause.kind()) {
                Ok(info) => idle.extend((info.num_pending == 0 && info.num_ack_pending == 0).then_some(route)),
                Err(ConsumerInfoErrorKind::NotFound | ConsumerInfoErrorKind::StreamNotFound) => return Err(lost()),
                Err(_) => return Ok(()),
            }
        }
        // Asked second: a worker stores its result before it lets go of the job.
        let results = match submit.link.jetstream.get_stream(run.result_stream()).await {
            Ok(results) => results,
            Err(cause) if store::is_missing(&cause) => return Err(lost()),
            Err(_) => return Ok(()),
        };
        if inbox.is_behind(&results.cached_info().state) {
            if earlier.stuck_at == Some(inbox.last_sequence) {
                inbox.reopen().await?;
            } else {
                self.stuck_at = Some(inbox.last_sequence);
            }
            return Ok(());
        }
        for &route in idle.iter().filter(|route| earlier.idle_routes.contains(route)) {
            for number in job_table.open_on(route) {
                let job = store.jobs.get_last_raw_message_by_subject(&run.job(route, number)).await;
                match job.map_err(|cause| cause.kind()) {
                    Ok(job) => {
                        let cause = format!("{DELIVERIES} times a worker took this job and did not finish it");
                        job_table.give_up(number, &cause, false);
                        let _ = store.jobs.delete_message(job.sequence).await;
                    }
                    Err(LastRawMessageErrorKind::NoMessageFound) => return Err(lost()),
                    Err(_) => return Ok(()),
                }
            }
        }
        self.idle_routes = idle;
        Ok(())
    }
}
