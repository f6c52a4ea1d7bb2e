//! One candidate, or the reference, made ready to run before a judge.

use super::Judge;
use super::artifact::Artifact;
use super::handed_outputs::HandedOutputs;
use super::sanitizer_reach::Reach;
use super::sanitizers;
use crate::error::{Error, Result};
use crate::language::harness::Harness;
use crate::language::{BuildError, Recipe};
use crate::model::{Build, Builtin, Limits, Machine, OUTPUTS, Problem, Rules, Work};
use crate::submission;

pub(super) enum Implementation {
    /// Runs in this process.
    Builtin(&'static dyn Builtin),
    Program(Box<Artifact>),
    Outputs(HandedOutputs),
}

pub struct PreparedProgram<'j> {
    pub(super) judge: &'j Judge<'j>,
    pub(super) implementation: Implementation,
    /// The problem's, with the language's time factor.
    pub(super) limits: Limits,
    pub(super) time_factor: f64,
    pub(super) is_typed: bool,
    /// Its build for finding memory errors.
    pub(super) sanitized: Option<Artifact>,
}

impl<'j> PreparedProgram<'j> {
    fn new(judge: &'j Judge<'j>, implementation: Implementation, rules: &Rules) -> Self {
        let factor = match &implementation {
            Implementation::Builtin(_) | Implementation::Outputs(_) => 1.0,
            Implementation::Program(artifact) => judge.context.languages.time_factor(artifact.recipe.language(), rules),
        };
        let limits = Limits {
            time: rules.limits.time.mul_f64(factor),
            wall: rules.limits.wall.map(|wall| wall.mul_f64(factor)),
            ..rules.limits
        };
        Self { judge, implementation, limits, time_factor: factor, is_typed: rules.typed, sanitized: None }
    }

    pub(super) fn harness(&self) -> Option<&Harness> {
        self.artifact()?.recipe.harness.as_ref()
    }

    /// `None` unless it is to be run under the sanitizers.
    pub(super) fn sanitizers_reach(&self) -> Option<Reach> {
        let context = self.judge.context;
        self.sanitized.as_ref().map(|artifact| sanitizers::reach(context, artifact.recipe.language()))
    }

    pub(super) fn artifact(&self) -> Option<&Artifact> {
        if let Implementation::Program(artifact) = &self.implementation { Some(artifact) } else { None }
    }

    pub fn language(&self) -> &str {
        match &self.implementation {
            Implementation::Builtin(_) => "builtin",
            Implementation::Program(artifact) => artifact.recipe.language(),
            Implementation::Outputs(_) => OUTPUTS,
        }
    }

    pub(super) fn machine(&self) -> Machine {
        let context = self.judge.context;
        let toolchain = self
            .artifact()
            .map_or(concat!("adjudge ", env!("CARGO_PKG_VERSION")), |artifact| artifact.recipe.toolchain());
        Machine {
            host: context.host.clone(),
            toolchain: toolchain.to_owned(),
            sandbox: context.sandbox.level().name().to_owned(),
        }
    }

    /// Builds it, and the problem's checker, unless that has been done. Running a case needs this first.
    pub fn build(&self) -> Result<(), BuildError> {
        self.artifact().map(|artifact| artifact.runnable(self.judge.context)).transpose()?;
        self.judge.tools().try_for_each(|tool| tool.build().map(drop)).map_err(BuildError::Fault)
    }

    /// What the compiler warned of. This builds it, unless that has been done.
    pub(super) fn warnings(&self) -> Option<String> {
        self.artifact()?.runnable(self.judge.context).ok()?.warnings.clone()
    }

    pub(super) fn announce(&self) -> bool {
        self.artifact().is_some_and(|artifact| artifact.announce(self.judge.context))
    }

    /// The cache's bucket for its results. `None` where they are not to be cached.
    pub(super) fn bucket(&self) -> Option<blake3::Hash> {
        // What lies under a problem's further readable paths may change unseen.
        let is_cached = self.judge.context.reuse && self.judge.problem.rules.readable.is_empty();
        let mut digest = self.artifact().filter(|_| is_cached)?.digest(self.judge.context, "results");
        if self.harness().is_some_and(|harness| harness.shares_process) {
            // A test's result may depend on the tests that run before it.
            let targets: Vec<_> = self.judge.problem.cases.iter().map(|case| &case.invocation.target).collect();
            digest.update(format!("{targets:?}").as_bytes());
        }
        Some(
            digest
                .update(self.judge.rules_digest().ok()?.as_bytes())
                .update(format!("{:?}", (self.limits, self.sanitizers_reach())).as_bytes())
                .finalize(),
        )
    }
}

impl Judge<'_> {
    /// Finds how to run one of the candidates of what was handed in, counted from the likeliest. Nothing is built yet.
    pub fn prepare(&self, work: &Work, candidate: usize) -> Result<PreparedProgram<'_>, BuildError> {
        self.prepare_for(Build::Program, work, candidate)
    }

    /// The same for any of the builds that the problem's cases need.
    pub fn prepare_for(&self, build: Build, work: &Work, candidate: usize) -> Result<PreparedProgram<'_>, BuildError> {
        self.prepare_under(&self.problem.rules, build, work, candidate)
    }

    fn prepare_under(
        &self,
        rules: &Rules,
        build: Build,
        work: &Work,
        candidate: usize,
    ) -> Result<PreparedProgram<'_>, BuildError> {
        let (Problem { reference, builtin, .. }, languages) = (self.problem, &self.context.languages);
        let suite = if let Build::Suite(index) = build { rules.suites.get(index) } else { None };
        if let Some(cause) = suite.and_then(|suite| suite.fault.as_ref()) {
            return Err(Error::judge(cause).into());
        }
        let candidate = match (work, reference, builtin) {
            (Work::Program(resolution), ..) => &resolution.candidates[candidate],
            (Work::Reference, Some(program), _) => {
                let work = submission::work_of_reference(program, self.problem, &languages.catalog);
                return self.prepare_under(rules, build, &work, 0);
            }
            (Work::Reference, None, Some(builtin)) => {
                return Ok(PreparedProgram::new(self, Implementation::Builtin(*builtin), rules));
            }
            (Work::Reference, None, None) => {
                let error = Error::input("has no `reference` solution; name one, as in `reference: solution.py`");
                return Err(BuildError::Fault(error.at(&self.problem.path)));
            }
            (Work::Missing(cause) | Work::Unusable(cause), ..) => return Err(BuildError::Rejected(cause.clone())),
            (Work::Unreachable(cause), ..) => return Err(BuildError::Fault(Error::judge(cause))),
        };
        if let Some(outputs) = HandedOutputs::of(candidate) {
            return Ok(PreparedProgram::new(self, Implementation::Outputs(outputs), rules));
        }
        let recipe = || match suite {
            Some(suite) => languages.suite_recipe(candidate, rules, suite),
            None if build == Build::Expressions => languages.expression_recipe(candidate, rules),
            None => languages.recipe(candidate, rules),
        };
        let artifact = |recipe| Artifact::new(recipe, rules.limits);
        let sanitized =
            rules.memory_errors.map(|_| recipe()).transpose()?.and_then(Recipe::with_sanitizers).map(artifact);
        let implementation = Implementation::Program(Box::new(artifact(recipe()?)));
        Ok(PreparedProgram { sanitized, ..PreparedProgram::new(self, implementation, rules) })
    }

    /// The reference, built, for the commands that cannot do without it.
    pub fn reference(&self) -> Result<PreparedProgram<'_>> {
        self.reference_for(Build::Program)
    }

    pub fn reference_for(&self, build: Build) -> Result<PreparedProgram<'_>> {
        self.reference_under(&self.problem.rules, build)
    }

    /// The reference with its input typed, which shows what of its output is prompts.
    pub fn typed_reference(&self) -> Result<PreparedProgram<'_>> {
        self.reference_under(&Rules { typed: true, ..self.problem.rules.clone() }, Build::Program)
    }

    fn reference_under(&self, rules: &Rules, build: Build) -> Result<PreparedProgram<'_>> {
        let built = self
            .prepare_under(rules, build, &Work::Reference, 0)
            .and_then(|reference| reference.build().map(|()| reference));
        built.map_err(|error| match error {
            BuildError::Rejected(message) => {
                Error::judge(format!("the reference does not build:\n{message}")).at(&self.problem.path)
            }
            BuildError::MissingTool(message) => {
                Error::judge(format!("the reference cannot run: {message}")).at(&self.problem.path)
            }
            BuildError::Fault(error) => error,
        })
    }
}
