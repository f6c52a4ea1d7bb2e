//! The file that `--overrides` names: the teacher's rule for late work, and decisions about single students.

mod class;
mod keys;
mod program;

use std::path::{Path, PathBuf};

use self::class::Class;
use super::program::Resolver;
use crate::error::{Error, Result};
use crate::intake::HandIn;
use crate::model::{Run, Submission};
use crate::yaml::{Document, Reader};

#[derive(Debug)]
pub struct OverridesFile(Document);

/// A submission, and the place of its hand-in.
type Row = (Submission, Option<usize>);

impl OverridesFile {
    pub fn open(path: &Path) -> Result<Self> {
        Document::open(path).map(Self)
    }

    /// The same however the file is named on a command line. `None` for a pipe.
    pub fn identity(&self) -> Option<PathBuf> {
        self.0.path.canonicalize().ok().filter(|path| path.is_file())
    }

    /// Gives each submission its overrides, and decides again the programs that they are about. `rows` has a list a
    /// problem. It returns the warnings.
    pub(super) fn apply(&self, rows: &mut [Vec<Row>], hand_ins: &[HandIn], resolver: &Resolver) -> Result<Vec<String>> {
        let mut class = Class::new(resolver.ids);
        for (submission, _) in rows.iter().flatten() {
            let has_time = submission.files.iter().any(|file| file.upload.as_ref().is_some_and(|it| it.time.is_some()));
            class.add(&submission.name, submission.student.as_ref(), has_time);
        }
        let mut reader = Reader::new(&self.0);
        let read = keys::read(&mut reader, &class, Some(resolver.catalog));
        for (problem, rows) in rows.iter_mut().enumerate() {
            for row in rows {
                let id = resolver.ids[problem];
                row.0.overrides = read.of(&row.0.name);
                if let Some(student) = read.students.get(&row.0.name) {
                    let stated = row.0.overrides.on(id).stated;
                    let outcome = program::decide_again(row, hand_ins, problem, stated, resolver);
                    reader.accept(student.node_for(id).at("entry"), outcome);
                }
            }
        }
        finish(reader)
    }

    /// Replaces the overrides in each result of a saved run, and adds the warnings to its notes. Scores stay as they are.
    pub fn replace_in(&self, run: &mut Run) -> Result<()> {
        let ids: Vec<_> = run.problems.iter().map(|problem| problem.id.as_str()).collect();
        let mut class = Class::new(&ids);
        for result in &run.results {
            let has_time = result.hand_in.as_ref().is_some_and(|hand_in| hand_in.time.is_some());
            class.add(&result.submission, result.student.as_ref(), has_time);
        }
        let mut reader = Reader::new(&self.0);
        let read = keys::read(&mut reader, &class, None);
        run.notes.extend(finish(reader)?);
        run.results.iter_mut().for_each(|result| result.overrides = read.of(&result.submission));
        Ok(())
    }
}

fn finish(reader: Reader) -> Result<Vec<String>> {
    let (faults, warnings) = reader.finish();
    if faults.is_empty() { Ok(warnings) } else { Err(Error::input(faults.join("\n"))) }
}
