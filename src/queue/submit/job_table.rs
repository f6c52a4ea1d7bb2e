//! The jobs of a run, and the one result that counts for each.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::SubmitContext;
use crate::grade::{Job, Judge, Plan};
use crate::model::units::GIB;
use crate::model::{CaseResult, Credit, Event, Program, Run, SubmissionResult, Verdict, Work};
use crate::queue::wire::{Needs, Report};
use crate::text;

/// Each stretch is built anew on another worker, which fewer cases than this would not repay.
const SHORTEST_STRETCH: usize = 16;

pub fn program_of<'p>(plan: &'p Plan, job: &Job) -> Option<&'p Program> {
    let assignment = &plan.assignments[job.assignment];
    match &assignment.submissions[job.submission].work {
        Work::Program(program) => Some(program),
        Work::Reference => assignment.problem.reference.as_ref(),
        Work::Unusable(_) | Work::Unreachable(_) => None,
    }
}

/// Which workers each submission needs.
pub struct Routes {
    pub needs: Vec<Needs>,
    /// In the order of the report. A submission with no route runs no program, and is settled here.
    submissions: Vec<(Job, Option<usize>)>,
}

impl Routes {
    pub fn of(plan: &Plan, judges: &[Judge<'_>]) -> Self {
        let languages = &plan.context.languages;
        let checkers: Vec<_> =
            judges.iter().map(|judge| languages.identify(&judge.problem.rules.checker.helper()?.program)).collect();
        let needs_of = |job: &Job| {
            let (judge, program) = (&judges[job.assignment], program_of(plan, job)?);
            // A file that cannot be sent gets the verdict and the words of a local run, and holds up nobody else.
            let sizes =
                program.files.iter().map(|file| Some(std::fs::File::open(&file.path).ok()?.metadata().ok()?.len()));
            if sizes.sum::<Option<u64>>().is_none_or(|size| size > GIB) && languages.plan(program, None).is_err() {
                return None;
            }
            Some(Needs {
                language: languages.identify(program),
                checker_language: checkers[job.assignment].clone(),
                readable: judge.problem.rules.readable.clone(),
            })
        };
        let jobs = plan.jobs();
        let each: Vec<_> = plan.context.pool.install(|| jobs.par_iter().map(needs_of).collect());
        let mut needs = Vec::new();
        let mut route_of = |own: Needs| {
            needs.iter().position(|known| *known == own).unwrap_or_else(|| {
                needs.push(own);
                needs.len() - 1
            })
        };
        let submissions = jobs.into_iter().zip(each).map(|(job, own)| (job, own.map(&mut route_of))).collect();
        Self { needs, submissions }
    }
}

/// A job to be sent.
pub struct Ticket {
    pub number: usize,
    pub route: usize,
    pub job: Job,
}

struct JobState {
    job: Job,
    route: Option<usize>,
    result: Option<SubmissionResult>,
}

pub struct JobTable<'a> {
    submit: &'a SubmitContext<'a>,
    entries: Vec<JobState>,
    open: usize,
    /// The level and the layers of each sandbox that ran something.
    sandboxes: BTreeSet<(String, String)>,
    warnings: BTreeSet<String>,
}

impl<'a> JobTable<'a> {
    /// Cuts submissions into stretches of cases if there are too few to keep `slots` busy.
    pub fn new(submit: &'a SubmitContext<'a>, slots: usize) -> Self {
        let SubmitContext { plan, judges, routes, policy, listener, .. } = *submit;
        listener(Event::Planned { cases: routes.submissions.iter().map(|(job, _)| job.cases.len()).sum() });
        let sent = routes.submissions.iter().filter(|(_, route)| route.is_some()).count();
        // A later stretch cannot know that an earlier one has ended the submission.
        let stops_early = policy.fail_fast || policy.max_timeouts.is_some();
        let wanted = if stops_early || slots < 2 { 1 } else { slots.saturating_mul(2) / sent.max(1) };
        let mut entries = Vec::new();
        for (job, route) in routes.submissions.iter().cloned() {
            if route.is_none() {
                let (judge, submission) =
                    (&judges[job.assignment], &plan.assignments[job.assignment].submissions[job.submission]);
                let result = plan.context.pool.install(|| judge.grade(submission, job.cases.clone(), policy, listener));
                entries.push(JobState { job, route, result: Some(result) });
                continue;
            }
            let (cases, count) = (job.cases.len(), wanted.min(job.cases.len() / SHORTEST_STRETCH).max(1));
            let stretches = (0..count).map(|index| cases * index / count..cases * (index + 1) / count);
            entries.extend(stretches.map(|cases| JobState { job: Job { cases, ..job }, route, result: None }));
        }
        let open = entries.iter().filter(|entry| entry.result.is_none()).count();
        Self { submit, entries, open, sandboxes: BTreeSet::new(), warnings: BTreeSet::new() }
    }

    /// How many jobs have no result.
    pub fn open(&self) -> usize {
        self.open
    }

    fn unsettled(&self) -> impl Iterator<Item = (usize, &JobState)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.result.is_none())
    }

    pub fn open_on(&self, route: usize) -> Vec<usize> {
        self.unsettled().filter(|(_, entry)| entry.route == Some(route)).map(|(number, _)| number).collect()
    }

    pub fn tickets(&self) -> Vec<Ticket> {
        let ticket =
            |(number, entry): (usize, &JobState)| Some(Ticket { number, route: entry.route?, job: entry.job.clone() });
        self.unsettled().filter_map(ticket).collect()
    }

    /// Takes a worker's report, unless the job has its result already.
    pub fn accept(&mut self, number: usize, report: &[u8]) {
        if self.entries.get(number).is_none_or(|entry| entry.result.is_some()) {
            return;
        }
        let report = serde_json::from_slice::<Report>(report);
        let (theirs, layers, warnings) = match report {
            Ok(Report { result: Ok(theirs), sandbox_layers, warnings }) => (theirs, sandbox_layers, warnings),
            Ok(Report { result: Err(cause), .. }) => return self.give_up(number, &cause, false),
            Err(cause) => return self.give_up(number, &format!("a worker's report cannot be read: {cause}"), false),
        };
        // Whose result it is, and what was expected of it, is not for a worker to say.
        let blank = self.halted(number, Verdict::Skipped, None);
        if !theirs.cases.iter().map(|case| &case.name).eq(blank.cases.iter().map(|case| &case.name))
            || !theirs.cases.iter().all(is_sound)
        {
            return self.give_up(number, "a worker's report does not fit the cases of its job", false);
        }
        let SubmissionResult { language, message, cases, machines, notes, .. } = theirs;
        let mut result = SubmissionResult { language, message, cases, machines, ..blank };
        result.notes.extend(notes);
        make_printable(&mut result);
        let layers = text::one_line(layers.as_bytes());
        self.sandboxes.extend(result.machines.iter().map(|machine| (machine.sandbox.clone(), layers.clone())));
        for warning in warnings.iter().map(|warning| text::one_line(warning.as_bytes())) {
            if self.warnings.insert(warning.clone()) {
                self.submit.warn(&warning);
            }
        }
        self.settle(number, result);
    }

    /// Makes a job a judge error, or skips it if it is an example and only lacks its language.
    pub fn give_up(&mut self, number: usize, cause: &str, lacks_language: bool) {
        let Job { assignment, submission, .. } = self.entries[number].job;
        let is_example = self.submit.plan.assignments[assignment].submissions[submission].expectation.is_some();
        let (verdict, message) = match is_example && lacks_language {
            true => (Verdict::Skipped, format!("skipped: {cause}")),
            false => (Verdict::JudgeError, cause.to_owned()),
        };
        self.settle(number, self.halted(number, verdict, Some(text::printable(message.as_bytes()))));
    }

    pub fn fail_the_rest(&mut self, cause: &str) {
        self.tickets().into_iter().for_each(|ticket| self.give_up(ticket.number, cause, false));
    }

    fn settle(&mut self, number: usize, result: SubmissionResult) {
        (self.submit.listener)(Event::Started { submission: &result.submission });
        (self.submit.listener)(Event::Judged { cases: result.cases.len() });
        self.entries[number].result = Some(result);
        self.open -= 1;
    }

    /// The result of a job in which no case ran.
    fn halted(&self, number: usize, verdict: Verdict, message: Option<String>) -> SubmissionResult {
        let JobState { job, route, .. } = &self.entries[number];
        let assignment = &self.submit.plan.assignments[job.assignment];
        let mut result = SubmissionResult::new(&assignment.problem.id, &assignment.submissions[job.submission]);
        let language = route.and_then(|route| self.submit.routes.needs[route].language.clone());
        (result.language, result.message) = (language.unwrap_or(result.language), message.clone());
        let mut cause = message;
        let cases = assignment.problem.cases[job.cases.clone()].iter();
        result.cases = cases.map(|case| CaseResult::new(&case.name, verdict, cause.take())).collect();
        result
    }

    pub fn into_run(mut self) -> Run {
        let SubmitContext { plan, judges, policy, listener, .. } = *self.submit;
        let owner = |entry: &JobState| (entry.job.assignment, entry.job.submission);
        let unfinished: BTreeSet<_> = self.unsettled().map(|(_, entry)| owner(entry)).collect();
        let mut results: Vec<SubmissionResult> = Vec::new();
        for number in 0..self.entries.len() {
            let entry = &mut self.entries[number];
            // Beside a stretch that Ctrl-C cut off, one that did not compile would look like a disagreement.
            let is_cut = unfinished.contains(&owner(entry));
            let (is_first, part) = (entry.job.cases.start == 0, entry.result.take());
            let part = part.filter(|part| !is_cut || part.message.is_none());
            let part = part.unwrap_or_else(|| self.halted(number, Verdict::Skipped, None));
            match results.last_mut() {
                Some(result) if !is_first => result.join(part),
                _ => results.push(part),
            }
        }
        let mut run = plan.assemble_whole(judges, results, policy, listener);
        // Submissions ran on the workers, so this machine's confinement is beside the point.
        if let Some(first) = self.sandboxes.pop_first() {
            run.notes.retain(|note| Some(note) != plan.context.sandbox.warning().as_ref());
            (run.sandbox, run.sandbox_layers) = first;
        }
        self.sandboxes.into_iter().for_each(|(level, layers)| run.weaken_sandbox_to(level, layers));
        run.notes.extend(self.warnings);
        run
    }
}

fn is_sound(case: &CaseResult) -> bool {
    match case.credit {
        None => true,
        Some(Credit::Fraction(fraction)) => (0.0..=1.0).contains(&fraction),
        Some(Credit::Points(points)) => points >= 0.0,
    }
}

/// Reports print a result's text as it is.
fn make_printable(result: &mut SubmissionResult) {
    let cases = result.cases.iter_mut().flat_map(|case| [&mut case.message, &mut case.diff, &mut case.stderr]);
    let machines = result.machines.iter_mut().flat_map(|own| [&mut own.host, &mut own.toolchain, &mut own.sandbox]);
    for text in cases
        .chain([&mut result.message])
        .flatten()
        .chain(machines)
        .chain(&mut result.notes)
        .chain([&mut result.language])
    {
        *text = text::printable(text.as_bytes());
    }
}
