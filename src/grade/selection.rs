//! Which of a submission's candidates are graded, and whose result counts.
//!
//! It depends only on whole results in the candidates' order, so it is the same at any `--jobs`, in shards and on the
//! queue. Of a result it reads only a [`Standing`], so nothing that a program printed can reach what it says.

use super::Judge;
use crate::model::units::show_number;
use crate::model::{
    Likelihood, Marks, Policy, Resolution, Review, ReviewKind, Submission, SubmissionResult, Verdict, Work,
    could_be_the_program,
};

pub struct Selection<'a> {
    submission: &'a Submission,
    /// One for each candidate so far, in their order.
    results: Vec<(SubmissionResult, Standing)>,
}

#[derive(Debug, Clone, Copy)]
struct Standing {
    /// `None` where the judge failed or did not finish.
    score: Option<f64>,
    passed_cases: usize,
    marks: Marks,
}

impl<'a> Selection<'a> {
    pub fn new(submission: &'a Submission) -> Self {
        Self { submission, results: Vec::new() }
    }

    /// The candidate to grade next, if any.
    pub fn next(&self) -> Option<usize> {
        let marks = || self.results.iter().map(|(_, standing)| standing.marks);
        let is_wanted = match self.submission.work.candidates().get(self.results.len()) {
            _ if self.results.is_empty() => true,
            Some(candidate) if candidate.likelihood == Likelihood::LastResort => {
                marks().all(|marks| marks <= Marks::None)
            }
            Some(_) => marks().all(|marks| marks != Marks::Full),
            None => false,
        };
        is_wanted.then_some(self.results.len())
    }

    /// Takes the result of the candidate that [`Self::next`] named.
    pub fn add(&mut self, mut result: SubmissionResult, judge: &Judge<'_>, policy: Policy) {
        let standing = if self.submission.work.is_certain() {
            // It may have only a stretch of the cases, and nothing depends on how it did.
            Standing { score: None, passed_cases: 0, marks: Marks::Full }
        } else {
            judge.settle(&mut result, policy);
            let passed_cases = result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
            let is_full = result.verdict == Verdict::Accepted && result.score >= Some(result.max_score);
            let marks = match passed_cases {
                _ if is_full => Marks::Full,
                0 if result.ran() => Marks::None,
                0 => Marks::NotBuilt,
                _ => Marks::Partial,
            };
            Standing { score: result.score, passed_cases, marks }
        };
        self.results.push((result, standing));
    }

    /// The result that counts, with its program, notes and reasons for review.
    pub fn finish(mut self) -> SubmissionResult {
        let standings: Vec<_> = self.results.iter().map(|&(_, standing)| standing).collect();
        let Work::Program(resolution) = &self.submission.work else { return self.results.swap_remove(0).0 };
        let chosen = choose(resolution, &standings);
        // A run that was interrupted before every candidate was graded has no grade yet.
        let unfinished = self.results.iter().position(|(result, it)| it.score.is_none() && !result.has_judge_error());
        let is_cut = |&place: &usize| !self.results[place].0.is_skipped_example();
        let mut result = self.results.swap_remove(unfinished.filter(is_cut).unwrap_or(chosen)).0;
        let (notes, review) = resolution.explain(chosen, standings[chosen].marks);
        result.program = Some(resolution.candidates[chosen].summary());
        result.notes.extend(notes);
        result.review.extend(comparison(resolution, &standings, chosen).into_iter().chain(review));
        let rivals = resolution.rivals().map(|it| it.summary().to_string());
        let rivals = rivals.collect::<Vec<_>>().join(", ");
        if standings.len() == 1 && !rivals.is_empty() {
            result.notes.push(format!(
                "{} earned full marks, so there was no need to try {rivals}",
                resolution.candidates[0].summary()
            ));
        }
        result
    }
}

/// The best result, and of equal ones the likeliest.
fn choose(resolution: &Resolution, standings: &[Standing]) -> usize {
    let key = |place: usize| (standings[place].score, standings[place].passed_cases);
    let best = (0..standings.len()).fold(0, |best, place| if key(place) > key(best) { place } else { best });
    // A plausible candidate that the judge could not grade may be the real program. A zero must not stand in its
    // place, and for the likeliest, nothing short of full marks.
    let is_ungraded = |&place: &usize| {
        standings[place].score.is_none() && resolution.candidates[place].likelihood == Likelihood::Plausible
    };
    match ((0..standings.len()).find(is_ungraded), standings[best].marks) {
        (Some(ungraded), Marks::NotBuilt | Marks::None) | (Some(ungraded @ 0), Marks::Partial) => ungraded,
        _ => best,
    }
}

/// Says how the candidates compared, where the choice among them was a guess that counts.
fn comparison(resolution: &Resolution, standings: &[Standing], chosen: usize) -> Option<Review> {
    let counts = |&place: &usize| {
        let did_better = standings[place].score > standings[chosen].score;
        place == chosen || did_better || resolution.candidates[place].likelihood == Likelihood::Plausible
    };
    let places: Vec<_> = (0..standings.len()).filter(counts).collect();
    if places.len() < 2 {
        return None;
    }
    let show = |place: usize| standings[place].score.map_or("no grade".to_owned(), show_number);
    let others = || places.iter().copied().filter(|&place| place != chosen);
    let (name, own) = (resolution.candidates[chosen].summary(), show(chosen));
    let theirs = others().map(show).collect::<Vec<_>>().join(" and ");
    let outcome = match standings[chosen].score {
        None => format!("the judge could not grade {name}"),
        score if others().all(|place| standings[place].score < score) => {
            format!("{name} scored higher ({own} against {theirs})")
        }
        _ => format!("{name} was taken ({own} against {theirs})"),
    };
    let candidates = could_be_the_program(places.iter().map(|&place| &resolution.candidates[place]));
    Some(Review::new(ReviewKind::EntryPoint, format!("{candidates}; {outcome}")))
}
