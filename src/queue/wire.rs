//! The messages between submitter and workers, and the names of the subjects and streams that carry them.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::blob::Label;
use crate::model::{Policy, SubmissionResult};

/// Both sides must have the same, since another release may judge otherwise.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (queue format 5)");
/// How often a job is handed out before it is given up.
pub const DELIVERIES: i64 = 5;
/// After this many ack waits of silence, either side assumes that the other has gone.
pub const SILENT_WAITS: u32 = 3;
/// Carries the id of a run that has ended.
pub const OVER: &str = "adjudge.over";

pub fn calls(pool: &str) -> String {
    format!("adjudge.calls.{pool}")
}

/// Names one attempt at a run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RunId(String);

impl TryFrom<String> for RunId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        let is_sound = id.len() == 20 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_sound { Ok(Self(id)) } else { Err("a run's id is 20 hexadecimal digits") }
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl RunId {
    pub fn new(link: &super::link::Link) -> Self {
        Self(link.fresh_name())
    }

    /// The run that a stream belongs to, if it is one of ours.
    pub fn of_stream(name: &str) -> Option<Self> {
        let run = Self::try_from(name.rsplit('-').next()?.to_owned()).ok()?;
        run.streams().contains(&name.to_owned()).then_some(run)
    }

    pub fn streams(&self) -> [String; 3] {
        [self.job_stream(), self.result_stream(), format!("OBJ_{}", self.bucket())]
    }

    pub fn job_stream(&self) -> String {
        format!("adjudge-jobs-{self}")
    }

    pub fn result_stream(&self) -> String {
        format!("adjudge-results-{self}")
    }

    pub fn bucket(&self) -> String {
        format!("adjudge-files-{self}")
    }

    pub fn job(&self, route: impl fmt::Display, job: impl fmt::Display) -> String {
        format!("adjudge.jobs.{self}.{route}.{job}")
    }

    pub fn results(&self, rest: impl fmt::Display) -> String {
        format!("adjudge.results.{self}.{rest}")
    }

    pub fn answers(&self) -> String {
        format!("adjudge.answers.{self}")
    }

    /// Its submitter listens here for as long as it lives.
    pub fn pulse(&self) -> String {
        format!("adjudge.pulse.{self}")
    }
}

pub fn consumer(route: usize) -> String {
    format!("route-{route}")
}

/// The fields that calls and jobs have in every release.
#[derive(Deserialize)]
pub struct Heading {
    pub version: String,
    pub run: RunId,
}

/// Reads a call or a job. One from another release is refused by name, whatever else it holds.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let unreadable = |cause| format!("it cannot be read: {cause}");
    match serde_json::from_slice::<Heading>(bytes).map_err(unreadable)?.version {
        version if version == VERSION => serde_json::from_slice(bytes).map_err(unreadable),
        version => Err(format!("it is from adjudge {version}, and the worker is adjudge {VERSION}")),
    }
}

/// What a worker must have to take the jobs of one route.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    pub language: Option<String>,
    pub checker_languages: BTreeSet<String>,
    pub readable: Vec<PathBuf>,
}

/// Repeated by a submitter for as long as it waits for results. With no routes, it only asks who is there.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub version: String,
    pub run: RunId,
    pub ack_wait: Duration,
    pub reuse: bool,
    pub routes: Vec<Needs>,
}

/// A worker's reply to a call. It reads the same in every release.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub version: String,
    pub worker: String,
    pub host: String,
    pub slots: usize,
    /// For each route, why it will not take its jobs.
    pub obstacles: Vec<Option<Obstacle>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Obstacle {
    pub cause: String,
    /// Whether what the worker lacks is the submission's own language.
    pub is_language: bool,
}

/// A job: one program on a range of one problem's cases. It names no student.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub version: String,
    pub run: RunId,
    pub problem: Label,
    pub program: Label,
    pub cases: Range<usize>,
    pub policy: Policy,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The error says why the worker could not grade the job.
    pub result: Result<SubmissionResult, String>,
    pub sandbox_layers: String,
    pub warnings: Vec<String>,
}

/// Which piece of which report a message is. A report may be larger than the server's largest message.
#[derive(Debug, PartialEq)]
pub struct Page {
    pub job: usize,
    /// Tells apart two reports on the same job.
    pub copy: String,
    pub number: usize,
    pub count: usize,
}

impl Page {
    pub fn subject(&self, run: &RunId) -> String {
        run.results(format_args!("{}.{}.{}.{}", self.job, self.copy, self.number, self.count))
    }

    pub fn of_subject(subject: &str) -> Option<Self> {
        let [_, _, _, job, copy, number, count] = subject.split('.').collect::<Vec<_>>()[..] else { return None };
        Some(Self {
            job: job.parse().ok()?,
            copy: copy.into(),
            number: number.parse().ok()?,
            count: count.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_streams_are_taken_for_runs() {
        let run = RunId::try_from("0123456789abcdef0123".to_owned()).unwrap();
        assert!(run.streams().iter().all(|name| RunId::of_stream(name).as_ref() == Some(&run)));
        for foreign in ["orders", "orders-0123456789abcdef0123", "adjudge-jobs-mine"] {
            assert_eq!(RunId::of_stream(foreign), None);
        }
        assert!(serde_json::from_str::<RunId>(r#""0123456789abcdef01.>""#).is_err());
    }
}
