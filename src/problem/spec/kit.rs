//! The key `kit`, which `export --student` writes. It holds what a teacher's problem can have through its reference or
//! its layout, and what no other key states. Times are in seconds, and sizes in bytes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{ClassroomComparison, Framework, PackageFormat};

/// Written by `adjudge export --student`, and not meant to be edited.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KitSpec {
    /// In place of `checker`.
    pub comparison: Option<KitComparison>,
    /// The teacher's files, by language or else under `default`.
    pub provided: BTreeMap<String, ProvidedSpec>,
    pub suites: Vec<SuiteSpec>,
    /// The names under which the tests look for the student's files.
    pub tested: Vec<String>,
    /// The student's program needs no `main`.
    pub only_tests: bool,
    /// The programs that the cases' shell commands call.
    pub tools: Vec<String>,
    /// The commands build the program themselves, and these words in them could name its files.
    pub repository: Option<Vec<String>>,
    /// The points from which each failed case that is in no group takes its own.
    pub deduct_from: Option<f64>,
    /// The version of the package format whose rules the checker is held to.
    pub package_format: Option<PackageFormat>,
    /// The paths of further checker programs, which must accept too.
    pub further_checkers: Vec<String>,
    pub checker_memory: Option<u64>,
    pub checker_output: Option<u64>,
    pub build_time: Option<f64>,
    pub build_memory: Option<u64>,
    pub build_output: Option<u64>,
    pub code_limit: Option<u64>,
    pub stderr_counts_as_output: bool,
}

/// Written by `adjudge export --student`, and not meant to be edited.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KitCaseSpec {
    /// In place of `checker`.
    pub comparison: Option<KitComparison>,
    /// In place of the problem's time limit.
    pub time: Option<f64>,
    /// The shell command that runs in the program's place.
    pub script: Option<ScriptSpec>,
    /// The unit test that it runs.
    pub test: Option<ListedSpec>,
    /// Its `exit_code` passes it whatever was printed, and any other code is allowed.
    pub exit_code_suffices: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum KitComparison {
    /// A package's default comparison.
    Tokens {
        #[serde(default)]
        ignore_case: bool,
        #[serde(default)]
        exact_spaces: bool,
        absolute: Option<f64>,
        relative: Option<f64>,
    },
    /// By VPL's rules. Each of these further answers passes too.
    Vpl {
        #[serde(default)]
        others: Vec<String>,
    },
    /// By GitHub Classroom's rules.
    Classroom(ClassroomComparison),
    /// The problem's checker or interactor, with these arguments.
    Program {
        #[serde(default)]
        arguments: Vec<String>,
    },
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FilesSpec {
    pub folder: String,
    /// Below that folder. They are also the files' names in a build.
    pub names: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ProvidedSpec {
    pub files: FilesSpec,
    /// The file at which every program starts.
    pub main: Option<String>,
    /// Each is a further name for a file, and that file.
    pub aliases: Vec<(String, String)>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SuiteSpec {
    pub framework: Option<Framework>,
    pub command: String,
    pub report: String,
    pub files: FilesSpec,
    pub libraries: FilesSpec,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListedSpec {
    /// Its place among `suites`, from 0.
    pub suite: usize,
    /// How its framework is asked for it.
    pub id: String,
    pub file: String,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptSpec {
    pub text: String,
    /// What reports show of it.
    pub shown: String,
    /// The name by which it starts the built program.
    pub program: Option<String>,
}
