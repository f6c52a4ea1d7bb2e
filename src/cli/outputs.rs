//! The flags that ask for reports, which `grade` and `report` share.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::model::Run;
use crate::report::{self, Shown};

/// The width of a report that goes to a pipe or a file.
const DEFAULT_WIDTH: usize = 100;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports (FILE may be - for stdout)")]
pub struct Outputs {
    /// Save the run as JSON, hidden cases included
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Print every row and every failure
    #[arg(short, long)]
    verbose: bool,
    /// Show the details of hidden cases in the terminal
    #[arg(long)]
    show_hidden: bool,
}

impl Outputs {
    /// Refuses, before anything runs, flags that cannot work.
    pub fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Writes every report that was asked for, and prints the one for people.
    pub fn write(&self, run: &Run) -> Result<()> {
        let saved = self.json.iter().try_for_each(|path| send(path, |out| report::json::write(run, out)));
        let mut shown = Shown::new(run);
        if !self.show_hidden {
            shown.conceal();
        }
        let console = if self.json.as_deref().is_some_and(is_stdout) { Console::Stderr } else { Console::Stdout };
        saved.and(console.print(&report::terminal::render(&shown, console.width(), self.verbose)))
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

fn send(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_stdout(path) {
        return files::replace_with(path, write);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    Console::Stdout.outcome(write(&mut out).and_then(|()| out.flush()))
}

/// Where text for people goes.
#[derive(Debug, Clone, Copy)]
pub enum Console {
    Stdout,
    Stderr,
}

impl Console {
    /// `COLUMNS`, or else the width of the terminal.
    pub fn width(self) -> usize {
        let size = match self {
            Self::Stdout => terminal_size::terminal_size_of(io::stdout()),
            Self::Stderr => terminal_size::terminal_size_of(io::stderr()),
        };
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.trim().parse::<u16>().ok());
        stated.filter(|&columns| columns > 0).or(size.map(|(width, _)| width.0)).map_or(DEFAULT_WIDTH, usize::from)
    }

    /// Prints styled text, without its styles in a pipe or under `NO_COLOR`.
    pub fn print(self, text: &str) -> Result<()> {
        let print = |out: &mut dyn Write| out.write_all(text.as_bytes()).and_then(|()| out.flush());
        self.outcome(match self {
            Self::Stdout => print(&mut anstream::stdout().lock()),
            Self::Stderr => print(&mut anstream::stderr().lock()),
        })
    }

    /// A reader that has seen enough, such as `head`, is no failure.
    fn outcome(self, written: io::Result<()>) -> Result<()> {
        let name = if matches!(self, Self::Stdout) { "stdout" } else { "stderr" };
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::unwritable(Path::new(name), cause)),
            _ => Ok(()),
        }
    }
}
