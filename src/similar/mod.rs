//! Finds the submissions that share code, for a person to look at. Nothing here changes a grade.
//!
//! `code` reads a submission as tokens, `fingerprints` hashes each short run of them, and `index` scores pairs by the
//! rare fingerprints that they share. `standing` tells which stand out, and `evidence` gathers what is shown.

mod anonymous;
mod authors;
mod code;
mod evidence;
mod fingerprints;
mod index;
mod passages;
mod standing;
mod starter;
mod wrong_outputs;

use std::path::PathBuf;

use rayon::iter::Either;
use rayon::prelude::*;

use self::code::Code;
use self::evidence::Evidence;
use self::index::{Entry, Index};
use self::starter::Starter;
use crate::error::{Error, Result};
use crate::model::{Cancel, HandedFile, Problem, Similarity, Submission, SubmissionResult};
use crate::source::Catalog;
use crate::submission::{self, Given};
use crate::text;
use crate::text::count;
use crate::work_folder::WorkFolder;

/// What a class is compared with, besides itself.
pub struct Background {
    starter_files: Vec<HandedFile>,
    /// Earlier years' submissions, for each problem.
    archive: Vec<Vec<Submission>>,
    notes: Vec<String>,
}

impl Background {
    /// Each of `starters` is a file, a folder or an archive, and each of `archives` a class.
    pub fn read(
        problems: &[&Problem],
        starters: &[PathBuf],
        archives: &[PathBuf],
        catalog: &Catalog,
        folder: &WorkFolder,
    ) -> Result<Self> {
        let found = submission::discover(
            problems,
            &Given { paths: archives, programs: &[], overrides: None },
            catalog,
            &folder.lasting_subfolder()?,
        )?;
        let has_source = |submission: &Submission| !code::of_submission(submission, catalog).is_empty();
        if let Some(path) = archives.first().filter(|_| !found.by_problem.iter().flatten().any(has_source)) {
            return Err(
                Error::input("holds no submission with source code, so it is no archive to compare with").at(path)
            );
        }
        let starter = |path: &PathBuf| {
            let files = submission::files_at(path, catalog, &folder.lasting_subfolder()?)?;
            match code::of_files(&files, catalog).is_empty() {
                true => {
                    Err(Error::input("holds no source file in a known language, so it is no starter code").at(path))
                }
                false => Ok(files),
            }
        };
        Ok(Self {
            starter_files: starters.iter().map(starter).collect::<Result<Vec<_>>>()?.concat(),
            archive: found.by_problem,
            notes: found.notes,
        })
    }
}

/// One problem's class, and how to report on it.
pub struct Comparison<'a> {
    /// With its place among those that the background was read for.
    pub problem: (usize, &'a Problem),
    pub class: &'a [Submission],
    /// The class's results, where it has been graded.
    pub results: &'a [SubmissionResult],
    /// How many pairs to list. 0 lists all, and `None` those that stand out and the next few.
    pub top: Option<usize>,
    pub is_anonymous: bool,
    pub catalog: &'a Catalog,
    pub cancel: &'a Cancel,
}

/// A submission that has source.
struct Member<'a> {
    submission: &'a Submission,
    notes: Vec<code::Note>,
}

impl Comparison<'_> {
    /// Call it on the pool that is to do the work.
    pub fn run(&self, background: &Background) -> Result<Similarity> {
        let (place, problem) = self.problem;
        let provided = problem.requirements.provided_files().map(HandedFile::from);
        let starter =
            &Starter::read(&background.starter_files.iter().cloned().chain(provided).collect::<Vec<_>>(), self.catalog);
        let students =
            self.class.iter().filter(|submission| submission.expectation.is_none() || self.results.is_empty());
        let all: Vec<_> =
            students.map(|it| (it, false)).chain(background.archive[place].iter().map(|it| (it, true))).collect();
        let read = |&(submission, is_archived): &(_, bool)| {
            let locations =
                if self.cancel.is_requested() { Vec::new() } else { code::of_submission(submission, self.catalog) };
            let code = Code::read(&locations, self.catalog);
            let hashes = fingerprints::distinct(&fingerprints::of(&code.effective(), &starter.asked_for));
            match code.files.is_empty() {
                true => Either::Right((submission, is_archived)),
                false => {
                    Either::Left((Member { submission, notes: code.notes }, Entry { hashes, author: 0, is_archived }))
                }
            }
        };
        let ((members, mut entries), unread): ((Vec<_>, Vec<_>), Vec<_>) = all.par_iter().partition_map(read);
        if self.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let in_class = entries.iter().filter(|entry| !entry.is_archived).count();
        let authors = authors::of(&members.iter().map(|member| member.submission).collect::<Vec<_>>(), in_class);
        entries.iter_mut().zip(authors).for_each(|(entry, author)| entry.author = author);
        let index = Index::new(&entries, &starter.hashes);
        let mut found =
            Evidence { comparison: self, members: &members, entries: &entries, index: &index, starter }.gather();
        let unread: Vec<_> = unread
            .iter()
            .filter(|(it, is_archived)| !is_archived && !it.files.is_empty())
            .map(|(it, _)| it.name.clone())
            .collect();
        if !unread.is_empty() {
            let who = if self.is_anonymous { count(unread.len(), "submission") } else { text::short_list(unread) };
            found.notes.push(format!("not compared, for lack of source code that can be read: {who}"));
        }
        found.notes.extend(background.notes.iter().filter(|_| !self.is_anonymous).cloned());
        Ok(found)
    }
}
