//! GoogleTest, for C++ and for C.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup};
use crate::language::driver::DRIVER;
use crate::language::installed::Found;
use crate::language::template::Template;
use crate::language::toolchain::{self, Toolchain};
use crate::language::{BuildError, Recipe, plan};
use crate::model::Rules;
use crate::names;

const SOURCES: &str = "cpp cc cxx c++";

pub fn locate(compiler: &Toolchain) -> Option<Found> {
    let library = ["libgtest.a", "libgtest.so"].into_iter().find_map(|name| {
        let mut command = Command::new(&compiler.tool);
        command.arg(format!("-print-file-name={name}"));
        let by_compiler = PathBuf::from(toolchain::answer(command).ok()?.trim());
        [by_compiler, Path::new("/usr/local/lib").join(name)].into_iter().find(|it| it.is_absolute() && it.exists())
    })?;
    let about = std::fs::read_to_string(library.with_file_name("pkgconfig/gtest.pc")).unwrap_or_default();
    let version = about.lines().find_map(|line| line.strip_prefix("Version: "));
    Some(Found { version: version.unwrap_or_default().to_owned(), paths: Vec::new() })
}

pub fn arrange(setup: &Setup, files: SuiteFiles, rules: &Rules) -> Arranged {
    let test_files = files.tests_with(SOURCES);
    let entry = test_files.iter().find(|name| files.text(name).contains("TEST")).unwrap_or(&test_files[0]);
    let mut candidate = files.starting_at(entry, [&files.teachers[..], &files.used].concat());
    candidate.search_folders = files.files.iter().map(|file| names::folder(&file.name).to_owned()).collect();
    candidate.search_folders.sort_by_key(|folder| names::is_aside(folder));
    let catalog = &setup.languages.catalog;
    let mut recipe = plan::from_source(setup.language()?.0, catalog, &candidate, files.files.clone(), None)?;
    let (layout, listener) = (&mut recipe.layout, format!("{DRIVER}listener.hpp"));
    layout.write(entry, format!("{}\n#include \"{listener}\"\n", files.text(entry)));
    layout.write(&listener, include_str!("../adapters/gtest_listener.hpp"));
    // The language's last resort is to build without any other file, which would drop tests.
    let most = layout.attempts.first().cloned().unwrap_or_default();
    layout.attempts.retain(|sources| most.iter().all(|name| sources.contains(name) || !candidate.used.contains(name)));

    let mut words = vec!["-x".to_owned(), "none".to_owned()];
    if files.files.iter().any(|file| file.text().is_some_and(|text| text.contains("extern \"C\""))) {
        words.extend(compile_as_c(setup, &most, &candidate.used, rules, &mut recipe)?);
    }
    for path in &setup.libraries {
        let path = path.to_string_lossy();
        words.extend(if Path::new(&*path).is_dir() { vec![format!("-I{path}"), format!("-L{path}")] } else { vec![] });
    }
    let archives: Vec<_> = setup.libraries.iter().filter(|path| path.extension().is_some_and(|it| it == "a")).collect();
    // Twice, since the order in which they need each other is unknown.
    words.extend(archives.repeat(2).iter().map(|path| path.to_string_lossy().into_owned()));
    words.extend(archives.iter().filter_map(|path| Some(format!("-L{}", path.parent()?.display()))));
    words.extend(files.tests_have("gmock").then(|| "-lgmock".to_owned()));
    words.extend(["-lgtest_main", "-lgtest"].map(str::to_owned));
    recipe.spec.build.append(&Template::of(&words.iter().map(String::as_str).collect::<Vec<_>>()));
    // A death test forks.
    recipe.spec.children |= files.tests_have("_DEATH") || files.tests_have("_EXIT(");
    recipe.flags = rules.flags.get("cpp").cloned().unwrap_or_default();
    Ok((setup.complete(recipe, &files), test_files))
}

/// Moves the C sources to steps of their own, and gives the object files that those make.
fn compile_as_c(
    setup: &Setup,
    sources: &[String],
    used: &[String],
    rules: &Rules,
    recipe: &mut Recipe,
) -> Result<Vec<String>, BuildError> {
    let Some(c) = setup.languages.get("c") else { return Ok(Vec::new()) };
    let compiler = c.toolchain().map_err(BuildError::missing)?;
    recipe.toolchain.readable.extend_from_slice(&compiler.readable);
    recipe.layout.attempts.iter_mut().for_each(|sources| sources.retain(|name| !name.ends_with(".c")));
    recipe.layout.attempts.dedup();
    let flags = rules.flags.get("c").map_or(vec!["-w"], |flags| flags.iter().map(String::as_str).collect());
    let mut objects = Vec::new();
    for source in sources.iter().filter(|name| name.ends_with(".c") && used.contains(name)) {
        let (tool, object) = (compiler.tool.to_string_lossy(), format!("{{out}}/{}.o", objects.len()));
        let words = [&*tool, "-O2", "-I.", "-c", "-o", &object, &format!("./{source}")];
        recipe.steps.push(Template::of(&[&words[..], &flags].concat()));
        objects.push(object);
    }
    Ok(objects)
}
