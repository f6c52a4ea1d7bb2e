//! A folder of `NAME.in` with `NAME.out` or `NAME.ans`. Each sub-folder is a group.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::findings::Findings;
use super::options::Answers;
use super::paths::{entries, has_extension, is_litter};
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::model::{Case, Group, Problem};
use crate::{files, submission, text};

const DEEPEST: usize = 8;
const SOLUTION_NAMES: [&str; 4] = ["solution", "reference", "sol", "solver"];
const ANSWERS: [&str; 2] = ["ans", "out"];

fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST).follow_links(true).into_iter();
    let kept = entries.filter_entry(|entry| !is_litter(entry.path()) && entry.file_name() != "submissions");
    kept.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
        .map(move |entry| entry.map(|entry| entry.into_path()).map_err(|cause| Error::unreadable(folder, cause)))
}

/// Makefile.in and config.h.in are no cases.
fn is_input(path: &Path) -> bool {
    has_extension(path, &["in"])
        && !["Makefile.in", "MANIFEST.in", "config.h.in"].iter().any(|name| path.ends_with(name))
}

pub fn has_cases(folder: &Path) -> bool {
    walk(folder).flatten().any(|path| is_input(&path))
}

pub fn has_solutions(folder: &Path) -> bool {
    folder.join("submissions").is_dir() || !solutions(folder).is_empty()
}

pub fn is_solution(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| SOLUTION_NAMES.iter().any(|name| stem.eq_ignore_ascii_case(name)))
        && !has_extension(path, &["in", "ans", "out", "md", "txt", "pdf", "tex"])
}

fn solutions(folder: &Path) -> Vec<PathBuf> {
    entries(folder).unwrap_or_default().into_iter().filter(|path| is_solution(path)).collect()
}

pub fn load(folder: &Path, answers: Answers) -> Result<Problem> {
    let mut findings = Findings::default();
    let mut paths: Vec<PathBuf> = walk(folder).filter_map(|path| findings.accept(path)).collect();
    // In this order NAME.ans comes after NAME.out, and so replaces it.
    paths.sort_by(|a, b| b.cmp(a));
    let name = |path: &Path| files::name_below(folder, &path.with_extension(""));
    let mut answer_files: HashMap<String, &PathBuf> =
        paths.iter().filter(|path| has_extension(path, &ANSWERS)).map(|path| (name(path), path)).collect();
    for unused in paths.iter().filter(|path| has_extension(path, &["out"]) && answer_files[&name(path)] != *path) {
        findings.warn(unused, "is not used, since there is an .ans file of the same name");
    }
    let usual = if paths.iter().any(|path| has_extension(path, &["ans"])) { "ans" } else { "out" };
    let group = |name: &str| name.rsplit_once('/').map_or("", |(group, _)| group).to_owned();
    let mut inputs: Vec<_> = paths.iter().filter(|path| is_input(path)).map(|path| (name(path), path)).collect();
    inputs
        .sort_by(|a, b| text::natural_order(&group(&a.0), &group(&b.0)).then_with(|| text::natural_order(&a.0, &b.0)));

    let mut problem = Problem::default();
    for (name, input) in inputs {
        let group = group(&name);
        let hidden = group.split('/').any(|part| ["secret", "hidden"].contains(&&*part.to_lowercase()));
        if problem.groups.last().is_none_or(|last| last.name != group) {
            problem.groups.push(Group { name: group, ..Group::default() });
        }
        if problem.cases.last().is_some_and(|last| last.name == name) {
            findings.fault(input, format_args!("is a second input for the case `{name}`"));
        }
        let answer = answer_files.remove(&name).cloned().unwrap_or_else(|| input.with_extension(usual));
        let case = findings.case(name, input, answer, answers);
        problem.cases.push(Case { group: problem.groups.len() - 1, hidden, ..case });
    }
    let mut orphans: Vec<_> = answer_files.into_values().filter(|path| !path.ends_with("a.out")).collect();
    orphans.sort();
    orphans.into_iter().for_each(|path| findings.warn(path, "has no .in file beside it, so it is not used"));
    if problem.cases.is_empty() {
        findings.fault(folder, "has no cases, so there is nothing to grade");
    }
    findings.check()?;
    Ok(Problem { warnings: findings.warnings, ..problem })
}

/// Gives the problem a reference: a file such as `solution.py` in its folder, or else an accepted example.
pub fn solved(mut problem: Problem, answers: Answers, languages: &Languages) -> Problem {
    let accepted = problem.examples.iter().flat_map(|examples| entries(&examples.join("accepted")).unwrap_or_default());
    let paths = solutions(&problem.path).into_iter().chain(accepted);
    let mut programs: Vec<_> = paths.filter_map(|path| submission::program_at(&path).ok()).collect();
    programs.retain(|program| languages.identify(program).is_some());
    problem.reference = languages.first_runnable(programs);
    if problem.reference.is_none() && answers == Answers::Optional {
        let advice = "a folder of cases takes its answers from a file in it named like solution.py";
        problem.warnings.push(format!("{}: {advice}", problem.path.display()));
    }
    problem
}
