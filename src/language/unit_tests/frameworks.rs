//! The test frameworks, and where this machine has them.

use std::time::Duration;

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup, library_paths};
use super::{command, gtest, junit, rust, scripts};
use crate::error::Error;
use crate::language::harness::Protocol;
use crate::language::installed::{Found, Language};
use crate::language::toolchain::Toolchain;
use crate::language::{BuildError, Languages};
use crate::model::units::MIB;
use crate::model::{Framework, Rules, Suite, TestRunner};
use crate::sync;

pub struct FrameworkSpec {
    pub name: &'static str,
    /// The id of its language. Empty for a command.
    pub language: &'static str,
    pub install: &'static str,
    /// Looks for it on this machine.
    pub locate: fn(&Toolchain) -> Option<Found>,
    /// Whether a suite's `libraries` have it.
    pub is_in: fn(&Suite) -> bool,
    pub arrange: fn(&Setup, SuiteFiles, &Rules) -> Arranged,
    pub protocol: Protocol,
    pub shares_process: bool,
    pub start_time: Duration,
    pub memory_allowance: u64,
    /// The names of files that the framework obeys, or that would stand in for it. Only the teacher's are used.
    pub settings_files: &'static str,
    /// A student's source that has one of these names in it is their own tests.
    pub signs: &'static str,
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

impl FrameworkSpec {
    /// The error says what to install.
    fn on_this_machine(&self, language: &Language) -> Result<Found, String> {
        let toolchain = language.toolchain()?;
        let mut known = sync::lock(&language.frameworks);
        let found = known.entry(self.name).or_insert_with(|| (self.locate)(toolchain)).clone();
        found.ok_or_else(|| format!("{} was not found; install {}", self.name, self.install))
    }

    /// `students` is the id of the program's language, which runs the tests too if it can, as PyPy can Python's.
    pub fn find<'a>(
        &self,
        languages: &'a Languages,
        suite: &'a Suite,
        files: &SuiteFiles,
        students: &str,
    ) -> Result<Setup<'a>, BuildError> {
        let mut setup =
            Setup { languages, suite, language: None, libraries: library_paths(suite), label: String::new() };
        let catalog = &languages.catalog;
        let is_alike = catalog.called(self.language).is_some_and(|own| catalog.alike(own).any(|it| it.id == students));
        if let Some(language) = languages.get(if is_alike { students } else { self.language }) {
            let found = if (self.is_in)(suite) { Ok(Found::default()) } else { self.on_this_machine(language) };
            let Found { version, paths } = found.map_err(BuildError::missing)?;
            setup.libraries.extend(paths);
            (setup.language, setup.label) = (Some(language), format!("{} {version}", self.name).trim_end().to_owned());
            if !files.tests.iter().any(|name| catalog.is_in(name, &language.id)) {
                let cause = format!("none of the `files` of these {} tests is in {}", self.name, language.spec.name);
                return Err(Error::judge(cause).into());
            }
        }
        Ok(setup)
    }
}

/// Each framework's name, with its version or what to install.
pub fn survey(languages: &Languages) -> Vec<(&'static str, Result<String, String>)> {
    let examine = |spec: &FrameworkSpec| {
        let language = languages.get(spec.language).ok_or("its language has no recipe")?;
        let (found, toolchain) = (spec.on_this_machine(language)?, language.toolchain()?);
        Ok(if found.version.is_empty() { format!("with {}", toolchain.label) } else { found.version })
    };
    [&PYTEST, &UNITTEST, &JUNIT_4, &JUNIT_5, &GTEST, &CARGO, &NODE].map(|spec| (spec.name, examine(spec))).into()
}
