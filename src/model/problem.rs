//! A problem, the same whatever it was loaded from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Build, Builtin, Call, Case, Checker, CodeRules, Group, Helper, Limits, MemoryErrors, Package, Program,
    Requirements, Signature, StatedLimits, Suite, SuiteSettings,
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
    /// Whether `export --student` wrote it. It then has no reference by design.
    pub is_kit: bool,
}

impl Problem {
    /// The setter's programs.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let validators = self.validators.iter().map(|helper| &helper.program);
        let judges = self.rules.checker_programs().chain(self.grader());
        self.reference.iter().chain(self.generators.values()).chain(validators).chain(judges)
    }

    /// A package's own program for scoring groups.
    pub fn grader(&self) -> Option<&Program> {
        self.package.as_ref()?.grader.as_ref()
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

/// Everything but the case itself that decides a verdict.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub limits: Limits,
    pub checker: Checker,
    /// Checker programs that must accept too. Each is called as `checker` is.
    pub further_checkers: Vec<Program>,
    /// Judges what a testlib interactor wrote to its output file.
    pub after_interactor: Option<Checker>,
    /// A testlib interactor has no `checker` stated, not even `none`. If it writes to its output file, that is compared
    /// with the case's answer by tokens, and the teacher is told of the guess.
    pub guesses_after_interactor: bool,
    /// The most times that a program is run for one case, where the checker may ask for a further pass.
    pub passes: Option<u32>,
    /// Whether a submission is the outputs themselves, one file a case.
    pub is_output_only: bool,
    /// Whether the output limit is for stdout and stderr together.
    pub counts_stderr_as_output: bool,
    /// Set for a package, whose checker programs are held to its format's rules.
    pub package_format: Option<PackageFormat>,
    /// What a submission's build may use, where the problem states it.
    pub build_limits: StatedLimits,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub enum PackageFormat {
    Legacy,
    /// 2025-09 and its drafts.
    Newer,
}

impl Rules {
    /// Whether each case needs an answer, which is the reference's output. Otherwise an answer is only data for an
    /// interactor or for the checker of several passes, and may be left out.
    pub fn needs_answers(&self) -> bool {
        self.passes.is_none() && (!matches!(self.checker, Checker::Interactor(_)) || self.after_interactor.is_some())
    }

    /// The checker for a case: its `own`, or else the problem's.
    pub fn checker_for<'a>(&'a self, own: &'a Option<Arc<Checker>>) -> &'a Checker {
        own.as_deref().unwrap_or(&self.checker)
    }

    /// What judges a case's output, which is an interactor only if no checker follows that.
    pub fn output_checker<'a>(&'a self, own: &'a Option<Arc<Checker>>) -> &'a Checker {
        self.after_interactor.as_ref().unwrap_or(self.checker_for(own))
    }

    /// Every program that takes part in judging a case.
    pub fn checker_programs(&self) -> impl Iterator<Item = &Program> {
        let helpers = [&self.checker].into_iter().chain(&self.after_interactor).filter_map(Checker::helper);
        helpers.map(|helper| &helper.program).chain(&self.further_checkers)
    }

    /// In the order of [`Self::checker_programs`].
    pub fn checker_programs_mut(&mut self) -> impl Iterator<Item = &mut Program> {
        let checkers = [&mut self.checker].into_iter().chain(&mut self.after_interactor);
        checkers.filter_map(Checker::program_mut).chain(&mut self.further_checkers)
    }

    /// All of it that decides a verdict, but for files: the same text wherever the problem lies. The cache and shards
    /// are keyed by it, so a new field counts for both unless it is taken out here.
    pub fn key(&self) -> String {
        let mut placeless = Self { readable: Vec::new(), ..self.clone() };
        placeless.checker_programs_mut().for_each(|program| *program = Program::default());
        placeless.suites.iter_mut().flat_map(Suite::all_files_mut).for_each(|file| file.path.clear());
        serde_json::json!(placeless).to_string()
    }
}
