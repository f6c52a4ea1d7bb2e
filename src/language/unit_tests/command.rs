//! A shell command that builds and runs the tests by itself. It needs only its tools.

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup};
use crate::language::{project, repository};
use crate::model::{EXECUTABLE, Rules};

pub fn arrange(setup: &Setup, files: SuiteFiles, _: &Rules) -> Arranged {
    let catalog = &setup.languages.catalog;
    let languages: Vec<_> = files.used.iter().chain(&files.tests).filter_map(|name| catalog.of_file(name)).collect();
    let id = languages.first().map_or(EXECUTABLE, |language| &language.id);
    let mut recipe = repository::recipe(id, "", files.files.clone());
    for language in languages.iter().filter_map(|language| setup.languages.get(&language.id)) {
        if let Some(toolchain) =
            language.toolchain().ok().filter(|it| !recipe.toolchain.identity.contains(&it.identity))
        {
            project::add_toolchain(&mut recipe, language, toolchain);
        }
    }
    let paths = std::env::join_paths(&setup.libraries).unwrap_or_default();
    for name in ["CLASSPATH", "PYTHONPATH"].into_iter().filter(|_| !paths.is_empty()) {
        recipe.run_env.push((name.to_owned(), paths.clone()));
    }
    Ok((setup.complete(recipe, &files), Vec::new()))
}
