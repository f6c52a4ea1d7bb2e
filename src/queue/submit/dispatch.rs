//! Uploads what each job needs, and then publishes the job. Workers start on the first while the rest are sent.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::object_store::ObjectStore;

use super::SubmitContext;
use super::job_table::OpenJob;
use super::round::RoundError;
use crate::error::Error;
use crate::grade::Judge;
use crate::model::units::MIB;
use crate::queue::blob::{Blob, Label};
use crate::queue::link::Link;
use crate::queue::pack;
use crate::queue::wire::{Order, RunId, VERSION};

/// Cases are gathered into a blob until it has this many bytes.
const BLOB_SIZE: usize = 4 * MIB as usize;

pub async fn send(
    submit: &SubmitContext<'_>,
    run: &RunId,
    files: &ObjectStore,
    jobs: Vec<OpenJob<'_>>,
) -> Result<(), RoundError> {
    let link = submit.link;
    let mut uploads = Uploads { link, files, sent: HashSet::new() };
    let (mut problems, mut programs) = (HashMap::new(), HashMap::new());
    for OpenJob { number, task, route, program, job } in jobs {
        let problem = match problems.entry(job.assignment) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(uploads.problem(&submit.judges[job.assignment]).await?),
        };
        let program = match programs.entry(task) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(uploads.put(&pack::pack_program(program).map_err(RoundError::Final)?).await?)
            }
        };
        let order = Order {
            version: VERSION.into(),
            run: run.clone(),
            problem: problem.clone(),
            program: program.clone(),
            cases: job.cases,
            policy: submit.policy,
        };
        let payload = serde_json::to_vec(&order).map_err(|cause| RoundError::Final(Error::judge(cause)))?;
        let message = PublishMessage::build().payload(payload.into()).message_id(format!("{run}.{number}"));
        let stored = async { link.jetstream.send_publish(run.job(route, number), message).await?.await };
        stored.await.map_err(|cause| link.failure(cause))?;
    }
    Ok(())
}

struct Uploads<'a> {
    link: &'a Link,
    files: &'a ObjectStore,
    /// Putting an object again would take it away from a worker that is reading it.
    sent: HashSet<String>,
}

impl Uploads<'_> {
    async fn put(&mut self, blob: &Blob) -> Result<Label, RoundError> {
        let label = blob.label();
        if self.sent.insert(label.digest.clone()) {
            self.files.put(&*label.digest, &mut blob.bytes()).await.map_err(|cause| self.link.failure(cause))?;
        }
        Ok(label)
    }

    /// Inputs go as programs read them, so that workers need no generators.
    async fn problem(&mut self, judge: &Judge<'_>) -> Result<Label, RoundError> {
        let (count, mut blob, mut labels) = (judge.problem.cases.len(), Blob::default(), Vec::new());
        for index in 0..count {
            let test = judge.inputs.test(index).map_err(RoundError::Final)?;
            test.data().for_each(|bytes| blob.push(bytes));
            if blob.bytes().len() >= BLOB_SIZE || index + 1 == count {
                labels.push(self.put(&std::mem::take(&mut blob)).await?);
            }
        }
        self.put(&pack::pack_problem(judge.problem, labels).map_err(RoundError::Final)?).await
    }
}
