//! Which workers are there, and which routes none of them takes.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures_util::StreamExt;

use super::job_table::JobTable;
use super::{SubmitContext, TICK};
use crate::error::{Error, Result};
use crate::model::units::show_time;
use crate::queue::wire::{self, Answer, Call, Needs, Obstacle, RunId, VERSION};
use crate::text;

/// Every worker that is there answers within this. It is the shortest wait, and a longer one is announced.
const ANSWER_TIME: Duration = Duration::from_secs(1);
const HOSTS_SHOWN: usize = 3;

pub async fn call(submit: &SubmitContext<'_>, run: &RunId, routes: &[Needs]) {
    let call = Call {
        version: VERSION.into(),
        run: run.clone(),
        ack_wait: submit.timeouts.ack_wait,
        reuse: submit.plan.reuses(),
        routes: routes.to_vec(),
    };
    submit.link.tell(wire::calls(&submit.link.pool), &call).await;
}

fn other_version(answer: &Answer) -> Option<String> {
    (answer.version != VERSION).then(|| format!("it is adjudge {}, and this is adjudge {VERSION}", answer.version))
}

/// Waits for a first worker, and gives the slots of all that have answered by then.
pub async fn await_workers(submit: &SubmitContext<'_>) -> Result<usize> {
    let (link, run, limit) = (submit.link, RunId::new(submit.link), submit.timeouts.wait.max(ANSWER_TIME));
    let mut answers = link.client.subscribe(run.answers()).await.map_err(|cause| link.failure(cause))?;
    let (mut slots, mut other_release, mut waited) = (HashMap::new(), String::new(), Duration::ZERO);
    loop {
        call(submit, &run, &[]).await;
        let mut deadline = tokio::time::Instant::now() + TICK;
        while let Ok(Some(message)) = tokio::time::timeout_at(deadline, answers.next()).await {
            let Ok(answer) = serde_json::from_slice::<Answer>(&message.payload) else { continue };
            if let Some(cause) = other_version(&answer) {
                other_release = format!(" (the one on {} cannot help: {cause})", answer.host);
            } else {
                slots.insert(answer.worker, answer.slots);
                // The count only shapes the jobs, so the others get no more than a moment.
                deadline = deadline.min(tokio::time::Instant::now() + TICK / 5);
            }
        }
        if !slots.is_empty() {
            return Ok(slots.into_values().fold(0, usize::saturating_add));
        }
        waited += TICK;
        let nobody = format!("no worker is in the pool `{}` at {}{other_release}", link.pool, link.shown);
        if waited >= limit {
            return Err(Error::judge(format!("{nobody}; start one with `adjudge worker --queue URL`")));
        } else if waited == ANSWER_TIME {
            submit.warn(&format!("{nobody}; waiting up to {} for one", show_time(limit)));
        }
    }
}

#[derive(Default, Clone)]
struct RouteStatus {
    was_served: bool,
    /// Since a worker last said that it takes this route.
    silence: Duration,
    /// By host, since then.
    obstacles: BTreeMap<String, Obstacle>,
}

impl RouteStatus {
    fn cause(&self) -> String {
        let causes = self.obstacles.iter().take(HOSTS_SHOWN).map(|(host, own)| format!("on {host}: {}", own.cause));
        let causes = causes.collect::<Vec<_>>().join("; ");
        text::one_line(if causes.is_empty() { "the workers have gone" } else { &causes }.as_bytes())
    }
}

pub struct WorkerRegistry(Vec<RouteStatus>);

impl WorkerRegistry {
    pub fn new(routes: usize) -> Self {
        Self(vec![RouteStatus::default(); routes])
    }

    pub fn note(&mut self, answer: &[u8]) {
        let Ok(answer) = serde_json::from_slice::<Answer>(answer) else { return };
        let foreign = other_version(&answer).map(|cause| Obstacle { cause, is_language: false });
        for (index, route) in self.0.iter_mut().enumerate() {
            match foreign.as_ref().or(answer.obstacles.get(index).and_then(Option::as_ref)) {
                Some(obstacle) => drop(route.obstacles.insert(answer.host.clone(), obstacle.clone())),
                None => *route = RouteStatus { was_served: true, ..RouteStatus::default() },
            }
        }
    }

    /// Lets one tick pass, and gives up the routes that have waited long enough.
    pub fn tick(&mut self, submit: &SubmitContext<'_>, job_table: &mut JobTable<'_>) {
        let timeouts = submit.timeouts;
        for (index, route) in self.0.iter_mut().enumerate() {
            let (notice, limit) = match route.was_served {
                true => (timeouts.ack_wait, timeouts.for_return()),
                false => (ANSWER_TIME, timeouts.wait.max(ANSWER_TIME)),
            };
            let is_news = route.silence < notice && route.silence + TICK >= notice;
            route.silence += TICK;
            let open = if is_news || route.silence >= limit { job_table.open_on(index) } else { Vec::new() };
            if open.is_empty() {
                continue;
            }
            let language =
                submit.routes.needs[index].language.as_ref().map(|id| format!(" in {id}")).unwrap_or_default();
            if route.silence < limit {
                let (jobs, limit) = (text::count(open.len(), "job"), show_time(limit));
                submit.warn(&format!("no worker takes {jobs}{language} ({}); waiting up to {limit}", route.cause()));
                continue;
            }
            let cause = format!("no worker takes this program{language} ({})", route.cause());
            let lacks_language = !route.was_served
                && !route.obstacles.is_empty()
                && route.obstacles.values().all(|obstacle| obstacle.is_language);
            open.into_iter().for_each(|number| job_table.give_up(number, &cause, lacks_language));
        }
    }
}
