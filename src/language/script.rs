//! Programs that need no build: executables and `#!` scripts.

use std::path::Path;

use super::file::File;
use super::installed::Language;
use super::layout::Layout;
use super::table::LanguageSpec;
use super::template::Template;
use super::toolchain::Toolchain;
use super::{BuildError, Recipe};
use crate::model::EXECUTABLE;
use crate::names;

/// A `#!` line, with any `env` taken off.
struct Shebang<'a> {
    interpreter: &'a str,
    arguments: Vec<&'a str>,
}

impl<'a> Shebang<'a> {
    fn of(file: &'a File) -> Option<Self> {
        let mut words = file.text()?.strip_prefix("#!")?.lines().next()?.split_whitespace();
        let mut interpreter = words.next()?;
        if names::base(interpreter) == "env" {
            interpreter = words.find(|word| !word.starts_with('-') && !word.contains('='))?;
        }
        Some(Self { interpreter, arguments: words.collect() })
    }

    fn name(&self) -> &'a str {
        names::base(self.interpreter)
    }

    fn command(&self) -> Template {
        Template::of(&[&["{tool}"], &self.arguments[..], &["{entry}"]].concat())
    }

    /// The line is a student's, so the interpreter is never run here, and only one on `PATH` is made readable.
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

/// Has the entry's `#!` line, if there is one, say what runs it. Another interpreter's syntax is not checked.
pub fn obey_shebang(recipe: &mut Recipe) -> Result<(), BuildError> {
    let entry = recipe.layout.files.iter().find(|file| file.name == recipe.layout.entry);
    let Some(line) = entry.and_then(Shebang::of) else { return Ok(()) };
    recipe.spec.run = line.command();
    if !recipe.spec.tool.iter().any(|tool| tool == line.name()) {
        (recipe.toolchain, recipe.spec.build) = (line.toolchain()?, Template::default());
    }
    Ok(())
}

/// `children` is whether the language of its extension needs them, as a shell script does.
pub fn recipe(entry: &str, files: Vec<File>, children: bool) -> Result<Recipe, BuildError> {
    let file = files.iter().find(|file| file.name == entry && (file.is_script() || file.is_machine_code()));
    let cause = || format!("`{}` is not source in a known language, an executable or a script", entry.escape_debug());
    let file = file.ok_or_else(|| BuildError::rejected(cause()))?;
    let (run, toolchain) = match Shebang::of(file) {
        Some(line) => (line.command(), line.toolchain()?),
        None => (Template::of(&["{entry}"]), Toolchain::none()),
    };
    // What it was written in is unknown, so the commonest runtimes' signs all count.
    let out_of_memory = ["std::bad_alloc", "memory allocation of", "Out of memory"].map(str::to_owned).into();
    let language = Language::new(EXECUTABLE, LanguageSpec { run, children, out_of_memory, ..LanguageSpec::default() });
    Ok(Recipe::new(&language, toolchain, Layout::new(files, entry)))
}
