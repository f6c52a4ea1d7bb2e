//! `adjudge grade --shrink`.

use super::headings::FOR_STUDENTS;
use crate::error::Result;
use crate::grade::Plan;
use crate::model::{Listener, Run};
use crate::stress;

#[derive(Debug, clap::Args)]
pub struct Shrinking {
    /// Show each failing submission the smallest input that it fails, never one made from a hidden case
    // With `--case` the other hidden cases are unknown, so a shrunk input might reveal one of them.
    #[arg(long, conflicts_with_all = ["shard", "cases"], help_heading = FOR_STUDENTS)]
    shrink: bool,
}

impl Shrinking {
    pub fn apply(&self, plan: &Plan, mut run: Run, listener: Listener<'_>) -> Result<Run> {
        if self.shrink && !run.interrupted {
            stress::add_counterexamples(plan, &mut run, listener);
        }
        Ok(run)
    }
}
