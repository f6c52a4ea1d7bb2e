//! A teacher's unit tests, each of which is a case.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ProgramFile;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Pytest,
    Unittest,
    /// JUnit 4 or 5, whichever the tests import.
    Junit,
    /// GoogleTest.
    Gtest,
    /// Rust's `#[test]`.
    Cargo,
    /// `node:test`.
    Node,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TestRunner {
    Framework(Framework),
    /// A shell command, and the JUnit XML that it writes.
    Command {
        line: String,
        report: String,
    },
}

/// Tests that are built together, with a student's files and with no other suite's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Suite {
    pub runner: TestRunner,
    /// The tests and what only they need, under their names in the build.
    pub files: Vec<ProgramFile>,
    /// They are used where they lie. The name of a file in a library folder starts with that folder's.
    pub libraries: Vec<ProgramFile>,
    /// Of the contents of `files` and `libraries`.
    pub digest: String,
    /// Whether any of its tests is hidden, so that no message about the build may quote them.
    pub has_hidden: bool,
    /// Why its tests could not be listed. It then has one case, which stands for them all.
    pub fault: Option<String>,
}

impl Suite {
    /// The id of the language that its framework is for.
    pub fn language(&self) -> Option<&'static str> {
        let TestRunner::Framework(framework) = self.runner else { return None };
        Some(match framework {
            Framework::Pytest | Framework::Unittest => "python",
            Framework::Junit => "java",
            Framework::Gtest => "cpp",
            Framework::Cargo => "rust",
            Framework::Node => "javascript",
        })
    }

    pub fn all_files(&self) -> impl Iterator<Item = &ProgramFile> {
        self.files.iter().chain(&self.libraries)
    }

    pub fn all_files_mut(&mut self) -> impl Iterator<Item = &mut ProgramFile> {
        self.files.iter_mut().chain(&mut self.libraries)
    }
}

/// The test that a case runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct UnitTest {
    /// An index into the problem's suites.
    pub suite: usize,
    /// How its framework is asked for it.
    pub id: String,
    /// The test's file or class. What keeps one of its tests from starting keeps them all.
    pub file: String,
}

/// A test that the reference was seen to run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedTest {
    pub name: String,
    pub id: String,
    pub file: String,
    /// As the test itself states it.
    pub points: Option<f64>,
    pub hidden: bool,
}

/// How the tests of a suite become cases, once the reference has shown which there are.
#[derive(Debug, Clone, Default)]
pub struct SuiteSettings {
    pub group: usize,
    pub hidden: bool,
    /// With any, only the tests that one of these patterns matches.
    pub only: Vec<String>,
    /// A later one wins over an earlier.
    pub tests: Vec<TestSettings>,
    /// The problem file that states it.
    pub file: PathBuf,
}

#[derive(Debug, Clone, Default)]
pub struct TestSettings {
    pub pattern: String,
    pub points: Option<f64>,
    pub hidden: Option<bool>,
    pub time: Option<Duration>,
    pub hint: Option<String>,
}
