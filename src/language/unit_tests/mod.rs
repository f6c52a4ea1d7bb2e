//! Builds a student's files together with one suite of the teacher's unit tests, and says how to ask for each test.
//!
//! A framework is an entry in [`frameworks`], a function that lays out its build, and an adapter that runs with the
//! tests and writes [`records`] of them.

mod command;
mod files;
mod frameworks;
mod gtest;
mod junit;
mod records;
mod rust;
mod scripts;

use std::time::Duration;

use self::files::SuiteFiles;
use self::frameworks::{FrameworkSpec, Protocol};
pub use self::frameworks::{Installed, survey};
pub use self::records::{Event, Record};
use super::{BuildError, Languages, Recipe};
use crate::model::{Candidate, Execution, Invocation, Rules, Script, Suite, TestRunner, UnitTest};

/// The file in the working folder that a run's records are read from.
pub const RECORDS: &str = ".adjudge-tests";

/// How the tests of a built suite are run.
#[derive(Debug, Clone)]
pub struct Harness {
    protocol: Protocol,
    /// Whether one process runs many tests. Otherwise each has its own, which is quick to start.
    pub shares_process: bool,
    /// CPU time for the framework to start and to load the tests, on top of a test's own.
    pub start_time: Duration,
    /// The files that hold tests.
    test_files: Vec<String>,
    command: Option<(String, String)>,
    has_hidden: bool,
}

impl Languages {
    /// Decides how to build and run a candidate under one suite. It runs no compiler.
    pub fn suite_recipe(&self, candidate: &Candidate, rules: &Rules, suite: &Suite) -> Result<Recipe, BuildError> {
        let mut files = SuiteFiles::read(&self.catalog, candidate, suite)?;
        let spec = frameworks::of(suite, &files);
        files.leave_out_students_tests(spec, &self.catalog);
        let (mut recipe, test_files) = (spec.arrange)(&spec.find(self, suite, &files)?, files, rules)?;
        let command = match &suite.runner {
            TestRunner::Command { line, report } => Some((line.clone(), report.clone())),
            TestRunner::Framework(_) => None,
        };
        let FrameworkSpec { protocol, shares_process, start_time, memory_allowance, .. } = *spec;
        recipe.harness =
            Some(Harness { protocol, shares_process, start_time, test_files, command, has_hidden: suite.has_hidden });
        recipe.spec.memory_allowance.0 += memory_allowance;
        (recipe.spec.warm, recipe.lack) = (false, None);
        recipe.toolchain.identity += &format!("{:?}{}", suite.runner, suite.digest);
        recipe.hides_provided_lines = suite.has_hidden;
        Ok(recipe)
    }
}

impl Harness {
    /// The calls that together run every test.
    pub fn listing(&self, source_folder: &str) -> Vec<Invocation<Vec<u8>>> {
        match self.protocol {
            Protocol::Node => {
                let call =
                    |file| Invocation { arguments: vec![format!("{source_folder}/{file}")], ..Invocation::default() };
                self.test_files.iter().map(call).collect()
            }
            _ => vec![self.invocation(&[], source_folder)],
        }
    }

    /// The call that runs these tests, of which there is one unless they share a process.
    pub fn invocation(&self, tests: &[&UnitTest], source_folder: &str) -> Invocation<Vec<u8>> {
        let ids: String = tests.iter().map(|test| format!("{}\n", test.id)).collect();
        let mut call = Invocation::default();
        match (self.protocol, tests, &self.command) {
            (_, _, Some((line, report))) => {
                let alone = if let [only] = tests { &*only.id } else { "" };
                let text = command::script(line, report, alone);
                call.script = Some(Box::new(Script { text, shown: line.clone(), program: None }));
            }
            (Protocol::Gtest, [test], _) => call.arguments = vec![format!("--gtest_filter={}", test.id)],
            (Protocol::Libtest, [test], _) => call.arguments = vec!["--exact".into(), test.id.clone()],
            (Protocol::Libtest, ..) => call.arguments = vec![super::driver::DRIVER.into()],
            (Protocol::Node, [test], _) => {
                call.arguments = vec![scripts::node_selection(&test.id), format!("{source_folder}/{}", test.file)];
                call.stdin = ids.into();
            }
            _ => call.stdin = ids.into(),
        }
        call
    }

    /// `written` is what the run left in [`RECORDS`].
    pub fn records(&self, written: &[u8], execution: &Execution) -> Vec<Record> {
        match (self.protocol, &self.command) {
            (_, Some((line, _))) => command::records(written, line),
            (Protocol::Libtest, _) => rust::records(written, execution, &self.test_files),
            _ => records::parse(written),
        }
    }

    /// Whether a run that left no record may still have printed something of a hidden test.
    pub fn may_have_run_hidden_tests(&self) -> bool {
        self.is_command() && self.has_hidden
    }

    /// Whether all that a run prints to stdout comes from the test and the student's code.
    pub fn prints_nothing(&self) -> bool {
        self.protocol != Protocol::Libtest
    }

    /// Whether one run's time is that of the whole suite, with no figure for each test.
    pub fn is_command(&self) -> bool {
        self.command.is_some()
    }
}
