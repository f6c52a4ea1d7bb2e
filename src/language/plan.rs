//! From a program's files to its recipe.

use std::fmt;
use std::sync::Arc;

use super::dialect::Start;
use super::layout::Layout;
use super::project::{self, Project};
use super::recipe::Recipe;
use super::script::{self, EXECUTABLE};
use super::source::{self, File};
use super::table::{self, LanguageSpec};
use super::toolchain::Toolchain;
use super::{BuildError, Language, Languages, message, start};
use crate::model::{Program, Signature};

pub fn identify(languages: &Languages, program: &Program) -> Option<String> {
    if let Some(name) = &program.language {
        return Some(forced(languages, program).ok().flatten().map_or(name, |language| &language.id).clone());
    }
    let files = source::read(languages, program).unwrap_or_default();
    if project::has_scripts(&files) {
        return Some(EXECUTABLE.to_owned());
    }
    let candidates = start::candidates(languages, &files, None);
    let chosen = start::starts(&candidates, None, program.entry.as_deref(), program.rival.as_deref())
        .next()
        .map(|(language, _)| &*language.id);
    let by_name = || program.files.iter().find_map(|file| Some(&*languages.of_file(&file.name)?.id));
    let well_known = || files.iter().find_map(|file| table::well_known(&file.name)).map(|(id, _)| id);
    let executable = || script::choose(&files, None).map(|_| EXECUTABLE);
    chosen.or_else(by_name).or_else(well_known).or_else(executable).map(str::to_owned)
}

const MOST_READINGS: usize = 4;

/// One way to start a program.
pub struct Reading {
    pub file: String,
    /// The function to call, unless the file is run as a whole program.
    function: Option<String>,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.function {
            Some(function) => write!(f, "the function `{function}` in {}", self.file),
            None => write!(f, "the program {}", self.file),
        }
    }
}

impl Languages {
    /// The ways to start a program from its sources, the likeliest first. It has none if it brings its own way to build.
    pub fn readings(&self, program: &Program, signature: Option<&Signature>) -> Vec<Reading> {
        let has_choice = program.files.len() > 1
            || signature.is_some() && program.files.iter().any(|file| self.is_source(&file.name));
        let files = has_choice.then(|| source::read(self, program).ok()).flatten().unwrap_or_default();
        let candidates = start::candidates(self, &files, forced(self, program).ok().flatten());
        let is_built_here = |(language, start): &(&Arc<Language>, Start)| {
            !project::has_scripts(&files)
                && (start.call.is_some() || Project::of(&files, language.entry.dialect).is_none())
        };
        let starts = start::starts(&candidates, signature, program.entry.as_deref(), program.rival.as_deref())
            .take_while(is_built_here);
        let reading = |(_, start): (_, Start)| Reading {
            file: start.entry.name.to_owned(),
            function: start.call.map(|(function, _)| function.name.to_owned()),
        };
        starts.take(MOST_READINGS).map(reading).collect()
    }

    /// The recipe for one of a program's [`readings`](Self::readings).
    pub fn plan_reading(
        &self,
        program: &Program,
        signature: Option<&Signature>,
        reading: usize,
    ) -> Result<Recipe, BuildError> {
        plan_from(self, program, signature, reading)
    }
}

pub fn plan(languages: &Languages, program: &Program, signature: Option<&Signature>) -> Result<Recipe, BuildError> {
    plan_from(languages, program, signature, 0)
}

fn plan_from(
    languages: &Languages,
    program: &Program,
    signature: Option<&Signature>,
    reading: usize,
) -> Result<Recipe, BuildError> {
    let files = source::read(languages, program)?;
    if project::has_scripts(&files) {
        let language = Language::new(EXECUTABLE, LanguageSpec::default());
        let mut recipe = Recipe::new(&language, Toolchain::none(), Layout::new(files, "run"));
        Project::Scripts.adopt(&mut recipe, languages)?;
        return Ok(recipe);
    }
    let named = program.entry.as_deref();
    let candidates = start::candidates(languages, &files, forced(languages, program)?);
    let is_source = |named| candidates.iter().any(|candidate| start::is_named(candidate, named));
    if let Some(named) = named.filter(|&named| !is_source(named)) {
        let file = script::choose(&files, Some(named)).filter(|file| file.name == named);
        return script::plan(
            file.ok_or_else(|| BuildError::rejected(format!("its entry point `{named}` was not found")))?,
            &files,
        );
    }
    let Some((language, start)) = start::starts(&candidates, signature, named, program.rival.as_deref()).nth(reading)
    else {
        return without_source(&files);
    };
    // A Go program with a script beside it is still a Go program.
    let is_foreign = |file: &File| languages.of_file(&file.name).is_none() && table::well_known(&file.name).is_some();
    let is_convincing = !start::is_aside(start.entry.name) && (start.outline.reads_input || start.call.is_some());
    if !is_convincing && named.is_none() && program.language.is_none() && files.iter().any(is_foreign) {
        return without_source(&files);
    }
    // Leftovers of the student's own build would look up to date to Make, and suit another machine.
    let fresh = files.iter().filter(|file| !file.is_machine_code()).cloned().collect();
    let project = Project::of(&files, language.entry.dialect).filter(|_| start.call.is_none());
    let mut recipe = from_source(language, &start, fresh, signature)?;
    match project {
        Some(project) => project.adopt(&mut recipe, languages)?,
        None => language.entry.dialect.arrange(&start, &mut recipe.layout),
    }
    Ok(recipe)
}

fn from_source(
    language: &Arc<Language>,
    start: &Start,
    files: Vec<File>,
    signature: Option<&Signature>,
) -> Result<Recipe, BuildError> {
    let dialect = language.entry.dialect;
    let toolchain = language.toolchain().map_err(BuildError::missing)?.clone();
    let mut recipe = Recipe::new(language, toolchain, Layout::new(files, start.entry.name));
    let codes = start.all.iter().map(|(code, _)| code).chain(&start.headers);
    recipe.hints =
        codes.filter_map(|code| Some((code.name.to_owned(), message::pasted_character(dialect, code)?))).collect();
    recipe.lack = start::lack(dialect, start, signature);
    recipe.is_function = start.call.is_some();
    Ok(recipe)
}

/// A recipe that must build if the language's tools work: its self-test, or a function with its driver.
pub fn sample(language: &Arc<Language>, is_function: bool) -> Option<Recipe> {
    let test = language.self_test()?;
    let (function, signature) = language.entry.dialect.sample_function();
    let signature = signature.parse::<Signature>().ok().filter(|_| is_function);
    let files = [File::of_text(test.file_name, if is_function { function } else { &test.source })];
    let alone = Languages { all: vec![language.clone()] };
    let candidates = start::candidates(&alone, &files, None);
    let (_, start) = start::choose(&candidates, signature.as_ref(), None)?;
    let mut recipe = from_source(language, &start, files.to_vec(), None).ok()?;
    language.entry.dialect.arrange(&start, &mut recipe.layout);
    Some(recipe)
}

fn forced<'a>(languages: &'a Languages, program: &Program) -> Result<Option<&'a Arc<Language>>, BuildError> {
    let find =
        |name: &str| languages.all.iter().find(|language| language.is_called(name)).ok_or_else(|| no_recipe(name));
    program.language.as_deref().map(find).transpose()
}

fn no_recipe(name: &str) -> BuildError {
    BuildError::missing(format!("there is no recipe for {name}; install its tools and add it to languages.yaml"))
}

fn without_source(files: &[File]) -> Result<Recipe, BuildError> {
    let foreign = files.iter().filter(|file| !file.is_script()).find_map(|file| table::well_known(&file.name));
    match (foreign, script::choose(files, None)) {
        (Some((_, name)), _) => Err(no_recipe(name)),
        (None, Some(file)) => script::plan(file, files),
        (None, None) if files.is_empty() => Err(BuildError::rejected("it has no files")),
        (None, None) => {
            let names: Vec<_> = files.iter().map(|file| file.name.escape_debug().to_string()).collect();
            Err(BuildError::rejected(format!("it has no source file, executable or script, only {}", names.join(", "))))
        }
    }
}
