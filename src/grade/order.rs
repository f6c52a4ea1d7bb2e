//! In what order work starts, so that no core idles at the end while another finishes something long.

use rayon::prelude::*;

use super::{Job, Judge, Plan};
use crate::language::Effort;
use crate::model::Work;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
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
        let turn = |job: &Job| {
            let work = &self.assignments[job.assignment].submissions[job.submission].work;
            let Work::Program(program) = work else { return Turn::Other };
            match self.context.languages.effort(program) {
                Effort::Slight => Turn::Other,
                Effort::MayShareHeader
                    if judges[job.assignment].admit(work).is_ok_and(|prepared| prepared.announce()) =>
                {
                    Turn::UsesHeader
                }
                _ => Turn::Compiles,
            }
        };
        let mut turns: Vec<Turn> = self.context.pool.install(|| jobs.par_iter().map(turn).collect());
        if let Some(first) = turns.iter_mut().find(|turn| **turn == Turn::UsesHeader) {
            *first = Turn::MakesHeader;
        }
        let mut order: Vec<usize> = (0..jobs.len()).collect();
        order.sort_by_key(|&index| &turns[index]);
        order
    }
}
