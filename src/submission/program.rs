//! Reads the facts about a hand-in's files, and has `resolve` decide its program for each problem.

use crate::archive::Fault;
use crate::error::{Error, Result};
use crate::intake::HandIn;
use crate::model::{HandedFile, OutputNames, Problem, Program, Provided, Requirements, Signature, Stated, Work};
use crate::names;
use crate::resolve::{self, Coursework, Request};
use crate::source::{self, Catalog, File};

pub struct Resolver<'a> {
    problems: &'a [&'a Problem],
    pub ids: &'a [&'a str],
    pub catalog: &'a Catalog,
    /// For each problem.
    coursework: Vec<Coursework>,
}

/// `requirements` stand in for the problem's own.
fn coursework(problem: &Problem, requirements: &Requirements, catalog: &Catalog) -> Result<Coursework, String> {
    let read = |(language, provided): (&String, &Provided)| {
        let files = File::read_all(provided.files.iter().map(HandedFile::from).collect(), catalog, None, None)?;
        Ok((
            language.clone(),
            files.into_iter().map(|file| File { is_provided: true, ..file }.in_language(language)).collect(),
        ))
    };
    let languages_of = |name: &String| {
        let of_source = catalog.0.iter().filter(|it| catalog.is_in(name, &it.id));
        // Everyone owes a `run.sh`, unless Bash is one of the languages to choose from.
        let of_source = of_source.filter(|it| !it.is_auxiliary || requirements.languages.contains(&it.id));
        of_source.chain(catalog.of_header(name)).map(|it| it.id.clone()).collect()
    };
    Ok(Coursework {
        submit_languages: requirements.submit.iter().map(languages_of).collect(),
        requirements: requirements.clone(),
        provided: requirements.provided.iter().map(read).collect::<Result<_, String>>()?,
        with_flags: problem.rules.flags.keys().cloned().collect(),
        output_names: OutputNames::of([problem]),
    })
}

impl<'a> Resolver<'a> {
    pub fn new(problems: &'a [&'a Problem], ids: &'a [&'a str], catalog: &'a Catalog) -> Result<Self> {
        let of = |problem: &&Problem| {
            coursework(problem, &problem.requirements, catalog).map_err(|it| Error::input(it).at(&problem.path))
        };
        Ok(Self { problems, ids, catalog, coursework: problems.iter().map(of).collect::<Result<_>>()? })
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
            coursework: &self.coursework[problem],
        };
        let nothing = || (!hand_in.is_sample).then(|| resolve::nothing_for(self.ids[problem], files));
        resolve::resolve(files, &request).or_else(nothing)
    }
}

/// What is graded for one program whose files are known, such as a package's example.
pub fn work_of(program: &Program, problem: &Problem, catalog: &Catalog) -> Work {
    work_under(&problem.requirements, program, problem, catalog)
}

fn work_under(requirements: &Requirements, program: &Program, problem: &Problem, catalog: &Catalog) -> Work {
    match (File::of_program(program, catalog), coursework(problem, requirements, catalog)) {
        (Ok(files), Ok(coursework)) => {
            resolve::program(&files, &Stated::of(program, catalog), problem.rules.signature.as_ref(), &coursework)
        }
        (Err(cause), _) | (_, Err(cause)) => Work::Unreachable(cause),
    }
}

/// The same for the problem's reference, which is built with the teacher's files as a student's program is. A reference
/// of one file may have any name, and need not be in a language that students may use.
pub fn work_of_reference(program: &Program, problem: &Problem, catalog: &Catalog) -> Work {
    let (mut program, mut requirements) = (program.clone(), problem.requirements.clone());
    let kind = |name: &str| names::extension(&source::module_name(name));
    let is_of_its_kind = |name: &&String| kind(name) == kind(&program.files[0].name);
    let wanted =
        || requirements.submit.iter().filter(is_of_its_kind).min_by_key(|name| **name != program.files[0].name);
    if let Some(name) = (program.files.len() == 1).then(wanted).flatten().map(|name| source::module_name(name)) {
        (program.files[0].name, program.entry) = (name, None);
    }
    (requirements.submit, requirements.languages, requirements.code_limit, requirements.form) = Default::default();
    work_under(&requirements, &program, problem, catalog)
}
