//! A problem, the same whatever it was loaded from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Build, Builtin, Call, Case, Checker, CodeRules, Group, Helper, Limits, MemoryErrors, Program, Requirements,
    Signature, Submission, Suite, SuiteSettings,
};

#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub id: String,
    pub name: String,
    /// The file or folder that it was loaded from.
    pub path: PathBuf,
    /// The zip that `path` was unpacked from.
    pub archive: Option<PathBuf>,
    pub rules: Rules,
    pub requirements: Requirements,
    /// Fills each slot below that no program fills.
    pub builtin: Option<&'static dyn Builtin>,
    pub reference: Option<Program>,
    pub generators: BTreeMap<String, Program>,
    pub validators: Vec<Helper>,
    /// Generator calls from which `stress` draws its inputs.
    pub stress: Vec<Call>,
    pub groups: Vec<Group>,
    pub cases: Vec<Case>,
    /// For each suite of unit tests whose cases have yet to be listed.
    pub unlisted: Vec<SuiteSettings>,
    /// The folder of its example solutions, if it has one.
    pub examples: Option<PathBuf>,
    pub warnings: Vec<String>,
    pub package: Option<Package>,
}

impl Problem {
    /// The setter's programs.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let helpers = self.validators.iter().chain(self.rules.checker.helper()).map(|helper| &helper.program);
        self.reference.iter().chain(self.generators.values()).chain(helpers)
    }

    /// The builds that its cases need, in the order of the cases.
    pub fn builds(&self) -> Vec<Build> {
        let mut builds = Vec::new();
        for build in self.cases.iter().map(|case| case.invocation.target.build()) {
            builds.extend((!builds.contains(&build)).then_some(build));
        }
        builds
    }

    /// Whether machines may share the cases of one submission. Unit tests can depend on those that ran before them,
    /// and only all builds together tell whether a submission does not compile.
    pub fn can_be_split(&self) -> bool {
        matches!(self.builds()[..], [Build::Program | Build::Expressions])
    }

    /// The files on disk that its programs, provided files and cases are in.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.programs().flat_map(|program| &program.files).chain(self.requirements.provided_files());
        let files = files.chain(self.rules.suites.iter().flat_map(Suite::all_files));
        files.map(|file| file.path.as_path()).chain(self.cases.iter().flat_map(Case::paths))
    }
}

/// What only a Kattis package has.
#[derive(Debug, Clone, Default)]
pub struct Package {
    pub timing: Timing,
    pub examples: Vec<Example>,
    /// What lies among the examples and is not run, and why.
    pub passed_over: Vec<String>,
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
    /// Whether input arrives a line at a time.
    pub typed: bool,
    /// Further arguments for the compiler, by language.
    pub flags: BTreeMap<String, Vec<String>>,
    /// The programs that the cases' shell commands call.
    pub tools: Vec<String>,
    /// Whether a function has to import what practice sites import for it.
    pub needs_own_imports: bool,
    pub suites: Vec<Suite>,
    pub code_rules: CodeRules,
    /// Without it, they are not looked for.
    pub memory_errors: Option<MemoryErrors>,
}

impl Rules {
    /// The checker for a case: its `own`, or else the problem's.
    pub fn checker_for<'a>(&'a self, own: &'a Option<Arc<Checker>>) -> &'a Checker {
        own.as_deref().unwrap_or(&self.checker)
    }

    /// All of it that decides a verdict, but for files: the same text wherever the problem lies. The cache and shards
    /// are keyed by it, so a new field counts for both unless it is taken out here.
    pub fn key(&self) -> String {
        let mut placeless = Self { checker: Checker::default(), readable: Vec::new(), ..self.clone() };
        placeless.suites.iter_mut().flat_map(Suite::all_files_mut).for_each(|file| file.path.clear());
        serde_json::json!([placeless, self.checker.settings()]).to_string()
    }
}
