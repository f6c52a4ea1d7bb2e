//! Rust's `#[test]`. It is built by rustc itself, so that no manifest or build script of a student's has a say.
//!
//! Each of the teacher's test files becomes a module with a name of ours, and only tests in those are run.

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup};
use crate::language::driver::DRIVER;
use crate::language::harness::RECORDS;
use crate::language::layout::Layout;
use crate::language::template::Template;
use crate::language::{BuildError, Recipe};
use crate::model::{ProgramFile, Rules};
use crate::names;
use crate::source::{self, Dialect};

pub fn arrange(setup: &Setup, files: SuiteFiles, rules: &Rules) -> Arranged {
    let mut test_files = files.tests_with("rs");
    test_files.retain(|name| files.text(name).contains("test]"));
    let mut layout = Layout::new(files.files.clone(), "");
    // A student's own tests need not compile. The words are as long as those they replace.
    for name in
        files.files.iter().map(|file| &file.name).filter(|name| name.ends_with(".rs") && !files.teachers.contains(name))
    {
        layout
            .write(name, files.text(name).replace("#[cfg(test)]", "#[cfg(any())]").replace("#[test]", "#[cfg(any())]"));
    }
    // A module may declare the tests of another suite, which must not be here.
    let all_tests = rules.suites.iter().flat_map(|suite| &suite.files).map(|file| &file.name);
    all_tests
        .filter(|name| name.ends_with(".rs") && !files.tests.contains(name))
        .for_each(|name| layout.write(name, ""));
    let sources =
        || files.asked_for.iter().chain(&files.teachers).filter(|it| it.ends_with(".rs") && !files.tests.contains(it));
    let root =
        sources().min_by_key(|name| (!name.ends_with("lib.rs"), !name.ends_with("main.rs"), name.matches('/').count()));
    let root = root.ok_or_else(|| BuildError::rejected("it has no Rust source"))?;
    let manifest = |key: &str| {
        let value = |line: &str| {
            Some(line.strip_prefix(key)?.trim_start().strip_prefix('=')?.split('"').nth(1)?.replace('-', "_"))
        };
        files.text("Cargo.toml").lines().find_map(value)
    };
    let imported = |test: &String| crate_imported_by(files.text(test), setup, &files);
    let crate_name = manifest("name").or_else(|| test_files.iter().find_map(imported));

    let (language, toolchain) = setup.language()?;
    let mut words = vec!["{tool}", "--edition", "{standard}", "-O", "--cap-lints=allow", "-Cstrip=debuginfo"];
    let libraries = library_options(setup, files.text("Cargo.toml"));
    words.extend(libraries.iter().map(String::as_str));
    let mut steps = Vec::new();
    let uses_crate = |name: &&String| test_files.iter().any(|test| files.text(test).contains(&format!("{name}::")));
    let has_own_root = test_files.iter().any(|test| names_a_source(test, &files));
    let (entry, library) = (format!("{DRIVER}tests.rs"), crate_name.as_ref().filter(uses_crate));
    let linked = library.map(|name| format!("--extern={name}={{out}}/library.rlib"));
    if let Some(name) = library {
        let (name, root) = (format!("--crate-name={name}"), format!("./{root}"));
        steps.push(Template::of(
            &[&words[..], &["--crate-type=lib", &name, "-o", "{out}/library.rlib", &root]].concat(),
        ));
    }
    let is_outside = library.is_some() || has_own_root;
    for (number, test) in test_files.iter().enumerate() {
        let parent = if is_outside { &entry } else { parent_of(test, &files).unwrap_or(root) };
        let path = format!("{}{test}", "../".repeat(parent.matches('/').count()));
        let text =
            layout.files.iter().find(|file| file.name == *parent).and_then(|file| file.text()).unwrap_or_default();
        layout.write(parent, format!("{text}\n#[path = {path:?}] mod {DRIVER}{number};\n"));
    }
    layout.attempts = vec![vec![if is_outside { entry } else { root.clone() }]];
    layout.arguments = ["--test-threads=1", "--nocapture", "--logfile", RECORDS].map(str::to_owned).into();
    words.extend(linked.as_deref().into_iter().chain([
        "--test",
        "--crate-name=tests",
        "-o",
        "{out}/program",
        "{sources}",
    ]));

    let mut recipe = Recipe::new(language, toolchain, layout);
    (recipe.steps, recipe.spec.build) = (steps, Template::of(&words));
    recipe.spec.standards = manifest("edition").map_or(recipe.spec.standards, |edition| vec![edition]);
    // As under `cargo test`, which a student's overflow or `debug_assert!` fails.
    for template in recipe.steps.iter_mut().chain([&mut recipe.spec.build]) {
        template.append(&Template::of(&["-Cdebug-assertions=on"]));
    }
    recipe.flags = rules.flags.get("rust").cloned().unwrap_or_default();
    Ok((setup.complete(recipe, &files), test_files))
}

/// With no manifest, the student's crate is the one that a test imports and that is no other.
fn crate_imported_by(test: &str, setup: &Setup, files: &SuiteFiles) -> Option<String> {
    let declared = source::facts(Dialect::Rust, test).imports.iter().map(|it| it.path.clone()).collect::<Vec<_>>();
    let is_other = |name: &str| {
        names::among(name, "std core alloc crate super self ")
            || declared.iter().any(|module| module == name)
            || setup.suite.libraries.iter().any(|library| crate_in(&library.name) == Some(name))
    };
    let imported = test.lines().filter_map(|line| line.strip_prefix("use ")?.split("::").next());
    let by_file =
        files.asked_for.iter().map(|name| names::title(name)).filter(|name| test.contains(&format!("{name}::")));
    imported.chain(by_file).find(|name| !is_other(name) && !test.contains(&format!("::{name}::"))).map(str::to_owned)
}

/// Whether a test file brings in the student's source by itself, with `mod` or `include!`.
fn names_a_source(test: &str, files: &SuiteFiles) -> bool {
    let (text, modules) = (files.text(test), &source::facts(Dialect::Rust, files.text(test)).imports);
    let is_named = |name: &String| {
        modules.iter().any(|module| module.path == names::title(name))
            || text.contains(&format!("{}\"", names::base(name)))
    };
    files.asked_for.iter().any(is_named)
}

/// The file of the module that a file in this place belongs to, unless that is the crate's root.
fn parent_of<'a>(test: &str, files: &'a SuiteFiles) -> Option<&'a String> {
    let folder = names::folder(test);
    let places = [format!("{folder}mod.rs"), format!("{}.rs", folder.trim_end_matches('/'))];
    files.files.iter().map(|file| &file.name).find(|name| places.contains(name) && *name != test)
}

/// The crate in a file such as `librand-5f2c.rlib`.
fn crate_in(file: &str) -> Option<&str> {
    let is_crate = names::among(&names::extension(file), "rlib so dylib");
    names::title(file).strip_prefix("lib")?.split('-').next().filter(|_| is_crate)
}

/// A file that is named can be used, and so can each crate in a folder that the manifest names.
fn library_options(setup: &Setup, manifest: &str) -> Vec<String> {
    let keys = manifest.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().replace('-', "_")));
    let in_folders = keys.filter_map(|key| {
        let is_it = |file: &&ProgramFile| file.name.contains('/') && crate_in(&file.name) == Some(&key);
        let mut versions = setup.suite.libraries.iter().filter(is_it);
        std::path::absolute(&versions.next().filter(|_| versions.next().is_none())?.path).ok()
    });
    let option = |path: std::path::PathBuf| match crate_in(&path.to_string_lossy()) {
        Some(name) => format!("--extern={name}={}", path.display()),
        None => format!("-Ldependency={}", path.display()),
    };
    setup.libraries.iter().cloned().chain(in_folders).map(option).collect()
}
