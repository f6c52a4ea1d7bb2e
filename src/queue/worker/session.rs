//! One run on one worker: its context and its unpacked problems. All of it goes when the run ends.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::OnceCell;

use super::host::Host;
use super::loaded_problem::LoadedProblem;
use crate::error::{Error, Result};
use crate::grade::Context;
use crate::model::{Cancel, Resolution, Submission, Work};
use crate::queue::blob::{Blob, Downloads, Label};
use crate::queue::pack::{self, Manifest};
use crate::queue::wire::{Announcement, DELIVERIES, JobMessage, Report, RunId, SILENT_WAITS};
use crate::sync::lock;

const PROBLEMS_KEPT: usize = 4;
/// More faults in a row than one bad job can cause. The worker then leaves the run to the others.
const MOST_FAULTS: i64 = 2 * DELIVERIES;
/// A busy submitter must not look like a dead one, however short its ack wait.
const SHORTEST_SILENCE: Duration = Duration::from_secs(10);

pub struct Session {
    pub host: Arc<Host>,
    pub run: RunId,
    pub ack_wait: Duration,
    pub cancel: Cancel,
    reuse: bool,
    context: Mutex<Option<Arc<Context>>>,
    downloads: OnceCell<Downloads>,
    /// The most recently used is first.
    loaded_problems: Mutex<VecDeque<(Label, LoadedProblem)>>,
    faults: Mutex<Option<Faults>>,
    /// The server's words, once it has kept refusing a result for lack of room.
    pub server_full: OnceLock<String>,
}

/// This machine's own failures since its last success.
struct Faults {
    count: i64,
    last: Error,
    at: Instant,
}

impl Session {
    pub fn new(host: Arc<Host>, call: &Announcement) -> Self {
        Self {
            run: call.run.clone(),
            ack_wait: call.ack_wait.clamp(Duration::from_secs(1), Duration::from_secs(3600)),
            cancel: Cancel::default(),
            reuse: call.reuse && host.reuses(),
            context: Mutex::default(),
            downloads: OnceCell::new(),
            loaded_problems: Mutex::default(),
            faults: Mutex::default(),
            server_full: OnceLock::new(),
            host,
        }
    }

    /// How long the submitter may go without calling, or without making room for a result.
    pub fn longest_silence(&self) -> Duration {
        (self.ack_wait * SILENT_WAITS).max(SHORTEST_SILENCE)
    }

    /// Records whether a job met a fault of this machine.
    pub fn note(&self, fault: Option<&Error>) {
        let mut faults = lock(&self.faults);
        let count = faults.as_ref().map_or(0, |faults| faults.count) + 1;
        *faults = fault.map(|last| Faults { count, last: last.clone(), at: Instant::now() });
    }

    /// A broken worker is the quickest of all, and without a rest would use up every job's deliveries.
    pub fn is_resting(&self) -> bool {
        lock(&self.faults).as_ref().is_some_and(|faults| faults.at.elapsed() < self.ack_wait / 2)
    }

    /// Why it takes no more jobs of this run.
    pub fn breakdown(&self) -> Option<String> {
        if let Some(words) = self.server_full.get() {
            return Some(format!("the NATS server has no room for results: {words}"));
        }
        let faults = lock(&self.faults);
        let faults = faults.as_ref().filter(|faults| faults.count >= MOST_FAULTS)?;
        Some(format!("{} jobs in a row failed: {}", faults.count, faults.last))
    }

    /// Blocks. An input error is a job that no second try would mend, and any other is this machine's fault.
    pub fn grade(&self, order: &JobMessage) -> Result<Report> {
        let context = self.context()?;
        let loaded_problem = self.loaded_problem(&context, &order.problem)?;
        self.host.check_size("the program", order.program.size)?;
        let folder = context.folder.subfolder()?;
        let candidate = pack::unpack_program(&self.fetch(&order.program)?, folder.path())?;
        let resolution = Resolution { candidates: vec![candidate], decisions: Vec::new() };
        let result =
            loaded_problem.grade(Submission::new("", Work::Program(resolution)), order.cases.clone(), order.policy)?;
        Ok(Report {
            result: Ok(result),
            sandbox_layers: context.sandbox.level().layers().to_owned(),
            warnings: self.host.warnings(&context),
        })
    }

    fn context(&self) -> Result<Arc<Context>> {
        let mut kept = lock(&self.context);
        let open = || self.host.context(self.reuse, self.cancel.clone()).map(Arc::new).map_err(Error::judge);
        let context = kept.clone().map_or_else(open, Ok)?;
        Ok(kept.insert(context).clone())
    }

    fn loaded_problem(&self, context: &Arc<Context>, label: &Label) -> Result<LoadedProblem> {
        let mut loaded_problems = lock(&self.loaded_problems);
        let place = loaded_problems.iter().position(|(own, _)| own == label);
        let kept = place.and_then(|place| loaded_problems.remove(place)).map(|(_, loaded_problem)| loaded_problem);
        loaded_problems.truncate(PROBLEMS_KEPT - 1);
        let loaded_problem = kept.map_or_else(|| self.unpack(context, label), Ok)?;
        loaded_problems.push_front((label.clone(), loaded_problem.clone()));
        Ok(loaded_problem)
    }

    fn unpack(&self, context: &Arc<Context>, label: &Label) -> Result<LoadedProblem> {
        self.host.check_size("the problem", label.size)?;
        let folder = context.folder.subfolder()?;
        let manifest = Manifest::unpack(&self.fetch(label)?, folder.path())?;
        let size = manifest.blobs.iter().map(|blob| blob.size).fold(label.size, u64::saturating_add);
        self.host.check_size("the problem", size)?;
        self.host.check_rules(&manifest)?;
        let problem = manifest.into_problem(folder.path(), |label| self.fetch(label))?;
        Ok(LoadedProblem::open(self.host.clone(), context.clone(), problem, folder))
    }

    fn fetch(&self, label: &Label) -> Result<Blob> {
        if self.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let Host { cache, link, .. } = &*self.host;
        let key = blake3::hash(format!("blob {}", label.digest).as_bytes());
        if let Some(blob) = self.reuse.then(|| Blob::verified(cache.get(&key)?, label)).flatten() {
            return Ok(blob);
        }
        let blob = Handle::current().block_on(async {
            self.downloads.get_or_try_init(|| Downloads::open(link, &self.run)).await?.get(label).await
        })?;
        if self.reuse {
            cache.put(&key, &key, blob.bytes());
        }
        Ok(blob)
    }
}
