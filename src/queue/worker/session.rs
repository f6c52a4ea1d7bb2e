//! One run on one worker: its workshop and its unpacked problems. All of it goes when the run ends.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use async_nats::jetstream::object_store::ObjectStore;
use tokio::runtime::Handle;
use tokio::sync::OnceCell;

use super::bench::Bench;
use super::host::Host;
use crate::error::{Error, Result};
use crate::grade::Workshop;
use crate::model::{Cancel, Submission, Work};
use crate::queue::parcel::{Label, Parcel};
use crate::queue::shipment::{self, Manifest};
use crate::queue::wire::{Call, DELIVERIES, Order, Report, RunId};

const PROBLEMS_KEPT: usize = 4;
/// More faults in a row than one bad job can cause. The worker then leaves the run to the others.
const MOST_FAULTS: i64 = 2 * DELIVERIES;

pub struct Session {
    pub host: Arc<Host>,
    pub run: RunId,
    pub ack_wait: Duration,
    pub cancel: Cancel,
    reuse: bool,
    workshop: Mutex<Option<Arc<Workshop>>>,
    bucket: OnceCell<ObjectStore>,
    /// The most recently used is first.
    benches: Mutex<VecDeque<(Label, Bench)>>,
    faults: Mutex<Option<Faults>>,
}

/// This machine's own failures since its last success.
struct Faults {
    count: i64,
    last: Error,
    at: Instant,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn new(host: Arc<Host>, call: &Call) -> Self {
        Self {
            run: call.run.clone(),
            ack_wait: call.ack_wait.clamp(Duration::from_secs(1), Duration::from_secs(3600)),
            cancel: Cancel::default(),
            reuse: call.reuse && host.reuses(),
            workshop: Mutex::default(),
            bucket: OnceCell::new(),
            benches: Mutex::default(),
            faults: Mutex::default(),
            host,
        }
    }

    /// Records whether a job met a fault of this machine.
    pub fn note(&self, fault: Option<&Error>) {
        let mut faults = locked(&self.faults);
        let count = faults.as_ref().map_or(0, |faults| faults.count) + 1;
        *faults = fault.map(|last| Faults { count, last: last.clone(), at: Instant::now() });
    }

    /// A broken worker is the quickest of all, and without a rest would use up every job's deliveries.
    pub fn is_resting(&self) -> bool {
        locked(&self.faults).as_ref().is_some_and(|faults| faults.at.elapsed() < self.ack_wait / 2)
    }

    /// Why it takes no more jobs of this run.
    pub fn breakdown(&self) -> Option<String> {
        let faults = locked(&self.faults);
        let faults = faults.as_ref().filter(|faults| faults.count >= MOST_FAULTS)?;
        Some(format!("{} jobs in a row failed: {}", faults.count, faults.last))
    }

    /// Blocks. An input error is a job that no second try would mend, and any other is this machine's fault.
    pub fn grade(&self, order: &Order) -> Result<Report> {
        let workshop = self.workshop()?;
        let bench = self.bench(&workshop, &order.problem)?;
        self.host.check_size("the program", order.program.size)?;
        let room = workshop.folder.room()?;
        let program = shipment::unpack_program(&self.fetch(&order.program)?, room.path())?;
        let result = bench.grade(Submission::new("", Work::Program(program)), order.cases.clone(), order.policy)?;
        Ok(Report {
            result: Ok(result),
            sandbox_layers: workshop.sandbox.level().layers().to_owned(),
            warnings: self.host.warnings(&workshop),
        })
    }

    fn workshop(&self) -> Result<Arc<Workshop>> {
        let mut kept = locked(&self.workshop);
        let open = || self.host.workshop(self.reuse, self.cancel.clone()).map(Arc::new).map_err(Error::judge);
        let workshop = kept.clone().map_or_else(open, Ok)?;
        Ok(kept.insert(workshop).clone())
    }

    fn bench(&self, workshop: &Arc<Workshop>, label: &Label) -> Result<Bench> {
        let mut benches = locked(&self.benches);
        let place = benches.iter().position(|(own, _)| own == label);
        let kept = place.and_then(|place| benches.remove(place)).map(|(_, bench)| bench);
        benches.truncate(PROBLEMS_KEPT - 1);
        let bench = kept.map_or_else(|| self.unpack(workshop, label), Ok)?;
        benches.push_front((label.clone(), bench.clone()));
        Ok(bench)
    }

    fn unpack(&self, workshop: &Arc<Workshop>, label: &Label) -> Result<Bench> {
        self.host.check_size("the problem", label.size)?;
        let room = workshop.folder.room()?;
        let manifest = Manifest::unpack(&self.fetch(label)?, room.path())?;
        let size = manifest.parcels.iter().map(|parcel| parcel.size).fold(label.size, u64::saturating_add);
        self.host.check_size("the problem", size)?;
        self.host.check_rules(&manifest.rules)?;
        let problem = manifest.into_problem(room.path(), |label| self.fetch(label))?;
        Ok(Bench::open(self.host.clone(), workshop.clone(), problem, room))
    }

    fn fetch(&self, label: &Label) -> Result<Parcel> {
        if self.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let Host { cache, link, .. } = &*self.host;
        let key = blake3::hash(format!("parcel {}", label.digest).as_bytes());
        if let Some(parcel) = self.reuse.then(|| Parcel::verified(cache.get(&key)?, label)).flatten() {
            return Ok(parcel);
        }
        let parcel = Handle::current().block_on(async {
            let bucket = self.bucket.get_or_try_init(|| link.jetstream.get_object_store(self.run.bucket())).await;
            Parcel::download(bucket.map_err(|cause| link.failure(cause))?, label).await.map_err(Error::judge)
        })?;
        if self.reuse {
            cache.put(&key, &key, parcel.bytes());
        }
        Ok(parcel)
    }
}
