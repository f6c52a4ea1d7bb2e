//! `adjudge init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::console::Console;
use super::examples::{Example, Files, KING, KING_EXAMPLES, STARTER, STARTER_IN_PYTHON, STARTER_IN_RUST};
use super::exit::Exit;
use super::machine::DEFAULT_PROBLEM;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::text;

const KIND: &str = "What to start from (by default, a problem that adds numbers)";
const SCHEMA_FILE: &str = "problem.schema.json";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem's folder [default: problems/sum, or problems/ and the example's name]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Write out Capture the King, with all its cases
    #[arg(long, help_heading = KIND)]
    capture_the_king: bool,
    /// Write out a small assignment of this kind
    #[arg(long, value_name = "KIND", conflicts_with_all = ["capture_the_king", "language"], help_heading = KIND)]
    example: Option<Example>,
    /// The language of the starter's programs [default: Python if it is installed, else Rust]
    #[arg(long, conflicts_with = "capture_the_king", help_heading = KIND)]
    language: Option<Language>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Language {
    Python,
    Rust,
}

pub fn run(args: Args) -> Result<Exit> {
    let name = args.example.and_then(|example| example.to_possible_value());
    let (id, mut files) = match args.example.zip(name.as_ref()) {
        Some((example, name)) => (name.get_name(), placed("", example.files())),
        None if args.capture_the_king => {
            ("capture-the-king", [placed("", KING), placed("submissions/", KING_EXAMPLES)].concat())
        }
        None => ("sum", starter(args.language.map_or_else(usual_language, Ok)?)),
    };
    if let Some((_, text)) = files.iter_mut().find(|(name, _)| name == "problem.yaml") {
        text.insert_str(0, &format!("# yaml-language-server: $schema={SCHEMA_FILE}\n"));
        files.push((SCHEMA_FILE.into(), super::schema::text()));
    }
    let folder = args.folder.unwrap_or_else(|| Path::new(DEFAULT_PROBLEM).join(id));
    write_new(&folder, &files)?;

    let list: String = files.iter().map(|(name, _)| format!("  {name}\n")).collect();
    let shown = text::one_line(folder.to_string_lossy().as_bytes());
    let quoted = shlex::try_quote(&shown).unwrap_or_default();
    Console::Stdout
        .print(&format!("Wrote {shown}:\n{list}\nTry it:\n  adjudge grade {quoted}\n  adjudge verify {quoted}\n"))?;
    Ok(Exit::Passed)
}

fn usual_language() -> Result<Language> {
    let has_python = Languages::load(None)?.lack("python").is_none();
    Ok(if has_python { Language::Python } else { Language::Rust })
}

fn placed(prefix: &str, files: Files) -> Vec<(String, String)> {
    files.iter().map(|&(name, text)| (format!("{prefix}{name}"), text.to_owned())).collect()
}

fn starter(language: Language) -> Vec<(String, String)> {
    let (programs, extension) = match language {
        Language::Python => (STARTER_IN_PYTHON, ".py"),
        Language::Rust => (STARTER_IN_RUST, ".rs"),
    };
    let shared = STARTER.iter().map(|&(name, text)| (name.to_owned(), text.replace(".py", extension)));
    shared.chain(placed("", programs)).collect()
}

/// Writes nothing if any of the files is there already.
fn write_new(folder: &Path, files: &[(String, String)]) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::input("is a file; name a folder").at(folder));
    }
    let paths = || files.iter().map(|(name, _)| folder.join(name));
    if let Some(taken) = paths().chain([folder.join("problem.yml")]).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::input("exists already, so nothing was written; name another folder").at(&taken));
    }
    paths().zip(files).try_for_each(|(path, (_, text))| {
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .map_err(|cause| Error::unwritable(&path, cause))
    })
}
