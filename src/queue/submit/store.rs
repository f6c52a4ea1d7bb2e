//! A run's streams on the server: making them, and removing them whether or not their run ended well.

use std::collections::BTreeSet;
use std::time::Duration;

use async_nats::RequestErrorKind;
use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::consumer::{AckPolicy, pull};
use async_nats::jetstream::context::{GetStreamError, GetStreamErrorKind};
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy, Stream};
use futures_util::StreamExt;

use crate::error::Result;
use crate::queue::link::Link;
use crate::queue::wire::{self, DELIVERIES, RunId};

/// Answers and results leave the server after this even if no later run comes to sweep them.
const LONGEST_STAY: Duration = Duration::from_secs(7 * 24 * 3600);

pub struct Store {
    pub jobs: Stream,
    pub results: Stream,
    pub files: ObjectStore,
}

impl Store {
    pub async fn create(link: &Link, run: &RunId, routes: usize, ack_wait: Duration) -> Result<Self> {
        let jetstream = &link.jetstream;
        // A full server must refuse a message, not drop an older one.
        let stream = |name, subject| stream::Config {
            name,
            subjects: vec![subject],
            discard: DiscardPolicy::New,
            ..Default::default()
        };
        let jobs =
            stream::Config { retention: RetentionPolicy::WorkQueue, ..stream(run.job_stream(), run.job("*", "*")) };
        let results = stream::Config { max_age: LONGEST_STAY, ..stream(run.result_stream(), run.results(">")) };
        let files = object_store::Config { bucket: run.bucket(), max_age: LONGEST_STAY, ..Default::default() };
        let store = Self {
            jobs: jetstream.create_stream(jobs).await.map_err(|cause| link.failure(cause))?,
            results: jetstream.create_stream(results).await.map_err(|cause| link.failure(cause))?,
            files: jetstream.create_object_store(files).await.map_err(|cause| link.failure(cause))?,
        };
        for route in 0..routes {
            let consumer = pull::Config {
                durable_name: Some(wire::consumer(route)),
                filter_subject: run.job(route, "*"),
                ack_policy: AckPolicy::Explicit,
                ack_wait,
                max_deliver: DELIVERIES,
                // Workers take no more than they have slots for, so a cap here would only leave some idle.
                max_ack_pending: -1,
                ..Default::default()
            };
            store.jobs.create_consumer(consumer).await.map_err(|cause| link.failure(cause))?;
        }
        Ok(store)
    }
}

pub fn is_missing(cause: &GetStreamError) -> bool {
    matches!(cause.kind(), GetStreamErrorKind::JetStream(error) if error.error_code() == ErrorCode::STREAM_NOT_FOUND)
}

/// Stops the run's jobs on every worker, and deletes all that it has on the server.
pub async fn remove(link: &Link, run: &RunId) -> Result<()> {
    if !link.is_connected() {
        return Err(link.failure("there is no connection"));
    }
    link.tell(wire::OVER.into(), run).await;
    let delete = async {
        for name in run.streams() {
            if let Some(cause) = link.jetstream.delete_stream(name).await.err().filter(|cause| !is_missing(cause)) {
                return Err(link.failure(cause));
            }
        }
        Ok(())
    };
    tokio::select! {
        outcome = delete => outcome,
        error = link.denied() => Err(error),
    }
}

/// Removes the runs whose submitters are gone. One that was only cut off sends its jobs again when it is back.
pub async fn sweep(link: &Link) -> Result<()> {
    let (mut names, mut runs) = (link.jetstream.stream_names(), BTreeSet::new());
    while let Some(name) = names.next().await {
        runs.extend(RunId::of_stream(&name.map_err(|cause| link.failure(cause))?));
    }
    for run in runs {
        // The server says at once that nobody listens. Silence is a submitter that is there, and busy.
        let request = async_nats::Request::new().timeout(Some(Duration::from_millis(500)));
        let pulse = link.client.send_request(run.pulse(), request).await;
        if pulse.is_err_and(|cause| cause.kind() == RequestErrorKind::NoResponders) {
            // Another submitter may be removing it too, and otherwise the next one will.
            let _ = remove(link, &run).await;
        }
    }
    Ok(())
}
