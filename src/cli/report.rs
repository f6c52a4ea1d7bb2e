//! `adjudge report`.

use std::path::PathBuf;

use super::exit::Exit;
use super::outputs::Outputs;
use crate::error::Result;
use crate::report::json;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A run saved with --json
    run: PathBuf,
    /// List whose grade changed since this earlier run
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: Args) -> Result<Exit> {
    args.outputs.check()?;
    [&args.run].into_iter().chain(&args.compare).try_for_each(|input| args.outputs.spare(input, "--json"))?;
    let run = json::read(&args.run)?;
    match &args.compare {
        Some(old) => args.outputs.write_changes(&json::read(old)?, &run)?,
        None => args.outputs.write(&run)?,
    }
    Ok(Exit::of_run(&run))
}
