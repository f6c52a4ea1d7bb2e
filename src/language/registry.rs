//! The language table, and the tools that have been found for it.

use std::path::Path;
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::installed::{Language, SelfTest};
use super::{BuildError, Recipe, plan, table, toolchain};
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
    /// What the tools that were found cannot do.
    pub caveat: Option<String>,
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
        let all: Vec<_> = table.iter().map(|(id, spec)| Language::in_table(id, spec.clone(), &table)).collect();
        // An alias that is also another language's tool means that language wherever the tool is installed.
        let is_taken = |alias: &String, id: &str| {
            table.iter().any(|(other, spec)| other != id && spec.tool.contains(alias)) && toolchain::is_on_path(alias)
        };
        let info = |language: &Arc<Language>| {
            let (id, spec) = (language.id.clone(), &language.spec);
            let names_entry = |name| spec.build.has(name) || spec.run.has(name);
            let aliases = spec.aliases.iter().filter(|alias| !is_taken(alias, &id));
            LanguageInfo {
                other_names: aliases.chain(&spec.tool).cloned().collect(),
                id,
                dialect: spec.dialect,
                extensions: spec.extensions.clone(),
                headers: spec.headers.clone(),
                is_auxiliary: spec.auxiliary,
                has_recipe: !spec.run.is_empty(),
                has_entry: spec.dialect != Dialect::Plain || ["entry", "stem", "class"].into_iter().any(names_entry),
                comments: spec.comments.clone(),
                main: spec.main.clone().map(|pattern| pattern.0),
            }
        };
        Ok(Self { catalog: Catalog(all.iter().map(info).collect()), all })
    }

    pub(super) fn get(&self, id: &str) -> Option<&Arc<Language>> {
        self.all.iter().find(|language| language.id == id)
    }

    /// What the time limit is multiplied by: the problem's factor for the language, or else the table's.
    pub fn time_factor(&self, id: &str, rules: &Rules) -> f64 {
        let of_table = || self.get(id).map(|language| language.spec.time_factor.0);
        rules.time_factors.get(id).copied().or_else(of_table).unwrap_or(1.0)
    }

    pub fn largest_time_factor(&self, rules: &Rules) -> f64 {
        self.all.iter().map(|language| self.time_factor(&language.id, rules)).fold(1.0, f64::max)
    }

    /// What keeps a language from running here, if anything does. Only its own tools are looked at.
    pub fn lack(&self, id: &str) -> Option<String> {
        match self.get(id) {
            Some(language) => language.toolchain().err().map(str::to_owned),
            None => Some(format!("there is no recipe for {id}")),
        }
    }

    /// The ids of the languages that have a tool on `PATH`, in order. None is run, so one may yet prove not to work.
    #[cfg(feature = "nats")]
    pub fn on_path(&self) -> Vec<&str> {
        let has_tool =
            |spec: &table::LanguageSpec| spec.ways().flat_map(|way| way.tool).any(|it| toolchain::is_on_path(&it));
        let mut ids: Vec<_> = self.all.iter().filter(|it| has_tool(&it.spec)).map(|it| &*it.id).collect();
        ids.sort_unstable();
        ids
    }

    /// The caveats of the tools that have been used.
    pub fn caveats(&self) -> impl Iterator<Item = String> {
        self.all.iter().filter_map(|language| caveat_of(language))
    }

    /// The languages with these ids, or with none given, every language that has a recipe. They are sorted by id.
    pub fn survey(&self, ids: &[&str]) -> Vec<Finding> {
        let is_wanted =
            |it: &&Arc<Language>| if ids.is_empty() { !it.spec.run.is_empty() } else { ids.contains(&&*it.id) };
        std::thread::scope(|scope| {
            for language in self.all.iter().filter(is_wanted) {
                scope.spawn(|| language.toolchain().is_ok());
            }
        });
        let finding = |language: &Arc<Language>| Finding {
            id: language.id.clone(),
            name: language.spec.name.clone(),
            toolchain: language.toolchain().map(|found| found.label.clone()).map_err(str::to_owned),
            caveat: caveat_of(language),
            self_test: language.self_test(),
        };
        let mut findings: Vec<_> = self.all.iter().filter(is_wanted).map(finding).collect();
        findings.sort_by(|a, b| a.id.cmp(&b.id));
        findings
    }

    /// Whether the language is built by a compiler, to which a problem can give flags.
    pub fn takes_flags(&self, id: &str) -> bool {
        let spec = self.get(id).map(|language| &language.spec);
        spec.is_none_or(|spec| !spec.dialect.is_interpreted() && !spec.build.is_empty())
    }

    pub fn effort(&self, candidate: &Candidate) -> Effort {
        match self.get(&candidate.language).map(|language| &language.spec) {
            Some(spec) if !spec.precompile.is_empty() => Effort::MayShareHeader,
            Some(spec) if !spec.dialect.is_interpreted() => Effort::Compiles,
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

fn caveat_of(language: &Language) -> Option<String> {
    language.spec_in_use().map(|spec| spec.caveat.clone()).filter(|caveat| !caveat.is_empty())
}
