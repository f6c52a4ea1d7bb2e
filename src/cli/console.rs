//! Where text goes: stdout, stderr, or the file that a flag names.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

/// The width of a report that goes to a pipe or a file.
const DEFAULT_WIDTH: usize = 100;

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes a report to the path that its flag was given, if it was given one.
pub fn send(path: &Option<PathBuf>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match path {
        None => Ok(()),
        Some(path) if is_stdout(path) => {
            let mut out = BufWriter::new(io::stdout().lock());
            Console::Stdout.outcome(write(&mut out).and_then(|()| out.flush()))
        }
        Some(path) => files::replace_with(path, write),
    }
}

/// Where text for people goes.
#[derive(Debug, Clone, Copy)]
pub enum Console {
    Stdout,
    Stderr,
}

impl Console {
    /// Columns and lines, if it is a terminal.
    fn size(self) -> Option<(u16, u16)> {
        let size = match self {
            Self::Stdout => terminal_size::terminal_size_of(io::stdout()),
            Self::Stderr => terminal_size::terminal_size_of(io::stderr()),
        };
        size.map(|(width, height)| (width.0, height.0))
    }

    /// The lines of the terminal. `None` for a pipe or a file.
    pub fn height(self) -> Option<usize> {
        self.size().map(|(_, height)| height.into())
    }

    /// `COLUMNS`, or else the width of the terminal.
    pub fn width(self) -> usize {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.trim().parse::<u16>().ok());
        stated.filter(|&columns| columns > 0).or(self.size().map(|(width, _)| width)).map_or(DEFAULT_WIDTH, usize::from)
    }

    /// Prints styled text, without its styles in a pipe or under `NO_COLOR`.
    pub fn print(self, text: &str) -> Result<()> {
        let print = |out: &mut dyn Write| out.write_all(text.as_bytes()).and_then(|()| out.flush());
        self.outcome(match self {
            Self::Stdout => print(&mut anstream::stdout().lock()),
            Self::Stderr => print(&mut anstream::stderr().lock()),
        })
    }

    pub fn print_error(self, error: &Error) -> Result<()> {
        let style = anstyle::AnsiColor::Red.on_default().bold();
        self.print(&format!("{style}error:{style:#} {error}\n"))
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
