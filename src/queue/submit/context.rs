//! What every part of the submitter shares.

use std::time::Duration;

use super::routes::Routes;
use crate::error::{Error, Result};
use crate::grade::{Judge, Plan};
use crate::model::units::show_time;
use crate::model::{Event, Listener, Policy};
use crate::queue::link::Link;
use crate::queue::wire::SILENT_WAITS;

/// The submitter counts waits in these steps, so that time in which it was itself stopped is not held against a worker.
pub const TICK: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy)]
pub struct Timeouts {
    /// For a worker that can take a job.
    pub wait: Duration,
    /// For a sign of life from the worker that has a job.
    pub ack_wait: Duration,
}

impl Timeouts {
    /// For a worker or a server that was there and has gone.
    pub fn for_return(self) -> Duration {
        self.wait.max(self.ack_wait * SILENT_WAITS)
    }
}

/// What stays the same while one set of candidates is graded.
pub struct SubmitContext<'a> {
    pub link: &'a Link,
    pub plan: &'a Plan,
    pub judges: &'a [Judge<'a>],
    pub routes: &'a Routes,
    pub policy: Policy,
    pub timeouts: Timeouts,
    pub listener: Listener<'a>,
}

impl SubmitContext<'_> {
    /// Returns once there is a connection, and no sooner than `pause`.
    pub async fn await_server(&self, pause: Duration) -> Result<()> {
        tokio::time::sleep(pause).await;
        if self.link.is_connected() {
            return Ok(());
        }
        let (server, limit) = (&self.link.shown, self.timeouts.for_return());
        self.warn(&format!("lost the NATS server at {server}; waiting up to {} for it", show_time(limit)));
        for _ in 0..limit.as_millis() / TICK.as_millis() {
            tokio::time::sleep(TICK).await;
            if self.link.is_connected() {
                return Ok(());
            }
        }
        Err(Error::judge(format!("the NATS server at {server} went away, and was not back in {}", show_time(limit))))
    }

    pub fn warn(&self, warning: &str) {
        (self.listener)(Event::Warning(warning));
    }
}
