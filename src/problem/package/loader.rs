//! What is shared while a package is read, and the reading of the setter's programs in it.

use std::path::Path;

use super::constants::Constants;
use super::keys::read_yaml;
use super::listing::{file_name, listing};
use super::settings::Settings;
use crate::language::Languages;
use crate::model::{Checker, Helper, Package, Problem, Program, Protocol, Provided, Requirements};
use crate::problem::case_files::Findings;
use crate::problem::{language_name, paths, provided};
use crate::work_folder::WorkFolder;
use crate::yaml::{Node, Reader};
use crate::{files, submission};

/// What the parts of a package share while it is read.
pub struct Loader<'a> {
    pub home: &'a Path,
    pub settings: Settings,
    pub constants: Constants,
    pub work: &'a WorkFolder,
    pub languages: &'a Languages,
    pub findings: Findings,
    pub package: Package,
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
    pub fn checker(&mut self) -> Checker {
        let (single, several) = (self.home.join("output_validator"), self.home.join("output_validators"));
        let mut found = match &listing(&single)[..] {
            [] => listing(&several),
            [wrapped] if wrapped.is_dir() => vec![wrapped.clone()],
            _ => vec![single],
        };
        found.retain(|path| path.is_dir() || !paths::has_extension(path, &["md", "txt"]));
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
    pub fn validators(&mut self, problem: &mut Problem) -> Vec<String> {
        let mut names = Vec::new();
        for path in
            ["input_validators", "input_format_validators"].iter().flat_map(|name| listing(&self.home.join(name)))
        {
            let shown = files::name_below(self.home, &path);
            if paths::has_extension(&path, &["ctd", "viva"]) {
                self.package.unchecked.push(format!("{shown} is not run: .ctd and .viva validators are not supported"));
            } else if !paths::has_extension(&path, &["h", "hpp", "md", "txt"])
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

    /// Those of problem.yaml, with the files under `include`.
    pub fn requirements(&mut self) -> Requirements {
        let mut requirements = self.settings.requirements.clone();
        for folder in listing(&self.home.join("include")).iter().filter(|folder| !listing(folder).is_empty()) {
            if let Some(program) = self.program(folder) {
                let language = match file_name(folder) {
                    name if name == Requirements::ANY_LANGUAGE => name,
                    name => {
                        language_name::resolve(self.languages, &name, |warning| self.findings.warn(folder, warning))
                    }
                };
                // `cpp` comes before `cppgmp`, and is the one that counts.
                requirements
                    .provided
                    .entry(language)
                    .or_insert(Provided { files: program.files, ..Provided::default() });
            }
        }
        provided::infer_mains(&mut requirements, &self.languages.catalog);
        requirements
    }

    /// Reads one of the package's YAML files, if it is there.
    pub fn read_yaml<T>(&mut self, path: &Path, read: impl FnOnce(&mut Reader<'_>, &Node) -> T) -> Option<T> {
        read_yaml(path, &self.constants, &mut self.findings, read)
    }
}
