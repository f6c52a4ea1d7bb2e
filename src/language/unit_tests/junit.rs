//! JUnit 4 and 5.

use std::path::{Path, PathBuf};

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup};
use crate::language::driver::DRIVER;
use crate::language::installed::Found;
use crate::language::plan;
use crate::model::units::GIB;
use crate::model::{Rules, Suite};
use crate::source::{self, Dialect};
use crate::{files, names};

/// The first gives the version. One that ends with `?` is used if it is there.
pub const JARS_OF_4: &str = "junit4 hamcrest-core hamcrest-library?";
pub const JARS_OF_5: &str = "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons \
                             junit-platform-engine junit-platform-launcher opentest4j apiguardian-api? \
                             univocity-parsers? hamcrest-core?";
/// Those of Debian and Ubuntu, and of Fedora.
const FOLDERS: [&str; 4] =
    ["/usr/share/java", "/usr/share/java/junit5", "/usr/share/java/opentest4j", "/usr/local/share/java"];

pub fn locate(jars: &str) -> Option<Found> {
    let mut paths = Vec::new();
    for jar in jars.split_whitespace() {
        let name = format!("{}.jar", jar.trim_end_matches('?'));
        match FOLDERS.iter().map(|folder| Path::new(folder).join(&name)).find(|path| path.is_file()) {
            Some(path) => paths.push(path),
            None if jar.ends_with('?') => {}
            None => return None,
        }
    }
    // One of a jar's names has its version.
    let first = names::title(&paths[0].to_string_lossy()).to_owned();
    let beside = std::fs::read_dir(paths[0].parent()?).ok()?.flatten().map(|entry| names::decode(&entry.file_name()));
    let version = |name: String| Some(names::stem(name.strip_prefix(&first)?.strip_prefix('-')?).to_owned());
    Some(Found { version: beside.filter_map(version).max().unwrap_or_default(), paths })
}

/// A zip lists the names in it as plain text.
pub fn has_class(suite: &Suite, class: &str) -> bool {
    let name = format!("{class}.class");
    let has =
        |path: &PathBuf| files::read(path, GIB).is_ok_and(|jar| memchr::memmem::rfind(&jar, name.as_bytes()).is_some());
    suite.libraries.iter().filter(|file| file.name.ends_with(".jar")).any(|file| has(&file.path))
}

pub fn arrange_4(setup: &Setup, files: SuiteFiles, rules: &Rules) -> Arranged {
    arrange(setup, files, rules, ("RunJUnit4", include_str!("../adapters/RunJUnit4.java")))
}

pub fn arrange_5(setup: &Setup, files: SuiteFiles, rules: &Rules) -> Arranged {
    arrange(setup, files, rules, ("RunJUnit5", include_str!("../adapters/RunJUnit5.java")))
}

fn arrange(setup: &Setup, files: SuiteFiles, rules: &Rules, (class, adapter): (&str, &str)) -> Arranged {
    let test_files = files.tests_with("java");
    let used = used_sources(&files);
    let facts: Vec<_> = test_files.iter().map(|name| source::facts(Dialect::Java, files.text(name))).collect();
    let mut candidate = files.starting_at(&test_files[0], used);
    if facts.iter().any(|other| other.package != facts[0].package) {
        // A student's classes move to the package of the teacher's `main`, which here would be only one of several.
        candidate.provided.clear();
    }
    let catalog = &setup.languages.catalog;
    let mut recipe = plan::from_source(setup.language()?.0, catalog, &candidate, files.files.clone(), None)?;
    let layout = &mut recipe.layout;
    for (class, source) in [(class, adapter), ("Records", include_str!("../adapters/Records.java"))] {
        let name = format!("{DRIVER}/{class}.java");
        layout.write(&name, source);
        layout.attempts[0].push(name);
    }
    layout.class = format!("{DRIVER}.{class}");
    layout.arguments =
        facts.iter().flat_map(|it| it.types.iter().map(|class| format!("{}{class}", it.package))).collect();
    let jars = setup.suite.libraries.iter().filter(|file| file.name.ends_with(".jar"));
    let jars = jars.filter_map(|file| std::path::absolute(&file.path).ok()).chain(setup.libraries.iter().cloned());
    layout.libraries.splice(0..0, jars.map(|path| path.to_string_lossy().into_owned()));
    recipe.flags = rules.flags.get("java").cloned().unwrap_or_default();
    Ok((setup.complete(recipe, &files), test_files))
}

/// The suite's sources, those that the tests ask for, and all whose classes any of them names. A student's file is left
/// out if it has a class of the teacher's.
fn used_sources(files: &SuiteFiles) -> Vec<String> {
    let sources = files.files.iter().filter(|file| names::extension(&file.name) == "java");
    let mut rest: Vec<_> =
        sources.filter_map(|file| Some((file.name.clone(), source::facts(Dialect::Java, file.text()?)))).collect();
    // Those that are asked for come before any other version of their classes.
    rest.sort_by_key(|(name, _)| {
        (!files.teachers.contains(name), !files.asked_for.contains(name), names::is_aside(name))
    });
    let mut used: Vec<_> = rest.extract_if(.., |(name, _)| files.tests.contains(name)).collect();
    let is_named = |facts: &source::Facts, used: &[(String, std::sync::Arc<source::Facts>)]| {
        let is_new =
            used.iter().all(|(_, other)| other.exports.first() != facts.exports.first() || facts.exports.is_empty());
        is_new && facts.types.iter().any(|class| used.iter().any(|(_, user)| user.names.contains(&**class)))
    };
    // One that does not parse has no classes to be named by.
    let is_broken = |name: &String, facts: &source::Facts| facts.has_errors && files.asked_for.contains(name);
    while let Some(next) = rest.iter().position(|(name, facts)| is_named(facts, &used) || is_broken(name, facts)) {
        used.push(rest.remove(next));
    }
    used.into_iter().map(|(name, _)| name).collect()
}
