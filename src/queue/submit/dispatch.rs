//! Uploads what each job needs, and then publishes the job. Workers start on the first while the rest are sent.

use std::collections::{HashMap, HashSet};

use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::object_store::{ObjectMetadata, ObjectStore};

use super::SubmitContext;
use super::job_table::OpenJob;
use super::round::RoundError;
use crate::error::Error;
use crate::grade::Judge;
use crate::model::units::{KIB, MIB};
use crate::queue::blob::{Blob, Label};
use crate::queue::pack;
use crate::queue::wire::{JobMessage, RunId, VERSION};

/// Cases are gathered into a blob until it has this many bytes.
const BLOB_SIZE: usize = 4 * MIB as usize;
/// More than the server adds to a chunk when it stores it, and more than it takes to store an object's description.
const CHUNK_OVERHEAD: usize = 256;
const OBJECT_OVERHEAD: usize = KIB as usize;

/// The most storage that the files of these jobs take on the server.
pub async fn measure(submit: &SubmitContext<'_>, jobs: &[OpenJob<'_>]) -> Result<u64, RoundError> {
    let mut uploads = Uploads::new(submit, None);
    for job in jobs {
        uploads.files_of(job).await?;
    }
    Ok(uploads.bytes)
}

pub async fn send(
    submit: &SubmitContext<'_>,
    run: &RunId,
    files: &ObjectStore,
    jobs: Vec<OpenJob<'_>>,
) -> Result<(), RoundError> {
    let link = submit.link;
    let mut uploads = Uploads::new(submit, Some(files));
    for open in jobs {
        let (problem, program) = uploads.files_of(&open).await?;
        let OpenJob { number, route, job, .. } = open;
        let (version, run_id) = (VERSION.into(), run.clone());
        let order = JobMessage { version, run: run_id, problem, program, cases: job.cases, policy: submit.policy };
        let payload = serde_json::to_vec(&order).map_err(|cause| RoundError::Final(Error::judge(cause)))?;
        let message = PublishMessage::build().payload(payload.into()).message_id(format!("{run}.{number}"));
        let stored = async { link.jetstream.send_publish(run.job(route, number), message).await?.await };
        stored.await.map_err(|cause| RoundError::of_request(link, &cause))?;
    }
    Ok(())
}

struct Uploads<'a> {
    submit: &'a SubmitContext<'a>,
    /// Without it, the blobs are only measured.
    files: Option<&'a ObjectStore>,
    /// Putting an object again would take it away from a worker that is reading it.
    sent: HashSet<String>,
    /// By assignment.
    problems: HashMap<usize, Label>,
    /// By task.
    programs: HashMap<usize, Label>,
    bytes: u64,
}

impl<'a> Uploads<'a> {
    fn new(submit: &'a SubmitContext<'a>, files: Option<&'a ObjectStore>) -> Self {
        Self { submit, files, sent: HashSet::new(), problems: HashMap::new(), programs: HashMap::new(), bytes: 0 }
    }

    /// The labels of a job's problem and program, which are uploaded if this is their first job.
    async fn files_of(&mut self, open: &OpenJob<'_>) -> Result<(Label, Label), RoundError> {
        let assignment = open.job.assignment;
        if !self.problems.contains_key(&assignment) {
            let label = self.problem(&self.submit.judges[assignment]).await?;
            self.problems.insert(assignment, label);
        }
        if !self.programs.contains_key(&open.task) {
            let label = self.put(&pack::pack_program(open.program).map_err(RoundError::Final)?).await?;
            self.programs.insert(open.task, label);
        }
        Ok((self.problems[&assignment].clone(), self.programs[&open.task].clone()))
    }

    async fn put(&mut self, blob: &Blob) -> Result<Label, RoundError> {
        let (link, label) = (self.submit.link, blob.label());
        if !self.sent.insert(label.digest.clone()) {
            return Ok(label);
        }
        let (size, chunk) = (blob.bytes().len(), link.message_room());
        // The client fills a chunk only to half at times.
        self.bytes += (size + size.div_ceil(chunk / 2) * CHUNK_OVERHEAD + OBJECT_OVERHEAD) as u64;
        match self.files {
            Some(files) => {
                let object = ObjectMetadata { chunk_size: Some(chunk), ..ObjectMetadata::from(&*label.digest) };
                files.put(object, &mut blob.bytes()).await.map_err(|cause| RoundError::of_request(link, &cause))?;
            }
            // Lets Ctrl-C be noticed.
            None => tokio::task::yield_now().await,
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
