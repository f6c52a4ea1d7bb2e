//! `adjudge cache`.

use super::console::Console;
use super::exit::Exit;
use crate::cache;
use crate::error::{Error, Result};
use crate::model::units::show_size;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show where it is and how large (the default)
    Show,
    /// Remove every stored build and result
    #[command(alias = "clean")]
    Clear,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = cache::folder().ok_or_else(|| Error::input("there is no cache folder; set ADJUDGE_CACHE_DIR"))?;
    let (place, size) = (text::one_line(folder.to_string_lossy().as_bytes()), show_size(cache::size(&folder)));
    Console::Stdout.print(&match args.action {
        None | Some(Action::Show) => format!("{place}: {size} of at most {}\n", show_size(cache::bound()?)),
        Some(Action::Clear) => cache::clear(&folder).map(|()| format!("{place}: removed {size}\n"))?,
    })?;
    Ok(Exit::Passed)
}
