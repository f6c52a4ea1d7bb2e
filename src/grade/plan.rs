//! Finds out what is to be graded, and refuses bad input before anything runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use globset::{Glob, GlobSetBuilder};

use super::{Context, RunOptions};
use crate::error::{Error, Result};
use crate::model::{Problem, Submission, Work};
use crate::problem;
use crate::submission::{self, Found, Search};
use crate::text::count;
use crate::work_folder::WorkFolder;

/// Whom to grade on some problems, and what to change in those for this run.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Files and classes. With none and no `programs`, each problem's examples, or else its reference.
    pub submissions: Vec<PathBuf>,
    /// Folders that are each one program.
    pub programs: Vec<PathBuf>,
    /// Grade the reference too.
    pub reference: bool,
    /// With any, only the cases that one of them matches.
    pub cases: Vec<Glob>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

/// A problem, and its submissions in the order of their names.
#[derive(Debug)]
pub struct Assignment {
    pub problem: Problem,
    pub submissions: Vec<Submission>,
}

pub struct Plan {
    pub context: Context,
    pub assignments: Vec<Assignment>,
    pub notes: Vec<String>,
}

impl Plan {
    /// `folder` is where `problems` were unpacked, if any were.
    pub fn new(mut problems: Vec<Problem>, request: &Request, setup: &RunOptions, folder: WorkFolder) -> Result<Self> {
        let mut given = [&request.submissions[..], &request.programs].concat();
        let context = Context::open(setup, folder, &problems, &given)?;
        if let ([problem], [path]) = (&problems[..], &request.submissions[..])
            && request.programs.is_empty()
            && is_own_examples(problem, path)
        {
            given.clear();
        }
        let mut notes: Vec<String> =
            problems.iter_mut().flat_map(|problem| std::mem::take(&mut problem.warnings)).collect();
        let mut assignments = Vec::new();
        if given.is_empty() {
            for problem in problems {
                let (submissions, skipped) = context.examples(&problem)?;
                notes.extend(skipped);
                assignments.push(Assignment { problem, submissions });
            }
        } else {
            let found =
                context.discover(&problems.iter().collect::<Vec<_>>(), &request.submissions, &request.programs)?;
            notes.extend(found.notes);
            for (problem, mut submissions) in problems.into_iter().zip(found.by_problem) {
                if let Some(package) = &problem.package {
                    for submission in &mut submissions {
                        submission.work = problem::admit(&submission.work, &package.admission, &context.languages);
                    }
                }
                assignments.push(Assignment { problem, submissions });
            }
            if assignments.iter().all(|assignment| assignment.submissions.is_empty()) {
                let paths: Vec<_> = given.iter().map(|path| path.display().to_string()).collect();
                notes.insert(0, format!("nothing to grade: there is no submission in {}", paths.join(", ")));
                return Err(Error::input(notes.join("\n")));
            }
        }
        for assignment in &mut assignments {
            if request.reference || given.is_empty() && assignment.submissions.is_empty() {
                assignment.add_reference()?;
            }
            assignment.submissions.sort_by(|a, b| a.name.cmp(&b.name));
            if request.time_limit.is_none() && !assignment.submissions.is_empty() {
                notes.extend(context.derive_time_limit(&mut assignment.problem)?);
            }
            let limits = &mut assignment.problem.rules.limits;
            limits.time = request.time_limit.unwrap_or(limits.time);
            limits.wall = limits.wall.filter(|_| request.time_limit.is_none());
            limits.memory = request.memory_limit.unwrap_or(limits.memory);
            notes.extend(select_cases(&mut assignment.problem, &request.cases)?);
        }
        assignments.retain(|assignment| !assignment.problem.cases.is_empty() && !assignment.submissions.is_empty());
        if assignments.is_empty() {
            let patterns: Vec<_> = request.cases.iter().map(|glob| format!("`{glob}`")).collect();
            return Err(Error::input(format!("nothing to grade: no case matches {}", patterns.join(" or "))));
        }
        Ok(Self { context, assignments, notes })
    }
}

/// A package's own examples are judged by its rules, also where their folder is named.
fn is_own_examples(problem: &Problem, path: &Path) -> bool {
    let own = problem.package.as_ref().and_then(|_| problem.path.join("submissions").canonicalize().ok());
    own.is_some() && own == path.canonicalize().ok()
}

impl Assignment {
    fn add_reference(&mut self) -> Result<()> {
        if self.problem.reference.is_none() && self.problem.builtin.is_none() {
            let cause = "nothing to grade: it has no `reference` solution, so name a submission after the problem";
            return Err(Error::input(cause).at(&self.problem.path));
        }
        let mut name = "reference".to_owned();
        while self.submissions.iter().any(|submission| submission.name == name) {
            name += " (the problem's)";
        }
        self.submissions.push(Submission::new(name, Work::Reference));
        Ok(())
    }
}

impl Context {
    fn discover(&self, problems: &[&Problem], paths: &[PathBuf], programs: &[PathBuf]) -> Result<Found> {
        let ids: Vec<&str> = problems.iter().map(|problem| problem.id.as_str()).collect();
        let is_source = |name: &str| self.languages.is_source(name);
        submission::discover(
            paths,
            programs,
            &Search { problems: &ids, is_source: &is_source, unpack_into: &self.folder.lasting_subfolder()? },
        )
    }

    /// A problem's example solutions, and notes on the files among them that were passed over.
    pub fn examples(&self, problem: &Problem) -> Result<(Vec<Submission>, Vec<String>)> {
        if let Some(package) = &problem.package {
            let examples = package.examples.iter().map(|example| example.submission.clone());
            let notes = package.passed_over.iter().map(|note| format!("{}: {note}", problem.id));
            return Ok((examples.collect(), notes.collect()));
        }
        let mut found = self.discover(&[problem], problem.examples.as_slice(), &[])?;
        Ok((found.by_problem.swap_remove(0), found.notes))
    }
}

/// Keeps the cases that a pattern matches by their whole name, their own name or their group's, and gives a note.
fn select_cases(problem: &mut Problem, patterns: &[Glob]) -> Result<Option<String>> {
    if patterns.is_empty() {
        return Ok(None);
    }
    let set = patterns
        .iter()
        .fold(&mut GlobSetBuilder::new(), |set, glob| set.add(glob.clone()))
        .build()
        .map_err(Error::input)?;
    let (all, groups) = (problem.cases.len(), &mut problem.groups);
    problem.cases.retain(|case| {
        let own = case.name.rsplit('/').next().unwrap_or_default();
        [&case.name, own, &groups[case.group].name].into_iter().any(|name| !name.is_empty() && set.is_match(name))
    });
    // Groups keep their places, and one with no case left is worth nothing.
    for (index, group) in groups.iter_mut().enumerate() {
        if !problem.cases.iter().any(|case| case.group == index) {
            group.points = group.points.map(|_| 0.0);
        }
    }
    let kept = problem.cases.len();
    Ok((kept < all).then(|| {
        format!("{}: only {kept} of {} were graded, so the scores are not final", problem.id, count(all, "case"))
    }))
}
