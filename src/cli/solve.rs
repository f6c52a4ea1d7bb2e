//! `adjudge solve`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::exit::Exit;
use crate::error::{Error, Result};
use crate::files;
use crate::king::{self, Algorithm, Board};
use crate::model::units::{MIB, show_size};
use crate::text::{Decoded, one_line};

/// Room for the largest board as an indented list with a cell on each line, in UTF-16.
const LARGEST_INPUT: u64 = 16 * MIB;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A board: rows of digits, with or without the size first, or a nested list [default: stdin]
    file: Option<PathBuf>,
    /// How to search
    #[arg(long, value_enum, default_value_t = Search::Bitboard, help_heading = "The search")]
    algorithm: Search,
    /// Also draw a shortest path
    #[arg(long, help_heading = "The search")]
    explain: bool,
}

/// [`Algorithm`] as a flag, which keeps clap out of the library's interface.
#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Search {
    /// From the king, 64 squares at a time
    Bitboard,
    /// From all the knights at once, with a queue
    Knights,
    /// From the king to the nearest knight, with a queue
    King,
}

pub fn run(args: Args) -> Result<Exit> {
    let board = match args.file.filter(|file| file != Path::new("-")) {
        Some(file) => parse(files::read(&file, LARGEST_INPUT)?, &file)?,
        None => parse(read_stdin()?, Path::new("stdin"))?,
    };
    let algorithm = match args.algorithm {
        Search::Bitboard => Algorithm::Bitboard,
        Search::Knights => Algorithm::Knights,
        Search::King => Algorithm::King,
    };
    let mut text = king::answer(&board, algorithm);
    if args.explain {
        text += &king::explain(&board);
    }
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::unwritable(Path::new("stdout"), cause)),
        _ => Ok(Exit::Passed),
    }
}

fn read_stdin() -> Result<Vec<u8>> {
    let name = Path::new("stdin");
    if io::stdin().is_terminal() {
        anstream::eprintln!("Type the board's rows, then Ctrl-D.");
    }
    let mut bytes = Vec::new();
    io::stdin().take(LARGEST_INPUT + 1).read_to_end(&mut bytes).map_err(|cause| Error::unreadable(name, cause))?;
    if bytes.len() as u64 > LARGEST_INPUT {
        return Err(Error::input(format!("is over the limit of {}", show_size(LARGEST_INPUT))).at(name));
    }
    Ok(bytes)
}

fn parse(bytes: Vec<u8>, file: &Path) -> Result<Board> {
    let text = Decoded::new(bytes).map_err(|cause| Error::input(cause).at(file))?.text;
    text.parse().map_err(|error: king::ParseBoardError| {
        let file = one_line(file.to_string_lossy().as_bytes());
        let faults: Vec<_> = error.faults().iter().map(|(line, cause)| format!("{file}:{line}: {cause}")).collect();
        Error::input(faults.join("\n"))
    })
}
