//! Reads the facts about a hand-in's files, and has `resolve` decide its program for each problem.

use std::collections::BTreeMap;

use crate::archive::Fault;
use crate::error::{Error, Result};
use crate::intake::HandIn;
use crate::model::{Admission, Problem, Program, Signature, Work};
use crate::resolve::{self, Request, Stated};
use crate::source::{Catalog, File};

type Provided = BTreeMap<String, Vec<File>>;

pub struct Resolver<'a> {
    problems: &'a [&'a Problem],
    pub ids: &'a [&'a str],
    pub catalog: &'a Catalog,
    /// For each problem.
    provided: Vec<Provided>,
}

fn admission(problem: &Problem) -> Option<&Admission> {
    problem.package.as_ref().map(|package| &package.admission)
}

fn provided(admission: Option<&Admission>, catalog: &Catalog) -> Result<Provided, String> {
    let read = |(language, program): (&String, &Program)| Ok((language.clone(), File::of_program(program, catalog)?));
    admission.iter().flat_map(|admission| &admission.includes).map(read).collect()
}

impl<'a> Resolver<'a> {
    pub fn new(problems: &'a [&'a Problem], ids: &'a [&'a str], catalog: &'a Catalog) -> Result<Self> {
        let of =
            |problem: &&Problem| provided(admission(problem), catalog).map_err(|it| Error::input(it).at(&problem.path));
        Ok(Self { problems, ids, catalog, provided: problems.iter().map(of).collect::<Result<_>>()? })
    }

    pub fn signature(&self, problem: usize) -> Option<&Signature> {
        self.problems[problem].rules.signature.as_ref()
    }

    /// The error is what is graded in the files' place.
    pub fn read(&self, hand_in: &HandIn, stated: &Stated) -> Result<Vec<File>, Work> {
        let files = hand_in.files.clone().map_err(|fault| match fault {
            Fault::Machine(cause) => Work::Unreachable(cause),
            Fault::TooLarge(cause) => Work::Unusable(format!("a limit kept the hand-in from being read: {cause}")),
            Fault::Broken(cause) => Work::Unusable(cause),
        })?;
        File::read_all(files, self.catalog, stated.language.as_deref(), stated.entry.as_deref())
            .map_err(Work::Unreachable)
    }

    /// `None` where the hand-in is not meant for this problem.
    pub fn resolve(
        &self,
        hand_in: &HandIn,
        files: &Result<Vec<File>, Work>,
        problem: usize,
        stated: &Stated,
    ) -> Option<Work> {
        let (problems, place) = match hand_in.problem {
            Some(only) if only != problem => return None,
            Some(_) => (&self.ids[problem..=problem], 0),
            None => (self.ids, problem),
        };
        let files = match files {
            Ok(files) => files,
            Err(work) => return Some(work.clone()),
        };
        let request = Request {
            problems,
            problem: place,
            expects_names: problems.len() > 1 && !hand_in.is_sample && !hand_in.is_direct,
            signature: self.signature(problem),
            stated,
            admission: admission(self.problems[problem]),
            provided: &self.provided[problem],
        };
        let nothing = || (!hand_in.is_sample).then(|| resolve::nothing_for(self.ids[problem], files));
        resolve::resolve(files, &request).or_else(nothing)
    }
}

/// What is graded for one program whose files are known, such as a package's example.
pub fn work_of(
    program: &Program,
    signature: Option<&Signature>,
    admission: Option<&Admission>,
    catalog: &Catalog,
) -> Work {
    match (File::of_program(program, catalog), provided(admission, catalog)) {
        (Ok(files), Ok(provided)) => {
            resolve::program(&files, &Stated::of(program, catalog), signature, admission, &provided)
        }
        (Err(cause), _) | (_, Err(cause)) => Work::Unreachable(cause),
    }
}
