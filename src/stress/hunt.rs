//! One submission, stressed.

use super::oracle::Oracle;
use super::shrink::{Shrunk, shrink};
use super::source::{Source, TrialInput};
use super::subject::{FailingInput, SearchOptions, Subject, Tally, cost_of};
use crate::error::{Error, Result};
use crate::grade::{Judge, PreparedProgram};
use crate::language::BuildError;
use crate::model::{Event, Listener, Policy, ProgramSummary, Submission, Verdict};

pub const DEFAULT_SEED: u64 = 1;
/// What shrinking one find may cost: thousands of quick runs, or 20 timeouts.
const SHRINKING_BUDGET: usize = 3000;
/// The problem's cases have their turn after this many draws, so that a small find beats a large one.
const DRAWS_BEFORE_CASES: usize = 200;

#[derive(Debug, Clone, Copy)]
pub struct Search {
    pub seed: u64,
    /// How many inputs are drawn.
    pub runs: usize,
}

#[derive(Debug)]
pub struct Hunt {
    /// Of the inputs up to the find.
    pub tally: Tally,
    pub find: Option<Shrunk>,
    /// The find passed when it was run once more.
    pub is_unsteady: bool,
    /// Something knows which inputs are valid.
    pub has_validator: bool,
    /// An interruption or a fault of the judge that ended the work.
    pub halt: Option<Error>,
}

pub const ANY_FAILURE: SearchOptions<'static> =
    SearchOptions { wanted: &|_| true, budget: usize::MAX, made_up: false, least_cost: 0 };

/// The submission's program, built: the one that was `graded`, or else the one that would be.
pub fn build<'j>(
    judge: &'j Judge<'j>,
    submission: &Submission,
    graded: Option<&ProgramSummary>,
) -> Result<PreparedProgram<'j>> {
    let name = &submission.name;
    let candidates = submission.work.candidates();
    let grade = || judge.context.pool.install(|| judge.grade(submission, Policy::default(), &|_| {})).program;
    let graded = graded.cloned().or_else(|| (candidates.len() > 1).then(grade).flatten());
    let chosen = candidates.iter().position(|candidate| Some(candidate.summary()) == graded).unwrap_or(0);
    let built = judge.prepare(&submission.work, chosen).and_then(|prepared| prepared.build().map(|()| prepared));
    built.map_err(|build_error| match build_error {
        BuildError::Rejected(message) => {
            Error::input(format!("{name} does not compile, so nothing was run:\n{message}"))
        }
        BuildError::MissingTool(message) => Error::judge(format!("{name} cannot run: {message}")),
        BuildError::Fault(error) => error,
    })
}

pub fn stress(judge: &Judge<'_>, submission: &Submission, search: Search, listener: Listener<'_>) -> Result<Hunt> {
    listener(Event::Started { submission: &submission.name });
    let reference = judge.reference()?;
    let (oracle, source) = (Oracle::new(judge, &reference)?, Source::new(judge, |_| true)?);
    let prepared = build(judge, submission, None)?;
    let subject = Subject::new(&oracle, &prepared, listener);
    let (mut draws, cases) = (source.draws(search.seed, search.runs), source.cases(|_| true)?);
    let early: Vec<_> = draws.by_ref().take(DRAWS_BEFORE_CASES).collect();
    let hunt = find_and_shrink(&subject, &source, early.into_iter().chain(cases).chain(draws));
    if hunt.find.is_none() && hunt.halt.is_none() {
        source.require_draws()?;
        // A pass would mean nothing if only the problem's own cases could be run.
        if hunt.tally.unusable > 0 && hunt.tally.runs <= judge.problem.cases.len() {
            return Err(nothing_usable(&hunt.tally).at(&judge.problem.path));
        }
    }
    Ok(hunt)
}

pub fn nothing_usable(tally: &Tally) -> Error {
    Error::judge(format!(
        "the drawn inputs cannot be used; for the first, {}",
        tally.cause.as_deref().unwrap_or_default()
    ))
}

/// Finds the first of the candidates that the subject fails, and shrinks it.
pub fn find_and_shrink(
    subject: &Subject<'_, '_, '_>,
    source: &Source<'_>,
    candidates: impl Iterator<Item = TrialInput> + Send,
) -> Hunt {
    let mut hunt = Hunt {
        tally: Tally::default(),
        find: None,
        is_unsteady: false,
        has_validator: source.has_validator(),
        halt: None,
    };
    match subject.first(candidates, &ANY_FAILURE, &mut hunt.tally) {
        Ok(None) => {}
        Ok(Some(start)) => {
            let shrunk = shrink(subject, source, start, SHRINKING_BUDGET);
            match shrunk.halt.clone().map_or_else(|| passes_now(subject, &shrunk.best), Err) {
                Ok(passes) => hunt.is_unsteady = passes,
                Err(error) => hunt.halt = Some(error),
            }
            hunt.find = Some(shrunk);
        }
        Err(error) => hunt.halt = Some(error),
    }
    hunt
}

/// Runs a find once more, unless that is costly.
fn passes_now(subject: &Subject<'_, '_, '_>, find: &FailingInput) -> Result<bool> {
    Ok(cost_of(find.result.verdict, b"") == 1 && subject.runners.judge(&find.test)?.verdict == Verdict::Accepted)
}
