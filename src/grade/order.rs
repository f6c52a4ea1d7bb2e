//! In what order work starts, so that no core idles at the end while another finishes something long.

use rayon::prelude::*;

use super::plan::Job;
use super::{Judge, Plan};
use crate::language::Effort;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// Its build makes the precompiled header, which is the longest step of all.
    MakesHeader,
    /// A build cannot be split among cores, as cases can.
    Compiles,
    Other,
    /// By the time that it starts, the header is likely to be there.
    UsesHeader,
}

impl Plan {
    /// The indices of `jobs`, in the order to start them.
    pub(super) fn starting_order(&self, judges: &[Judge<'_>], jobs: &[Job]) -> Vec<usize> {
        let priority = |job: &Job| {
            let work = &self.submission(job).work;
            let Some(likeliest) = work.candidates().first() else { return Priority::Other };
            match self.context.languages.effort(likeliest) {
                Effort::Slight => Priority::Other,
                Effort::MayShareHeader
                    if !judges[job.assignment].problem.requirements.has_only_tests
                        && judges[job.assignment].prepare(work, 0).is_ok_and(|prepared| prepared.announce()) =>
                {
                    Priority::UsesHeader
                }
                _ => Priority::Compiles,
            }
        };
        let mut priorities: Vec<Priority> = self.context.pool.install(|| jobs.par_iter().map(priority).collect());
        if let Some(first) = priorities.iter_mut().find(|priority| **priority == Priority::UsesHeader) {
            *first = Priority::MakesHeader;
        }
        let mut order: Vec<usize> = (0..jobs.len()).collect();
        order.sort_by_key(|&index| &priorities[index]);
        order
    }
}
