//! Builds a student's files together with one suite of the teacher's unit tests.
//!
//! A framework is an entry in [`frameworks`], a function that lays out its build, and an adapter that runs with the
//! tests and writes a record of each for the [`Harness`].

mod command;
mod files;
mod frameworks;
mod gtest;
mod junit;
mod rust;
mod scripts;
mod setup;

use self::files::SuiteFiles;
use self::frameworks::FrameworkSpec;
pub use self::frameworks::survey;
use super::harness::Harness;
use super::{BuildError, Languages, Recipe};
use crate::model::{Candidate, Rules, Suite, TestRunner};

impl Languages {
    /// Decides how to build and run a candidate under one suite. It runs no compiler.
    pub fn suite_recipe(&self, candidate: &Candidate, rules: &Rules, suite: &Suite) -> Result<Recipe, BuildError> {
        let mut files = SuiteFiles::read(&self.catalog, candidate, suite)?;
        let spec = frameworks::of(suite, &files);
        files.leave_out_students_tests(spec.settings_files, spec.signs, &self.catalog);
        let (mut recipe, test_files) =
            (spec.arrange)(&spec.find(self, suite, &files, &candidate.language)?, files, rules)?;
        let command = match &suite.runner {
            TestRunner::Command { line, report } => Some((line.clone(), report.clone())),
            TestRunner::Framework(_) => None,
        };
        let FrameworkSpec { protocol, shares_process, start_time, memory_allowance, .. } = *spec;
        recipe.harness =
            Some(Harness { protocol, shares_process, start_time, test_files, command, has_hidden: suite.has_hidden });
        recipe.spec.memory_allowance.0 += memory_allowance;
        recipe.lack = None;
        recipe.toolchain.identity += &format!("{:?}{}", suite.runner, suite.digest);
        recipe.hides_provided_lines = suite.has_hidden;
        Ok(recipe)
    }
}
