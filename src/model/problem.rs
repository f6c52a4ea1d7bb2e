//! A problem, the same whatever it was loaded from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Builtin, Group, Limits, Program, Render, Signature, Submission};

#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub id: String,
    pub name: String,
    /// The file or folder that it was loaded from.
    pub path: PathBuf,
    /// The zip that `path` was unpacked from.
    pub archive: Option<PathBuf>,
    pub rules: Rules,
    /// Fills each slot below that no program fills.
    pub builtin: Option<&'static dyn Builtin>,
    pub reference: Option<Program>,
    pub generators: BTreeMap<String, Program>,
    pub validators: Vec<Helper>,
    /// Generator calls from which `stress` draws its inputs.
    pub stress: Vec<Call>,
    pub groups: Vec<Group>,
    pub cases: Vec<Case>,
    /// The folder of its example solutions, if it has one.
    pub examples: Option<PathBuf>,
    pub warnings: Vec<String>,
    pub package: Option<Package>,
}

/// What only a Kattis package has.
#[derive(Debug, Clone, Default)]
pub struct Package {
    pub timing: Timing,
    pub examples: Vec<Example>,
    /// What lies among the examples and is not run, and why.
    pub passed_over: Vec<String>,
    pub admission: Admission,
    /// By the name of a case: its arguments for each of the problem's validators.
    pub validator_arguments: BTreeMap<String, Vec<Vec<String>>>,
    pub has_statement: bool,
    /// The checks that the package describes and that cannot be made here.
    pub unchecked: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Example {
    pub submission: Submission,
    /// The cases whose running time the limit must leave room for, as indices.
    pub timed_cases: Vec<usize>,
}

/// How the time limit should lie between the example solutions.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// The limit in the rules is only a stand-in, until one is derived from the examples.
    pub is_unstated: bool,
    /// The limit is at least this many times what a right solution takes.
    pub headroom: f64,
    /// A slow solution takes at least this many times the limit.
    pub margin: f64,
    /// A derived limit is a multiple of this.
    pub resolution: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self { is_unstated: false, headroom: 2.0, margin: 1.5, resolution: Duration::from_secs(1) }
    }
}

impl Timing {
    /// The least limit that leaves room for a solution this slow.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.headroom / self.resolution.as_secs_f64()).ceil();
        self.resolution * (steps as u32).max(1)
    }
}

/// What a package asks of every submission, and adds to it.
#[derive(Debug, Clone, Default)]
pub struct Admission {
    /// With any, the ids of the only languages allowed.
    pub languages: Vec<String>,
    /// The most bytes of source.
    pub code_limit: Option<u64>,
    /// Files laid over a submission's, by the id of its language or else under `default`.
    pub includes: BTreeMap<String, Program>,
}

/// Everything but the case itself that decides a verdict.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub limits: Limits,
    pub checker: Checker,
    pub signature: Option<Signature>,
    /// Multiplies the time limit, by language.
    pub time_factors: BTreeMap<String, f64>,
    /// Whether a submission may start processes.
    pub children: bool,
    /// Further paths that a submission may read.
    pub readable: Vec<PathBuf>,
}

impl Rules {
    /// All of it that decides a verdict, but for files: the same text wherever the problem lies. The cache and shards
    /// are keyed by it, so a new field counts for both unless it is taken out here.
    pub fn key(&self) -> String {
        let placeless = Self { checker: Checker::default(), readable: Vec::new(), ..self.clone() };
        serde_json::json!([placeless, self.checker.settings()]).to_string()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Checker {
    Tokens(TokenRules),
    /// Line by line, without regard to blanks at the end of a line or of the output.
    Lines,
    Exact,
    /// A function's result, compared as a value of its type.
    Value(super::Type, Tolerance),
    Program(Helper),
    /// Talks to the submission while it runs, and gives the verdict.
    Interactor(Helper),
}

impl Checker {
    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Self::Program(helper) | Self::Interactor(helper) => Some(helper),
            _ => None,
        }
    }

    /// All of it that decides a verdict, but for a program's files: the same text wherever the problem lies.
    pub fn settings(&self) -> String {
        match self.helper() {
            Some(helper) => {
                format!("{:?}", (matches!(self, Self::Interactor(_)), helper.protocol, &helper.arguments, helper.time))
            }
            None => format!("{self:?}"),
        }
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::Tokens(TokenRules::default())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TokenRules {
    pub ignore_case: bool,
    /// The whitespace around tokens must match too.
    pub exact_spaces: bool,
    pub tolerance: Tolerance,
}

/// How far off a number may be. Either bound suffices; with neither, numbers are compared as text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// A setter's checker, interactor or validator.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Helper {
    pub program: Program,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    /// Its CPU time for one case, where that is not the usual.
    pub time: Option<Duration>,
}

/// How a setter's program is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Kattis,
    Testlib,
}

#[derive(Debug, Clone)]
pub struct Case {
    /// Unique in the problem, and begins with its group's name.
    pub name: String,
    /// An index into the problem's groups.
    pub group: usize,
    pub hidden: bool,
    pub input: Data,
    pub expected: Option<Data>,
    /// Replaces the problem's checker. A program stays the same one, and only its arguments differ.
    pub checker: Option<Arc<Checker>>,
    /// Where `regen` writes the answer.
    pub home: Home,
}

/// The bytes of an input or an answer, or how to get them.
#[derive(Debug, Clone)]
pub enum Data {
    Bytes(Arc<[u8]>),
    File(PathBuf),
    Rendered(Arc<dyn Render>),
    Generated(Call),
}

impl Data {
    pub const LARGEST_FILE: u64 = 2 * super::units::GIB;

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// A call of a generator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub generator: String,
    /// `{seed}` in one stands for the seed.
    pub arguments: Vec<String>,
}

impl Call {
    pub fn arguments_with(&self, seed: u64) -> Vec<String> {
        self.arguments.iter().map(|argument| argument.replace("{seed}", &seed.to_string())).collect()
    }

    /// The seed follows from the call alone, so that moving or renaming a case keeps its input.
    pub fn seed(&self) -> u64 {
        let digest = blake3::hash(format!("{}\0{}", self.generator, self.arguments.join("\0")).as_bytes());
        let [a, b, c, d, ..] = *digest.as_bytes();
        // 31 bits fit an `int` in any generator's language.
        u64::from(u32::from_le_bytes([a, b, c, d]) >> 1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Home {
    /// The `expected` key of a YAML file's case, counted from 0 through the whole file.
    Inline {
        file: Arc<PathBuf>,
        position: usize,
    },
    File(PathBuf),
}
