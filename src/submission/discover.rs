//! Finds the submissions in files, folders and archives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::overrides::OverridesFile;
use super::program::Resolver;
use super::rows::Rows;
use crate::error::Result;
use crate::intake::{self, HandIn, Search};
use crate::model::{HandedFile, OutputNames, Problem, Review, ReviewKind, Stated, Submission, Work};
use crate::source::Catalog;

/// Below this many rows, that most have no program says nothing about the layout.
const SMALLEST_CLASS: usize = 4;

/// Where the submissions are.
pub struct Given<'a> {
    /// Files and classes.
    pub paths: &'a [PathBuf],
    /// Folders that are each one program.
    pub programs: &'a [PathBuf],
    pub overrides: Option<&'a OverridesFile>,
}

pub struct Found {
    /// In the order of the problems. Names are unique in each list.
    pub by_problem: Vec<Vec<Submission>>,
    /// What was skipped, and why.
    pub notes: Vec<String>,
}

/// `unpack_into` is a private folder that outlives the run.
pub fn discover(problems: &[&Problem], given: &Given, catalog: &Catalog, unpack_into: &Path) -> Result<Found> {
    let ids: Vec<&str> = problems.iter().map(|problem| problem.id.as_str()).collect();
    let output_names = &OutputNames::of(problems.iter().copied());
    let intake =
        intake::read(given.paths, given.programs, &Search { problems: &ids, output_names, catalog, unpack_into })?;
    let resolver = Resolver::new(problems, &ids, catalog)?;
    let submissions_of = |hand_in: &HandIn| {
        let files = resolver.read(hand_in, &Stated::default());
        let handed: Arc<[_]> = hand_in.files.as_deref().unwrap_or_default().into();
        let submission = |work| Submission {
            files: handed.clone(),
            expectation: hand_in.expectation.clone(),
            student: hand_in.student.clone(),
            feedback_prefix: hand_in.feedback_prefix.clone(),
            notes: hand_in.notes.clone(),
            review: hand_in.doubts.iter().map(|doubt| Review::new(ReviewKind::Layout, doubt)).collect(),
            ..Submission::new(&hand_in.name, work)
        };
        let work = |problem| resolver.resolve(hand_in, &files, problem, &Stated::default());
        (0..problems.len()).map(|problem| work(problem).map(submission)).collect::<Vec<_>>()
    };
    let resolved: Vec<_> = intake.hand_ins.par_iter().map(submissions_of).collect();
    let mut rows = Rows::new(&ids, &intake.hand_ins);
    for (index, (hand_in, submissions)) in intake.hand_ins.iter().zip(resolved).enumerate() {
        rows.add(index, hand_in, submissions);
    }
    let (mut rows, mut notes) = (rows.finish(), intake.notes);
    if let Some(overrides) = given.overrides {
        notes.extend(overrides.apply(&mut rows, &intake.hand_ins, &resolver)?);
    }
    let mut by_problem: Vec<Vec<_>> =
        rows.into_iter().map(|rows| rows.into_iter().map(|row| row.0).collect()).collect();
    doubt_a_class_without_programs(&mut by_problem);
    Ok(Found { by_problem, notes })
}

/// All the files of one file, folder or archive, as a hand-in of it would have them.
pub fn files_at(path: &Path, catalog: &Catalog, unpack_into: &Path) -> Result<Vec<HandedFile>> {
    let search = Search { problems: &[], output_names: &OutputNames::default(), catalog, unpack_into };
    let hand_in = intake::read(&[], &[path.to_owned()], &search)?.hand_ins.pop();
    hand_in.map_or(Ok(Vec::new()), |hand_in| hand_in.files).map_err(|fault| fault.into_error().at(path))
}

/// When most of a class has no program at all, the layout is likelier to be at fault than the students.
fn doubt_a_class_without_programs(by_problem: &mut [Vec<Submission>]) {
    let has_none = |submission: &Submission| matches!(submission.work, Work::Missing(_) | Work::Unusable(_));
    for submissions in by_problem {
        let (without, all) = (submissions.iter().filter(|it| has_none(it)).count(), submissions.len());
        if all >= SMALLEST_CLASS && 2 * without > all {
            let doubt =
                format!("no program was found for {without} of {all} rows, so the layout may not be understood");
            let doubted = submissions.iter_mut().filter(|it| has_none(it) && it.review.is_empty());
            doubted.for_each(|submission| submission.review.push(Review::new(ReviewKind::Layout, &doubt)));
        }
    }
}
