//! Which workers are there, and which routes none of them takes.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures_util::StreamExt;

use super::context::Timeouts;
use super::job_table::JobTable;
use super::{SubmitContext, TICK};
use crate::error::{Error, Result};
use crate::model::units::{show_size, show_time};
use crate::queue::wire::{self, Announcement, Needs, Obstacle, ObstacleKind, Reply, RunId, VERSION};
use crate::text;

/// Every worker that is there answers within this. It is the shortest wait, and a longer one is announced.
const ANSWER_TIME: Duration = Duration::from_secs(1);
/// How long jobs wait for a worker that keeps saying that it is starting. It gives each of its tools a minute to answer.
const LONGEST_START: Duration = Duration::from_secs(300);
const HOSTS_SHOWN: usize = 3;

pub async fn call(submit: &SubmitContext<'_>, run: &RunId, routes: &[Needs]) {
    for part in wire::parts(routes, submit.link.message_room()) {
        let call = Announcement {
            version: VERSION.into(),
            run: run.clone(),
            ack_wait: submit.timeouts.ack_wait,
            reuse: submit.plan.reuses(),
            first_route: part.start,
            routes: routes[part].to_vec(),
        };
        submit.link.tell(wire::calls(&submit.link.pool), &call).await;
    }
}

/// Refuses a route that does not fit a call of its own, since no worker would ever hear of it.
pub fn check_routes(submit: &SubmitContext<'_>) -> Result<()> {
    let (link, room) = (submit.link, submit.link.message_room());
    let Some(needs) = submit.routes.needs.iter().find(|needs| wire::size_in_list(needs) > room) else { return Ok(()) };
    Err(Error::judge(format!(
        "a problem's {} in `sandbox.read` do not fit the {} that one message holds on the NATS server at {}; name a \
         folder above them, or raise `max_payload`",
        text::count(needs.readable.len(), "path"),
        show_size(room as u64),
        link.shown
    )))
}

fn other_version(answer: &Reply) -> Option<String> {
    (answer.version != VERSION).then(|| format!("it is adjudge {}, and this is adjudge {VERSION}", answer.version))
}

/// Waits for a first worker, even one that is still starting, and gives the slots of all that have answered by then.
pub async fn await_workers(submit: &SubmitContext<'_>) -> Result<usize> {
    let (link, run, limit) = (submit.link, RunId::new(submit.link), submit.timeouts.wait.max(ANSWER_TIME));
    let mut answers = link.client.subscribe(run.answers()).await.map_err(|cause| link.failure(cause))?;
    let (mut slots, mut other_release, mut waited) = (HashMap::new(), String::new(), Duration::ZERO);
    loop {
        call(submit, &run, &[]).await;
        let mut deadline = tokio::time::Instant::now() + TICK;
        while let Ok(Some(message)) = tokio::time::timeout_at(deadline, answers.next()).await {
            let Ok(answer) = serde_json::from_slice::<Reply>(&message.payload) else { continue };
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
    /// The workers whose last word on this route was that they are starting, by id.
    starting: BTreeMap<String, StartingWorker>,
}

#[derive(Clone)]
struct StartingWorker {
    host: String,
    cause: String,
    silence: Duration,
}

impl RouteStatus {
    fn note(&mut self, answer: &Reply, obstacle: Option<&Obstacle>) {
        self.starting.remove(&answer.worker);
        match obstacle {
            Some(Obstacle { kind: ObstacleKind::Starting, cause }) => {
                let cause = format!("the worker is still starting: {cause}");
                let worker = StartingWorker { host: answer.host.clone(), cause, silence: Duration::ZERO };
                self.starting.insert(answer.worker.clone(), worker);
            }
            Some(obstacle) => drop(self.obstacles.insert(answer.host.clone(), obstacle.clone())),
            None => {
                (self.was_served, self.silence) = (true, Duration::ZERO);
                self.obstacles.clear();
            }
        }
    }

    /// Lets one tick pass, and gives the silence after which the route is given up.
    fn tick(&mut self, timeouts: Timeouts) -> Duration {
        let usual = if self.was_served { timeouts.for_return() } else { timeouts.wait.max(ANSWER_TIME) };
        self.silence += TICK;
        self.starting.retain(|_, worker| {
            worker.silence += TICK;
            worker.silence < usual
        });
        if self.starting.is_empty() { usual } else { usual.max(LONGEST_START) }
    }

    fn cause(&self) -> String {
        let starting = self.starting.values().map(|worker| (&worker.host, &worker.cause));
        let causes = starting.chain(self.obstacles.iter().map(|(host, obstacle)| (host, &obstacle.cause)));
        let mut causes: Vec<_> = causes.map(|(host, cause)| format!("on {host}: {cause}")).collect();
        causes.dedup();
        causes.truncate(HOSTS_SHOWN);
        let causes = causes.join("; ");
        text::one_line(if causes.is_empty() { "the workers have gone" } else { &causes }.as_bytes())
    }

    /// Whether every worker has said that it lacks the submission's own language.
    fn lacks_language(&self) -> bool {
        !self.was_served
            && self.starting.is_empty()
            && !self.obstacles.is_empty()
            && self.obstacles.values().all(|obstacle| obstacle.kind == ObstacleKind::Language)
    }
}

pub struct WorkerRegistry(Vec<RouteStatus>);

impl WorkerRegistry {
    pub fn new(routes: usize) -> Self {
        Self(vec![RouteStatus::default(); routes])
    }

    pub fn note(&mut self, answer: &[u8]) {
        let Ok(answer) = serde_json::from_slice::<Reply>(answer) else { return };
        if let Some(cause) = other_version(&answer) {
            let obstacle = Obstacle::new(ObstacleKind::Other, &cause);
            return self.0.iter_mut().for_each(|route| route.note(&answer, Some(&obstacle)));
        }
        for (route, obstacle) in self.0.iter_mut().skip(answer.first_route).zip(&answer.obstacles) {
            route.note(&answer, obstacle.as_ref());
        }
    }

    /// Whether a worker has just said that it is starting. It takes jobs only after a further call.
    pub fn expects_a_worker(&self) -> bool {
        self.0.iter().flat_map(|route| route.starting.values()).any(|worker| worker.silence < ANSWER_TIME)
    }

    /// Lets one tick pass, and gives up the routes that have waited long enough.
    pub fn tick(&mut self, submit: &SubmitContext<'_>, job_table: &mut JobTable<'_>) {
        for (index, route) in self.0.iter_mut().enumerate() {
            let notice = if route.was_served { submit.timeouts.ack_wait } else { ANSWER_TIME };
            let is_news = route.silence < notice && route.silence + TICK >= notice;
            let limit = route.tick(submit.timeouts);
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
            open.into_iter().for_each(|number| job_table.give_up(number, &cause, route.lacks_language()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUTS: Timeouts = Timeouts { wait: Duration::from_secs(10), ack_wait: Duration::from_secs(10) };

    /// A route once it is given up. One worker lacks its language, and `other` says what a second answers at a time.
    fn given_up(other: impl Fn(Duration) -> Option<ObstacleKind>) -> RouteStatus {
        let mut route = RouteStatus::default();
        for _ in 0..10_000 {
            for (name, kind) in [("one", Some(ObstacleKind::Language)), ("two", other(route.silence))] {
                let (version, worker, host) = (VERSION.into(), name.into(), name.into());
                let answer = Reply { version, worker, host, slots: 1, first_route: 0, obstacles: Vec::new() };
                kind.into_iter().for_each(|kind| route.note(&answer, Some(&Obstacle::new(kind, "words"))));
            }
            if route.tick(TIMEOUTS) <= route.silence {
                return route;
            }
        }
        panic!("the route was never given up");
    }

    #[test]
    fn a_starting_worker_is_waited_for_until_it_decides_falls_silent_or_has_had_its_time() {
        let minute = Duration::from_secs(60);
        let starting_until = |then| move |time| if time < minute { Some(ObstacleKind::Starting) } else { then };
        assert_eq!(given_up(|_| None).silence, TIMEOUTS.wait);

        let decided = given_up(starting_until(Some(ObstacleKind::Language)));
        assert!(decided.silence == minute + TICK && decided.lacks_language());
        assert_eq!(given_up(starting_until(None)).silence, minute + TIMEOUTS.wait - TICK);

        let endless = given_up(|_| Some(ObstacleKind::Starting));
        assert!(endless.silence == LONGEST_START && !endless.lacks_language());
        assert_eq!(endless.cause(), "on two: the worker is still starting: words; on one: words");
    }
}
