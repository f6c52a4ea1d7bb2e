//! Tells what kind of problem a path holds, and finds its files.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::options::Answers;
use super::paths::{entries, has_extension, is_litter, is_yaml};
use super::{foreign, native, package, plain};
use crate::archive::{self, Budget};
use crate::error::{Error, ErrorKind, Result};
use crate::language::Languages;
use crate::model::Problem;
use crate::model::units::GIB;
use crate::work_folder::WorkFolder;
use crate::{files, text};

const MAIN_FILES: [&str; 2] = ["problem.yaml", "problem.yml"];
const LARGEST_ZIP: Budget = Budget::new(8 * GIB, 200_000, 24);

/// Loads the problem at `path`, or each problem in it, in the order of their ids. They may refer to files in `work`.
pub fn load_all(path: &Path, answers: Answers, languages: &Languages, work: &WorkFolder) -> Result<Vec<Problem>> {
    if is_zip(path) {
        return load_zip(path, answers, languages, work);
    }
    if let Some(problem) = load_one(path, answers, languages, work) {
        return Ok(vec![problem?]);
    }
    let mut paths = entries(path)?;
    paths.retain(|path| path.is_dir() || is_yaml(path) || has_extension(path, &["cases", "vpl"]));
    let (mut problems, mut failures) = (Vec::<Problem>::new(), Vec::new());
    for outcome in paths.iter().filter_map(|path| load_one(path, answers, languages, work)) {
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
        return Err(
            Error::input("holds no problem: there is no problem.yaml or NAME.in in it or in its folders").at(path)
        );
    }
    problems.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(problems)
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip", "kpp"]) && path.is_file()
}

fn load_zip(zip: &Path, answers: Answers, languages: &Languages, work: &WorkFolder) -> Result<Vec<Problem>> {
    let stem = zip.file_stem().filter(|stem| Path::new(stem).file_name().is_some());
    let unpacked = work.lasting_subfolder()?.join(stem.unwrap_or("problem".as_ref()));
    archive::extract(zip, &unpacked, &mut { LARGEST_ZIP })?;
    let top = match &entries(&unpacked)?[..] {
        [wrapper] if wrapper.is_dir() && !wrapper.ends_with("data") => wrapper.clone(),
        _ => unpacked.clone(),
    };
    let renamed = |text: &str| text.replace(&*unpacked.to_string_lossy(), &zip.to_string_lossy());
    let mut problems = load_all(&top, answers, languages, work).map_err(|error| match error.kind() {
        ErrorKind::Input => Error::input(renamed(&error.to_string())),
        _ => error,
    })?;
    for problem in &mut problems {
        problem.archive = Some(zip.to_owned());
        problem.warnings.iter_mut().for_each(|warning| *warning = renamed(warning));
    }
    Ok(problems)
}

/// `None` for a folder that is not itself a problem.
fn load_one(path: &Path, answers: Answers, languages: &Languages, work: &WorkFolder) -> Option<Result<Problem>> {
    let home = match path.parent() {
        Some(folder) if MAIN_FILES.iter().any(|name| path.ends_with(name)) && path.is_file() => {
            if folder == Path::new("") { Path::new(".") } else { folder }
        }
        _ => path,
    };
    let main = if home == path { main_file(home) } else { Some(path.into()) };
    if let Some(source) =
        main.is_none().then(|| foreign::Source::at(home)).flatten().filter(|_| !package::is_package(home, None))
    {
        return Some(
            source.load(answers).map(|problem| plain::solved(placed(problem, &source.home()), answers, languages)),
        );
    }
    let loaded = match main {
        _ if !home.is_dir() => native::load(path, &[], answers, languages),
        _ if package::is_package(home, main.as_deref()) => {
            package::load(home, main.as_deref(), answers, languages, work)
        }
        Some(main) => {
            case_files(&home.join("cases")).and_then(|case_files| native::load(&main, &case_files, answers, languages))
        }
        None if is_plain(home) => {
            return Some(
                plain::load(home, answers).map(|problem| plain::solved(placed(problem, home), answers, languages)),
            );
        }
        None => return None,
    };
    Some(loaded.map(|problem| placed(problem, home)))
}

fn main_file(home: &Path) -> Option<PathBuf> {
    MAIN_FILES.iter().map(|name| home.join(name)).find(|main| main.is_file())
}

/// Whether a folder with no problem.yaml is one problem of loose cases, and its sub-folders are only groups.
fn is_plain(folder: &Path) -> bool {
    let is_problem = |path: &PathBuf| {
        is_yaml(path)
            || main_file(path).is_some()
            || package::is_package(path, None)
            || path.is_dir() && foreign::Source::at(path).is_some()
            || plain::has_solutions(path) && plain::has_cases(path)
    };
    let inside = entries(folder).unwrap_or_default();
    let holds_problems = || folder.ends_with("problems") || inside.iter().any(is_problem);
    inside.iter().any(|path| has_extension(path, &["in"]) && path.is_file())
        || !holds_problems() && plain::has_cases(folder)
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
    problem.examples = candidates.find(|folder| folder.is_dir()).filter(|_| problem.package.is_none());
    problem.path = home.to_owned();
    problem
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
