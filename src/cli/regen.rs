//! `adjudge regen`.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::console::Console;
use super::exit::Exit;
use super::headings::FOR_CI;
use super::machine::{DEFAULT_PROBLEM, Machine};
use super::progress;
use crate::error::{Error, Result};
use crate::grade::{Context, Judge};
use crate::model::Case;
use crate::problem::{self, Answers};
use crate::regen::{self, Change};
use crate::text::{self, count};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem file or folder, or a folder of problems
    #[arg(default_value = DEFAULT_PROBLEM)]
    problem: PathBuf,
    /// Write nothing, and exit with 1 if any answer is stale or missing
    #[arg(long, help_heading = FOR_CI)]
    check: bool,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> Result<Exit> {
    if problem::is_zip(&args.problem) && !args.check {
        return Err(Error::input("answers cannot be written into a zip; unpack it first").at(&args.problem));
    }
    let (problems, folder) = args.machine.load(&args.problem, Answers::Optional)?;
    let context = Context::open(&args.machine.setup(), folder, &problems, &[])?;
    problems.iter().flat_map(|problem| &problem.warnings).for_each(|warning| progress::warn(warning));
    let changes: Vec<Vec<Change<'_>>> = progress::shown(|listener| {
        problems.iter().map(|problem| regen::changes(&Judge::new(&context, problem), listener)).collect::<Result<_>>()
    })?;
    context.warnings().for_each(|warning| progress::warn(&warning));

    let all: Vec<&Change<'_>> = changes.iter().flatten().collect();
    Console::Stdout.print(&all.iter().map(|change| describe(change)).collect::<String>())?;
    let cases = problems.iter().map(|problem| problem.cases.len()).sum();
    let parts = |case: &Case| case.expected.parts().count() + usize::from(case.exit_code_home.is_some());
    let answers = problems.iter().flat_map(|problem| &problem.cases).map(parts).sum();
    let missing = all.iter().filter(|change| change.old.is_none()).count();
    let tally = format!("{} stale and {missing} missing, of {}", all.len() - missing, count(answers, "answer"));
    if all.is_empty() {
        Console::Stdout.print(&format!("Every answer is current ({}).\n", count(cases, "case")))?;
    } else if args.check {
        Console::Stdout.print(&format!("\n{tally}. `adjudge regen` writes them.\n"))?;
        return Ok(Exit::Failed);
    } else {
        let drafts = problems.iter().zip(&changes).map(|(problem, changes)| regen::drafts(problem, changes));
        let drafts = drafts.collect::<Result<Vec<_>>>()?.concat();
        context.check_cancelled()?;
        regen::save(&drafts)?;
        Console::Stdout.print(&format!("\n{tally}. Wrote {}.\n", count(drafts.len(), "file")))?;
    }
    Ok(Exit::Passed)
}

fn describe(change: &Change<'_>) -> String {
    let file = change.home.path().unwrap_or("".as_ref());
    let added = || text::excerpt(&change.new, 6, 100).split('\n').map(|line| format!("+{line}\n")).collect();
    let (state, diff) = change.diff().map_or_else(|| ("missing", added()), |diff| ("stale", diff));
    let bold = Style::new().bold();
    let place = text::one_line(format!("{}: {}", file.display(), change.title()).as_bytes());
    let lines = diff.lines().map(|line| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("  {style}{line}{style:#}\n")
    });
    format!("{bold}{place}{bold:#} is {state}\n{}", lines.collect::<String>())
}
