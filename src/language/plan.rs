//! From a candidate to its recipe.

use std::sync::Arc;

use super::driver::{self, Source, Start};
use super::file::{self, File};
use super::installed::Language;
use super::layout::Layout;
use super::table::LanguageSpec;
use super::toolchain::Toolchain;
use super::{BuildError, Recipe, message, plain_names, project, repository, script};
use crate::model::{Builder, Candidate, EXECUTABLE, Entry, Rules, Signature};
use crate::source::{self, Catalog, Dialect};

/// What a problem with a signature asks of a function.
#[derive(Clone, Copy)]
pub struct FunctionRules<'a> {
    pub signature: &'a Signature,
    pub has_usual_imports: bool,
}

pub fn recipe(
    languages: &[Arc<Language>],
    catalog: &Catalog,
    candidate: &Candidate,
    rules: &Rules,
) -> Result<Recipe, BuildError> {
    let mut files = file::read(catalog, candidate)?;
    let has_usual_imports = !rules.needs_own_imports;
    let function = rules.signature.as_ref().map(|signature| FunctionRules { signature, has_usual_imports });
    let mut recipe = match &candidate.entry {
        Entry::Executable { file } => {
            let is_own = |language: &&Arc<Language>| catalog.is_in(file, &language.id);
            script::recipe(file, files, languages.iter().find(is_own).is_some_and(|it| it.spec.children))?
        }
        Entry::Repository { file } => repository::recipe(&candidate.language, file, files),
        Entry::Project { builder: Builder::Scripts, .. } => {
            let language = Language::new(EXECUTABLE, LanguageSpec::default());
            Recipe::new(&language, Toolchain::none(), Layout::new(files, "run"))
        }
        _ => {
            let language = languages.iter().find(|language| language.id == candidate.language);
            // Leftovers of the student's own build would look up to date to Make, and suit another machine.
            let is_project = matches!(candidate.entry, Entry::Project { .. });
            files.retain(|file| !file.is_machine_code() || !is_project && candidate.provided.contains(&file.name));
            from_source(language.ok_or_else(|| no_recipe(&candidate.language))?, catalog, candidate, files, function)?
        }
    };
    recipe.layout.aliases = candidate.aliases.clone();
    recipe.layout.data_files = candidate.data_files.clone();
    recipe.layout.provided = candidate.provided.clone();
    if let Entry::Project { builder, .. } = candidate.entry {
        project::adopt(builder, &mut recipe, languages, catalog)?;
    } else {
        recipe.flags = rules.flags.get(&candidate.language).cloned().unwrap_or_default();
        if rules.typed && recipe.spec.dialect.has_preprocessor() {
            driver::unbuffer_stdout(&mut recipe.layout);
        }
    }
    recipe.spec.build_time.0 = rules.build_limits.time.unwrap_or(recipe.spec.build_time.0);
    recipe.spec.build_memory.0 = rules.build_limits.memory.unwrap_or(recipe.spec.build_memory.0);
    if rules.typed {
        recipe.run_env.push(("PYTHONUNBUFFERED".into(), "1".into()));
    }
    if !rules.tools.is_empty() || matches!(candidate.entry, Entry::Repository { .. }) {
        repository::add_tools(&mut recipe, &rules.tools, languages, catalog)?;
    }
    Ok(recipe)
}

pub fn from_source(
    language: &Arc<Language>,
    catalog: &Catalog,
    candidate: &Candidate,
    files: Vec<File>,
    rules: Option<FunctionRules<'_>>,
) -> Result<Recipe, BuildError> {
    let (signature, has_usual_imports) = (rules.map(|it| it.signature), rules.is_none_or(|it| it.has_usual_imports));
    let dialect = language.spec.dialect;
    let toolchain = language.toolchain().map_err(BuildError::missing)?.clone();
    let entry = match &candidate.entry {
        Entry::Project { source, .. } => source,
        entry => entry.file(),
    };
    let source = |file: &'_ File| {
        let of_file = catalog.of_file(&file.name);
        let is_header = of_file.is_none() && catalog.of_header(&file.name).any(|it| it.id == language.id);
        let is_own = catalog.is_in(&file.name, &language.id)
            || of_file.is_some_and(|it| (dialect, it.dialect) == (Dialect::Cpp, Dialect::C));
        let grammar = if is_own || is_header {
            catalog.dialect_of(&file.name)?
        } else {
            (file.name == entry).then_some(dialect)?
        };
        let (name, text) = (file.name.clone(), file.text()?.to_owned());
        Some(Source {
            facts: source::facts(grammar, &text),
            is_used: candidate.used.contains(&name),
            is_header,
            name,
            text,
        })
    };
    let sources: Vec<_> = files.iter().filter_map(source).collect();
    let own = sources.iter().find(|source| source.name == entry);
    let own = own.ok_or_else(|| BuildError::rejected(format!("its entry point `{entry}` is not source code")))?;
    let wanted = signature.filter(|_| matches!(candidate.entry, Entry::Function { .. }));
    let start = Start { all: &sources, entry: own, call: None, has_usual_imports, candidate, toolchain: &toolchain };
    let function = wanted.and_then(|signature| driver::callable(dialect, &start, signature));
    let start = Start { call: function.as_ref().zip(wanted), ..start };
    let mut layout = Layout::new(files, entry);
    driver::arrange(dialect, &start, &mut layout);
    let lack = message::missing_start(dialect, &start, signature);
    if let Some(lack) = lack.as_ref().filter(|_| wanted.is_some() && function.is_none() && !own.facts.has_errors) {
        return Err(BuildError::rejected(lack));
    }
    let hint = |source: &Source| Some((source.name.clone(), message::pasted_character(dialect, source)?));
    let (hints, is_function) = (sources.iter().filter_map(hint).collect(), function.is_some());
    let mut recipe = Recipe { hints, lack, is_function, ..Recipe::new(language, toolchain, layout) };
    if recipe.spec.plain_names {
        plain_names::give(&mut recipe.layout, &recipe.spec.extensions);
    }
    if recipe.spec.obeys_shebang {
        script::obey_shebang(&mut recipe)?;
    }
    Ok(recipe)
}

fn no_recipe(id: &str) -> BuildError {
    BuildError::missing(format!("there is no recipe for {id}; install its tools and add it to languages.yaml"))
}
