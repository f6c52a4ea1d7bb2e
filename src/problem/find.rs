//! Tells what kind of problem a path holds, and finds its files.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Answers, native};
use crate::error::{Error, Result};
use crate::model::Problem;
use crate::work_folder::WorkFolder;
use crate::{files, text};

const MAIN_FILES: [&str; 2] = ["problem.yaml", "problem.yml"];

/// Loads the problem at `path`, or each problem in it, in the order of their ids.
pub fn load_all(path: &Path, answers: Answers, _unpack_into: &WorkFolder) -> Result<Vec<Problem>> {
    if let Some(problem) = load_one(path, answers) {
        return Ok(vec![problem?]);
    }
    let entries = std::fs::read_dir(path).map_err(|cause| Error::unreadable(path, cause))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| !is_litter(path)).collect();
    paths.retain(|path| path.is_dir() || is_yaml(path));
    paths.sort();
    let (mut problems, mut failures) = (Vec::<Problem>::new(), Vec::new());
    for outcome in paths.iter().filter_map(|path| load_one(path, answers)) {
        match outcome {
            Ok(problem) if problems.iter().any(|other| other.id == problem.id) => {
                failures.push(format!("{}: a second problem with the id `{}`", problem.path.display(), problem.id));
            }
            Ok(problem) => problems.push(problem),
            Err(error) => failures.push(error.to_string()),
        }
    }
    if !failures.is_empty() {
        return Err(Error::input(failures.join("\n")));
    }
    if problems.is_empty() {
        return Err(Error::input("holds no problem: there is no problem.yaml in it or in its folders").at(path));
    }
    problems.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(problems)
}

/// `None` for a folder that is not itself a problem.
fn load_one(path: &Path, answers: Answers) -> Option<Result<Problem>> {
    let home = match path.parent() {
        Some(folder) if MAIN_FILES.iter().any(|name| path.ends_with(name)) && path.is_file() => {
            if folder == Path::new("") { Path::new(".") } else { folder }
        }
        _ => path,
    };
    let loaded = if home.is_dir() {
        let main = if home == path {
            MAIN_FILES.iter().map(|name| home.join(name)).find(|main| main.is_file())?
        } else {
            path.into()
        };
        case_files(&home.join("cases")).and_then(|case_files| native::load(&main, &case_files, answers))
    } else {
        native::load(path, &[], answers)
    };
    Some(loaded.map(|problem| placed(problem, home)))
}

/// Gives a problem what follows from where it lies: its id, and its example solutions.
fn placed(mut problem: Problem, home: &Path) -> Problem {
    let whole = home.canonicalize().unwrap_or_else(|_| home.to_owned());
    let named = if home.file_name().is_some() { home } else { &whole };
    let id = if home.is_dir() { named.file_name() } else { named.file_stem() };
    problem.id = id.unwrap_or("problem".as_ref()).to_string_lossy().into_owned();
    if problem.name.is_empty() {
        problem.name = problem.id.clone();
    }
    let beside = |folder: &Path| folder.join("submissions").join(&problem.id);
    let mut candidates = whole.ancestors().take(3).map(beside).chain([beside(Path::new("")), home.join("submissions")]);
    problem.examples = candidates.find(|folder| folder.is_dir());
    problem.path = home.to_owned();
    problem
}

fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| files::is_litter(&name.to_string_lossy()))
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml"))
}

/// The case files under a folder, each with the name of its group, in natural order.
fn case_files(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    if folder.is_dir() {
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|entry| !is_litter(entry.path()))
        {
            let path = entry.map_err(|cause| Error::unreadable(folder, cause))?.into_path();
            if is_yaml(&path) && path.is_file() {
                found.push((files::name_below(folder, &path.with_extension("")), path));
            }
        }
    }
    found.sort_by(|a, b| text::natural_order(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    Ok(found)
}
