//! The teacher's files, which are laid over every submission.

use std::collections::HashSet;

use super::assemble::name_in;
use super::candidates::candidates;
use super::notebooks;
use super::request::{Coursework, Request, is_code};
use super::required::as_named;
use crate::model::{Candidate, Decision, Likelihood};
use crate::names;
use crate::source::{File, Kind};

const MOST_FOLDERS: usize = 8;

/// A header alone could be in several languages, so it is taken to be in one that the problem has a use for.
pub fn give_headers_a_language(found: &mut [Candidate], files: &[&File], coursework: &Coursework) {
    let allowed = &coursework.requirements.languages;
    let rank = |id: &str| {
        let has_files = coursework.provided.contains_key(id);
        (allowed.is_empty() || allowed.iter().any(|it| it == id), coursework.main_for(id).is_some(), has_files)
    };
    for candidate in found {
        let entry = files.iter().find(|file| name_in(candidate, file).is_some_and(|it| it == candidate.entry.file()));
        if let Some(Kind::Header(ids)) = entry.map(|file| &file.kind)
            && let Some(better) = ids.iter().find(|id| rank(id) > rank(&candidate.language))
        {
            candidate.language = better.clone();
        }
    }
}

/// Decides again with the teacher's files there, in each folder that could hold the student's program. `found` are the
/// candidates without them, which tell the languages.
pub fn with_provided_files(
    files: &[&File],
    stated: Option<&File>,
    found: Vec<Candidate>,
    request: &Request,
) -> Vec<Candidate> {
    if request.coursework.provided.is_empty() {
        return found;
    }
    let mut all = Vec::new();
    let mut languages = HashSet::new();
    for first in found.iter().filter(|candidate| languages.insert(&candidate.language)) {
        let alike = || found.iter().filter(|candidate| candidate.language == first.language);
        if request.coursework.provided_for(&first.language).is_none() {
            all.extend(alike().cloned());
            continue;
        }
        let is_own = |file: &&&File| is_code(file) && alike().any(|candidate| name_in(candidate, file).is_some());
        let mut sources: Vec<_> = files.iter().filter(is_own).collect();
        sources.retain(|file| stated.is_none_or(|stated| stated.name == file.name));
        sources.sort_by_key(|file| {
            let is_in_language = file.language() == Some(&first.language);
            (names::is_aside(&file.name), !file.is_required, !is_in_language, file.name.matches('/').count())
        });
        let (mut folders, earlier) = (HashSet::new(), all.len());
        for source in sources {
            let folder = names::folder(&source.name);
            let is_a_part =
                all[earlier..].iter().any(|it| name_in(it, source).is_some_and(|name| it.used.contains(name)));
            let is_for_something_else =
                !folders.is_empty() && (names::is_test(folder) || source.language() != Some(&first.language));
            if !is_a_part && !is_for_something_else && folders.len() < MOST_FOLDERS && folders.insert(folder) {
                let again = starting_in(folder, files, stated, &first.language, request).into_iter();
                all.extend(again.map(|it| Candidate { likelihood: it.likelihood.max(first.likelihood), ..it }));
            }
        }
    }
    all.sort_by_key(|candidate| candidate.likelihood);
    if all.is_empty() { found } else { all }
}

/// The candidates in one language whose entry lies in `folder`, once the provided files do.
fn starting_in(
    folder: &str,
    files: &[&File],
    stated: Option<&File>,
    language: &str,
    request: &Request,
) -> Vec<Candidate> {
    let coursework = request.coursework;
    let place = |file: &File| {
        let mut placed = File { name: format!("{folder}{}", file.name), ..file.clone() }.in_language(language);
        if placed.is_auxiliary && placed.language().is_some_and(|id| id != language) {
            placed.set_aside();
        }
        placed
    };
    let provided: Vec<_> = coursework.provided_for(language).unwrap_or_default().iter().map(place).collect();
    let main = coursework.main_for(language).map(place);
    // A copy such as `list (1).h` must not come back as another version of the teacher's file.
    let replacement = |own: &File| {
        let is_version = |it: &&File| as_named(own, &it.name).as_ref() == Some(&it.name);
        provided
            .iter()
            .filter(|it| names::extension(&it.name) == names::extension(&own.name) || !own.is_notebook())
            .find(is_version)
    };
    let own = files.iter().copied().filter(|own| replacement(own).is_none());
    let own: Vec<_> = own.map(|own| (own, notebooks::as_imported(own, files, &provided))).collect();
    let together: Vec<_> = own.iter().map(|(own, module)| module.as_ref().unwrap_or(own)).chain(&provided).collect();
    let mut found = candidates(&together, main.as_ref().or(stated), request);
    let here = || together.iter().filter(|file| names::folder(&file.name) == folder);
    let starts_here = |it: &Candidate| here().any(|file| name_in(it, file).is_some_and(|name| name == it.entry.file()));
    found.retain(|it| it.language == language && starts_here(it) && (main.is_none() || it.has_provided_main()));
    let differs = |own: &&&File| is_code(own) && replacement(own).is_some_and(|it| it.facts.digest != own.facts.digest);
    let aliases = coursework.requirements.provided_for(language).map_or(&[][..], |provided| &provided.aliases);
    for candidate in &mut found {
        candidate
            .decisions
            .extend(files.iter().filter(differs).map(|own| Decision::Provided { file: own.name.clone() }));
        for (own, module) in own.iter().filter_map(|(own, module)| Some((own, module.as_ref()?))) {
            candidate.decisions.push(Decision::Alias {
                file: own.name.clone(),
                name: module.name.clone(),
                is_certain: true,
            });
        }
        let inside = names::folder(candidate.entry.file()).to_owned();
        for (alias, name) in aliases {
            let pair = (format!("{inside}{alias}"), format!("{inside}{name}"));
            candidate.files.retain(|file| file.name != pair.0);
            candidate.data_files.retain(|(name, _)| name != alias);
            candidate.data_files.push((alias.clone(), pair.1.clone()));
            candidate.aliases.push(pair);
        }
        // With the teacher's `main`, a folder whose files it does not use is hardly the program.
        if main.is_some() && candidate.used.iter().all(|name| candidate.provided.contains(name)) {
            candidate.likelihood = candidate.likelihood.max(Likelihood::Unlikely);
        }
    }
    found
}
