//! The flags of every command that runs programs.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use crate::error::{Error, Result};
use crate::grade::RunOptions;
use crate::language::Languages;
use crate::model::{Cancel, Problem};
use crate::problem::{self, Answers};
use crate::sandbox::Mode;
use crate::work_folder::WorkFolder;

pub const DEFAULT_PROBLEM: &str = "problems";
const MOST_JOBS: usize = 1024;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Machine {
    /// How many programs run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZero<usize>>,
    /// How programs are confined
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: Mode,
    /// Reuse no build or result of an earlier run, and store none
    #[arg(long)]
    no_cache: bool,
    /// A table of further languages
    #[arg(long, value_name = "FILE", env = "ADJUDGE_LANGUAGES")]
    languages: Option<PathBuf>,
}

pub fn parse_jobs(text: &str) -> Result<NonZero<usize>, String> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZero<usize>| jobs.get() <= MOST_JOBS)
        .ok_or_else(|| format!("it is from 1 to {MOST_JOBS}"))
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
            jobs: self.jobs,
            sandbox: self.sandbox,
            reuse: !self.no_cache,
            languages: self.languages.clone(),
            cancel: Cancel::default(),
        }
    }

    /// The problems at a PROBLEM argument, and the work folder that must outlive them.
    pub fn load(&self, path: &Path, answers: Answers) -> Result<(Vec<Problem>, WorkFolder)> {
        load(path, answers, &Languages::load(self.languages.as_deref())?)
    }
}

pub fn load(path: &Path, answers: Answers, languages: &Languages) -> Result<(Vec<Problem>, WorkFolder)> {
    if path == Path::new(DEFAULT_PROBLEM) && !path.exists() {
        return Err(Error::input("nothing to work on: name a problem, or run this beside a `problems` folder"));
    }
    let folder = WorkFolder::create()?;
    Ok((problem::load_all(path, answers, languages, &folder)?, folder))
}
