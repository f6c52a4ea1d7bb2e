//! `adjudge plan`.

use std::path::PathBuf;

use super::console::{self, Console};
use super::exit::Exit;
use super::flags::LanguageTable;
use super::targets::Targets;
use super::{inputs, machine};
use crate::error::Result;
use crate::problem::Answers;
use crate::report::plan::{self, Plan, Planned};
use crate::report::terminal;
use crate::submission::{self, Given, OverridesFile};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// Save the plan as JSON; - is stdout
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    json: Option<PathBuf>,
    #[command(flatten)]
    languages: LanguageTable,
}

pub fn run(args: Args) -> Result<Exit> {
    let languages = args.languages.load()?;
    let (problems, folder) = machine::load(&args.targets.problem, Answers::Optional, &languages)?;
    let read = args.targets.inputs();
    if let Some(json) = args.json.as_deref().filter(|json| inputs::is_input(json, &problems, &read)) {
        return Err(inputs::overwritten(json, "--json"));
    }
    let overrides = args.targets.overrides.as_deref().map(OverridesFile::open).transpose()?;
    let given = Given {
        paths: &args.targets.submissions,
        programs: &args.targets.programs.folders,
        overrides: overrides.as_ref(),
    };
    let (assignments, notes) = submission::assignments(problems, &given, false, &languages.catalog, &folder)?;
    let results = assignments.iter().flat_map(|it| it.submissions.iter().map(|one| Planned::of(&it.problem, one)));
    let plan = Plan { results: results.collect(), notes };
    console::send(&args.json, |out| plan::write_json(&plan, out))?;
    let console = if args.json.as_deref().is_some_and(console::is_stdout) { Console::Stderr } else { Console::Stdout };
    console.print(&terminal::plan(&plan, console.width()))?;
    Ok(Exit::Passed)
}
