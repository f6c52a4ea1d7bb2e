//! `adjudge report`.

use std::path::PathBuf;

use super::exit::Exit;
use super::machine;
use super::outputs::Outputs;
use crate::error::Result;
use crate::grade;
use crate::model::Run;
use crate::report::json;

const CHANGES: &str = "Changed grades";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Runs saved with --json: one, all the shards of one, or several that graded different things
    #[arg(required = true, value_name = "RUN.json")]
    runs: Vec<PathBuf>,
    /// List whose grade changed since this earlier run
    #[arg(long, value_name = "OLD.json", help_heading = CHANGES)]
    compare: Option<PathBuf>,
    /// Your decisions about grades, in place of those that the run was graded with
    #[arg(long, value_name = "FILE", help_heading = CHANGES)]
    overrides: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: Args) -> Result<Exit> {
    args.outputs.check()?;
    args.runs.iter().chain(&args.compare).try_for_each(|input| args.outputs.spare(input, "--json"))?;
    args.overrides.iter().try_for_each(|input| args.outputs.spare(input, ""))?;
    let mut run = read(&args.runs)?;
    if let Some(path) = &args.overrides {
        grade::apply_overrides(path, &mut run)?;
    }
    let cancel = machine::cancel_on_signal();
    match &args.compare {
        Some(old) => args.outputs.write_changes(&read(std::slice::from_ref(old))?, &run, &cancel)?,
        None => args.outputs.write(&run, &cancel)?,
    }
    Ok(Exit::of_run(&run))
}

fn read(paths: &[PathBuf]) -> Result<Run> {
    grade::merge(paths.iter().map(|path| Ok((path.clone(), json::read(path)?))).collect::<Result<_>>()?)
}
