//! What a program that links this library can do with problems and runs.

use std::fmt;
use std::path::Path;

use crate::error::{Error, Result};
use crate::grade::{Plan, Request, RunOptions};
use crate::language::Languages;
use crate::model::{self, Policy, Run};
use crate::problem::{self, Answers};
use crate::report::{self, Shown};
use crate::work_folder::WorkFolder;

const REPORT_WIDTH: usize = 100;

/// A problem, loaded and found valid.
#[derive(Debug)]
pub struct Problem {
    problem: model::Problem,
    /// Holds the files of a problem that came as a zip.
    _unpacked: WorkFolder,
}

impl Problem {
    /// Loads one problem from a file, a folder or a package. The error lists every fault with its file and line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, unpacked) = (path.as_ref(), WorkFolder::create()?);
        let problems = problem::load_all(path, Answers::Required, &Languages::load(None)?, &unpacked)?;
        let [problem] =
            problems.try_into().map_err(|_| Error::input("holds several problems; name one of them").at(path))?;
        Ok(Self { problem, _unpacked: unpacked })
    }

    /// The name of its file or folder, by which results refer to it.
    pub fn id(&self) -> &str {
        &self.problem.id
    }

    /// Grades source files, executables and classes as `adjudge grade` does by default: confined, cached and in parallel.
    ///
    /// A submission that fails is no error. Ask [`Run::passed`].
    pub fn grade(&self, submissions: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Run> {
        let submissions: Vec<_> = submissions.into_iter().map(|path| path.as_ref().to_owned()).collect();
        if submissions.is_empty() {
            return Err(Error::input("nothing to grade: no submission was given"));
        }
        let request = Request { submissions, ..Request::default() };
        let plan = Plan::new(vec![self.problem.clone()], &request, &RunOptions::default(), WorkFolder::create()?)?;
        plan.grade(Policy::default(), None, &|_| {})
    }
}

impl Run {
    /// Reads a run that `--json` saved.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        report::json::read(path.as_ref())
    }
}

/// The report for people, without colour and without the details of hidden cases.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Shown::new(self).conceal();
        anstream::adapter::strip_str(&report::terminal::render(&shown, REPORT_WIDTH, false)).fmt(f)
    }
}
