//! Reads `tests` and `libraries`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::case_io;
use super::spec::{TestSpec, TestsSpec};
use super::values::{self, one_or_many};
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::model::{Framework, Problem, ProgramFile, Requirements, Suite, SuiteSettings, TestRunner, TestSettings};
use crate::source;
use crate::yaml::{Node, Reader};
use crate::{files, names, text};

const MOST_FILES: usize = 50_000;

/// Adds the suite that `node` states to the problem's last group.
pub fn read(reader: &mut Reader<'_>, node: &Node, hidden: bool, problem: &mut Problem) {
    if problem.rules.is_output_only {
        return reader.fault(node, "`tests` has no place here: under `mode: output` no program is handed in");
    }
    let spec: TestsSpec = reader.fields(node, "`tests`");
    if !node.is_map() {
        return;
    }
    let runner = match (spec.framework, spec.command, spec.report) {
        (Some(framework), None, None) => Ok(TestRunner::Framework(framework)),
        (None, Some(line), Some(report)) => {
            case_io::file_name(report.0.trim()).map(|report| TestRunner::Command { line: line.0, report })
        }
        // Its fault has been reported.
        (None, None, None) if node.get("framework").is_some() => return,
        _ => Err("`tests` has either a `framework`, or a `command` and the `report` that it writes".to_owned()),
    };
    let Some(runner) = reader.accept(node, runner) else { return };
    if problem.is_kit {
        return reader.fault(node, "`tests` has no place beside `kit`, which lists the tests itself");
    }
    if problem.reference.is_none() && reader.is_clean() {
        reader.fault(node, "`tests` needs a `reference` solution: the tests are listed by running them with it");
    }
    if node.get("files").is_none() && matches!(runner, TestRunner::Framework(_)) {
        reader.fault(node, "`files` is missing: the files that hold the tests");
    }
    let mut files = read_files(reader, node, problem);
    if runner == TestRunner::Framework(Framework::Cargo) && files.iter().all(|file| file.name != "Cargo.toml") {
        files.extend(problem.reference.iter().flat_map(|it| &it.files).find(|it| it.name == "Cargo.toml").cloned());
    }
    let libraries = read_libraries(reader, node);
    let suite = Suite { runner, files, libraries, digest: String::new(), has_hidden: false, fault: None };
    problem.rules.suites.push(suite);
    let only = one_or_many(reader, node, "only");
    let only = only.iter().filter_map(|item| reader.scalar(item, "a test's name")).map(str::to_owned).collect();
    let tests = values::pairs(reader, node, "cases").into_iter().map(|(pattern, settings)| {
        let TestSpec { points, hidden, time, hint } = reader.fields(&settings, "a test's settings");
        let (points, hidden, time) = (points.map(|it| it.0), hidden.map(|it| it.0), time.map(|it| it.0));
        TestSettings { pattern, points, hidden, time, hint: hint.map(|hint| hint.0.trim().to_owned()) }
    });
    let (tests, file) = (tests.collect(), reader.document.path.clone());
    problem.unlisted.push(SuiteSettings { group: problem.groups.len() - 1, hidden, only, tests, file });
}

/// A file keeps its path from the reference's folder if it is in that, and otherwise the path that was written.
fn read_files(reader: &mut Reader<'_>, node: &Node, problem: &Problem) -> Vec<ProgramFile> {
    let reference = problem.reference.iter().flat_map(|program| &program.files);
    let in_reference: Vec<_> =
        reference.filter_map(|file| Some((file.path.canonicalize().ok()?, &file.name))).collect();
    let mut all: Vec<ProgramFile> = Vec::new();
    for item in one_or_many(reader, node, "files") {
        for mut file in files_at(reader, &item) {
            let real = file.path.canonicalize().unwrap_or_default();
            if let Some((_, name)) = in_reference.iter().find(|(path, _)| *path == real) {
                file.name = (*name).clone();
            }
            if problem.requirements.submit.contains(&file.name) {
                reader.fault(
                    &item,
                    format!("`{}` is also in `submit`, and would replace every student's work", file.name),
                );
            } else if names::among(names::base(&file.name), "problem.yaml problem.yml") {
                reader.fault(
                    &item,
                    "this would give students the problem itself, with its answers; name the files in it",
                );
            } else if all.iter().all(|other| other.name != file.name) {
                all.push(file);
            }
        }
    }
    all
}

pub fn read_libraries(reader: &mut Reader<'_>, parent: &Node) -> Vec<ProgramFile> {
    let mut all = Vec::new();
    for item in one_or_many(reader, parent, "libraries") {
        for path in paths_at(reader, &item) {
            let name = names::decode(path.file_name().unwrap_or_default());
            all.extend(files_in(reader, &item, &path, &name));
        }
    }
    all
}

fn files_at(reader: &mut Reader<'_>, node: &Node) -> Vec<ProgramFile> {
    let home = reader.document.path.parent().unwrap_or(Path::new(""));
    let named = paths_at(reader, node).into_iter().map(|path| {
        let written = path.strip_prefix(home).ok().and_then(|rest| case_io::file_name(&rest.to_string_lossy()).ok());
        let name = written.unwrap_or_else(|| names::decode(path.file_name().unwrap_or_default()));
        files_in(reader, node, &path, name.trim_end_matches('/'))
    });
    named.flatten().collect()
}

/// The file at `path` under `name`, or the files of the folder there below `name`.
fn files_in(reader: &mut Reader<'_>, node: &Node, path: &Path, name: &str) -> Vec<ProgramFile> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !files::is_litter(&name) && name != "__pycache__"
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let found = match entries.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>() {
        Ok(found) if found.len() > MOST_FILES => Err(format!("this folder has more than {MOST_FILES} files")),
        found => found.map_err(|cause| cause.to_string()),
    };
    let named = |entry: DirEntry| {
        let name = format!("{name}/{}", files::name_below(path, entry.path())).trim_matches('/').to_owned();
        ProgramFile { name, path: entry.into_path() }
    };
    reader.accept(node, found).into_iter().flatten().filter(|entry| entry.file_type().is_file()).map(named).collect()
}

/// What a path leads to, whose last part may have a `*`.
fn paths_at(reader: &mut Reader<'_>, node: &Node) -> Vec<PathBuf> {
    let Some(written) = node.text().filter(|written| written.contains('*')) else {
        return values::existing(reader, node).into_iter().collect();
    };
    let path = values::resolve(reader, written);
    let folder = path.parent().unwrap_or(Path::new(""));
    let pattern = path.file_name().unwrap_or_default().to_string_lossy();
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let found = entries.map(|entry| names::decode(&entry.file_name()));
    let mut found: Vec<_> = found.filter(|name| text::matches(&pattern, name) && !files::is_litter(name)).collect();
    found.sort();
    if found.is_empty() {
        reader.fault(node, format!("no file matches `{written}`; a `*` may stand only in the last part of a path"));
    }
    found.iter().map(|name| folder.join(name)).collect()
}

/// Settles what follows from all the suites together. `shared` are the problem's own `libraries`.
pub fn finish(problem: &mut Problem, shared: Vec<ProgramFile>, languages: &Languages) -> Result<()> {
    let requirements = &mut problem.requirements;
    if !problem.cases.is_empty() && !shared.is_empty() {
        requirements.provided.entry(Requirements::ANY_LANGUAGE.into()).or_default();
        requirements.provided.values_mut().for_each(|provided| provided.files.extend_from_slice(&shared));
    }
    if problem.rules.suites.is_empty() {
        return Ok(());
    }
    for suite in &mut problem.rules.suites {
        suite.libraries.extend_from_slice(&shared);
        let mut digest = blake3::Hasher::new();
        for file in suite.all_files() {
            digest.update(format!("\0{}\0", file.name).as_bytes());
            let read = std::fs::File::open(&file.path).and_then(|contents| digest.update_reader(contents).map(drop));
            read.map_err(|cause| Error::unreadable(&file.path, cause))?;
        }
        suite.digest = digest.finalize().to_hex().to_string();
    }
    requirements.test_language = problem.rules.suites.iter().find_map(Suite::language).map(str::to_owned);
    let tests: HashSet<_> = problem.rules.suites.iter().flat_map(|suite| &suite.files).map(|it| &it.name).collect();
    // A kit states what would follow from the reference.
    let Some(reference) = problem.reference.as_mut().filter(|_| !problem.unlisted.is_empty()) else { return Ok(()) };
    reference.files.retain(|file| !tests.contains(&file.name));
    let catalog = &languages.catalog;
    let is_students = |name: &&String| {
        catalog.dialect_of(name).is_some() && requirements.provided_files().all(|file| file.name != **name)
    };
    // A reference of one file goes by the name in `submit`.
    let own = reference.files.iter().filter(|_| reference.files.len() > 1 || requirements.submit.is_empty());
    let mut tested: Vec<_> = requirements.submit.iter().chain(own.map(|it| &it.name)).filter(is_students).collect();
    // A script or a notebook beside the solution is not what the tests import.
    let is_extra = |name: &String| {
        catalog.is_auxiliary(name) || source::has_notebook_name(name) && !requirements.submit.contains(name)
    };
    if !tested.iter().all(|name| is_extra(name)) {
        tested.retain(|name| !is_extra(name));
    }
    let mut tested: Vec<_> = tested.into_iter().map(|name| source::module_name(name)).collect();
    let mut seen = HashSet::new();
    tested.retain(|name| seen.insert(name.clone()));
    if reference.files.is_empty() {
        return Err(Error::input("the `reference` has only tests, and no solution").at(&problem.unlisted[0].file));
    }
    requirements.tested = tested;
    requirements.has_only_tests = problem.cases.is_empty();
    Ok(())
}
