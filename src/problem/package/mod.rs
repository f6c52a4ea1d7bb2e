//! Loads a package in the Kattis problem package format, legacy or 2025-09.
//!
//! `settings` reads problem.yaml, `data` the cases with the `folder` files among them, and `examples` the solutions
//! with the `rules` that they are held to. Whatever would change a verdict and is not supported is a fault.

mod constants;
mod data;
mod examples;
mod flags;
mod folder;
mod rules;
mod settings;
mod tier;

use std::path::{Path, PathBuf};

use self::constants::Constants;
use self::settings::Settings;
use super::case_files::Findings;
use super::{Answers, find};
use crate::error::Result;
use crate::language::Languages;
use crate::model::units::MIB;
use crate::model::{Checker, Helper, Package, Problem, Program, Protocol, Rules};
use crate::work_folder::WorkFolder;
use crate::yaml::{Document, Node, Reader};
use crate::{files, submission, text};

const STATEMENT_FOLDERS: [&str; 2] = ["statement", "problem_statement"];
const SELF_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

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

/// What the parts of a package share while it is read.
struct Loader<'a> {
    home: &'a Path,
    settings: Settings,
    constants: Constants,
    work: &'a WorkFolder,
    languages: Languages,
    findings: Findings,
    package: Package,
}

pub fn load(home: &Path, main: Option<&Path>, answers: Answers, work: &WorkFolder) -> Result<Problem> {
    let mut findings = Findings::default();
    let (settings, constants) = settings::read(home, main, &mut findings);
    findings.check()?;
    let package = Package {
        timing: settings.timing,
        admission: settings.admission.clone(),
        has_statement: STATEMENT_FOLDERS.iter().any(|name| !listing(&home.join(name)).is_empty()),
        ..Package::default()
    };
    let mut loader = Loader { home, settings, constants, work, languages: Languages::load(None)?, findings, package };
    let mut problem = Problem {
        name: loader.settings.name.clone(),
        rules: Rules { limits: loader.settings.limits, checker: loader.checker(), ..Rules::default() },
        ..Problem::default()
    };
    let validator_names = loader.validators(&mut problem);
    loader.includes();
    data::read(&mut loader, &mut problem, &validator_names, answers);
    loader.findings.check()?;
    examples::read(&mut loader, &mut problem);
    loader.findings.check()?;
    for name in SELF_TESTS.iter().filter(|name| home.join("data").join(name).is_dir()) {
        loader.package.unchecked.push(format!("the validators are not tried on data/{name}"));
    }
    Ok(Problem { warnings: loader.findings.warnings, package: Some(loader.package), ..problem })
}

impl Loader<'_> {
    fn program(&mut self, path: &Path) -> Option<Program> {
        let program = submission::program_at(path).and_then(|program| self.constants.fill(program, self.work));
        self.findings.accept(program)
    }

    fn helper(&mut self, path: &Path) -> Option<Helper> {
        let time = self.settings.validation_time;
        Some(Helper { program: self.program(path)?, protocol: Protocol::Kattis, arguments: Vec::new(), time })
    }

    /// The checker before any flags. Packages of either version are found with either name for its folder.
    fn checker(&mut self) -> Checker {
        let (single, several) = (self.home.join("output_validator"), self.home.join("output_validators"));
        let mut found = match &listing(&single)[..] {
            [] => listing(&several),
            [wrapped] if wrapped.is_dir() => vec![wrapped.clone()],
            _ => vec![single],
        };
        found.retain(|path| path.is_dir() || !find::has_extension(path, &["md", "txt"]));
        let Settings { is_legacy, is_custom, is_interactive, .. } = self.settings;
        match &found[..] {
            [] if is_custom || is_interactive => {
                self.findings.fault(self.home, "problem.yaml asks for an output validator, and there is none");
            }
            [] => {}
            [path, ..] if is_legacy && !is_custom => {
                self.findings.fault(path, "is an output validator, but problem.yaml lacks `validation: custom`");
            }
            [path] if is_interactive => return self.helper(path).map(Checker::Interactor).unwrap_or_default(),
            [path] => return self.helper(path).map(Checker::Program).unwrap_or_default(),
            _ => self.findings.fault(&several, "several output validators are not supported"),
        }
        Checker::default()
    }

    /// Gives the problem the input validators that are programs, and returns their names.
    fn validators(&mut self, problem: &mut Problem) -> Vec<String> {
        let mut names = Vec::new();
        for path in
            ["input_validators", "input_format_validators"].iter().flat_map(|name| listing(&self.home.join(name)))
        {
            let shown = files::name_below(self.home, &path);
            if find::has_extension(&path, &["ctd", "viva"]) {
                self.package.unchecked.push(format!("{shown} is not run: .ctd and .viva validators are not supported"));
            } else if !find::has_extension(&path, &["h", "hpp", "md", "txt"])
                && (path.is_file() || !listing(&path).is_empty())
            {
                match self.helper(&path).filter(|helper| self.languages.identify(&helper.program).is_some()) {
                    Some(helper) => {
                        problem.validators.push(helper);
                        names.push(file_name(&path));
                    }
                    None => self.package.unchecked.push(format!("{shown} is not run: it is in no known language")),
                }
            }
        }
        names
    }

    fn includes(&mut self) {
        for folder in listing(&self.home.join("include")).iter().filter(|folder| !listing(folder).is_empty()) {
            if let Some(program) = self.program(folder) {
                // `cpp` comes before `cppgmp`, and is the one that counts.
                self.package.admission.includes.entry(language_id(&file_name(folder))).or_insert(program);
            }
        }
    }

    /// Reads one of the package's YAML files, if it is there.
    fn read_yaml<T>(&mut self, path: &Path, read: impl FnOnce(&mut Reader<'_>, &Node) -> T) -> Option<T> {
        read_yaml(path, &self.constants, &mut self.findings, read)
    }
}

fn read_yaml<T>(
    path: &Path,
    constants: &Constants,
    findings: &mut Findings,
    read: impl FnOnce(&mut Reader<'_>, &Node) -> T,
) -> Option<T> {
    path.symlink_metadata().ok()?;
    let parsed = files::read(path, 16 * MIB).and_then(|bytes| Document::parse(path, constants.replace(bytes)));
    let document = findings.accept(parsed)?;
    let mut reader = Reader::new(&document);
    if !document.root.is_map() && !document.root.is_null() {
        reader.fault(&document.root, format!("this file should be a map, not {}", document.root.shape()));
    }
    let value = read(&mut reader, &document.root);
    let (faults, warnings) = reader.finish();
    findings.faults.extend(faults);
    findings.warnings.extend(warnings);
    Some(value)
}

/// Faults each key that is not among the space-separated `known`, since a slip in one could change verdicts.
fn refuse_unknown_keys(reader: &mut Reader<'_>, map: &Node, known: &str) {
    for entry in map.entries().iter().filter(|entry| &*entry.key != "<<") {
        if !known.split_whitespace().any(|key| *key == *entry.key) {
            let meant = text::closest(&entry.key, known.split_whitespace());
            let advice = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            reader.fault_at(entry.key_span.start, format!("unknown key `{}`{advice}", entry.key));
        }
    }
}

/// The value of a key, if it is there and `parse` takes it.
fn value<T>(
    reader: &mut Reader<'_>,
    map: &Node,
    key: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Option<T> {
    let node = map.get(key)?;
    let text = reader.scalar(node, &format!("`{key}`"))?;
    reader.accept(node, parse(text).map_err(|cause| format!("`{key}`: {cause}")))
}

/// The items of a list, or the words of a single value.
fn words(reader: &mut Reader<'_>, node: &Node) -> Vec<String> {
    match node.text() {
        Some(text) => text.split_whitespace().map(str::to_owned).collect(),
        None => {
            let items = reader.list(node, "this").unwrap_or_default();
            items.iter().filter_map(|item| reader.scalar(item, "each item")).map(str::to_owned).collect()
        }
    }
}

/// What is in a folder, if there is one, without what the format says to ignore.
fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = find::entries(folder).unwrap_or_default();
    paths.retain(|path| !file_name(path).starts_with('-'));
    paths
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The id in the table of languages for one of the format's language codes.
fn language_id(code: &str) -> String {
    let id = match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        other => other,
    };
    id.to_owned()
}
