//! Finds out what is to be graded, and refuses bad input before anything runs.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use globset::{Glob, GlobSetBuilder};

use super::{Context, RunOptions, listing, time_limit};
use crate::error::{Error, Result};
use crate::model::{Problem, Submission};
use crate::submission::{self, Assignment, Given, OverridesFile};
use crate::text::count;
use crate::work_folder::WorkFolder;

/// Whom to grade on some problems, and what to change in those for this run.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Files and classes. With none and no `programs`, each problem's examples, or else its reference.
    pub submissions: Vec<PathBuf>,
    /// Folders that are each one program.
    pub programs: Vec<PathBuf>,
    /// The teacher's rule for late work, and decisions about single students.
    pub overrides: Option<PathBuf>,
    /// Further paths that no program may read, such as earlier years' solutions.
    pub private: Vec<PathBuf>,
    /// Grade the reference too.
    pub reference: bool,
    /// With any, only the cases that one of them matches.
    pub cases: Vec<Glob>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

impl Request {
    /// `verb` says what there is then nothing to do, such as `grade`.
    pub fn matches_no_case(&self, verb: &str) -> Error {
        let patterns: Vec<_> = self.cases.iter().map(|glob| format!("`{glob}`")).collect();
        Error::input(format!("nothing to {verb}: no case matches {}", patterns.join(" or ")))
    }
}

/// One submission on a stretch of its problem's cases.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Job {
    /// An index into the plan's assignments.
    pub assignment: usize,
    /// An index into that assignment's submissions.
    pub submission: usize,
    pub cases: Range<usize>,
}

pub struct Plan {
    pub context: Context,
    pub assignments: Vec<Assignment>,
    pub notes: Vec<String>,
    /// The full path of the overrides, under which the cache knows the work that they were made for.
    pub(super) overrides: Option<PathBuf>,
}

impl Plan {
    /// `folder` is where `problems` were unpacked, if any were.
    pub fn new(problems: Vec<Problem>, request: &Request, options: &RunOptions, folder: WorkFolder) -> Result<Self> {
        let private =
            [&request.submissions[..], &request.programs, request.overrides.as_slice(), &request.private].concat();
        let context = Context::open(options, folder, &problems, &private)?;
        let overrides = request.overrides.as_deref().map(OverridesFile::open).transpose()?;
        let given = Given { paths: &request.submissions, programs: &request.programs, overrides: overrides.as_ref() };
        let (mut assignments, mut notes) =
            submission::assignments(problems, &given, request.reference, &context.languages.catalog, &context.folder)?;
        for assignment in &mut assignments {
            if request.time_limit.is_none() && !assignment.submissions.is_empty() {
                notes.extend(time_limit::derive(&context, &mut assignment.problem, &|_| {})?);
            }
            if !assignment.submissions.is_empty() {
                notes.extend(listing::list_tests(&context, &mut assignment.problem)?);
            }
            let limits = &mut assignment.problem.rules.limits;
            limits.time = request.time_limit.unwrap_or(limits.time);
            limits.wall = limits.wall.filter(|_| request.time_limit.is_none());
            limits.memory = request.memory_limit.unwrap_or(limits.memory);
            assignment
                .problem
                .cases
                .iter_mut()
                .for_each(|case| case.time = case.time.filter(|_| request.time_limit.is_none()));
            notes.extend(select_cases(&mut assignment.problem, &request.cases)?);
        }
        assignments.retain(|assignment| !assignment.problem.cases.is_empty() && !assignment.submissions.is_empty());
        if assignments.is_empty() {
            return Err(request.matches_no_case("grade"));
        }
        Ok(Self { context, assignments, notes, overrides: overrides.and_then(|file| file.identity()) })
    }

    /// A job for each submission, in the order of the report.
    pub fn jobs(&self) -> Vec<Job> {
        let jobs = self.assignments.iter().enumerate().flat_map(|(assignment, content)| {
            let cases = 0..content.problem.cases.len();
            (0..content.submissions.len()).map(move |submission| Job { assignment, submission, cases: cases.clone() })
        });
        jobs.collect()
    }

    pub fn submission(&self, job: &Job) -> &Submission {
        &self.assignments[job.assignment].submissions[job.submission]
    }
}

/// Keeps the cases and self-tests that a pattern matches by their whole name, their own name or their group's, and
/// gives a note.
pub fn select_cases(problem: &mut Problem, patterns: &[Glob]) -> Result<Option<String>> {
    if patterns.is_empty() {
        return Ok(None);
    }
    let set = patterns
        .iter()
        .fold(&mut GlobSetBuilder::new(), |set, glob| set.add(glob.clone()))
        .build()
        .map_err(Error::input)?;
    let (all, groups) = (problem.cases.len(), &mut problem.groups);
    let is_selected = |case: &str, group: &str| {
        let own = case.rsplit('/').next().unwrap_or_default();
        [case, own, group].into_iter().any(|name| !name.is_empty() && set.is_match(name))
    };
    problem.cases.retain(|case| is_selected(&case.name, &groups[case.group].name));
    if let Some(package) = &mut problem.package {
        let folder_of = |name: &str| name.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
        package.self_tests.retain(|test| is_selected(&test.case.name, &folder_of(&test.case.name)));
    }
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
