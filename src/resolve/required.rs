//! The files that a problem asks for by name, and those that it has no use for.

use std::path::PathBuf;

use super::links::age;
use super::request::{Coursework, is_code};
use crate::model::{Builder, Candidate, Content, Decision, EXECUTABLE};
use crate::names;
use crate::source::{self, File, Kind};
use crate::text;

/// A handed-in file, under the name that the problem asks for.
pub struct Required {
    pub file: File,
    /// The name that it came with.
    original: String,
    /// The other versions that were handed in beside it, such as `a (1).py`.
    copies: Vec<PathBuf>,
    /// Why it has another name now, if it has.
    pub decision: Option<Decision>,
}

/// The name that `file` would have as the `wanted` one, if it is that but for its case, a copy's number or a `.txt`.
/// A notebook also stands for the `.py` file of its name.
pub fn as_named(file: &File, wanted: &str) -> Option<String> {
    let own = [file.name.clone(), names::original(&file.name).0];
    let as_module = own.iter().filter(|_| file.is_notebook()).map(|name| source::module_name(name));
    own.iter().cloned().chain(as_module).find_map(|name| {
        let (folder, end) = name.split_at_checked(name.len().checked_sub(wanted.len())?)?;
        (end.eq_ignore_ascii_case(wanted) && names::base(folder).is_empty()).then(|| format!("{folder}{wanted}"))
    })
}

/// The names that these files must have among them. Where students choose among languages, source is asked for only in
/// the language that they chose.
pub fn wanted(files: &[&File], coursework: &Coursework) -> Vec<String> {
    let (allowed, submit) = (&coursework.requirements.languages, &coursework.requirements.submit);
    let in_language = |id: &String| {
        let is_for_it = |languages: &Vec<String>| languages.is_empty() || languages.contains(id);
        submit
            .iter()
            .zip(&coursework.submit_languages)
            .filter(|(_, it)| is_for_it(it))
            .map(|(name, _)| name.clone())
            .collect::<Vec<_>>()
    };
    let is_chosen = |id: &&String| allowed.len() > 1 && files.iter().any(|file| file.language() == Some(id));
    let found = |wanted: &Vec<String>| {
        wanted.iter().filter(|name| files.iter().any(|file| as_named(file, name).is_some())).count()
    };
    allowed.iter().rev().filter(is_chosen).map(in_language).max_by_key(found).unwrap_or_else(|| submit.clone())
}

/// Finds each file in `submit`, or says which are missing. The file that the teacher has `stated` for this student
/// stands in for one of its kind.
pub fn find(files: &[&File], stated: Option<&File>, submit: &[String]) -> Result<Vec<Required>, String> {
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for wanted in submit {
        let stands_in = |file: &&File| {
            names::extension(&source::module_name(&file.name)) == names::extension(&source::module_name(wanted))
                && submit.iter().all(|other| other == wanted || as_named(file, other).is_none())
                && !found.iter().any(|it: &Required| it.original == file.name)
        };
        let handed_in = files.iter().filter(|file| matches!(file.content, Content::File(_) | Content::Document(..)));
        let mut versions: Vec<_> = handed_in.filter_map(|&file| Some((file, as_named(file, wanted)?))).collect();
        if let Some(file) = stated.filter(stands_in).filter(|it| versions.is_empty() || as_named(it, wanted).is_some())
        {
            let name = as_named(file, wanted)
                .unwrap_or_else(|| format!("{}{}", names::folder(&file.name), names::base(wanted)));
            versions = vec![(file, name)];
        }
        if versions.is_empty() {
            missing.push(wanted.clone());
        }
        // In each folder one version gets the name, and any others stay to be tried too.
        versions.sort_by_key(|(file, name)| (name.clone(), file.name != *name, file.is_notebook(), age(file)));
        found.extend(versions.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let (file, name) = alike[0].clone();
            // A notebook and its export are mostly the same code.
            let copies = alike[1..].iter().filter(|(copy, _)| copy.is_notebook() == file.is_notebook());
            Required {
                decision: (file.name != name).then(|| Decision::Alias {
                    file: file.name.clone(),
                    name: name.clone(),
                    is_certain: true,
                }),
                original: file.name.clone(),
                copies: copies.filter_map(|(copy, _)| copy.path().cloned()).collect(),
                file: File { name, is_required: true, ..file.clone() },
            }
        }));
    }
    if missing.is_empty() { Ok(found) } else { Err(lack(&missing, files)) }
}

/// Says that files of these names are not among `files`.
pub fn lack(missing: &[String], files: &[&File]) -> String {
    let missing = text::short_list(missing.iter().map(|name| format!("`{name}`")));
    let handed_in = text::short_list(files.iter().map(|file| format!("`{}`", file.name)));
    format!("this problem asks for {missing}, and the hand-in has only {handed_in}")
}

/// `files`, with the required ones under their names.
pub fn as_required<'a>(files: &[&'a File], required: &'a [Required]) -> Vec<&'a File> {
    let is_replaced = |file: &File| required.iter().any(|it| it.original == file.name || it.file.name == file.name);
    let mut all: Vec<_> = files.iter().copied().filter(|file| !is_replaced(file)).collect();
    all.extend(required.iter().map(|it| &it.file));
    all.sort_by_key(|file| &file.name);
    all
}

/// A student's own way to build would get round the teacher's `main`, flags or list of languages.
pub fn without_unwanted_builds<'a>(mut files: Vec<&'a File>, coursework: &Coursework) -> Vec<&'a File> {
    let allowed = &coursework.requirements.languages;
    let is_built_as_stated =
        |id: &str| coursework.main_for(id).is_some() || coursework.with_flags.iter().any(|it| it == id);
    let languages = || {
        let of_header =
            files.iter().filter_map(|file| if let Kind::Header(ids) = &file.kind { Some(ids) } else { None });
        files.iter().filter_map(|file| file.language()).chain(of_header.flatten().map(String::as_str))
    };
    let has_stated_build = languages().any(is_built_as_stated);
    let needs_source =
        !allowed.contains(&EXECUTABLE.to_owned()) && languages().any(|id| allowed.iter().any(|it| it == id));
    files.retain(|file| match (source::builder_of(&file.name), &file.kind) {
        (Some(Builder::Scripts), _) | (_, Kind::MachineCode) => !has_stated_build && !needs_source,
        (Some(_), _) => !has_stated_build,
        _ => true,
    });
    files
}

/// A program that has nothing to do with the files that were asked for is some other work of the student's.
pub fn keep_those_that_use(candidates: &mut Vec<Candidate>, required: &[Required]) {
    let uses_one = |candidate: &Candidate| {
        let mut used = candidate.files.iter().filter(|file| candidate.used.contains(&file.name));
        let is_version = |it: &Required, path| it.file.path() == Some(path) || it.copies.contains(path);
        used.any(|file| required.iter().any(|it| is_code(&it.file) && is_version(it, &file.path)))
    };
    if candidates.iter().any(uses_one) {
        candidates.retain(|candidate| uses_one(candidate) || candidate.variant.is_some());
    }
}
