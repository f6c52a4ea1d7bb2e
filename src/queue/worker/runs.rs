//! The runs that a worker has heard of, and whose turn it is.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use async_nats::Subscriber;
use async_nats::jetstream::Message;
use async_nats::jetstream::consumer::PullConsumer;
use futures_util::StreamExt;

use super::host::Host;
use super::session::Session;
use crate::queue::link::TIMEOUT;
use crate::queue::wire::{self, Announcement, Obstacle, ObstacleKind, RunId};

struct Known {
    session: Arc<Session>,
    consumers: BTreeMap<usize, PullConsumer>,
    silence: Duration,
}

impl Drop for Known {
    fn drop(&mut self) {
        self.session.cancel.request();
    }
}

pub struct Runs {
    host: Arc<Host>,
    known: BTreeMap<RunId, Known>,
    /// The routes that may have a job. One that had none comes back with its run's next call.
    turns: VecDeque<(RunId, usize)>,
}

impl Runs {
    pub fn new(host: Arc<Host>) -> Self {
        Self { host, known: BTreeMap::new(), turns: VecDeque::new() }
    }

    /// Takes on the routes that this worker can serve, and says what keeps it from the others.
    pub fn register(&mut self, call: &Announcement) -> Vec<Option<Obstacle>> {
        if call.routes.is_empty() {
            return Vec::new();
        }
        let known = self.known.entry(call.run.clone()).or_insert_with(|| Known {
            session: Arc::new(Session::new(self.host.clone(), call)),
            consumers: BTreeMap::new(),
            silence: Duration::ZERO,
        });
        known.silence = Duration::ZERO;
        let breakdown = known.session.breakdown().map(|cause| Obstacle::new(ObstacleKind::Other, &cause));
        let obstacles: Vec<_> =
            call.routes.iter().map(|needs| self.host.obstacle(needs).or(breakdown.clone())).collect();
        for route in (0..obstacles.len()).filter(|&route| obstacles[route].is_none()) {
            let turn = (call.run.clone(), call.first_route.saturating_add(route));
            if !self.turns.contains(&turn) {
                self.turns.push_back(turn);
            }
        }
        obstacles
    }

    pub fn end(&mut self, run: &[u8]) {
        if let Ok(run) = serde_json::from_slice::<RunId>(run) {
            self.known.remove(&run);
        }
    }

    /// Lets time pass, and forgets the runs whose submitters have fallen silent.
    pub fn age(&mut self, time: Duration) {
        self.known.retain(|run, known| {
            known.silence += time;
            let is_alive = known.silence < known.session.longest_silence();
            if !is_alive {
                self.host.log(&format!("run {run}: its submitter has gone"));
            }
            is_alive
        });
    }

    /// One job, from the first route in turn that has any. It never waits for one to be published.
    pub async fn take_job(&mut self, endings: &mut Subscriber) -> Option<(Arc<Session>, Message)> {
        while self.host.link.is_connected() {
            let (run, route) = self.turns.pop_front()?;
            let is_able = |known: &&mut Known| !known.session.is_resting() && known.session.breakdown().is_none();
            let Some(known) = self.known.get_mut(&run).filter(is_able) else { continue };
            let (session, mut ended) = (known.session.clone(), Vec::new());
            // A consumer that has just been deleted does not answer at all.
            let own_end = async {
                while let Some(ending) = endings.next().await {
                    ended.extend(serde_json::from_slice::<RunId>(&ending.payload).ok());
                    if ended.contains(&run) {
                        break;
                    }
                }
            };
            let message = tokio::select! {
                message = pull(&self.host, known, route) => message,
                _ = tokio::time::timeout((session.ack_wait / 2).min(TIMEOUT), own_end) => None,
            };
            self.known.retain(|run, _| !ended.contains(run));
            if let Some(message) = message {
                self.turns.push_back((run, route));
                return Some((session, message));
            }
        }
        None
    }
}

async fn pull(host: &Host, known: &mut Known, route: usize) -> Option<Message> {
    if !known.consumers.contains_key(&route) {
        let stream = known.session.run.job_stream();
        let consumer = host.link.jetstream.get_consumer_from_stream(wire::consumer(route), stream).await.ok()?;
        known.consumers.insert(route, consumer);
    }
    known.consumers.get(&route)?.fetch().max_messages(1).messages().await.ok()?.next().await?.ok()
}
