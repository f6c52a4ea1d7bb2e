//! Answers submitters' calls, from the moment that the worker is connected.

use super::host::WorkerOptions;
use crate::queue::link::Link;
use crate::queue::wire::{self, Announcement, Heading, Obstacle, Reply, VERSION};
use crate::text;

pub struct Responder {
    link: Link,
    /// Tells apart the workers on one machine.
    id: String,
    host: String,
    slots: usize,
    log: fn(&str),
    last_complaint: String,
}

impl Responder {
    pub fn new(link: Link, terms: &WorkerOptions, log: fn(&str)) -> Self {
        let (id, host) = (link.fresh_name(), super::host::name());
        Self { link, id, host, slots: terms.slots().get(), log, last_complaint: String::new() }
    }

    /// `obstacles` says, for each route of a call, what keeps the worker from it.
    pub async fn answer(&mut self, call: &[u8], obstacles: impl FnOnce(&Announcement) -> Vec<Option<Obstacle>>) {
        let Ok(Heading { run, .. }) = serde_json::from_slice(call) else { return };
        let (first_route, obstacles) = match wire::read::<Announcement>(call) {
            Ok(call) => (call.first_route, obstacles(&call)),
            Err(cause) => {
                if self.last_complaint != cause {
                    (self.log)(&text::one_line(format!("refused a run: {cause}").as_bytes()));
                    self.last_complaint = cause;
                }
                (0, Vec::new())
            }
        };
        for part in wire::parts(&obstacles, self.link.message_room()) {
            let answer = Reply {
                version: VERSION.into(),
                worker: self.id.clone(),
                host: self.host.clone(),
                slots: self.slots,
                first_route: first_route.saturating_add(part.start),
                obstacles: obstacles[part].to_vec(),
            };
            self.link.tell(run.answers(), &answer).await;
        }
    }
}
