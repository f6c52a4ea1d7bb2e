//! Runs a plan on this machine, and makes a [`Run`] of results from anywhere.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Judge, Plan, Shard, hand_in, mistakes, overrides, provided_files};
use crate::error::Result;
use crate::model::{Data, Event, Listener, Policy, Problem, Run, SCHEMA, SubmissionResult};

impl Plan {
    /// A judge for each assignment, with its inputs generated, so that a broken generator stops the run before it starts.
    pub fn judges(&self) -> Result<Vec<Judge<'_>>> {
        let judges: Vec<_> =
            self.assignments.iter().map(|assignment| Judge::new(&self.context, &assignment.problem)).collect();
        for judge in &judges {
            let generated = judge
                .problem
                .cases
                .par_iter()
                .enumerate()
                .filter(|(_, case)| matches!(case.invocation.stdin, Data::Generated(_)));
            let failure =
                self.context.pool.install(|| generated.find_map_first(|(index, _)| judge.inputs.test(index).err()));
            failure.map_or(Ok(()), Err)?;
        }
        Ok(judges)
    }

    /// Grades everything, or one shard of it. An interrupted run comes back with what had finished.
    pub fn grade(&self, policy: Policy, shard: Option<Shard>, listener: Listener<'_>) -> Result<Run> {
        if let Some(warning) = self.context.sandbox.warning() {
            listener(Event::Warning(&warning));
        }
        let judges = self.judges()?;
        let share = shard.map(|shard| shard.share(self, &judges, policy)).transpose()?;
        let jobs = shard.map_or_else(|| self.jobs(), |shard| shard.take(self));
        listener(Event::Planned { cases: jobs.iter().map(|job| job.cases.len()).sum() });
        let results: Vec<OnceLock<SubmissionResult>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let order = self.starting_order(&judges, &jobs);
        self.context.pool.scope_fifo(|scope| {
            for (job, result) in order.into_iter().map(|index| (&jobs[index], &results[index])) {
                let (judge, submission) =
                    (&judges[job.assignment], &self.assignments[job.assignment].submissions[job.submission]);
                scope.spawn_fifo(move |_| {
                    drop(result.set(judge.grade_stretch(submission, job.cases.clone(), policy, listener)))
                });
            }
        });
        let mut run =
            self.assemble(&judges, results.into_iter().filter_map(OnceLock::into_inner).collect(), policy, listener);
        run.shard = share;
        if run.shard.is_none() {
            mistakes::keep_those_made(&mut run);
        }
        Ok(run)
    }

    /// Whether builds and results may come from a cache.
    #[cfg(feature = "nats")]
    pub fn reuses(&self) -> bool {
        self.context.reuse
    }

    /// [`Self::assemble`], where `results` are all there will be.
    #[cfg(feature = "nats")]
    pub fn assemble_whole(
        &self,
        judges: &[Judge<'_>],
        results: Vec<SubmissionResult>,
        policy: Policy,
        listener: Listener<'_>,
    ) -> Run {
        let mut run = self.assemble(judges, results, policy, listener);
        mistakes::keep_those_made(&mut run);
        run
    }

    /// Scores `results`, which are in the order of the report, and adds what reports need to explain them.
    pub fn assemble(
        &self,
        judges: &[Judge<'_>],
        mut results: Vec<SubmissionResult>,
        policy: Policy,
        listener: Listener<'_>,
    ) -> Run {
        self.context.pool.install(|| hand_in::record(&mut results, &self.assignments, &self.context.languages.catalog));
        if let Some(file) = self.overrides.as_ref().filter(|_| self.context.reuse) {
            overrides::recall_work(file, &mut results, &self.context.cache);
        }
        let mut problems = Vec::new();
        for (judge, assignment) in judges.iter().zip(&self.assignments) {
            let mut outline = judge.outline.clone();
            let own = results.partition_point(|result| result.problem < outline.id)
                ..results.partition_point(|result| result.problem <= outline.id);
            let own = &mut results[own];
            provided_files::excuse_shared_failures(judge, own);
            add_hints(judge.problem, own);
            self.context.pool.install(|| own.par_iter_mut().for_each(|result| judge.settle(result, policy)));
            let failed = failed_cases(own.iter());
            self.context.pool.install(|| {
                outline.cases.par_iter_mut().enumerate().filter(|(_, case)| failed.contains(&*case.name)).for_each(
                    |(index, case)| {
                        case.input = judge.inputs.test(index).ok().map(|test| judge.inputs.preview(&test));
                    },
                );
            });
            outline.known_mistakes = mistakes::known(judge, assignment, own, &outline, policy, listener);
            problems.push(outline);
        }
        let level = self.context.sandbox.level();
        Run {
            similar: Vec::new(),
            schema: SCHEMA,
            sandbox: level.name().to_owned(),
            sandbox_layers: level.layers().to_owned(),
            results,
            problems,
            notes: self.notes.iter().cloned().chain(self.context.warnings()).collect(),
            interrupted: self.context.cancel.is_requested(),
            policy,
            shard: None,
        }
    }
}

/// Hints are no part of a cached result or of a worker's job, so changing one regrades nothing.
fn add_hints(problem: &Problem, results: &mut [SubmissionResult]) {
    let hints: HashMap<_, _> =
        problem.cases.iter().filter_map(|case| Some((&case.name, case.hint.as_ref()?))).collect();
    for case in results.iter_mut().filter(|result| result.ran() && !hints.is_empty()).flat_map(|it| &mut it.cases) {
        if case.verdict.is_own_failure() {
            case.details_mut().hint = hints.get(&case.name).map(|hint| crate::text::printable(hint.as_bytes()));
        }
    }
}

/// The names of the cases that some submission ran and failed or had a memory error in. Reports show the inputs of these alone.
pub(super) fn failed_cases<'r>(results: impl Iterator<Item = &'r SubmissionResult>) -> HashSet<&'r str> {
    let ran = results.filter(|result| result.ran()).flat_map(|result| &result.cases);
    ran.filter(|case| case.verdict.is_failure() || case.details().memory_error.is_some())
        .map(|case| &*case.name)
        .collect()
}
