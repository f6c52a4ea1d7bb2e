//! `adjudge completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::console::Console;
use super::exit::Exit;
use crate::error::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that you use
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // The generator panics when it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Command::command(), env!("CARGO_PKG_NAME"), &mut script);
    Console::Stdout.print(&String::from_utf8_lossy(&script)).map(|()| Exit::Passed)
}
