//! A hand-in that the cases' own shell commands build and start. It needs only their tools.

use std::sync::Arc;

use super::file::File;
use super::installed::Language;
use super::layout::Layout;
use super::table::LanguageSpec;
use super::toolchain::Toolchain;
use super::{BuildError, Recipe, project};
use crate::source::Catalog;

pub fn recipe(language: &str, entry: &str, files: Vec<File>) -> Recipe {
    Recipe::new(&Language::new(language, LanguageSpec::default()), Toolchain::none(), Layout::new(files, entry))
}

/// Lets shell commands call `tools`, or says which of them is not within the sandbox's reach.
pub fn add_tools(
    recipe: &mut Recipe,
    tools: &[String],
    languages: &[Arc<Language>],
    catalog: &Catalog,
) -> Result<(), BuildError> {
    let is_called = |language: &Language| tools.iter().any(|tool| catalog.id_of(tool) == Some(&language.id));
    // A tool such as `pytest` or `make` lies beside the toolchain of the student's language, or calls it.
    for language in languages.iter().filter(|it| is_called(it) || it.id == recipe.language()).collect::<Vec<_>>() {
        if let Ok(toolchain) = language.toolchain() {
            project::add_toolchain(recipe, language, toolchain);
        }
    }
    match tools.iter().find(|tool| which::which_in(tool, Some(recipe.search_path()), "/").is_err()) {
        Some(tool) => Err(BuildError::missing(format!(
            "`{tool}` is not in the system's folders or beside a compiler; install it there"
        ))),
        None => Ok(()),
    }
}
