//! `adjudge init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::machine::DEFAULT_PROBLEM;
use super::outputs::Console;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::text;

const SCHEMA_FILE: &str = "problem.schema.json";

/// Files below a folder of this repository, each with its name and its text.
macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

const STARTER: Files = embed!("src/cli/starter": "problem.yaml", "statement.md");
const STARTER_IN_PYTHON: Files = embed!("src/cli/starter":
    "validator.py", "submissions/accepted/sum.py", "submissions/wrong_answer/no_negatives.py");
const STARTER_IN_RUST: Files = embed!("src/cli/starter":
    "validator.rs", "submissions/accepted/sum.rs", "submissions/wrong_answer/no_negatives.rs");
const KING: Files = embed!("problems/capture-the-king":
    "problem.yaml", "statement.md", "cases/examples.yaml", "cases/knights.yaml", "cases/moves.yaml", "cases/sides.yaml",
    "cases/unreachable.yaml", "cases/very-large.yaml");
const KING_EXAMPLES: Files = embed!("submissions/capture-the-king":
    "accepted/from_the_king.rs", "accepted/levels.py", "wrong_answer/first_knight_only.rs", "wrong_answer/dfs.py");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem's folder [default: problems/sum, or problems/capture-the-king]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Write out Capture the King, with all its cases
    #[arg(long)]
    capture_the_king: bool,
    /// The language of the starter's programs [default: Python if it is installed, else Rust]
    #[arg(long, conflicts_with = "capture_the_king")]
    language: Option<Language>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Rust,
}

pub fn run(args: Args) -> Result<Exit> {
    let (id, mut files) = match args.capture_the_king {
        true => ("capture-the-king", [placed("", KING), placed("submissions/", KING_EXAMPLES)].concat()),
        false => ("sum", starter(args.language.map_or_else(usual_language, Ok)?)),
    };
    for (_, text) in files.iter_mut().filter(|(name, _)| name == "problem.yaml") {
        text.insert_str(0, &format!("# yaml-language-server: $schema={SCHEMA_FILE}\n"));
    }
    files.push((SCHEMA_FILE.into(), super::schema::text()));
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
    let has_python = Languages::load(None)?.installed().iter().any(|id| id == "python");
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
