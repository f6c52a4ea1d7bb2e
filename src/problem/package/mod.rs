//! Loads a package in the Kattis problem package format, legacy or 2025-09.
//!
//! `settings` reads problem.yaml, `data` the cases with the `folder` files among them, and `examples` the solutions
//! with the `rules` that they are held to. Whatever would change a verdict and is not supported is a fault.

mod case_parts;
mod constants;
mod data;
mod domjudge;
mod examples;
mod flags;
mod folder;
mod grader;
mod groups;
mod ignored;
mod input_validators;
mod keys;
mod listing;
mod loader;
mod output_validators;
mod python_2;
mod rules;
mod scoring;
mod settings;
mod shown_outputs;
mod signature;
mod tags;

use std::path::Path;

use self::listing::listing;
use self::loader::Loader;
use self::settings::Settings;
pub use self::signature::SIGNATURE_FILE;
use super::findings::Findings;
use super::options::Answers;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Languages;
use crate::model::units::MIB;
use crate::model::{Package, Problem, Rules};
use crate::work_folder::WorkFolder;
use crate::yaml::Document;

const STATEMENT_FOLDERS: [&str; 2] = ["statement", "problem_statement"];

/// `main` is the folder's problem.yaml, which adjudge's own problems have too.
pub fn is_package(home: &Path, main: Option<&Path>) -> bool {
    let has_data = ["data/sample", "data/secret"].iter().any(|folder| home.join(folder).is_dir());
    let Some(main) = main else { return has_data };
    if home.join("cases").is_dir() {
        return false;
    }
    // A package's file is small, and a large one is not worth parsing twice.
    let Ok(bytes) = files::read(main, MIB / 4) else { return false };
    let root = Document::parse(main, bytes).map(|document| document.root);
    let has = |keys: &[&str]| root.as_ref().is_ok_and(|root| keys.iter().any(|key| root.entry(key).is_some()));
    let has_layout = has_data || ["problem_statement", "input_validators"].iter().any(|name| home.join(name).is_dir());
    has(&["problem_format_version"]) || has_layout && !has(&["cases", "groups", "format"])
}

pub fn load(
    home: &Path,
    main: Option<&Path>,
    answers: Answers,
    languages: &Languages,
    work: &WorkFolder,
) -> Result<Problem> {
    let mut findings = Findings::default();
    let (settings, constants) = settings::read(home, main, languages, &mut findings);
    findings.check()?;
    let package = Package {
        timing: settings.timing,
        has_statement: STATEMENT_FOLDERS.iter().any(|name| !listing(&home.join(name)).is_empty()),
        ..Package::default()
    };
    let Settings { limits, build_limits, passes, is_output_only, counts_stderr_as_output, .. } = settings;
    let mut loader = Loader { home, settings, constants, work, languages, findings, package };
    let mut problem = Problem {
        name: loader.settings.name.clone(),
        rules: Rules { limits, build_limits, passes, is_output_only, counts_stderr_as_output, ..Rules::default() },
        ..Problem::default()
    };
    let ignored = ignored::warnings(&loader);
    output_validators::read(&mut loader, &mut problem.rules);
    let validator_names = loader.validators(&mut problem);
    problem.requirements = loader.requirements();
    data::read(&mut loader, &mut problem, &validator_names, answers);
    grader::read(&mut loader, &problem);
    if let Err(error) = loader.findings.check() {
        // An ignored name may be why a part is missing.
        return Err(Error::input([vec![error.to_string()], ignored].concat().join("\n")));
    }
    loader.package.stray_warnings = [&loader.findings.stray_warnings[..], &ignored].concat();
    loader.findings.warnings.extend(ignored);
    shown_outputs::read(&mut loader, &problem);
    examples::read(&mut loader, &mut problem);
    signature::read(&mut loader, &mut problem);
    loader.findings.check()?;
    Ok(Problem { warnings: loader.findings.warnings, package: Some(loader.package), ..problem })
}
