//! Uploads what each job needs, and then publishes the job. Workers start on the first while the rest are sent.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::object_store::ObjectStore;

use super::Errand;
use super::ledger::{Ticket, program_of};
use super::round::Setback;
use crate::error::Error;
use crate::grade::Judge;
use crate::model::units::MIB;
use crate::queue::link::Link;
use crate::queue::parcel::{Label, Parcel};
use crate::queue::shipment;
use crate::queue::wire::{Order, RunId, VERSION};

/// Cases are gathered into a parcel until it has this many bytes.
const PARCEL_SIZE: usize = 4 * MIB as usize;

pub async fn send(errand: &Errand<'_>, run: &RunId, files: &ObjectStore, tickets: Vec<Ticket>) -> Result<(), Setback> {
    let link = errand.link;
    let mut uploads = Uploads { link, files, sent: HashSet::new() };
    let mut problems = HashMap::new();
    for Ticket { number, route, job } in tickets {
        let problem = match problems.entry(job.sheet) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(uploads.problem(&errand.judges[job.sheet]).await?),
        };
        let program = program_of(errand.plan, &job).ok_or_else(|| Error::judge("a job has no program"));
        let program = uploads.put(&program.and_then(shipment::pack_program).map_err(Setback::Final)?).await?;
        let order = Order {
            version: VERSION.into(),
            run: run.clone(),
            problem: problem.clone(),
            program,
            cases: job.cases,
            policy: errand.policy,
        };
        let payload = serde_json::to_vec(&order).map_err(|cause| Setback::Final(Error::judge(cause)))?;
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
    async fn put(&mut self, parcel: &Parcel) -> Result<Label, Setback> {
        let label = parcel.label();
        if self.sent.insert(label.digest.clone()) {
            self.files.put(&*label.digest, &mut parcel.bytes()).await.map_err(|cause| self.link.failure(cause))?;
        }
        Ok(label)
    }

    /// Inputs go as programs read them, so that workers need no generators.
    async fn problem(&mut self, judge: &Judge<'_>) -> Result<Label, Setback> {
        let (count, mut parcel, mut labels) = (judge.problem.cases.len(), Parcel::default(), Vec::new());
        for index in 0..count {
            let trial = judge.inputs.trial(index).map_err(Setback::Final)?;
            parcel.push(&trial.input);
            parcel.push(&trial.expected);
            if parcel.bytes().len() >= PARCEL_SIZE || index + 1 == count {
                labels.push(self.put(&std::mem::take(&mut parcel)).await?);
            }
        }
        self.put(&shipment::pack_problem(judge.problem, labels).map_err(Setback::Final)?).await
    }
}
