//! `adjudge plan`.

use std::path::PathBuf;

use super::exit::Exit;
use super::inputs;
use super::machine::{self, DEFAULT_PROBLEM};
use super::outputs::{self, Console};
use crate::error::Result;
use crate::language::Languages;
use crate::problem::Answers;
use crate::report::plan::{self, Plan, Planned};
use crate::report::terminal;
use crate::submission::{self, Given, Overrides};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem file or folder, or a folder of problems
    #[arg(default_value = DEFAULT_PROBLEM)]
    problem: PathBuf,
    /// Source files, executables, or classes (folders or zips) [default: the problem's examples]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// A folder that is one program, not a class
    #[arg(long = "program", value_name = "DIR")]
    programs: Vec<PathBuf>,
    /// Your decisions about single students, such as which file is the program
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// A table of further languages
    #[arg(long, value_name = "FILE", env = "ADJUDGE_LANGUAGES")]
    languages: Option<PathBuf>,
    /// Save the plan as JSON; - is stdout
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let languages = Languages::load(args.languages.as_deref())?;
    let (problems, folder) = machine::load(&args.problem, Answers::Optional, &languages)?;
    let read: Vec<_> = args.submissions.iter().chain(&args.programs).chain(&args.overrides).collect();
    if let Some(json) = args.json.as_deref().filter(|json| inputs::is_input(json, &problems, &read)) {
        return Err(outputs::overwritten(json, "--json"));
    }
    let overrides = args.overrides.as_deref().map(Overrides::open).transpose()?;
    let given = Given { paths: &args.submissions, programs: &args.programs, overrides: overrides.as_ref() };
    let (assignments, notes) = submission::assignments(problems, &given, false, &languages.catalog, &folder)?;
    let results = assignments.iter().flat_map(|it| it.submissions.iter().map(|one| Planned::of(&it.problem, one)));
    let plan = Plan { results: results.collect(), notes };
    outputs::send(&args.json, |out| plan::write_json(&plan, out))?;
    let console = if args.json.as_deref().is_some_and(outputs::is_stdout) { Console::Stderr } else { Console::Stdout };
    console.print(&terminal::plan(&plan, console.width()))?;
    Ok(Exit::Passed)
}
