//! The case files of other tools, each opened as it is and judged by its own tool's rules.

mod classroom;
mod numbered;
mod shell;
mod vpl;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::options::Answers;
use super::paths::{entries, has_extension};
use crate::error::Result;
use crate::model::{Problem, Script};

const CLASSROOM_FILE: &str = "autograding.json";
const CLASSROOM_FOLDER: &str = ".github/classroom";

/// Where a problem of another tool has its cases.
pub enum Source {
    Vpl(PathBuf),
    /// The folder of `N.run` files.
    Numbered(PathBuf),
    Classroom(PathBuf),
}

impl Source {
    /// The cases that `path` is, or that it is the folder of.
    pub fn at(path: &Path) -> Option<Self> {
        // Editors and course sites name the file `.vpl`, which has no extension.
        let is_vpl = |path: &Path| {
            path.is_file()
                && (has_extension(path, &["cases", "vpl"]) || path.file_name().is_some_and(|name| name == ".vpl"))
        };
        if !path.is_dir() {
            let is_classroom = path.file_name().is_some_and(|name| name.to_string_lossy().ends_with(CLASSROOM_FILE));
            return if is_classroom {
                Some(Self::Classroom(path.into()))
            } else {
                is_vpl(path).then(|| Self::Vpl(path.into()))
            };
        }
        let numbered = [path.to_owned(), path.join("tests")].into_iter().find(|folder| numbered::has_tests(folder));
        let classroom = || {
            [path.join(CLASSROOM_FOLDER), path.to_owned()]
                .map(|it| it.join(CLASSROOM_FILE))
                .into_iter()
                .find(|it| it.is_file())
        };
        let vpl = || {
            let inside = entries(path).unwrap_or_default().into_iter().chain([path.join(".vpl")]);
            <[PathBuf; 1]>::try_from(inside.filter(|path| is_vpl(path)).collect::<Vec<_>>())
                .ok()
                .filter(|[only]| has_usual_name(only))
        };
        numbered
            .map(Self::Numbered)
            .or_else(|| classroom().map(Self::Classroom))
            .or_else(|| vpl().map(|[only]| Self::Vpl(only)))
    }

    pub fn load(&self, answers: Answers) -> Result<Problem> {
        match self {
            Self::Vpl(file) => vpl::load(file),
            Self::Numbered(folder) => numbered::load(folder, answers),
            Self::Classroom(file) => classroom::load(file),
        }
    }

    /// The file or folder that the problem is named after. A name that every such problem has would say nothing.
    pub fn home(&self) -> PathBuf {
        let (Self::Vpl(path) | Self::Numbered(path) | Self::Classroom(path)) = self;
        let mut home = path.as_path();
        while (has_usual_name(home)
            || ["tests", CLASSROOM_FILE, CLASSROOM_FOLDER, ".github"].iter().any(|name| home.ends_with(name)))
            && let Some(parent) = home.parent()
        {
            home = parent;
        }
        if home == Path::new("") { ".".into() } else { home.into() }
    }
}

fn has_usual_name(vpl_file: &Path) -> bool {
    [".vpl", "vpl_evaluate.cases", "evaluate.cases"].iter().any(|name| vpl_file.ends_with(name))
}

fn scripts(problem: &Problem) -> impl Iterator<Item = &Script> {
    problem.cases.iter().filter_map(|case| case.invocation.script.as_deref())
}

/// The programs that the cases' shell commands call, each once.
fn tools(problem: &Problem) -> Vec<String> {
    scripts(problem).flat_map(|script| shell::tools(&script.text)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Other tools let names repeat, or be left out.
fn make_names_unique(problem: &mut Problem) {
    let mut taken = HashSet::new();
    for (case, number) in problem.cases.iter_mut().zip(1..) {
        case.name = crate::text::clip(case.name.trim(), 100);
        if case.name.is_empty() {
            case.name = format!("case-{number}");
        }
        while !taken.insert(case.name.clone()) {
            case.name += &format!(" ({number})");
        }
    }
}
