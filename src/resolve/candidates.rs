//! All the candidates that some files give.

use std::collections::HashSet;

use super::links::Links;
use super::request::Request;
use super::start::Start;
use super::{assemble, problems, ranking};
use crate::model::{Candidate, Likelihood};
use crate::source::File;

/// Every start, and the other ways to run the likeliest, in the order of their likelihood. No two are the same program.
pub fn candidates(files: &[&File], stated: Option<&File>, request: &Request) -> Vec<Candidate> {
    let links = Links::new(files);
    let claims = problems::claims(files, request.problems);
    let starts = ranking::ranked(&links, &claims, stated, request);
    let mut seen = HashSet::new();
    let starts: Vec<&Start> = starts.iter().filter(|start| seen.insert(start.identity(files))).take(12).collect();
    let assembler = assemble::Assembler { links: &links, claims: &claims, request };
    let mut candidates: Vec<_> = starts.iter().map(|start| assembler.candidate(start, &start.parts)).collect();
    if let Some(likeliest) = starts.first() {
        candidates.extend(assembler.variants(likeliest, &candidates[0]));
    }
    // Of equally likely ones, another way to run the likeliest comes before another file.
    candidates.sort_by_key(|it| (it.likelihood, it.likelihood == Likelihood::Unlikely && it.variant.is_none()));
    candidates
}
