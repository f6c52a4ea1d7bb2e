//! A class, stressed: finds the wrong programs that pass every case, and the fewest new cases that catch them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cover::cover;
use super::hunt::{self, ANY_FAILURE, Search};
use super::oracle::Oracle;
use super::source::{Source, TrialInput};
use super::subject::{FailingInput, SearchOptions, Subject, TIMEOUT_COST, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::grade::{Judge, Plan};
use crate::model::{Event, Listener, Policy, Submission, Verdict};

/// Beside the failing inputs, this many drawn ones are considered as new cases, since one may catch several programs.
const EXTRA_CANDIDATES: usize = 300;

#[derive(Debug, Default)]
pub struct Audit {
    /// Submissions that the problem's cases catch already.
    pub failing: usize,
    pub unbuilt: usize,
    /// Submissions that pass every case.
    pub passing: usize,
    /// Those of them that pass every drawn input too.
    pub cleared: usize,
    /// The others, each with its smallest failing input.
    pub caught: Vec<(String, FailingInput)>,
    pub proposal: Vec<NewCase>,
    /// No fewer of the inputs that were tried catch them all.
    pub is_fewest: bool,
    /// The counts of the search that tried the most inputs.
    pub tally: Tally,
    pub has_validator: bool,
    /// Submissions of which nothing is known, and why.
    pub unjudged: Vec<(String, String)>,
    pub interrupted: bool,
}

#[derive(Debug)]
pub struct NewCase {
    /// The input, with the result of the first program that fails it.
    pub find: FailingInput,
    pub catches: Vec<String>,
}

/// For each input: a failure on it, and the programs that fail it, by their place among the caught.
type Catches = BTreeMap<(Arc<[u8]>, [u8; 32]), (FailingInput, BTreeSet<usize>)>;

/// Audits the plan's first problem.
pub fn audit(plan: &Plan, judge: &Judge<'_>, search: Search, listener: Listener<'_>) -> Result<Audit> {
    let reference = judge.reference()?;
    let (oracle, source) = (Oracle::new(judge, &reference)?, Source::new(judge, |_| true)?);
    source.require_draws()?;
    let mut audit = Audit { has_validator: source.has_validator(), ..Audit::default() };
    let mut caught: Vec<&Submission> = Vec::new();
    for submission in audit.grade_class(plan, listener)? {
        listener(Event::Started { submission: &submission.name });
        let hunted = hunt::build(judge, submission, None).map(|prepared| {
            hunt::find_and_shrink(
                &Subject::new(&oracle, &prepared, listener),
                &source,
                source.draws(search.seed, search.runs),
            )
        });
        let halt = hunted.map_or_else(Some, |hunt| {
            match hunt.find {
                Some(shrunk) => {
                    audit.caught.push((submission.name.clone(), shrunk.best));
                    caught.push(submission);
                }
                None => audit.cleared += usize::from(hunt.halt.is_none()),
            }
            if hunt.tally.runs + hunt.tally.unusable > audit.tally.runs + audit.tally.unusable {
                audit.tally = hunt.tally;
            }
            hunt.halt
        });
        audit.note(submission, halt);
        if audit.interrupted {
            break;
        }
    }
    if audit.tally.runs == 0 && audit.tally.unusable > 0 {
        return Err(hunt::nothing_usable(&audit.tally).at(&judge.problem.path));
    }

    let mut catches = Catches::new();
    let finds: Vec<TrialInput> = audit.caught.iter().map(|(_, find)| find.candidate()).collect();
    for (place, submission) in caught.iter().enumerate() {
        let mut failures = vec![audit.caught[place].1.clone()];
        if caught.len() > 1 && !audit.interrupted {
            listener(Event::Started { submission: &submission.name });
            let rivals = finds.iter().cloned().chain(source.draws(search.seed, search.runs.min(EXTRA_CANDIDATES)));
            let options = SearchOptions {
                budget: finds.len() + EXTRA_CANDIDATES + 4 * TIMEOUT_COST,
                made_up: true,
                ..ANY_FAILURE
            };
            let more = hunt::build(judge, submission, None)
                .and_then(|prepared| Subject::new(&oracle, &prepared, listener).all(rivals, &options));
            audit.note(submission, more.map(|more| failures.extend(more)).err());
        }
        for find in failures {
            let input = (find.test.stdin().clone(), *find.test.invocation_digest().as_bytes());
            catches.entry(input).or_insert((find, BTreeSet::new())).1.insert(place);
        }
    }
    audit.propose(catches);
    Ok(audit)
}

impl Audit {
    /// Grades the class, counts the outcomes, and gives the submissions that pass every case.
    fn grade_class<'p>(&mut self, plan: &'p Plan, listener: Listener<'_>) -> Result<Vec<&'p Submission>> {
        let run = plan.grade(Policy { fail_fast: true, ..Policy::default() }, None, listener)?;
        plan.context.check_cancelled()?;
        let mut passing = Vec::new();
        for (result, submission) in run.results.iter().zip(&plan.assignments[0].submissions) {
            match result.verdict {
                Verdict::Accepted => passing.push(submission),
                Verdict::CompileError | Verdict::Skipped => self.unbuilt += 1,
                Verdict::JudgeError => {
                    let failed = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
                    let cause = result.message.clone().or_else(|| failed?.message.clone());
                    self.unjudged.push((submission.name.clone(), cause.unwrap_or_default()));
                }
                _ => self.failing += 1,
            }
        }
        self.passing = passing.len();
        Ok(passing)
    }

    fn note(&mut self, submission: &Submission, halt: Option<Error>) {
        match halt {
            Some(error) if error.kind() == ErrorKind::Interrupted => self.interrupted = true,
            Some(error) => self.unjudged.push((submission.name.clone(), error.to_string())),
            None => {}
        }
    }

    fn propose(&mut self, catches: Catches) {
        let mut choices: Vec<_> = catches.into_values().collect();
        let is_shrunk =
            |find: &FailingInput| self.caught.iter().any(|(_, own)| own.test.invocation == find.test.invocation);
        choices.sort_by_cached_key(|(find, _)| (find.test.stdin().len(), !is_shrunk(find)));
        let (finds, sets): (Vec<FailingInput>, Vec<_>) = choices.into_iter().unzip();
        let (chosen, is_fewest) = cover(&sets);
        let case = |index: usize| NewCase {
            find: finds[index].clone(),
            catches: sets[index].iter().map(|&place| self.caught[place].0.clone()).collect(),
        };
        (self.proposal, self.is_fewest) = (chosen.into_iter().map(case).collect(), is_fewest);
    }
}
