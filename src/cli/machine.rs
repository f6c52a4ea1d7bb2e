//! The flags of every command that runs programs.

use std::path::Path;

use super::exit::Exit;
use super::flags::{Jobs, LanguageTable};
use super::headings::RUNNING;
use crate::error::{Error, Result};
use crate::grade::RunOptions;
use crate::language::Languages;
use crate::model::{Cancel, Problem};
use crate::problem::{self, Answers};
use crate::sandbox::Mode;
use crate::work_folder::WorkFolder;

pub const DEFAULT_PROBLEM: &str = "problems";

#[derive(Debug, clap::Args)]
pub struct Machine {
    #[command(flatten)]
    jobs: Jobs,
    /// How programs are kept from harming this machine
    #[arg(long, value_name = "MODE", default_value = "auto", help_heading = RUNNING)]
    sandbox: Mode,
    /// Reuse no build or result of an earlier run, and store none
    #[arg(long, help_heading = RUNNING)]
    no_cache: bool,
    #[command(flatten)]
    languages: LanguageTable,
}

/// From here on, Ctrl-C sets the flag and lets the command finish tidily. A second one ends it at once.
pub fn cancel_on_signal() -> Cancel {
    let cancel = Cancel::default();
    let flag = cancel.clone();
    // Without a handler Ctrl-C still ends the command, only with no report.
    let _ = ctrlc::set_handler(move || {
        if flag.is_requested() {
            std::process::exit(Exit::Interrupted as i32);
        }
        flag.request();
    });
    cancel
}

impl Machine {
    /// From here on, Ctrl-C ends the programs.
    pub fn setup(&self) -> RunOptions {
        RunOptions { cancel: cancel_on_signal(), ..self.setup_ignoring_signals() }
    }

    pub fn setup_ignoring_signals(&self) -> RunOptions {
        RunOptions {
            jobs: self.jobs.count,
            sandbox: self.sandbox,
            reuse: !self.no_cache,
            languages: self.languages.file.clone(),
            cancel: Cancel::default(),
        }
    }

    /// The problems at a PROBLEM argument, and the work folder that must outlive them.
    pub fn load(&self, path: &Path, answers: Answers) -> Result<(Vec<Problem>, WorkFolder)> {
        load(path, answers, &self.languages.load()?)
    }
}

pub fn load(path: &Path, answers: Answers, languages: &Languages) -> Result<(Vec<Problem>, WorkFolder)> {
    if path == Path::new(DEFAULT_PROBLEM) && !path.exists() {
        return Err(Error::input("nothing to work on: name a problem, or run this beside a `problems` folder"));
    }
    refuse_path_into_zip(path)?;
    let folder = WorkFolder::create()?;
    Ok((problem::load_all(path, answers, languages, &folder)?, folder))
}

pub fn refuse_path_into_zip(path: &Path) -> Result<()> {
    let zip = path.ancestors().skip(1).find(|above| problem::is_zip(above));
    zip.map_or(Ok(()), |zip| Err(Error::input("is a zip; unpack it to choose one of its problems").at(zip)))
}
