//! Which language each file counts as, where that depends on the problem or on the files beside it.

use super::problems::claims;
use super::request::Request;
use super::required::as_named;
use crate::model::EXECUTABLE;
use crate::names;
use crate::source::{File, Kind};

pub struct Settled {
    pub files: Vec<File>,
    /// Sources that count as data, such as `plot.R` beside `main.c`, as they were read.
    pub set_aside: Vec<File>,
}

/// `stated` is the teacher's choice of file.
pub fn settle(files: &[&File], stated: Option<&File>, request: &Request) -> Settled {
    let mut files: Vec<_> = files.iter().map(|file| in_wanted_language(file, request)).collect();
    let mut set_aside = Vec::new();
    for index in helper_scripts(&files, stated, request) {
        set_aside.extend((!files[index].has_shebang).then(|| files[index].clone()));
        files[index].set_aside();
    }
    Settled { files, set_aside }
}

/// A file that several languages can run, as CPython and PyPy can, goes to the one that the teacher has asked for.
fn in_wanted_language(file: &File, request: &Request) -> File {
    let requirements = &request.coursework.requirements;
    let rank = |id: &&str| {
        let is_stated = request.stated.language.as_deref() == Some(id);
        let is_allowed = requirements.languages.iter().any(|allowed| allowed == id);
        let has_files = requirements.provided.contains_key(*id) || requirements.test_language.as_deref() == Some(id);
        (!is_stated, !is_allowed, !has_files)
    };
    let ids = [file.language().unwrap_or(EXECUTABLE)].into_iter().chain(file.other_languages.iter().map(|it| &**it));
    ids.min_by_key(rank).map_or_else(|| file.clone(), |id| file.clone().in_language(id))
}

/// The files in an auxiliary language that lie beside a likelier program, unless the teacher has asked for them.
fn helper_scripts(files: &[File], stated: Option<&File>, request: &Request) -> Vec<usize> {
    let requirements = &request.coursework.requirements;
    let is_asked_for = |file: &File| {
        let named = requirements.languages.iter().filter(|_| requirements.languages.len() == 1);
        stated.is_some_and(|stated| stated.name == file.name)
            || request.stated.language.iter().chain(named).any(|id| file.language() == Some(id))
            || requirements.tested.iter().any(|name| as_named(file, name).is_some())
    };
    let is_helper = |file: &File| file.is_auxiliary && file.language().is_some() && !is_asked_for(file);
    if !files.iter().any(is_helper) {
        return Vec::new();
    }
    let claims = claims(&files.iter().collect::<Vec<_>>(), request.problems);
    let ours = files.iter().zip(claims).filter(|(file, claim)| {
        file.kind != Kind::Other && !file.is_misnamed() && claim.is_none_or(|claim| claim.problem == request.problem)
    });
    let is_allowed = |file: &File| match &file.kind {
        Kind::Source(id) => requirements.languages.is_empty() || requirements.languages.contains(id),
        _ => true,
    };
    let likeliest = ours.max_by_key(|(file, claim)| {
        // That a script reads its input is only assumed.
        let is_tool = names::is_aside(names::base(&file.name)) && (file.is_script() || !file.facts.reads_input);
        let is_named = claim.is_some() && request.problems.len() > 1;
        (is_allowed(file), !file.is_script() || file.has_recipe, !is_tool, is_named, !file.is_script())
    });
    let Some((likeliest, _)) = likeliest else { return Vec::new() };
    let is_beside_it = |file: &File| !likeliest.is_script() || likeliest.has_recipe && !file.has_recipe;
    (0..files.len()).filter(|&index| is_helper(&files[index]) && is_beside_it(&files[index])).collect()
}
