//! One machine's share of a run, which it works out without talking to the others.

use std::str::FromStr;

use super::plan::Job;
use super::{Judge, Plan};
use crate::error::{Error, Result};
use crate::model::Problem;
use crate::model::{Policy, ProgramFile, Share};

const MOST_SHARDS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
        match parts {
            Some((index, count @ ..=MOST_SHARDS)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(format!("write it like 2/5: the second of five shards, counted from 1, of at most {MOST_SHARDS}")),
        }
    }
}

impl Shard {
    /// Lays all cases of all jobs end to end and takes an equal stretch. So shares differ by at most one case, and
    /// only a submission that lies across a boundary is built twice. One whose candidates must be compared, or
    /// whose problem has unit tests, a grader or a `main`, is not cut: it goes whole to the shard that its first case falls in.
    pub(super) fn take(self, plan: &Plan) -> Vec<Job> {
        let jobs = plan.jobs();
        let total: usize = jobs.iter().map(|job| job.cases.len()).sum();
        let (start, end) = (total * (self.index - 1) / self.count, total * self.index / self.count);
        let problems = plan.assignments.iter().map(|assignment| &assignment.problem);
        // Whether the teacher's `main` is in doubt depends on all of a submission's cases.
        let has_main = |it: &Problem| it.requirements.provided.values().any(|provided| provided.main.is_some());
        let can_be_split: Vec<_> =
            problems.map(|it| it.can_be_split() && it.grader().is_none() && !has_main(it)).collect();
        let mut passed = 0;
        let clipped = jobs.into_iter().map(|job| {
            let clip = |at: usize| at.saturating_sub(passed).min(job.cases.len());
            let mut cases = clip(start)..clip(end);
            if !plan.submission(&job).work.is_certain() || !can_be_split[job.assignment] {
                cases = if (start..end).contains(&passed) { job.cases.clone() } else { 0..0 };
            }
            passed += job.cases.len();
            Job { cases, ..job }
        });
        clipped.filter(|job| !job.cases.is_empty()).collect()
    }

    /// Marks a run with a digest of the whole plan. It is of contents alone, since paths and compilers differ by machine.
    pub(super) fn share(self, plan: &Plan, judges: &[Judge<'_>], policy: Policy) -> Result<Share> {
        let mut digest = blake3::Hasher::new();
        digest.update(format!("{policy:?}").as_bytes());
        for (assignment, judge) in plan.assignments.iter().zip(judges) {
            let rules = &assignment.problem.rules;
            digest.update(format!("{:?}{}", judge.outline, rules.key()).as_bytes());
            let programs = rules.checker_programs().chain(assignment.problem.grader());
            programs.for_each(|program| add_files(&mut digest, &program.files));
            digest.update(
                format!("{:?}", assignment.problem.cases.iter().map(|case| &case.hint).collect::<Vec<_>>()).as_bytes(),
            );
            for index in 0..assignment.problem.cases.len() {
                digest.update(judge.inputs.digest(index).map_err(Error::judge)?.as_bytes());
            }
            for submission in &assignment.submissions {
                digest.update(
                    format!("{:?}", (&submission.name, &submission.expectation, &submission.overrides)).as_bytes(),
                );
                for candidate in submission.work.candidates() {
                    digest.update(
                        format!("{:?}", (&candidate.entry, &candidate.language, &candidate.encoding)).as_bytes(),
                    );
                    add_files(&mut digest, &candidate.files);
                }
            }
        }
        Ok(Share { index: self.index, count: self.count, plan: digest.finalize().to_hex()[..16].to_owned() })
    }
}

fn add_files(digest: &mut blake3::Hasher, files: &[ProgramFile]) {
    for file in files {
        // A file that cannot be read gets its verdict from the shard that grades it.
        let _ = std::fs::File::open(&file.path)
            .and_then(|contents| digest.update(file.name.as_bytes()).update_reader(contents));
    }
}
