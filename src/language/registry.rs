//! The language table, and the tools that have been found for it.

use std::path::Path;
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::installed::{Language, SelfTest};
use super::{BuildError, Recipe, plan, table};
use crate::error::{Error, Result};
use crate::model::{Candidate, Program, Rules, Stated, Work};
use crate::resolve::{self, Coursework};
use crate::source::{Catalog, Dialect, File, LanguageInfo};

/// How long a program's build is likely to take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Slight,
    Compiles,
    MayShareHeader,
}

/// One language as this machine has it.
#[derive(Debug, Clone)]
pub struct Finding {
    pub id: String,
    pub name: String,
    /// The tool and its version, or what to install.
    pub toolchain: Result<String, String>,
    pub self_test: Option<SelfTest>,
}

#[derive(Debug)]
pub struct Languages {
    all: Vec<Arc<Language>>,
    pub catalog: Catalog,
}

impl Languages {
    /// The built-in table under `extra`, or else under the user's own `languages.yaml` if there is one.
    pub fn load(extra: Option<&Path>) -> Result<Self> {
        let own =
            etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir().join("adjudge/languages.yaml"));
        let table = table::load(extra.or(own.as_deref().filter(|path| path.exists())))?;
        let all: Vec<_> = table.into_iter().map(|(id, spec)| Language::new(&id, spec)).collect();
        let info = |language: &Arc<Language>| {
            let (id, spec) = (language.id.clone(), &language.spec);
            let names_entry = |name| spec.build.has(name) || spec.run.has(name);
            LanguageInfo {
                id,
                dialect: spec.dialect,
                extensions: spec.extensions.clone(),
                headers: spec.headers.clone(),
                other_names: [&spec.aliases[..], &spec.tool].concat(),
                is_auxiliary: spec.auxiliary,
                has_recipe: !spec.run.is_empty(),
                has_entry: spec.dialect != Dialect::Plain || names_entry("entry") || names_entry("class"),
            }
        };
        Ok(Self { catalog: Catalog(all.iter().map(info).collect()), all })
    }

    pub(super) fn get(&self, id: &str) -> Option<&Arc<Language>> {
        self.all.iter().find(|language| language.id == id)
    }

    /// The ids of the languages whose tools are found.
    pub fn installed(&self) -> Vec<String> {
        self.survey().into_iter().filter(|finding| finding.toolchain.is_ok()).map(|finding| finding.id).collect()
    }

    /// Every language that has a recipe, by id.
    pub fn survey(&self) -> Vec<Finding> {
        std::thread::scope(|scope| {
            for language in &self.all {
                scope.spawn(|| language.toolchain().is_ok());
            }
        });
        let finding = |language: &Arc<Language>| Finding {
            id: language.id.clone(),
            name: language.spec.name.clone(),
            toolchain: language.toolchain().map(|found| found.label.clone()).map_err(str::to_owned),
            self_test: language.self_test(),
        };
        let mut findings: Vec<_> = self.all.iter().filter(|it| !it.spec.run.is_empty()).map(finding).collect();
        findings.sort_by(|a, b| a.id.cmp(&b.id));
        findings
    }

    /// Whether the language is built by a compiler, to which a problem can give flags.
    pub fn takes_flags(&self, id: &str) -> bool {
        let spec = self.get(id).map(|language| &language.spec);
        spec.is_none_or(|spec| !spec.dialect.is_script() && !spec.build.is_empty())
    }

    pub fn effort(&self, candidate: &Candidate) -> Effort {
        match self.get(&candidate.language).map(|language| &language.spec) {
            Some(spec) if !spec.precompile.is_empty() => Effort::MayShareHeader,
            Some(spec) if !spec.dialect.is_script() => Effort::Compiles,
            _ => Effort::Slight,
        }
    }

    /// Decides how to build and run a candidate. It runs no compiler.
    pub fn recipe(&self, candidate: &Candidate, rules: &Rules) -> Result<Recipe, BuildError> {
        plan::recipe(&self.all, &self.catalog, candidate, rules)
    }

    /// The likeliest candidate of a setter's program, which is never tried against its rivals.
    fn candidate(&self, program: &Program) -> Result<Candidate, BuildError> {
        let files = File::of_program(program, &self.catalog).map_err(Error::judge)?;
        match resolve::program(&files, &Stated::of(program, &self.catalog), None, &Coursework::default()) {
            Work::Program(mut resolution) => Ok(resolution.candidates.swap_remove(0)),
            Work::Missing(cause) | Work::Unusable(cause) | Work::Unreachable(cause) => Err(BuildError::rejected(cause)),
            Work::Reference => Err(BuildError::rejected("it has no files")),
        }
    }

    /// The recipe for a setter's whole program.
    pub fn plan(&self, program: &Program) -> Result<Recipe, BuildError> {
        self.recipe(&self.candidate(program)?, &Rules::default())
    }

    /// The first of these programs that can run on this machine, or else the first.
    pub fn first_runnable(&self, programs: Vec<Program>) -> Option<Program> {
        programs.iter().find(|program| self.plan(program).is_ok()).or(programs.first()).cloned()
    }

    /// The id of a setter's program's language, whether or not its tools are installed.
    pub fn identify(&self, program: &Program) -> Option<String> {
        self.candidate(program).ok().map(|candidate| candidate.language)
    }
}
