//! The jobs of a run, and the one result that counts for each.

use std::collections::BTreeSet;

use super::SubmitContext;
use super::routes::Task;
use crate::grade::Job;
use crate::model::{BrokenRule, Candidate, CaseResult, Credit, Event, NotRun, Review, ReviewKind, SubmissionResult};
use crate::queue::wire::Report;
use crate::text;

/// Each stretch is built anew on another worker, which fewer cases than this would not repay.
const SHORTEST_STRETCH: usize = 16;

/// A job to be sent.
pub struct OpenJob<'a> {
    pub number: usize,
    /// An index into the routes' tasks.
    pub task: usize,
    pub route: usize,
    pub program: &'a Candidate,
    pub job: Job,
}

struct JobState {
    task: usize,
    job: Job,
    result: Option<SubmissionResult>,
}

/// What the workers have said of themselves.
#[derive(Default)]
pub struct WorkerFacts {
    /// The level and the layers of each sandbox that ran something.
    pub sandboxes: BTreeSet<(String, String)>,
    pub warnings: BTreeSet<String>,
}

pub struct JobTable<'a> {
    submit: &'a SubmitContext<'a>,
    entries: Vec<JobState>,
    open: usize,
    workers: WorkerFacts,
}

impl<'a> JobTable<'a> {
    /// Cuts submissions into stretches of cases if there are too few to keep `slots` busy.
    pub fn new(submit: &'a SubmitContext<'a>, slots: usize) -> Self {
        let SubmitContext { plan, judges, routes, policy, listener, .. } = *submit;
        listener(Event::Planned { cases: routes.tasks.iter().map(|task| task.job.cases.len()).sum() });
        let sent = routes.tasks.iter().filter(|task| task.program.is_some()).count();
        // A later stretch cannot know that an earlier one has ended the submission.
        let stops_early = policy.fail_fast || policy.max_timeouts.is_some();
        let wanted = if stops_early || slots < 2 { 1 } else { slots.saturating_mul(2) / sent.max(1) };
        let mut entries = Vec::new();
        for (task, Task { job, candidate, program }) in routes.tasks.iter().enumerate() {
            if program.is_none() {
                let (judge, submission) = (&judges[job.assignment], plan.submission(job));
                let grade = || judge.grade_candidate(submission, *candidate, job.cases.clone(), policy, listener);
                entries.push(JobState { task, job: job.clone(), result: Some(plan.context.pool.install(grade)) });
                continue;
            }
            let wanted = if judges[job.assignment].problem.can_be_split() { wanted } else { 1 };
            let (cases, count) = (job.cases.len(), wanted.min(job.cases.len() / SHORTEST_STRETCH).max(1));
            let stretches = (0..count).map(|index| cases * index / count..cases * (index + 1) / count);
            entries.extend(stretches.map(|cases| JobState { task, job: Job { cases, ..*job }, result: None }));
        }
        let open = entries.iter().filter(|entry| entry.result.is_none()).count();
        Self { submit, entries, open, workers: WorkerFacts::default() }
    }

    /// How many jobs have no result.
    pub fn open(&self) -> usize {
        self.open
    }

    fn unsettled(&self) -> impl Iterator<Item = (usize, &JobState)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.result.is_none())
    }

    pub fn open_on(&self, route: usize) -> Vec<usize> {
        self.open_jobs().into_iter().filter(|open| open.route == route).map(|open| open.number).collect()
    }

    pub fn open_jobs(&self) -> Vec<OpenJob<'a>> {
        let tasks = &self.submit.routes.tasks;
        let open = |(number, entry): (usize, &JobState)| {
            let (program, route) = tasks[entry.task].program.as_ref()?;
            Some(OpenJob { number, task: entry.task, route: *route, program, job: entry.job.clone() })
        };
        self.unsettled().filter_map(open).collect()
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
        let blank = self.not_run(number, NotRun::Interrupted);
        if !theirs.cases.iter().map(|case| &case.name).eq(blank.cases.iter().map(|case| &case.name))
            || !theirs.cases.iter().all(is_sound)
        {
            return self.give_up(number, "a worker's report does not fit the cases of its job", false);
        }
        let SubmissionResult { language, message, warnings: compiler, cases, machines, broken_rules, review, .. } =
            theirs;
        let mut result =
            SubmissionResult { language, message, warnings: compiler, cases, machines, broken_rules, ..blank };
        let doubts = review.into_iter().filter(|review| review.kind == Review::new(ReviewKind::Rule, "").kind);
        result.review.extend(doubts);
        make_printable(&mut result);
        let layers = text::one_line(layers.as_bytes());
        self.workers.sandboxes.extend(result.machines.iter().map(|machine| (machine.sandbox.clone(), layers.clone())));
        for warning in warnings.iter().map(|warning| text::one_line(warning.as_bytes())) {
            if self.workers.warnings.insert(warning.clone()) {
                self.submit.warn(&warning);
            }
        }
        self.settle(number, result);
    }

    /// Makes a job a judge error, or skips it if it is an example and only lacks its language.
    pub fn give_up(&mut self, number: usize, cause: &str, lacks_language: bool) {
        let cause = if lacks_language { NotRun::MissingTool } else { NotRun::JudgeError }(cause.to_owned());
        self.settle(number, self.not_run(number, cause));
    }

    pub fn fail_the_rest(&mut self, cause: &str) {
        self.open_jobs().into_iter().for_each(|open| self.give_up(open.number, cause, false));
    }

    fn settle(&mut self, number: usize, result: SubmissionResult) {
        (self.submit.listener)(Event::Started { submission: &result.submission });
        (self.submit.listener)(Event::Judged { cases: result.cases.len() });
        self.entries[number].result = Some(result);
        self.open -= 1;
    }

    fn not_run(&self, number: usize, cause: NotRun) -> SubmissionResult {
        let (JobState { task, job, .. }, plan) = (&self.entries[number], self.submit.plan);
        let problem = &plan.assignments[job.assignment].problem;
        let mut result = SubmissionResult::new(&problem.id, plan.submission(job));
        if let Some((program, _)) = &self.submit.routes.tasks[*task].program {
            result.language = program.language.clone();
        }
        result.set_not_run(cause, problem.cases[job.cases.clone()].iter().map(|case| &*case.name));
        result
    }

    /// One result for each task, its stretches joined.
    pub fn finish(mut self) -> (Vec<SubmissionResult>, WorkerFacts) {
        let unfinished: BTreeSet<_> = self.unsettled().map(|(_, entry)| entry.task).collect();
        let mut results: Vec<SubmissionResult> = Vec::new();
        for number in 0..self.entries.len() {
            let entry = &mut self.entries[number];
            // Beside a stretch that Ctrl-C cut off, one that did not compile would look like a disagreement.
            let is_cut = unfinished.contains(&entry.task);
            let (is_first, part) = (entry.job.cases.start == 0, entry.result.take());
            let part = part.filter(|part| !is_cut || part.ran());
            let part = part.unwrap_or_else(|| self.not_run(number, NotRun::Interrupted));
            match results.last_mut() {
                Some(result) if !is_first => result.join(part),
                _ => results.push(part),
            }
        }
        (results, self.workers)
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
    let cases = result.cases.iter_mut().flat_map(CaseResult::texts_mut);
    let rules = result.broken_rules.iter_mut().flat_map(BrokenRule::texts_mut);
    let doubts = result.review.iter_mut().map(|review| &mut review.message);
    let own = [&mut result.message, &mut result.warnings].into_iter().flatten().chain(rules).chain(doubts);
    let machines = result.machines.iter_mut().flat_map(|own| [&mut own.host, &mut own.toolchain, &mut own.sandbox]);
    for text in cases.chain(own).chain(machines).chain([&mut result.language]) {
        *text = text::printable(text.as_bytes());
    }
}
