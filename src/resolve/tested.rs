//! A hand-in for unit tests, which look for the student's files under the names that the reference's have.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::assemble::name_in;
use super::encodings;
use super::links::{Links, age};
use super::problems::without_other_problems;
use super::request::{Request, is_code};
use super::required::as_named;
use crate::model::{Candidate, Decision, EXECUTABLE, Entry, Likelihood, ProgramFile, Variant};
use crate::names;
use crate::source::{self, File, Kind};

/// A name that the tests ask for, and the file that gets it.
type Match<'a> = (&'a str, &'a File);

/// The candidates of a problem that has nothing but unit tests: one for each folder that holds most of what they ask
/// for, and one for each other version of a file.
pub fn candidates(files: &[&File], stated: Option<&File>, request: &Request) -> Vec<Candidate> {
    let files = &without_other_problems(files, request);
    let wanted = &request.coursework.requirements.tested;
    let around_code = names::common_folder(files.iter().filter(|file| is_code(file)).map(|file| &*file.name));
    let mut tops = vec![around_code];
    for (file, name) in files.iter().flat_map(|file| wanted.iter().map(move |name| (file, name))) {
        let found =
            [name, names::base(name)].into_iter().find_map(|name| Some(as_named(file, name)?.len() - name.len()));
        tops.extend(found.map(|length| &file.name[..length]));
    }
    tops.retain(|top| stated.is_none_or(|stated| stated.name.starts_with(top)));
    tops.sort_by_key(|top| (names::is_aside(top), top.matches('/').count(), *top));
    tops.dedup();
    let fit = |top: &str| -> usize {
        let exact = |&(name, file): &Match| as_named(file, name).is_some_and(|it| it.len() == top.len() + name.len());
        matches(files, top, wanted, stated).iter().map(|it| 1 + usize::from(exact(it))).sum()
    };
    let mut tops: Vec<_> = tops.into_iter().take(64).map(|top| (top, fit(top))).collect();
    let best = tops.iter().map(|&(_, fit)| fit).max().unwrap_or(0);
    tops.retain(|&(_, fit)| fit == best);
    // A framework imports files by name. A command may find them by itself.
    if best == 0 && request.coursework.requirements.test_language.is_some() {
        return Vec::new();
    }
    let mut ways: Vec<_> = tops.iter().map(|&(top, _)| (top, matches(files, top, wanted, stated), None)).collect();
    if let Some((top, first, _)) = ways.first().cloned().filter(|_| stated.is_none()) {
        for (name, file) in &first {
            let is_version = |it: &&&File| {
                it.name != file.name && as_named(it, names::base(name)) == as_named(file, names::base(name))
            };
            for &other in files.iter().filter(is_version).filter(|it| as_named(it, names::base(name)).is_some()) {
                ways.push((top, matches(files, top, wanted, Some(other)), Some(other)));
            }
        }
    }
    let mut seen = HashSet::new();
    ways.retain(|(_, found, _)| seen.insert(found.iter().map(|(_, file)| file.facts.digest).collect::<Vec<_>>()));
    let candidate = |(top, found, version): &(&str, Vec<Match>, Option<&File>)| {
        let mut candidate = assemble(files, top, found, stated, request)?;
        candidate.folder = top.strip_prefix(around_code).unwrap_or_default().to_owned();
        candidate.variant = version.map(|file| Variant::Version(file.name[top.len()..].to_owned()));
        // A notebook and its export are mostly the same code.
        let is_export = version.is_some_and(|version| {
            files.iter().any(|it| {
                it.name != version.name && source::module_name(&it.name) == source::module_name(&version.name)
            })
        });
        candidate.likelihood =
            if names::is_aside(&candidate.folder) || is_export { Likelihood::Unlikely } else { Likelihood::Plausible };
        Some(candidate)
    };
    let mut candidates: Vec<_> = ways.iter().filter_map(candidate).collect();
    if let Some(first) = candidates.first() {
        let used = files.iter().copied().filter(|file| name_in(first, file).is_some_and(|it| first.used.contains(it)));
        candidates.extend(encodings::variants(first, used));
    }
    candidates
}

/// Tells the tests' names for the files of a candidate that is also a program.
pub fn add_names(candidate: &mut Candidate, files: &[&File], request: &Request) {
    let own = |placed: &ProgramFile| {
        let file = files.iter().find(|file| file.path() == Some(&placed.path))?;
        Some(File { name: placed.name.clone(), ..(*file).clone() })
    };
    let own: Vec<_> = candidate.files.iter().filter_map(own).collect();
    let own: Vec<_> = own.iter().collect();
    let entry = own.iter().copied().find(|file| file.name == candidate.entry.file());
    let wanted = &request.coursework.requirements.tested;
    // The program's own entry is the likeliest version of the file that has its name.
    let entry =
        entry.filter(|entry| wanted.len() == 1 || wanted.iter().any(|it| as_named(entry, names::base(it)).is_some()));
    let found = Some(matches(&own, "", wanted, None)).filter(|found| found.len() == wanted.len());
    let found = found.unwrap_or_else(|| matches(&own, "", wanted, entry));
    set_names(candidate, &own, "", &found, None);
    let teachers = request.coursework.provided_for(&candidate.language).unwrap_or_default();
    for file in teachers {
        let placed = name_in(candidate, file).cloned();
        candidate.tested.retain(|(name, _)| *name != file.name || placed.is_none());
        candidate.tested.extend(placed.map(|placed| (file.name.clone(), placed)));
    }
}

/// Finds each wanted file below `top`: in its place, or else anywhere, or else as the only one left of its kind.
fn matches<'a>(files: &[&'a File], top: &str, wanted: &'a [String], stated: Option<&'a File>) -> Vec<Match<'a>> {
    let below: Vec<&File> = files.iter().copied().filter(|file| file.name.starts_with(top) && is_code(file)).collect();
    let is_of_kind = |file: &File, name: &str| {
        names::extension(&source::module_name(names::without_txt(&file.name))) == names::extension(name)
    };
    let has_name = |file: &File, name: &str| as_named(file, names::base(name)).is_some();
    let mut found: Vec<Match> = Vec::new();
    if let Some(stated) = stated {
        let is_missing = |name: &str| below.iter().all(|file| !has_name(file, name));
        let kindred = wanted.iter().filter(|name| is_of_kind(stated, name));
        let name =
            kindred.min_by_key(|name| (as_named(stated, name).is_none(), !has_name(stated, name), !is_missing(name)));
        found.extend(name.map(|name| (&**name, stated)));
    }
    for must_be_in_place in [true, false] {
        for name in wanted {
            let is_in_place = |file: &File| as_named(file, name).is_some_and(|it| it.len() == top.len() + name.len());
            let is_free = |file: &&&File| found.iter().all(|(taken, own)| taken != name && own.name != file.name);
            let named =
                below.iter().filter(|file| if must_be_in_place { is_in_place(file) } else { has_name(file, name) });
            let order = |file: &&&File| {
                let upload = Reverse(file.upload.as_ref().map(|upload| upload.serial));
                (names::is_aside(&file.name[top.len()..]), upload, !file.name.ends_with(names::base(name)), age(file))
            };
            found.extend(named.filter(is_free).min_by_key(order).map(|&file| (&**name, file)));
        }
    }
    for name in wanted {
        let is_missing = |other: &&String| found.iter().all(|(taken, _)| taken != other);
        let missing =
            wanted.iter().filter(is_missing).filter(|other| names::extension(other) == names::extension(name));
        let is_spare = |file: &&&File| {
            is_of_kind(file, name)
                && !names::is_test(&file.name[top.len()..])
                && wanted.iter().all(|it| !has_name(file, it))
        };
        // Where others were found, the student may rightly have helpers that differ from the reference's.
        let is_only_kind = found.iter().all(|(taken, _)| names::extension(taken) != names::extension(name));
        let (notebooks, spare): (Vec<&&File>, Vec<_>) = below.iter().filter(is_spare).partition(|it| it.is_notebook());
        if let (1, [only], true) =
            (missing.count(), &if spare.is_empty() { notebooks } else { spare }[..], is_only_kind)
        {
            found.push((name, only));
        }
    }
    found.sort_by_key(|(name, _)| wanted.iter().position(|it| it == name));
    found
}

fn assemble(
    files: &[&File],
    top: &str,
    found: &[Match],
    stated: Option<&File>,
    request: &Request,
) -> Option<Candidate> {
    let coursework = request.coursework;
    let has_source = files.iter().any(|file| file.dialect.is_native());
    let is_leftover = |file: &File| has_source && file.kind == Kind::MachineCode;
    let mut own: Vec<&File> = files.iter().copied().filter(|it| it.name.starts_with(top) && !is_leftover(it)).collect();
    let sources = found.iter().map(|&(_, file)| file).chain(own.iter().copied().filter(|file| is_code(file)));
    let first =
        sources.min_by_key(|file| (found.iter().all(|(_, it)| it.name != file.name), file.language().is_none()))?;
    let language = match &coursework.requirements.test_language {
        // The problem may ask for PyPy.
        Some(id) if first.other_languages.contains(id) => first.language().unwrap_or(id).to_owned(),
        // GoogleTest tests C too.
        Some(id) if id != "cpp" || first.language() != Some("c") => id.clone(),
        _ => first.language().unwrap_or(EXECUTABLE).to_owned(),
    };
    let inside = |file: &File| file.name[top.len()..].to_owned();
    let teachers = coursework.provided_for(&language).unwrap_or_default();
    let replacement = |file: &File| teachers.iter().find(|it| it.name == inside(file));
    let differs =
        |file: &&&File| is_code(file) && replacement(file).is_some_and(|it| it.facts.digest != file.facts.digest);
    let mut decisions: Vec<_> =
        own.iter().filter(differs).map(|file| Decision::Provided { file: inside(file) }).collect();
    own.retain(|file| replacement(file).is_none());
    let starts = found.iter().map(|&(_, file)| file).chain([first]);
    let starts: Vec<_> = starts.filter_map(|start| own.iter().position(|file| file.name == start.name)).collect();
    let mut used: Vec<_> = Links::new(&own).follow(&starts, 0).used.iter().map(|&index| inside(own[index])).collect();
    let mut seen = HashSet::new();
    used.retain(|name| seen.insert(name.clone()));
    let used_files = own.iter().filter(|file| used.contains(&inside(file)));
    decisions.extend(used_files.filter_map(|file| encodings::decision(file, inside(file), request.stated)));
    let place = |name: String, file: &File| Some(ProgramFile { name, path: file.path()?.clone() });
    let placed = own.iter().filter_map(|file| place(inside(file), file));
    let mut placed: Vec<_> = placed.chain(teachers.iter().filter_map(|file| place(file.name.clone(), file))).collect();
    placed.sort_by(|a, b| a.name.cmp(&b.name));
    let mut candidate = Candidate {
        language,
        entry: Entry::Library { file: inside(first) },
        files: placed,
        used,
        provided: teachers.iter().map(|file| file.name.clone()).collect(),
        encoding: request.stated.encoding.clone(),
        decisions,
        ..Candidate::default()
    };
    set_names(&mut candidate, &own, top, found, stated);
    candidate.tested.retain(|(name, _)| teachers.iter().all(|file| file.name != *name));
    candidate.tested.extend(teachers.iter().map(|file| (file.name.clone(), file.name.clone())));
    Some(candidate)
}

/// A file that the tests do not ask for moves with one beside it that they do.
fn set_names(candidate: &mut Candidate, own: &[&File], top: &str, found: &[Match], stated: Option<&File>) {
    let inside = |file: &File| file.name[top.len()..].to_owned();
    candidate.tested = found.iter().map(|&(name, file)| (name.to_owned(), inside(file))).collect();
    candidate.asked_for = found.len();
    for &(name, file) in found.iter().filter(|(name, file)| names::base(name) != names::base(&file.name)) {
        let is_certain = as_named(file, names::base(name)).is_some() || stated.is_some() || own.len() == 1;
        candidate.decisions.push(Decision::Alias { file: inside(file), name: name.to_owned(), is_certain });
    }
    let mut taken: HashSet<_> = found.iter().map(|(name, _)| (*name).to_owned()).collect();
    let is_a_version = |file: &File| {
        found.iter().any(|(name, it)| {
            it.name == file.name
                || as_named(file, names::base(name)).is_some() && names::folder(&it.name) == names::folder(&file.name)
        })
    };
    for file in own.iter().filter(|file| file.path().is_some() && !is_a_version(file)) {
        let beside = found.iter().find(|(_, it)| names::folder(&it.name) == names::folder(&file.name));
        let name = beside
            .filter(|_| is_code(file))
            .map_or(inside(file), |(name, _)| format!("{}{}", names::folder(name), names::base(&file.name)));
        if taken.insert(name.clone()) {
            candidate.tested.push((name, inside(file)));
        }
    }
}
