//! Which workers each candidate needs.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::grade::{Job, Judge, Plan};
use crate::model::units::GIB;
use crate::model::{Candidate, OUTPUTS, Work};
use crate::queue::wire::Needs;

/// One candidate of one submission, on all the cases.
pub struct Task {
    pub job: Job,
    /// Counted from the likeliest.
    pub candidate: usize,
    /// What is sent, and its route. A task without runs no program, and is settled by the submitter.
    pub program: Option<(Candidate, usize)>,
}

pub struct Routes {
    pub needs: Vec<Needs>,
    pub tasks: Vec<Task>,
}

impl Routes {
    /// `wanted` are jobs, each with the candidate to grade.
    pub fn of(plan: &Plan, judges: &[Judge<'_>], wanted: Vec<(Job, usize)>) -> Self {
        let languages = &plan.context.languages;
        let checker_languages = |judge: &Judge<'_>| -> BTreeSet<String> {
            judge.problem.rules.checker_programs().filter_map(|program| languages.identify(program)).collect()
        };
        let checkers: Vec<_> = judges.iter().map(checker_languages).collect();
        let program_of = |(job, candidate): &(Job, usize)| {
            let problem = judges[job.assignment].problem;
            let program = match &plan.submission(job).work {
                Work::Reference => {
                    let work =
                        crate::submission::work_of_reference(problem.reference.as_ref()?, problem, &languages.catalog);
                    work.candidates().first().cloned()
                }
                work => work.candidates().get(*candidate).cloned(),
            }?;
            // A file that cannot be sent gets the verdict and the words of a local run, and holds up nobody else.
            let sizes =
                program.files.iter().map(|file| Some(std::fs::File::open(&file.path).ok()?.metadata().ok()?.len()));
            sizes.sum::<Option<u64>>().filter(|&size| size <= GIB).map(|_| program)
        };
        let programs: Vec<_> = plan.context.pool.install(|| wanted.par_iter().map(program_of).collect());
        let mut needs = Vec::new();
        let mut route_of = |job: &Job, program: &Candidate| {
            let own = Needs {
                language: Some(program.language.clone()).filter(|language| language != OUTPUTS),
                checker_languages: checkers[job.assignment].clone(),
                readable: judges[job.assignment].problem.rules.readable.clone(),
            };
            needs.iter().position(|known| *known == own).unwrap_or_else(|| {
                needs.push(own);
                needs.len() - 1
            })
        };
        let tasks = wanted.into_iter().zip(programs).map(|((job, candidate), program)| {
            let route = program.as_ref().map(|program| route_of(&job, program));
            Task { job, candidate, program: program.zip(route) }
        });
        let tasks = tasks.collect();
        Self { needs, tasks }
    }
}
