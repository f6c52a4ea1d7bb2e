//! Programs that need no build: executables and `#!` scripts.

use std::path::{Path, PathBuf};

use super::layout::Layout;
use super::recipe::Recipe;
use super::source::{self, File};
use super::table::{self, LanguageSpec};
use super::template::Template;
use super::toolchain::Toolchain;
use super::{BuildError, Language, start};

pub const EXECUTABLE: &str = "executable";

/// A `#!` line, with any `env` taken off.
pub struct Shebang<'a> {
    interpreter: &'a str,
    arguments: Vec<&'a str>,
}

impl<'a> Shebang<'a> {
    pub fn of(file: &'a File) -> Option<Self> {
        let mut words = file.text()?.strip_prefix("#!")?.lines().next()?.split_whitespace();
        let mut interpreter = words.next()?;
        if source::split_folder(interpreter).1 == "env" {
            interpreter = words.find(|word| !word.starts_with('-') && !word.contains('='))?;
        }
        Some(Self { interpreter, arguments: words.collect() })
    }

    pub fn name(&self) -> &'a str {
        source::split_folder(self.interpreter).1
    }

    /// The line is a stranger's, so the interpreter is never run here, and only one on `PATH` is made readable.
    fn toolchain(&self) -> Result<Toolchain, BuildError> {
        let written = Path::new(self.interpreter);
        if written.is_absolute() && written.is_file() && which::which(self.name()).ok().as_deref() != Some(written) {
            return Ok(Toolchain { readable: Vec::new(), ..Toolchain::at(written.to_owned(), Vec::new()) });
        }
        let missing =
            |_| BuildError::missing(format!("`{}` was not found; install it to run this script", self.name()));
        Ok(Toolchain::at(which::which(self.name()).map_err(missing)?, Vec::new()))
    }
}

/// The executable or script to run, among files that hold no source.
pub fn choose<'a>(files: &'a [File], named: Option<&str>) -> Option<&'a File> {
    let is_library = |file: &File| ["o", "obj", "so", "dll", "dylib", "class"].contains(&table::extension(&file.name));
    let runnable = files.iter().filter(|file| (file.is_machine_code() && !is_library(file)) || file.is_script());
    runnable.min_by_key(|file| {
        let is_usual = ["main", "run", "solution"].contains(&source::stem(&file.name));
        (Some(&*file.name) != named, start::is_aside(&file.name), !is_usual, file.name.matches('/').count())
    })
}

pub fn plan(file: &File, files: &[File]) -> Result<Recipe, BuildError> {
    let (run, toolchain) = match Shebang::of(file) {
        Some(line) => (Template::of(&[&["{tool}"], &line.arguments[..], &["{entry}"]].concat()), line.toolchain()?),
        None => (Template::of(&["{entry}"]), Toolchain::none()),
    };
    // What it was written in is unknown, so the commonest runtimes' signs all count.
    let out_of_memory = ["std::bad_alloc", "memory allocation of", "Out of memory"].map(str::to_owned).into();
    let language = Language::new(EXECUTABLE, LanguageSpec { run, out_of_memory, ..LanguageSpec::default() });
    Ok(Recipe::new(&language, toolchain, Layout::new(files.to_vec(), &file.name)))
}

impl Toolchain {
    /// For a program that runs by itself.
    pub fn none() -> Self {
        let (tool, home) = (PathBuf::new(), PathBuf::new());
        Self { tool, home, readable: Vec::new(), label: EXECUTABLE.to_owned(), identity: String::new() }
    }
}
