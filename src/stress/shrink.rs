//! Makes a failing input simpler for as long as the submission fails it in the same way.

use std::ops::Range;

use super::source::{Origin, Source, TrialInput};
use super::subject::{FailingInput, SearchOptions, Subject, Tally, cost_of};
use super::template::Template;
use crate::error::{Error, Result};
use crate::model::Pass;

const LONG_INPUT: usize = 1024;

type Candidates = Box<dyn Iterator<Item = TrialInput> + Send>;

#[derive(Debug, Clone)]
pub struct Shrunk {
    pub start: FailingInput,
    pub best: FailingInput,
    pub runs: usize,
    /// The budget ran out, so there may be a simpler input.
    pub is_cut_short: bool,
    /// An interruption or a fault of the judge that ended the work.
    pub halt: Option<Error>,
}

pub fn shrink(subject: &Subject<'_, '_, '_>, source: &Source<'_>, start: FailingInput, budget: usize) -> Shrunk {
    let (mut best, mut tally) = (start.clone(), Tally::default());
    let template = Template::of(&start.test);
    let like_start = |candidates: Candidates| -> Candidates {
        let template = template.clone();
        Box::new(candidates.map(move |candidate| TrialInput { template: template.clone(), ..candidate }))
    };
    let edits = |find: &FailingInput| -> Vec<Candidates> {
        let made = |inputs: Pass| like_start(Box::new(inputs.map(TrialInput::made)));
        source.simpler_inputs(find.test.stdin()).into_iter().map(made).collect()
    };
    let calls = |find: &FailingInput| source.simpler_calls(&find.origin).into_iter().map(like_start).collect();
    // Calls come first, because no call prints an input that has been edited.
    let for_calls = if edits(&start).is_empty() { budget } else { budget / 2 };
    let outcome = descend(subject, &calls, &mut best, for_calls, &mut tally)
        .and_then(|()| descend(subject, &edits, &mut best, budget, &mut tally));
    Shrunk { start, best, runs: tally.runs, is_cut_short: tally.spent >= budget, halt: outcome.err() }
}

/// Stays with a pass while it succeeds, and goes round the passes until none does.
fn descend(
    subject: &Subject<'_, '_, '_>,
    passes: &dyn Fn(&FailingInput) -> Vec<Candidates>,
    best: &mut FailingInput,
    budget: usize,
    tally: &mut Tally,
) -> Result<()> {
    let mut place = 0;
    'simpler: while tally.spent < budget {
        let mut round: Vec<_> = passes(best).into_iter().enumerate().collect();
        let turn = place.min(round.len());
        round.rotate_left(turn);
        for (index, candidates) in round {
            let wanted = |find: &FailingInput| {
                let is_generated = matches!(find.origin, Origin::Call(..));
                find.is_like(best) && !(is_generated && find.test.stdin().len() > best.test.stdin().len())
            };
            // If this input exceeds a limit, similar ones that pass may take nearly as long, especially if it is large.
            let share = if best.test.stdin().len() > LONG_INPUT { 3 } else { 15 };
            let least_cost = cost_of(best.result.verdict, b"") / share;
            if let Some(find) = subject.first(
                candidates,
                &SearchOptions { wanted: &wanted, budget, made_up: true, least_cost },
                tally,
            )? {
                (*best, place) = (find, index);
                continue 'simpler;
            }
        }
        break;
    }
    Ok(())
}

/// The stretches to try leaving out of a list: all of it, its halves, its quarters, and so on down to each item.
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone + Send {
    let sizes =
        std::iter::successors(Some(length).filter(|&size| size > 0), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..length).step_by(size).rev().map(move |start| start..length.min(start + size)))
}
