//! All the candidates that some files give.

use std::collections::HashSet;

use super::links::Links;
use super::request::{Request, is_code};
use super::start::Start;
use super::{assemble, problems, ranking};
use crate::model::{Candidate, Decision, Entry, Likelihood};
use crate::names;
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

/// A last resort for `solve.R` beside `plot.py`: where the `likeliest` program reads no input, a source that was
/// `set_aside` may be the real one.
pub fn from_helper_script(
    files: &[&File],
    set_aside: &[File],
    likeliest: &Candidate,
    request: &Request,
) -> Option<Candidate> {
    let used: Vec<_> =
        likeliest.files.iter().filter(|it| likeliest.used.contains(&it.name)).map(|it| &it.path).collect();
    let is_used = |file: &File| file.path().is_some_and(|path| used.contains(&path));
    let only_runs =
        files.iter().filter(|file| is_used(file)).all(|file| !file.facts.reads_input && !file.facts.has_errors);
    if set_aside.is_empty() || !only_runs || !matches!(likeliest.entry, Entry::Main { .. }) {
        return None;
    }
    let scripts: Vec<_> = set_aside.iter().filter(|file| could_be_the_program(file) && !is_used(file)).collect();
    let data = files.iter().copied().filter(|it| !is_code(it) && scripts.iter().all(|script| script.name != it.name));
    let together: Vec<_> = scripts.iter().copied().chain(data).collect();
    let first = candidates(&together, None, request).into_iter().next()?;
    Some(Candidate { likelihood: Likelihood::LastResort, ..first })
}

/// The record of those that were `set_aside` and that no candidate tries.
pub fn untried_scripts(set_aside: &[File]) -> Option<Decision> {
    let files: Vec<_> = set_aside.iter().filter(|file| could_be_the_program(file)).map(|it| it.name.clone()).collect();
    (!files.is_empty()).then_some(Decision::TakenForHelpers { files })
}

fn could_be_the_program(script: &File) -> bool {
    script.has_recipe && !names::is_aside(names::base(&script.name))
}
