//! pytest, unittest and `node:test`.

use std::path::PathBuf;
use std::process::Command;

use super::files::SuiteFiles;
use super::setup::{Arranged, Setup};
use crate::language::Recipe;
use crate::language::driver::DRIVER;
use crate::language::file::File;
use crate::language::installed::Found;
use crate::language::layout::Layout;
use crate::language::template::Template;
use crate::language::toolchain::{self, Toolchain};
use crate::model::Rules;
use crate::names;
use crate::source::{self, Dialect};

pub fn locate_pytest(python: &Toolchain) -> Option<Found> {
    let mut command = Command::new(&python.tool);
    // A `-c` program would import from the folder that it is started in.
    command.args(["-E", "-c", include_str!("../adapters/find_pytest.py")]).current_dir(python.tool.parent()?);
    let answer = toolchain::answer(command).ok()?;
    let (version, folder) = answer.trim_end().split_once('\n')?;
    Some(Found { version: version.to_owned(), paths: vec![PathBuf::from(folder)] })
}

pub fn arrange_pytest(setup: &Setup, files: SuiteFiles, _: &Rules) -> Arranged {
    arrange_python(setup, files, include_str!("../adapters/run_pytest.py"))
}

pub fn arrange_unittest(setup: &Setup, files: SuiteFiles, _: &Rules) -> Arranged {
    arrange_python(setup, files, include_str!("../adapters/run_unittest.py"))
}

fn arrange_python(setup: &Setup, files: SuiteFiles, adapter: &str) -> Arranged {
    let mut test_files = files.tests_with("py");
    test_files.retain(|name| !names::among(names::base(name), "conftest.py __init__.py"));
    // The others are then helpers or data, which only a test should import.
    if test_files.iter().any(|name| names::is_test(names::base(name))) {
        test_files.retain(|name| names::is_test(names::base(name)));
    }
    let [entry, records] = ["run", "records"].map(|name| format!("{DRIVER}/{DRIVER}{name}.py"));
    let mut layout = Layout::new(files.files.clone(), &entry);
    // A student may have a `records.py` too.
    layout.write(&entry, adapter.replace("import records", &format!("import {DRIVER}records as records")));
    layout.write(&records, include_str!("../adapters/records.py"));
    layout.support.push(File::of_text("check.py", include_str!("../drivers/check.py")));
    let own = files.used.iter().filter(|name| name.ends_with(".py")).cloned();
    layout.attempts = vec![own.chain([records]).collect()];
    layout.arguments = vec![test_files.join("\n")];
    layout.arguments.extend(setup.libraries.iter().map(|path| path.to_string_lossy().into_owned()));
    let (language, toolchain) = setup.language()?;
    Ok((setup.complete(Recipe::new(language, toolchain, layout), &files), test_files))
}

pub fn arrange_node(setup: &Setup, files: SuiteFiles, _: &Rules) -> Arranged {
    let scripts = files.tests_with("js mjs cjs");
    let test_files: Vec<_> = scripts.iter().filter(|name| files.text(name).contains("node:test")).cloned().collect();
    let adapter = format!("{DRIVER}/reporter.cjs");
    let mut layout = Layout::new(files.files.clone(), &adapter);
    layout.write(&adapter, include_str!("../adapters/node_test.cjs"));
    // Node would otherwise look for this above the build folder, or guess differently by version.
    if !files.teachers.iter().any(|name| name == "package.json") {
        let first = scripts.iter().chain(&files.used).find(|name| name.ends_with(".js"));
        let is_module = first.is_some_and(|name| source::facts(Dialect::JavaScript, files.text(name)).is_module);
        layout.write("package.json", format!(r#"{{"type": "{}"}}"#, if is_module { "module" } else { "commonjs" }));
    }
    let own = files.used.iter().find(|name| names::among(&names::extension(name), "js mjs cjs"));
    layout.attempts = vec![vec![own.unwrap_or(&adapter).clone()]];
    let (language, toolchain) = setup.language()?;
    let mut recipe = Recipe::new(language, toolchain, layout);
    recipe.spec.run.remove(&["{entry}".to_owned()]);
    // Node takes a reporter for a URL, and so a drive letter for its scheme.
    let reporter = if cfg!(windows) { "--test-reporter=file:///{entry}" } else { "--test-reporter={entry}" };
    recipe.spec.run.append(&Template::of(&["--require={entry}", reporter]));
    recipe.run_env.extend(std::env::join_paths(&setup.libraries).ok().map(|paths| ("NODE_PATH".to_owned(), paths)));
    Ok((setup.complete(recipe, &files), test_files))
}
