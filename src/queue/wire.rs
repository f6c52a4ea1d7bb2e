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
use crate::text;

/// Both sides must have the same, since another release may judge otherwise.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (queue format 5)");
/// How often a job is handed out before it is given up.
pub const DELIVERIES: i64 = 5;
/// After this many ack waits of silence, either side assumes that the other has gone.
pub const SILENT_WAITS: u32 = 3;
/// Carries the id of a run that has ended.
pub const OVER: &str = "adjudge.over";
/// In characters. An obstacle then fits the smallest message that a server may allow.
const LONGEST_CAUSE: usize = 600;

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
        [self.job_stream(), self.result_stream(), self.file_stream()]
    }

    pub fn job_stream(&self) -> String {
        format!("adjudge-jobs-{self}")
    }

    pub fn result_stream(&self) -> String {
        format!("adjudge-results-{self}")
    }

    /// The stream behind the object store.
    pub fn file_stream(&self) -> String {
        format!("OBJ_{}", self.bucket())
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
    pub fn heartbeat(&self) -> String {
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

/// The bytes that an item takes in a list.
pub fn size_in_list(item: &impl Serialize) -> usize {
    serde_json::to_vec(item).map_or(0, |bytes| bytes.len()) + 1
}

/// Cuts a list into parts of at most `room` bytes, one for each message. An empty list is one empty part.
pub fn parts(items: &[impl Serialize], room: usize) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut used) = (Vec::new(), 0, 0);
    for (index, size) in items.iter().map(size_in_list).enumerate() {
        if used + size > room && index > start {
            parts.push(start..index);
            (start, used) = (index, 0);
        }
        used += size;
    }
    parts.push(start..items.len());
    parts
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
pub struct Announcement {
    pub version: String,
    pub run: RunId,
    pub ack_wait: Duration,
    pub reuse: bool,
    /// The number of the first of `routes`, since a long list takes several calls.
    pub first_route: usize,
    pub routes: Vec<Needs>,
}

/// A worker's reply to a call. It reads the same in every release.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub version: String,
    pub worker: String,
    pub host: String,
    pub slots: usize,
    /// The route that the first of `obstacles` is about.
    #[serde(default)]
    pub first_route: usize,
    /// For each route, why it does not take its jobs. The list is empty in an answer to another release.
    pub obstacles: Vec<Option<Obstacle>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub cause: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObstacleKind {
    /// The worker does not know yet whether it can take the jobs.
    Starting,
    /// It lacks the submission's own language.
    Language,
    Other,
}

impl Obstacle {
    pub fn new(kind: ObstacleKind, cause: &str) -> Self {
        Self { kind, cause: text::excerpt(text::one_line(cause.as_bytes()).as_bytes(), 1, LONGEST_CAUSE) }
    }
}

/// A job: one program on a range of one problem's cases. It names no student.
#[derive(Serialize, Deserialize)]
pub struct JobMessage {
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
    fn a_list_is_cut_only_where_it_must_be() {
        // Each digit takes two bytes, with its comma.
        assert_eq!(parts(&[1, 2, 3, 4, 5], 4), [0..2, 2..4, 4..5]);
        assert_eq!(parts(&[12345, 1, 12345], 4), [0..1, 1..2, 2..3]);
        assert_eq!(parts(&[0; 0], 4), [Range { start: 0, end: 0 }]);
    }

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
