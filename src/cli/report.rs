//! `adjudge report`.

use std::path::PathBuf;

use super::exit::Exit;
use super::outputs::Outputs;
use crate::error::Result;
use crate::report;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A run saved with --json
    run: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: Args) -> Result<Exit> {
    args.outputs.check()?;
    let run = report::json::read(&args.run)?;
    args.outputs.write(&run)?;
    Ok(Exit::of_run(&run))
}
