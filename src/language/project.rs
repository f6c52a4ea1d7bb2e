//! Programs that bring their own way to build: Make, Cargo, or `build` and `run` scripts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::file::{self, File};
use super::installed::Language;
use super::layout::{Layout, OUT, SRC};
use super::template::Template;
use super::toolchain::Toolchain;
use super::{BuildError, Recipe};
use crate::error::Error;
use crate::files::name_below;
use crate::model::Builder;
use crate::names;
use crate::source::{self, Catalog, MAKEFILES};

fn find<'a>(files: &'a [File], name: &str) -> Option<&'a File> {
    files.iter().find(|file| file.name == name)
}

/// Changes a recipe to build this way.
pub fn adopt(
    builder: Builder,
    recipe: &mut Recipe,
    languages: &[Arc<Language>],
    catalog: &Catalog,
) -> Result<(), BuildError> {
    recipe.project = Some(builder);
    recipe.layout.attempts = vec![Vec::new()];
    // Under two names a source would be built twice by a rule for `*.c`, so it has only the one that is asked for.
    let Layout { files, aliases, .. } = &mut recipe.layout;
    for file in
        files.iter_mut().filter(|file| catalog.is_source(&file.name) || source::builder_of(&file.name).is_some())
    {
        if let Some(place) = aliases.iter().position(|(_, name)| *name == file.name) {
            file.name = aliases.remove(place).0;
        }
    }
    match builder {
        Builder::Make => {
            let make = which::which("make").or_else(|_| which::which("mingw32-make"));
            let make = make.map_err(|_| BuildError::missing("`make` was not found; install GNU Make"))?;
            recipe.toolchain.readable.push(make.clone());
            recipe.spec.build = Template::of(&[&make.to_string_lossy(), "--silent"]);
            turn_off_sanitizers(&mut recipe.layout);
        }
        Builder::Cargo => {
            let beside = recipe.toolchain.tool.with_file_name("cargo");
            let cargo =
                which::which(beside).map_err(|_| BuildError::missing("`cargo` was not found; install Cargo"))?;
            let flags = ["build", "--release", "--offline", "--quiet", "--jobs=1", "--target-dir={out}/target"];
            recipe.spec.build = Template::of(&[&[&*cargo.to_string_lossy()], &flags[..]].concat());
            let settings = [("CARGO_HOME", "{out}/target/home"), ("RUSTFLAGS", "-A warnings")];
            recipe.spec.env.extend(settings.map(|(name, value)| (name.to_owned(), value.to_owned())));
            // Cargo would otherwise look for a workspace above the build folder.
            let manifest = find(&recipe.layout.files, "Cargo.toml").and_then(File::text).unwrap_or("");
            if !manifest.contains("[workspace") {
                recipe.layout.write("Cargo.toml", format!("{manifest}\n[workspace]\n"));
            }
        }
        Builder::Scripts => {
            recipe.spec.build = match find(&recipe.layout.files, "build") {
                Some(build) if build.is_script() || build.is_machine_code() => Template::of(&["{src}/build"]),
                Some(_) => Template::of(&["/bin/sh", "build"]),
                None => Template::default(),
            };
            recipe.spec.run = Template::of(&["{src}/run"]);
            recipe.spec.children = true;
        }
    }
    add_toolchains(recipe, languages, catalog)
}

/// Puts what the build made where the recipe runs it from.
pub fn collect(builder: Builder, into: &Path, layout: &Layout) -> Result<(), BuildError> {
    let (entry, given) = (&layout.entry, &layout.files);
    let unwritable = |cause| Error::unwritable(into, cause);
    let (src, target) = (into.join(SRC), into.join(OUT).join("target"));
    let (folder, depth, maker) = match builder {
        Builder::Scripts if src.join("run").is_file() => {
            return Ok(file::make_executable(&src.join("run")).map_err(unwritable)?);
        }
        Builder::Scripts => return Err(BuildError::rejected("the `build` script made no `run`")),
        Builder::Make => (src, usize::MAX, "make"),
        Builder::Cargo => (target.join("release"), 1, "cargo"),
    };
    let made = WalkDir::new(&folder).max_depth(depth).sort_by_file_name().into_iter().flatten();
    let made = made.filter(|file| file.file_type().is_file()).map(|file| file.path().to_owned());
    let is_new = |path: &PathBuf| builder == Builder::Cargo || find(given, &name_below(&folder, path)).is_none();
    let program = made.filter(is_new).filter(|path| is_program(path)).min_by_key(|path| {
        let name = name_below(&folder, path);
        (
            names::title(&name) != names::title(entry),
            names::folder(&name) != names::folder(entry),
            names::is_aside(&name),
            name.matches('/').count(),
        )
    });
    let program = program.ok_or_else(|| BuildError::rejected(format!("`{maker}` made no executable")))?;
    let place = into.join(OUT).join("program").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::rename(program, &place).and_then(|()| file::make_executable(&place)).map_err(unwritable)?;
    if target.is_dir() {
        std::fs::remove_dir_all(target).map_err(unwritable)?;
    }
    Ok(())
}

/// Sanitizers are debugging aids that multiply time and memory, and most cannot start in the sandbox.
fn turn_off_sanitizers(layout: &mut Layout) {
    const ON: &str = "-fsanitize=";
    let is_read_by_make = |name: &str| MAKEFILES.contains(&names::base(name)) || name.ends_with(".mk");
    for file in layout.files.iter_mut().filter(|file| is_read_by_make(&file.name)) {
        if let Some(text) = file.text().filter(|text| text.contains(ON)) {
            *file = File::of_text(&file.name, text.replace(ON, "-fno-sanitize="));
        }
    }
}

fn is_program(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_library = ["o", "obj", "so", "dylib", "dll"].contains(&&*names::extension(&name)) || name.contains(".so.");
    !is_library && source::head_of(path).is_ok_and(|head| source::is_machine_code(&head))
}

/// Gives the build the real tools of each language that the project has source in or names.
fn add_toolchains(recipe: &mut Recipe, languages: &[Arc<Language>], catalog: &Catalog) -> Result<(), BuildError> {
    let files = &recipe.layout.files;
    let scripts = ["build", "run"].iter().chain(&MAKEFILES).filter_map(|name| find(files, name)?.text());
    let words: Vec<_> = scripts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '+')).collect();
    let is_named =
        |language: &Language| words.iter().any(|word| word.len() > 2 && catalog.id_of(word) == Some(&language.id));
    let has_source = |language: &Arc<Language>| {
        files.iter().any(|file| catalog.of_file(&file.name).is_some_and(|own| own.id == language.id))
    };
    let wanted = languages.iter().filter(|language| is_named(language) || has_source(language));
    // A helper script may be for a rule that is never run, and if it is run, the build names the missing tool.
    let is_needed = |language: &Arc<Language>| is_named(language) && has_source(language) && !language.spec.auxiliary;
    let wanted: Vec<_> = wanted.map(|language| (language, is_needed(language))).collect();
    for (language, is_needed) in wanted {
        match language.toolchain() {
            Ok(toolchain) => add_toolchain(recipe, language, toolchain),
            Err(missing) if is_needed => return Err(BuildError::missing(missing)),
            Err(_) => {}
        }
    }
    Ok(())
}

pub fn add_toolchain(recipe: &mut Recipe, language: &Language, toolchain: &Toolchain) {
    recipe.path.extend(toolchain.tool.parent().map(Path::to_owned));
    recipe.toolchain.readable.extend_from_slice(&toolchain.readable);
    recipe.toolchain.identity.push_str(&toolchain.identity);
    recipe.spec.out_of_memory.extend_from_slice(&language.spec.out_of_memory);
}
