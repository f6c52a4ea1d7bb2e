//! The test frameworks, and where this machine has them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::files::SuiteFiles;
use super::{command, gtest, junit, rust, scripts};
use crate::language::installed::Language;
use crate::language::toolchain::Toolchain;
use crate::language::{BuildError, Languages, Recipe};
use crate::model::units::MIB;
use crate::model::{Framework, Rules, Suite, TestRunner};

/// How a run is told which tests are wanted, and how it answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Ids on stdin, and records.
    Adapter,
    Gtest,
    /// Rust's test harness, which has a log of its own.
    Libtest,
    Node,
}

pub struct FrameworkSpec {
    pub name: &'static str,
    /// The id of its language. Empty for a command.
    pub language: &'static str,
    pub install: &'static str,
    /// Looks for it on this machine.
    pub locate: fn(&Toolchain) -> Option<Found>,
    /// Whether a suite's `libraries` have it.
    pub is_in: fn(&Suite) -> bool,
    /// Gives the recipe, and the names of the files that hold tests.
    pub arrange: Arrange,
    pub protocol: Protocol,
    pub shares_process: bool,
    pub start_time: Duration,
    pub memory_allowance: u64,
    /// The names of files that the framework obeys, or that would stand in for it. Only the teacher's are used.
    pub settings_files: &'static str,
    /// A student's source that has one of these names in it is their own tests.
    pub signs: &'static str,
}

type Arrange = fn(&Setup, SuiteFiles, &Rules) -> Result<(Recipe, Vec<String>), BuildError>;

/// A framework as this machine has it.
#[derive(Debug, Clone, Default)]
pub struct Found {
    pub version: String,
    /// Its jars or its folders, where the toolchain does not look by itself.
    pub paths: Vec<PathBuf>,
}

/// All that laying out a build needs, besides its files.
pub struct Setup<'a> {
    pub languages: &'a Languages,
    pub suite: &'a Suite,
    /// `None` for a command.
    language: Option<&'a Arc<Language>>,
    /// The suite's libraries, and then the framework's own.
    pub libraries: Vec<PathBuf>,
    pub label: String,
}

const USUAL: FrameworkSpec = FrameworkSpec {
    name: "",
    language: "",
    install: "",
    locate: |_| Some(Found::default()),
    is_in: |_| false,
    arrange: command::arrange,
    protocol: Protocol::Adapter,
    shares_process: true,
    start_time: Duration::from_secs(2),
    memory_allowance: 32 * MIB,
    settings_files: "",
    signs: "",
};

const PYTHON_SETTINGS: &str = "conftest.py pytest.ini .pytest.ini pytest.toml .pytest.toml pyproject.toml tox.ini setup.cfg \
                               sitecustomize.py usercustomize.py pytest.py unittest.py pytest unittest";

const COMMAND: FrameworkSpec = FrameworkSpec {
    name: "a test command",
    start_time: Duration::from_secs(30),
    memory_allowance: 1024 * MIB,
    settings_files: PYTHON_SETTINGS,
    ..USUAL
};

const UNITTEST: FrameworkSpec = FrameworkSpec {
    name: "unittest",
    language: "python",
    arrange: scripts::arrange_unittest,
    settings_files: PYTHON_SETTINGS,
    ..USUAL
};

const PYTEST: FrameworkSpec = FrameworkSpec {
    name: "pytest",
    install: "`pip install pytest`, or the Debian and Ubuntu package `python3-pytest`",
    locate: scripts::locate_pytest,
    is_in: |suite| suite.libraries.iter().any(|file| file.name.ends_with("/_pytest/main.py")),
    arrange: scripts::arrange_pytest,
    ..UNITTEST
};

const JUNIT_4: FrameworkSpec = FrameworkSpec {
    name: "JUnit 4",
    language: "java",
    install: "the Debian and Ubuntu package `junit4`, or name its jars in `libraries`",
    locate: |_| junit::locate(junit::JARS_OF_4),
    is_in: |suite| junit::has_class(suite, "org/junit/runner/JUnitCore"),
    arrange: junit::arrange_4,
    signs: "junit",
    ..USUAL
};

const JUNIT_5: FrameworkSpec = FrameworkSpec {
    name: "JUnit 5",
    install: "the Debian and Ubuntu package `junit5`, or name junit-platform-console-standalone.jar in `libraries`",
    locate: |_| junit::locate(junit::JARS_OF_5),
    is_in: |suite| junit::has_class(suite, "org/junit/platform/launcher/Launcher"),
    arrange: junit::arrange_5,
    ..JUNIT_4
};

const JUNIT_4_AND_5: FrameworkSpec = FrameworkSpec {
    name: "JUnit 4 under JUnit 5",
    locate: |_| junit::locate(&format!("{} junit-vintage-engine {}", junit::JARS_OF_5, junit::JARS_OF_4)),
    ..JUNIT_5
};

const GTEST: FrameworkSpec = FrameworkSpec {
    name: "GoogleTest",
    language: "cpp",
    install: "the Debian and Ubuntu packages `libgtest-dev` and `libgmock-dev`, or name its files in `libraries`",
    locate: gtest::locate,
    is_in: |suite| suite.libraries.iter().any(|file| file.name.ends_with("libgtest.a")),
    arrange: gtest::arrange,
    protocol: Protocol::Gtest,
    shares_process: false,
    start_time: Duration::ZERO,
    memory_allowance: 4 * MIB,
    signs: "TEST TEST_F TEST_P TYPED_TEST RUN_ALL_TESTS",
    ..USUAL
};

const CARGO: FrameworkSpec = FrameworkSpec {
    name: "Rust's #[test]",
    language: "rust",
    arrange: rust::arrange,
    protocol: Protocol::Libtest,
    shares_process: false,
    start_time: Duration::ZERO,
    memory_allowance: 4 * MIB,
    settings_files: "Cargo.toml",
    ..USUAL
};

const NODE: FrameworkSpec = FrameworkSpec {
    name: "node:test",
    language: "javascript",
    install: "Node.js 20 or later",
    locate: |node| (node.version() >= [20, 0]).then(Found::default),
    arrange: scripts::arrange_node,
    protocol: Protocol::Node,
    shares_process: false,
    start_time: Duration::from_millis(250),
    settings_files: "package.json",
    ..USUAL
};

pub fn of(suite: &Suite, files: &SuiteFiles) -> &'static FrameworkSpec {
    let TestRunner::Framework(framework) = suite.runner else { return &COMMAND };
    let has_junit_4 =
        || ["import org.junit.Test;", "import org.junit.*;", "junit.framework"].iter().any(|it| files.tests_have(it));
    match framework {
        Framework::Pytest => &PYTEST,
        Framework::Unittest => &UNITTEST,
        Framework::Junit if !files.tests_have("org.junit.jupiter") => &JUNIT_4,
        Framework::Junit if has_junit_4() => &JUNIT_4_AND_5,
        Framework::Junit => &JUNIT_5,
        Framework::Gtest => &GTEST,
        Framework::Cargo => &CARGO,
        Framework::Node => &NODE,
    }
}

/// What has been looked for, by the framework's name.
#[derive(Debug, Default)]
pub struct Installed(Mutex<BTreeMap<&'static str, Option<Found>>>);

impl FrameworkSpec {
    /// The error says what to install.
    fn on_this_machine(&self, languages: &Languages, toolchain: &Toolchain) -> Result<Found, String> {
        let mut known = languages.frameworks.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.entry(self.name).or_insert_with(|| (self.locate)(toolchain)).clone();
        found.ok_or_else(|| format!("{} was not found; install {}", self.name, self.install))
    }

    pub fn find<'a>(
        &self,
        languages: &'a Languages,
        suite: &'a Suite,
        files: &SuiteFiles,
    ) -> Result<Setup<'a>, BuildError> {
        let mut setup =
            Setup { languages, suite, language: None, libraries: library_paths(suite), label: String::new() };
        if let Some(language) = languages.get(self.language) {
            let toolchain = language.toolchain().map_err(BuildError::missing)?;
            let found =
                if (self.is_in)(suite) { Ok(Found::default()) } else { self.on_this_machine(languages, toolchain) };
            let Found { version, paths } = found.map_err(BuildError::missing)?;
            setup.libraries.extend(paths);
            (setup.language, setup.label) = (Some(language), format!("{} {version}", self.name).trim_end().to_owned());
            if !files.tests.iter().any(|name| languages.catalog.of_file(name).is_some_and(|it| it.id == language.id)) {
                let cause = format!("none of the `files` of these {} tests is in {}", self.name, language.spec.name);
                return Err(crate::error::Error::judge(cause).into());
            }
        }
        Ok(setup)
    }
}

impl Setup<'_> {
    pub fn language(&self) -> Result<(&Arc<Language>, Toolchain), BuildError> {
        let language = self.language.ok_or_else(|| BuildError::missing("the tests' language has no recipe"))?;
        Ok((language, language.toolchain().map_err(BuildError::missing)?.clone()))
    }

    /// Lets a recipe read the libraries, and has its results name the framework.
    pub fn complete(&self, mut recipe: Recipe, files: &SuiteFiles) -> Recipe {
        files.complete(&mut recipe.layout);
        recipe.toolchain.readable.extend_from_slice(&self.libraries);
        if !self.label.is_empty() {
            recipe.toolchain.label += &format!(" with {}", self.label);
            recipe.toolchain.identity += &self.label;
        }
        recipe
    }
}

/// Each library that was named: a file, or the folder that its files are in.
fn library_paths(suite: &Suite) -> Vec<PathBuf> {
    let named = suite.libraries.iter().filter_map(|file| file.path.ancestors().nth(file.name.matches('/').count()));
    let mut paths: Vec<&Path> = named.collect();
    paths.dedup();
    paths.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect()
}

/// Each framework's name, with its version or what to install.
pub fn survey(languages: &Languages) -> Vec<(&'static str, Result<String, String>)> {
    let examine = |spec: &FrameworkSpec| {
        let toolchain = languages.get(spec.language).ok_or("its language has no recipe")?.toolchain()?;
        let found = spec.on_this_machine(languages, toolchain)?;
        Ok(if found.version.is_empty() { format!("with {}", toolchain.label) } else { found.version })
    };
    [&PYTEST, &UNITTEST, &JUNIT_4, &JUNIT_5, &GTEST, &CARGO, &NODE].map(|spec| (spec.name, examine(spec))).into()
}
