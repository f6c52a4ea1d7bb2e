//! Reads what a problem demands of submissions and adds to them: `languages`, `flags`, `submit`, `provide` and `main`.

use std::path::Path;

use super::values::{self, one_or_many};
use super::{case_io, language_name, provided};
use crate::language::Languages;
use crate::model::{Problem, ProgramFile, Provided, Requirements};
use crate::yaml::{Node, Reader};
use crate::{files, names, submission};

pub fn read(reader: &mut Reader<'_>, root: &Node, problem: &mut Problem, languages: &Languages) {
    let mut requirements = Requirements::default();
    for node in one_or_many(reader, root, "languages") {
        requirements
            .languages
            .extend(reader.scalar(&node, "a language").and_then(|name| language(reader, &node, name, languages)));
    }
    for (name, node) in values::pairs(reader, root, "flags") {
        let (Some(id), Some(flags)) =
            (language(reader, &node, &name, languages), values::read_arguments(reader, &node, "flags"))
        else {
            continue;
        };
        if !languages.takes_flags(&id) {
            reader.fault(&node, format!("{id} has no compiler to give flags to"));
        } else if flags.iter().any(|flag| flag.starts_with("-fsanitize")) {
            reader.fault(&node, "`-fsanitize` would distort times and memory; use `memory_errors: fail` instead");
        }
        reader.accept(&node, case_io::check_arguments(&flags));
        problem.rules.flags.insert(id, flags);
    }
    for node in one_or_many(reader, root, "submit") {
        let name = reader.scalar(&node, "a file's name").map(|name| case_io::file_name(name.trim()));
        let name = name.map(|name| {
            name.and_then(|name| match name.ends_with('/') || name.contains(['*', '?']) {
                true => Err(format!("`{name}` is not one file; name each file that is to be handed in")),
                false => Ok(name),
            })
        });
        requirements.submit.extend(name.and_then(|name| reader.accept(&node, name)));
    }
    let shared = read_provide(reader, root, &requirements.submit);
    read_mains(reader, root, &shared, &mut requirements, languages);
    if !shared.files.is_empty() {
        requirements.provided.insert(Requirements::ANY_LANGUAGE.into(), shared);
    }
    if root.get("main").is_none() {
        for name in provided::infer_mains(&mut requirements, &languages.catalog) {
            reader.warn(
                root.at("provide"),
                format!("`{name}` has a `main`, so every program starts there; say so with `main: {name}`"),
            );
        }
    }
    share_provided_files(&mut requirements, languages);
    settle_languages(reader, root, &mut requirements);
    if root.get("main").is_some() && problem.rules.signature.is_some() {
        reader.fault(root.at("main"), "a function or a board has its own driver, so there is no `main`");
    }
    warn_of_include_folder(reader, root, &requirements, problem);
    problem.requirements = requirements;
}

/// A misspelt language would fail a whole class, so it is a fault here.
fn language(reader: &mut Reader<'_>, node: &Node, name: &str, languages: &Languages) -> Option<String> {
    let mut fault = None;
    let id = language_name::resolve(languages, name.trim(), |cause| fault = Some(cause));
    reader.accept(node, fault.map_or(Ok(id), Err))
}

/// As with `cp -r`, a file keeps its own name and a folder keeps what is in it.
fn read_provide(reader: &mut Reader<'_>, root: &Node, submit: &[String]) -> Provided {
    let mut provided = Provided::default();
    for node in one_or_many(reader, root, "provide") {
        let Some((path, program)) = values::existing(reader, &node).and_then(|path| {
            let program = reader.accept(&node, submission::program_at(&path).map_err(|error| error.to_string()))?;
            Some((path, program))
        }) else {
            continue;
        };
        let Some(own_name) = path
            .file_name()
            .map(names::decode)
            .filter(|_| !path.join("problem.yaml").exists() && node.text().map(str::trim) != Some("."))
        else {
            reader.fault(&node, "this would give students the problem itself, with its answers; name the files in it");
            continue;
        };
        let written = node.text().and_then(|text| case_io::file_name(text.trim()).ok());
        for ProgramFile { name, path: own } in program.files {
            let name = if path.is_dir() { format!("{own_name}/{name}") } else { own_name.clone() };
            if provided.files.iter().any(|other| other.name == name) {
                reader.fault(&node, format!("two provided files would both be `{name}`"));
            } else if submit.contains(&name) {
                reader.fault(&node, format!("`{name}` is also in `submit`, and would replace every student's work"));
            }
            let before = written.as_deref().map_or("", |written| names::folder(written.trim_end_matches('/')));
            provided.aliases.extend((!before.is_empty()).then(|| (format!("{before}{name}"), name.clone())));
            provided.files.push(ProgramFile { name, path: own });
        }
    }
    provided
}

fn read_mains(
    reader: &mut Reader<'_>,
    root: &Node,
    shared: &Provided,
    requirements: &mut Requirements,
    languages: &Languages,
) {
    let mains: Vec<_> = match root.get("main").filter(|node| node.is_map()) {
        Some(_) => values::pairs(reader, root, "main").into_iter().map(|(name, node)| (Some(name), node)).collect(),
        None => one_or_many(reader, root, "main").into_iter().map(|node| (None, node)).collect(),
    };
    for (stated, node) in mains {
        let Some(path) = values::existing(reader, &node) else { continue };
        let in_provided = shared.files.iter().find(|file| file.path == path).map(|file| file.name.clone());
        let name = in_provided.unwrap_or_else(|| names::decode(path.file_name().unwrap_or_default()));
        let own = languages.catalog.of_file(&name).filter(|_| path.is_file()).map(|language| language.id.clone());
        let Some(id) =
            reader.accept(&node, own.ok_or_else(|| format!("`{name}` is not a source file in a known language")))
        else {
            continue;
        };
        if stated.and_then(|stated| language(reader, &node, &stated, languages)).is_some_and(|stated| stated != id) {
            reader.fault(&node, format!("`{name}` is in {id}, so it cannot be the `main` of another language"));
        }
        if requirements.submit.contains(&name) {
            reader.fault(&node, format!("`{name}` is also in `submit`, and would replace every student's work"));
        }
        let mut provided = Provided { main: Some(name.clone()), ..shared.clone() };
        provided.files.retain(|file| file.name != name);
        provided.files.push(ProgramFile { name, path });
        if requirements.provided.insert(id.clone(), provided).is_some() {
            reader.fault(&node, format!("this is a second `main` for {id}"));
        }
    }
}

/// A `main.py` is known as Python's, and is also the `main` of a problem that asks for PyPy.
fn share_provided_files(requirements: &mut Requirements, languages: &Languages) {
    for language in requirements.languages.iter().filter_map(|id| languages.catalog.called(id)) {
        let shared = languages.catalog.alike(language).find_map(|other| requirements.provided.get(&other.id));
        if let Some(shared) = shared.cloned() {
            requirements.provided.entry(language.id.clone()).or_insert(shared);
        }
    }
}

/// In a language with no `main` of the teacher's, the student's own would run.
fn settle_languages(reader: &mut Reader<'_>, root: &Node, requirements: &mut Requirements) {
    let with_main = requirements.provided.iter().filter(|(_, provided)| provided.main.is_some());
    let with_main: Vec<_> = with_main.map(|(id, _)| id.clone()).collect();
    if requirements.languages.is_empty() {
        requirements.languages = with_main;
    } else if let Some(id) = requirements.languages.iter().find(|id| !with_main.is_empty() && !with_main.contains(id)) {
        reader.warn(root.at("main"), format!("there is no `main` for {id}, so a program in it starts at its own"));
    }
}

fn warn_of_include_folder(reader: &mut Reader<'_>, root: &Node, requirements: &Requirements, problem: &Problem) {
    let folder = reader.document.path.parent().unwrap_or(Path::new("")).join("include");
    let is_used = || {
        let programs = problem.programs().flat_map(|program| &program.files);
        programs.chain(requirements.provided_files()).any(|file| file.path.starts_with(&folder))
    };
    let has_files = || {
        std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| !files::is_litter(&it.file_name().to_string_lossy()))
    };
    if has_files() && !is_used() {
        reader.warn(
            root,
            "the folder `include` is not used: only a Kattis package has one; name its files in `provide` and `main`",
        );
    }
}
