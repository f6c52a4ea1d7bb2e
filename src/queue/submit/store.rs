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

use super::job_table::OpenJob;
use super::round::RoundError;
use super::{SubmitContext, dispatch};
use crate::error::Result;
use crate::model::units::KIB;
use crate::queue::link::{LARGEST_MESSAGE, Link};
use crate::queue::quota::Quota;
use crate::queue::wire::{self, DELIVERIES, RunId};

/// Answers and results leave the server after this even if no later run comes to sweep them.
const LONGEST_STAY: Duration = Duration::from_secs(7 * 24 * 3600);
/// It is the default too, but an older server finds the tier of an account only for a number that is stated.
const REPLICAS: usize = 1;
/// More than the server takes to store a job.
const JOB_SIZE: u64 = KIB;
/// The room for results that have not been read yet. A report of any size passes through it, page by page.
const RESULT_ROOM: u64 = 4 * LARGEST_MESSAGE as u64;

pub struct Store {
    pub jobs: Stream,
    pub results: Stream,
    pub files: ObjectStore,
    /// Whether the account's storage is limited, so that results must be deleted as they are read.
    pub is_limited: bool,
}

impl Store {
    pub async fn create(submit: &SubmitContext<'_>, run: &RunId, jobs: &[OpenJob<'_>]) -> Result<Self, RoundError> {
        let link = submit.link;
        let quota = Quota::read(link).await?;
        let mut max_bytes = [-1; 3];
        if quota.limits_storage() {
            let sizes = [jobs.len() as u64 * JOB_SIZE, RESULT_ROOM, dispatch::measure(submit, jobs).await?];
            quota.check(link, sizes).map_err(RoundError::Final)?;
            if quota.requires_max_bytes {
                max_bytes = sizes.map(u64::cast_signed);
            }
        }
        let [job_bytes, result_bytes, file_bytes] = max_bytes;
        let jetstream = &link.jetstream;
        // A full server must refuse a message, not drop an older one.
        let stream = |name, subject, max_bytes| stream::Config {
            name,
            subjects: vec![subject],
            max_bytes,
            num_replicas: REPLICAS,
            discard: DiscardPolicy::New,
            ..Default::default()
        };
        let jobs = stream(run.job_stream(), run.job("*", "*"), job_bytes);
        let jobs = stream::Config { retention: RetentionPolicy::WorkQueue, ..jobs };
        let results = stream(run.result_stream(), run.results(">"), result_bytes);
        let results = stream::Config { max_age: LONGEST_STAY, ..results };
        let files = object_store::Config {
            bucket: run.bucket(),
            max_age: LONGEST_STAY,
            max_bytes: file_bytes,
            num_replicas: REPLICAS,
            ..Default::default()
        };
        let store = Self {
            jobs: jetstream.create_stream(jobs).await.map_err(|cause| RoundError::of_request(link, &cause))?,
            results: jetstream.create_stream(results).await.map_err(|cause| RoundError::of_request(link, &cause))?,
            files: jetstream.create_object_store(files).await.map_err(|cause| RoundError::of_request(link, &cause))?,
            is_limited: quota.limits_storage(),
        };
        for route in 0..submit.routes.needs.len() {
            let consumer = pull::Config {
                durable_name: Some(wire::consumer(route)),
                filter_subject: run.job(route, "*"),
                ack_policy: AckPolicy::Explicit,
                ack_wait: submit.timeouts.ack_wait,
                max_deliver: DELIVERIES,
                // Workers take no more than they have slots for, so a cap here would only leave some idle.
                max_ack_pending: -1,
                ..Default::default()
            };
            store.jobs.create_consumer(consumer).await.map_err(|cause| RoundError::of_request(link, &cause))?;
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
        let heartbeat = link.client.send_request(run.heartbeat(), request).await;
        if heartbeat.is_err_and(|cause| cause.kind() == RequestErrorKind::NoResponders) {
            // Another submitter may be removing it too, and otherwise the next one will.
            let _ = remove(link, &run).await;
        }
    }
    Ok(())
}
