//! The files that a package lays over every submission.

use std::collections::HashSet;

use super::candidates::candidates;
use super::request::{Request, is_code};
use crate::model::Candidate;
use crate::names;
use crate::source::File;

/// The provided files that take the place of the student's entry point.
const DRIVERS: &str = "main.py __main__.py main.js Main.java main.rs";
const MOST_FOLDERS: usize = 8;

/// The name under which a candidate has a file.
fn name_in<'a>(candidate: &'a Candidate, file: &File) -> Option<&'a String> {
    candidate.files.iter().find(|own| Some(&own.path) == file.path()).map(|own| &own.name)
}

/// Decides again with the teacher's files there, in each folder that could hold the student's program. `found` are the
/// candidates without them, which tell the languages.
pub fn with_provided_files(
    files: &[&File],
    stated: Option<&File>,
    found: Vec<Candidate>,
    request: &Request,
) -> Vec<Candidate> {
    let mut all = Vec::new();
    let mut languages = HashSet::new();
    for first in found.iter().filter(|candidate| languages.insert(&candidate.language)) {
        let alike = || found.iter().filter(|candidate| candidate.language == first.language);
        let Some(provided) = request.provided.get(&first.language).or_else(|| request.provided.get("default")) else {
            all.extend(alike().cloned());
            continue;
        };
        let is_own = |file: &&&File| is_code(file) && alike().any(|candidate| name_in(candidate, file).is_some());
        let mut sources: Vec<_> = files.iter().filter(is_own).collect();
        sources.retain(|file| stated.is_none_or(|stated| stated.name == file.name));
        sources.sort_by_key(|file| (names::is_aside(&file.name), file.name.matches('/').count()));
        let mut folders = HashSet::new();
        for source in sources {
            let folder = names::folder(&source.name);
            let is_a_part = all.iter().any(|it| name_in(it, source).is_some_and(|name| it.used.contains(name)));
            let is_for_tests = names::is_test(folder) && !folders.is_empty();
            if !is_a_part && !is_for_tests && folders.len() < MOST_FOLDERS && folders.insert(folder) {
                let again = starting_in(folder, files, stated, provided, request).into_iter();
                let again = again.filter(|candidate| candidate.language == first.language);
                all.extend(again.map(|it| Candidate { likelihood: it.likelihood.max(first.likelihood), ..it }));
            }
        }
    }
    all.sort_by_key(|candidate| candidate.likelihood);
    if all.is_empty() { found } else { all }
}

/// The candidates whose entry lies in `folder`, once the provided files do.
fn starting_in(
    folder: &str,
    files: &[&File],
    stated: Option<&File>,
    provided: &[File],
    request: &Request,
) -> Vec<Candidate> {
    let driver = provided.iter().position(|file| names::among(&file.name, DRIVERS));
    let place = |file: &File| File { name: format!("{folder}{}", file.name), ..file.clone() };
    let provided: Vec<_> = provided.iter().map(place).collect();
    let own = files.iter().copied().filter(|own| provided.iter().all(|file| file.name != own.name));
    let together: Vec<_> = own.chain(&provided).collect();
    let mut found = candidates(&together, driver.map(|driver| &provided[driver]).or(stated), &provided, request);
    let here = || together.iter().filter(|file| names::folder(&file.name) == folder);
    found.retain(|it| here().any(|file| name_in(it, file).is_some_and(|name| name == it.entry.file())));
    found
}
