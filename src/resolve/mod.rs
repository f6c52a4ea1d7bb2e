//! Decides what a student's program is: files and their facts in, ranked candidates and decisions out.
//!
//! It never touches the disk or runs anything. What the teacher states wins, then what the course site states, and all
//! else is a guess that leaves its rivals among the candidates. `docs/programs.md` gives the rules to users.

mod assemble;
mod likelihood;
mod links;
mod problems;
mod projects;
mod ranking;
mod request;
mod start;
mod uploads;

use std::collections::{BTreeMap, HashSet};

use self::links::Links;
pub use self::request::{Request, Stated, find_entry, split_entry};
use self::start::Start;
use crate::model::units::show_size;
use crate::model::{Admission, Candidate, Content, Decision, Entry, Likelihood, Resolution, Signature, Work};
use crate::names;
use crate::source::{File, Kind};

const MOST_CANDIDATES: usize = 4;
/// The files of a package's `include` that take the place of the student's entry point.
const DRIVERS: &str = "main.py __main__.py main.js Main.java main.rs";

/// `None` where every program among `files` is named after another problem.
pub fn resolve(files: &[File], request: &Request) -> Option<Work> {
    let stated = request.stated.entry.as_deref().map(|entry| find_entry(files, entry).ok_or(entry)).transpose();
    let stated = match stated {
        Ok(stated) => stated,
        Err(entry) => return Some(Work::Missing(format!("its entry point `{entry}` was not found"))),
    };
    let (files, mut decisions) = uploads::newest(files, stated, request.problems);
    let mut candidates = candidates(&files, stated, &[], request);
    if candidates.is_empty() {
        return (!files.iter().any(|file| request::is_code(file))).then(|| no_program(&files));
    }
    if let Some(admission) = request.admission {
        let language = candidates[0].language.clone();
        candidates.retain(|it| admission.languages.is_empty() || admission.languages.contains(&it.language));
        if candidates.iter().all(|candidate| candidate.likelihood == Likelihood::LastResort) {
            let allowed = admission.languages.join(", ");
            return Some(Work::Unusable(format!("this problem takes only {allowed}, not {language}")));
        }
        let is_in_program = |file: &&&File| candidates[0].files.iter().any(|own| Some(&own.path) == file.path());
        let size: u64 = files.iter().filter(is_in_program).map(|file| file.size).sum();
        if let Some(limit) = admission.code_limit.filter(|&limit| size > limit) {
            return Some(Work::Unusable(format!("its files are over this problem's limit of {}", show_size(limit))));
        }
        candidates = with_provided_files(&files, stated, candidates, request);
    }
    candidates[0].likelihood = Likelihood::Plausible;
    let beyond = candidates.split_off(candidates.len().min(MOST_CANDIDATES));
    let rivals =
        beyond.iter().filter(|candidate| candidate.likelihood == Likelihood::Plausible && candidate.variant.is_none());
    let rivals: Vec<_> = rivals.map(|candidate| candidate.summary().entry).take(8).collect();
    decisions.extend((!rivals.is_empty()).then_some(Decision::TooManyCandidates { files: rivals }));
    decisions.extend(files.iter().take(100).filter_map(|file| match &file.content {
        Content::Unreadable(cause) | Content::OverLimit(cause) => {
            Some(Decision::NotRead { file: file.name.clone(), cause: cause.clone() })
        }
        _ => None,
    }));
    Some(Work::Program(Resolution { candidates, decisions }))
}

/// The same for files that are all one program, whatever they are named after.
pub fn program(
    files: &[File],
    stated: &Stated,
    signature: Option<&Signature>,
    admission: Option<&Admission>,
    provided: &BTreeMap<String, Vec<File>>,
) -> Work {
    let request = Request { problems: &[], problem: 0, expects_names: false, signature, stated, admission, provided };
    resolve(files, &request).unwrap_or_else(|| Work::Unusable("it has no program".into()))
}

/// Every start, and the other ways to run the likeliest, in the order of their likelihood. No two are the same program.
fn candidates(files: &[&File], stated: Option<&File>, provided: &[File], request: &Request) -> Vec<Candidate> {
    let links = Links::new(files);
    let claims = problems::claims(files, request.problems);
    let starts = ranking::ranked(&links, &claims, stated, provided, request);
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

/// Lays the teacher's files for each language over the student's, and decides again with them there.
fn with_provided_files(
    files: &[&File],
    stated: Option<&File>,
    found: Vec<Candidate>,
    request: &Request,
) -> Vec<Candidate> {
    let mut all = Vec::new();
    let mut languages = HashSet::new();
    for first in found.iter().filter(|candidate| languages.insert(&candidate.language)) {
        let is_same = |candidate: &Candidate| candidate.language == first.language;
        let Some(provided) = request.provided.get(&first.language).or_else(|| request.provided.get("default")) else {
            all.extend(found.iter().filter(|candidate| is_same(candidate)).cloned());
            continue;
        };
        let entry = first.files.iter().find(|file| file.name == first.entry.file()).map(|file| &file.path);
        let entry = files.iter().find(|file| file.path() == entry).map_or("", |file| &file.name);
        let place = |file: &File| File { name: format!("{}{}", names::folder(entry), file.name), ..file.clone() };
        let driver = provided.iter().position(|file| names::among(&file.name, DRIVERS));
        let provided: Vec<_> = provided.iter().map(place).collect();
        let own = files.iter().copied().filter(|own| provided.iter().all(|file| file.name != own.name));
        let together: Vec<_> = own.chain(&provided).collect();
        let again = candidates(&together, driver.map(|driver| &provided[driver]).or(stated), &provided, request);
        let again = again.into_iter().filter(|it| is_same(it) || matches!(it.entry, Entry::Project { .. }));
        all.extend(again.map(|it| Candidate { likelihood: it.likelihood.max(first.likelihood), ..it }));
    }
    all.sort_by_key(|candidate| candidate.likelihood);
    if all.is_empty() { found } else { all }
}

fn no_program(files: &[&File]) -> Work {
    let described = files.iter().map(|file| match &file.content {
        Content::File(_) => format!("`{}` (not source code in a known language)", file.name),
        Content::Document(what, _) => format!("`{}` ({what})", file.name),
        Content::Unreadable(cause) | Content::OverLimit(cause) => format!("`{}` ({cause})", file.name),
    });
    let described = names::list(described);
    let is_plainly_no_program =
        |file: &&File| matches!(file.content, Content::Document(..)) || names::is_paperwork(&file.name);
    match files {
        [] => Work::Missing("nothing was handed in".into()),
        _ if files.iter().any(|file| matches!(file.content, Content::OverLimit(_))) => {
            Work::Unusable(format!("a limit kept the hand-in from being read: {described}"))
        }
        _ if files.iter().all(is_plainly_no_program) => {
            Work::Missing(format!("no program was handed in, only {described}"))
        }
        _ => Work::Unusable(format!("no program was handed in, only {described}")),
    }
}

/// What a student is told whose programs are all named after other problems.
pub fn nothing_for(problem: &str, files: &[File]) -> Work {
    let others = files.iter().filter(|file| file.kind != Kind::Other).map(|file| format!("`{}`", file.name));
    let others = names::list(others);
    Work::Missing(format!("nothing was handed in for {problem}: no file or folder is named after it among {others}"))
}
