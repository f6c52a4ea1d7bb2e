//! What is shared while a package is read.

use std::path::Path;

use super::constants::Constants;
use super::keys::read_yaml;
use super::listing::{file_name, is_ignored, listing};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::model::{Package, Program, Provided, Requirements};
use crate::problem::findings::Findings;
use crate::problem::{headers, language_name, provided};
use crate::submission;
use crate::work_folder::WorkFolder;
use crate::yaml::{Node, Reader};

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
    pub fn program(&mut self, path: &Path) -> Option<Program> {
        let mut program = self.findings.accept(program_at(path))?;
        if path.is_file() {
            headers::add(&mut program, self.home, &self.languages.catalog);
        }
        let program = self.constants.fill(program, self.work);
        self.findings.accept(program)
    }

    /// An example solution, which gets no headers from elsewhere in the package.
    pub fn read_program(&self, path: &Path) -> Result<Program> {
        self.constants.fill(program_at(path)?, self.work)
    }

    /// Those of problem.yaml, with the files under `include`.
    pub fn requirements(&mut self) -> Requirements {
        let mut requirements = self.settings.requirements.clone();
        let (folders, loose): (Vec<_>, Vec<_>) =
            listing(&self.home.join("include")).into_iter().partition(|path| path.is_dir());
        let cause = "not included, as such a file belongs in include/default or in a language's folder";
        self.findings.warn_of_all(self.home, &loose, cause);
        for folder in folders.iter().filter(|folder| !listing(folder).is_empty()) {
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

/// A file or folder as a program, without the names that the format ignores.
fn program_at(path: &Path) -> Result<Program> {
    let mut program = submission::program_at(path)?;
    program.files.retain(|file| !file.name.split('/').any(is_ignored));
    if program.files.is_empty() { Err(Error::input("holds no files").at(path)) } else { Ok(program) }
}
