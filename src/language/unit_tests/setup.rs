//! What a framework's build is laid out from, besides its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::SuiteFiles;
use crate::language::installed::Language;
use crate::language::toolchain::Toolchain;
use crate::language::{BuildError, Languages, Recipe};
use crate::model::Suite;

/// The recipe, and the names of the files that hold tests.
pub type Arranged = Result<(Recipe, Vec<String>), BuildError>;

pub struct Setup<'a> {
    pub languages: &'a Languages,
    pub suite: &'a Suite,
    /// `None` for a command.
    pub language: Option<&'a Arc<Language>>,
    /// The suite's libraries, and then the framework's own.
    pub libraries: Vec<PathBuf>,
    pub label: String,
}

impl Setup<'_> {
    pub fn language(&self) -> Result<(&Arc<Language>, Toolchain), BuildError> {
        let language = self.language.ok_or_else(|| BuildError::missing("the tests' language has no recipe"))?;
        Ok((language, language.toolchain().map_err(BuildError::missing)?.clone()))
    }

    /// Lets a recipe read the libraries, and has its results name the framework.
    pub fn complete(&self, mut recipe: Recipe, files: &SuiteFiles) -> Recipe {
        files.complete(&mut recipe.layout);
        recipe.toolchain.readable.extend_from_slice(&self.libraries);
        if !self.label.is_empty() {
            recipe.toolchain.label += &format!(" with {}", self.label);
            recipe.toolchain.identity += &self.label;
        }
        recipe
    }
}

/// Each library that was named: a file, or the folder that its files are in.
pub fn library_paths(suite: &Suite) -> Vec<PathBuf> {
    let named = suite.libraries.iter().filter_map(|file| file.path.ancestors().nth(file.name.matches('/').count()));
    let mut paths: Vec<&Path> = named.collect();
    paths.dedup();
    paths.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect()
}
