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
mod wrong_outputs;

use std::collections::HashSet;
use std::path::PathBuf;

use rayon::prelude::*;

use self::code::Code;
use self::evidence::Evidence;
use self::index::{Entry, Index};
use crate::error::{Error, Result};
use crate::model::{Cancel, HandedFile, Problem, Similarity, Submission, SubmissionResult};
use crate::source::Catalog;
use crate::submission::{self, Given};
use crate::work_folder::WorkFolder;

/// What a class is compared with, besides itself.
pub struct Background {
    /// The files of each piece of starter code.
    starters: Vec<Vec<HandedFile>>,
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
            starters: starters.iter().map(starter).collect::<Result<_>>()?,
            archive: found.by_problem,
            notes: found.notes,
        })
    }

    /// The fingerprints of the starter code and of the problem's provided files.
    fn starter_hashes(&self, problem: &Problem, catalog: &Catalog) -> HashSet<u64> {
        let provided = problem
            .requirements
            .provided
            .values()
            .map(|provided| provided.files.iter().map(HandedFile::from).collect());
        let mut hashes = HashSet::new();
        for files in self.starters.iter().cloned().chain(provided) {
            let code = Code::read(&code::of_files(&files, catalog), catalog);
            // What does nothing in the starter code may well do something once a student has filled it in.
            let all: Vec<_> = code.files.iter().map(|(_, tokens)| &*tokens.all).collect();
            hashes.extend([all, code.effective()].iter().flat_map(|files| fingerprints::of(files)).map(|it| it.hash));
        }
        hashes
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
        let students =
            self.class.iter().filter(|submission| submission.expectation.is_none() || self.results.is_empty());
        let all: Vec<_> =
            students.map(|it| (it, false)).chain(background.archive[place].iter().map(|it| (it, true))).collect();
        let read = |&(submission, is_archived): &(_, bool)| {
            let locations = code::of_submission(submission, self.catalog);
            let code =
                (!locations.is_empty() && !self.cancel.is_requested()).then(|| Code::read(&locations, self.catalog))?;
            let hashes = fingerprints::distinct(&fingerprints::of(&code.effective()));
            Some((Member { submission, notes: code.notes }, Entry { hashes, author: 0, is_archived }))
        };
        let (members, mut entries): (Vec<_>, Vec<_>) = all.par_iter().filter_map(read).unzip();
        if self.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let in_class = entries.iter().filter(|entry| !entry.is_archived).count();
        let authors = authors::of(&members.iter().map(|member| member.submission).collect::<Vec<_>>(), in_class);
        entries.iter_mut().zip(authors).for_each(|(entry, author)| entry.author = author);
        let starter = &background.starter_hashes(problem, self.catalog);
        let index = Index::new(&entries, starter);
        let mut found =
            Evidence { comparison: self, members: &members, entries: &entries, index: &index, starter }.gather();
        found.notes.extend(background.notes.iter().filter(|_| !self.is_anonymous).cloned());
        Ok(found)
    }
}
