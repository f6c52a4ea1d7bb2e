//! Who is graded on which problem.

use std::path::Path;

use super::discover::{Given, discover};
use crate::error::{Error, Result};
use crate::model::{Problem, Submission, Work};
use crate::source::Catalog;
use crate::work_folder::WorkFolder;

/// A problem, and its submissions in the order of their names.
#[derive(Debug)]
pub struct Assignment {
    pub problem: Problem,
    pub submissions: Vec<Submission>,
}

/// With nothing given, each problem's examples, or else its reference. Also gives the notes for the teacher.
pub fn assignments(
    mut problems: Vec<Problem>,
    given: &Given,
    with_reference: bool,
    catalog: &Catalog,
    folder: &WorkFolder,
) -> Result<(Vec<Assignment>, Vec<String>)> {
    let are_examples = given.programs.is_empty()
        && match (&problems[..], given.paths) {
            ([problem], [path]) => is_own_examples(problem, path),
            (_, paths) => paths.is_empty(),
        };
    let mut notes: Vec<_> = problems.iter_mut().flat_map(|problem| std::mem::take(&mut problem.warnings)).collect();
    let mut by_problem = Vec::new();
    if are_examples {
        if given.overrides.is_some() {
            return Err(Error::input("--overrides is about students, so name their submissions after the problem"));
        }
        for problem in &problems {
            let (submissions, skipped) = examples(problem, catalog, folder)?;
            notes.extend(skipped);
            by_problem.push(submissions);
        }
    } else {
        let found = discover(&problems.iter().collect::<Vec<_>>(), given, catalog, &folder.lasting_subfolder()?)?;
        notes.extend(found.notes);
        by_problem = found.by_problem;
        if by_problem.iter().all(Vec::is_empty) {
            let paths: Vec<_> = given.paths.iter().chain(given.programs).map(|it| it.display().to_string()).collect();
            notes.insert(0, format!("nothing to grade: there is no submission in {}", paths.join(", ")));
            return Err(Error::input(notes.join("\n")));
        }
    }
    let assign = |(problem, submissions)| {
        let mut assignment = Assignment { problem, submissions };
        if with_reference || are_examples && assignment.submissions.is_empty() {
            assignment.add_reference()?;
        }
        assignment.submissions.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(assignment)
    };
    Ok((problems.into_iter().zip(by_problem).map(assign).collect::<Result<_>>()?, notes))
}

/// A problem's example solutions, and notes on the files among them that were passed over.
pub fn examples(problem: &Problem, catalog: &Catalog, folder: &WorkFolder) -> Result<(Vec<Submission>, Vec<String>)> {
    if let Some(package) = &problem.package {
        let examples = package.examples.iter().map(|example| example.submission.clone());
        let notes = package.passed_over.iter().map(|note| format!("{}: {note}", problem.id));
        return Ok((examples.collect(), notes.collect()));
    }
    let given = Given { paths: problem.examples.as_slice(), programs: &[], overrides: None };
    let mut found = discover(&[problem], &given, catalog, &folder.lasting_subfolder()?)?;
    Ok((found.by_problem.swap_remove(0), found.notes))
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
