//! The worker: answers calls, and takes a job whenever it has a free slot.

mod delivery;
mod host;
mod loaded_problem;
mod responder;
mod runs;
mod session;
mod toolchains;

use std::sync::Arc;
use std::time::Duration;

use async_nats::Subscriber;
use futures_util::StreamExt;
use tokio::task::JoinSet;
use tokio::time::MissedTickBehavior;

use self::host::Host;
pub use self::host::WorkerOptions;
use self::responder::Responder;
use self::runs::Runs;
use super::link::{self, Access, Link};
use super::wire::{self, Obstacle, ObstacleKind};
use crate::error::{Error, Result};

const TICK: Duration = Duration::from_millis(100);

/// Works until `terms.setup.cancel` is requested, and then until the jobs in hand are done.
pub fn work(access: &Access, terms: WorkerOptions, log: fn(&str)) -> Result<()> {
    // Dropping the runtime waits for the threads that hold work folders.
    link::runtime()?.block_on(async {
        let link = Link::open(access, "worker").await?;
        let start_and_serve = async {
            let mut calls =
                link.client.subscribe(wire::calls(&link.pool)).await.map_err(|cause| link.failure(cause))?;
            let mut responder = Responder::new(link.clone(), &terms, log);
            let (own_link, secrets) = (link.clone(), access.secrets());
            let host = start(move || Host::open(own_link, terms, secrets, log), &mut calls, &mut responder).await?;
            serve(&Arc::new(host), calls, responder).await
        };
        tokio::select! {
            outcome = start_and_serve => outcome,
            error = link.denied() => Err(error),
        }
    })
}

/// Opens the host, which tries out the sandbox. Submitters are told meanwhile that this worker is worth waiting for.
async fn start(
    open: impl FnOnce() -> Result<Host> + Send + 'static,
    calls: &mut Subscriber,
    responder: &mut Responder,
) -> Result<Host> {
    let mut opening = tokio::task::spawn_blocking(open);
    let obstacle = Some(Obstacle::new(ObstacleKind::Starting, "it is setting up its sandbox"));
    loop {
        tokio::select! {
            biased;
            host = &mut opening => return host.map_err(Error::judge)?,
            Some(call) = calls.next() => {
                responder.answer(&call.payload, |call| vec![obstacle.clone(); call.routes.len()]).await;
            }
        }
    }
}

async fn serve(host: &Arc<Host>, mut calls: Subscriber, mut responder: Responder) -> Result<()> {
    let link = &host.link;
    let mut endings = link.client.subscribe(wire::OVER).await.map_err(|cause| link.failure(cause))?;
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut runs, mut jobs) = (Runs::new(host.clone()), JoinSet::new());
    let (mut is_stopping, mut was_connected) = (false, true);
    host.log(&format!("ready in the pool `{}` at {}: {}", link.pool, link.shown, host.summary()));
    loop {
        if !is_stopping && host.is_told_to_stop() {
            is_stopping = true;
            host.log(&format!("stopping, with {} to finish", crate::text::count(jobs.len(), "job")));
        }
        if is_stopping && jobs.is_empty() {
            return Ok(());
        }
        while jobs.len() < host.slots
            && !host.is_told_to_stop()
            && let Some((session, message)) = runs.take_job(&mut endings).await
        {
            jobs.spawn(delivery::handle(session, message));
        }
        tokio::select! {
            biased;
            Some(ending) = endings.next() => runs.end(&ending.payload),
            Some(_) = jobs.join_next() => {}
            _ = ticks.tick() => {
                if std::mem::replace(&mut was_connected, link.is_connected()) != was_connected {
                    host.log(if was_connected { "the server is back" } else { "lost the server; reconnecting" });
                }
                if was_connected {
                    runs.age(TICK);
                }
            }
            Some(call) = calls.next() => responder.answer(&call.payload, |call| runs.register(call)).await,
        }
    }
}
