//! `adjudge stress`.

mod page;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use self::page::Page;
use super::console::Console;
use super::exit::Exit;
use super::flags::{MemoryLimit, Programs, TimeLimit};
use super::machine::Machine;
use super::progress;
use crate::error::{Error, Result};
use crate::grade::{Assignment, Judge, Plan, Request};
use crate::model::{Build, Problem};
use crate::problem::Answers;
use crate::stress::{self, Search};
use crate::text::{self, count};

const SEARCH: &str = "The search";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem file or folder
    problem: PathBuf,
    /// A source file or an executable; or a class (folder or zip), to find the wrong programs that pass every case
    #[arg(value_name = "SUBMISSION", required_unless_present = "programs")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    programs: Programs,
    /// Which inputs are drawn; the same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = stress::DEFAULT_SEED, help_heading = SEARCH)]
    seed: u64,
    /// How many inputs are drawn for each submission
    #[arg(long, value_name = "N", default_value = "1000", help_heading = SEARCH)]
    runs: NonZero<usize>,
    /// Write what is found as a YAML problem that `grade` opens
    #[arg(long, value_name = "FILE", help_heading = SEARCH)]
    save: Option<PathBuf>,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    memory: MemoryLimit,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> Result<Exit> {
    // One submission is judged by the reference alone, but a class is graded on the cases first.
    let is_class =
        args.submissions.len() + args.programs.folders.len() > 1 || args.submissions.iter().any(|path| is_class(path));
    let (problems, folder) =
        args.machine.load(&args.problem, if is_class { Answers::Required } else { Answers::Optional })?;
    if let [first, _, ..] = &problems[..] {
        let cause = format!("has {}; name one, such as {}", count(problems.len(), "problem"), first.path.display());
        return Err(Error::input(cause).at(&args.problem));
    }
    let has_others =
        |problem: &Problem| !problem.rules.suites.is_empty() || problem.builds().contains(&Build::Expressions);
    if problems.iter().any(has_others) {
        return Err(
            Error::input("`stress` varies inputs, so it is not for a problem with `tests` or `eval`").at(&args.problem)
        );
    }
    let request = Request {
        submissions: args.submissions,
        programs: args.programs.folders,
        time_limit: args.time.limit,
        memory_limit: args.memory.limit,
        ..Request::default()
    };
    let plan = Plan::new(problems, &request, &args.machine.setup(), folder)?;
    let assignment = &plan.assignments[0];
    args.save.as_deref().map(|path| check_target(path, assignment)).transpose()?;
    plan.notes.iter().for_each(|note| progress::warn(note));
    if assignment.problem.cases.iter().any(|case| !case.invocation.is_plain()) {
        progress::warn("only stdin is varied; arguments and files stay as the cases have them");
    }
    let judge = Judge::new(&plan.context, &assignment.problem);
    let search = Search { seed: args.seed, runs: args.runs.get() };
    let mut page = Page::new(&judge, search, Console::Stdout.width());
    let exit = match &assignment.submissions[..] {
        [only] => {
            plan.context.warnings().for_each(|warning| progress::warn(&warning));
            let hunt = progress::shown(|listener| stress::stress(&judge, only, search, listener))?;
            page.hunt(&only.name, hunt)
        }
        _ => Ok(page.audit(&progress::shown(|listener| stress::audit(&plan, &judge, search, listener))?)),
    };
    Console::Stdout.print(&page.text)?;
    if let Some(path) = args.save.filter(|_| !page.cases.is_empty()) {
        stress::save(&assignment.problem, &page.cases, &path)?;
        if assignment.problem.package.is_some() && !assignment.problem.requirements.provided.is_empty() {
            progress::warn(
                "the saved file lacks the package's include/, so copy its cases into the package to grade them",
            );
        }
        let place = text::one_line(path.to_string_lossy().as_bytes());
        Console::Stdout.print(&format!("Saved {} in {place}.\n", count(page.cases.len(), "case")))?;
    }
    exit
}

fn is_class(path: &Path) -> bool {
    path.is_dir() || crate::archive::stem(&path.to_string_lossy()).is_some()
}

/// Refuses, before any work is done, a place that cannot take the file or holds something that is being read.
fn check_target(path: &Path, assignment: &Assignment) -> Result<()> {
    let problem = &assignment.problem;
    if path.is_dir() || path == Path::new("-") {
        return Err(Error::input("--save needs the name of a file, such as found.yaml").at(path));
    }
    if crate::regen::is_read_only(problem) || problem.cases.iter().any(|case| case.invocation.script.is_some()) {
        return Err(Error::input("--save cannot write the cases of another tool as a problem file").at(&problem.path));
    }
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    let main = [problem.path.clone(), problem.path.join("problem.yaml")];
    let handed_in = assignment.submissions.iter().flat_map(|one| one.work.candidates()).flat_map(|it| &it.files);
    let mut read = problem.paths().chain(handed_in.map(|file| &file.path).chain(&main).map(PathBuf::as_path));
    let is_earlier_find = || std::fs::read_to_string(&target).is_ok_and(|text| text.contains("- name: stress-1\n"));
    let is_beside = problem.path.canonicalize().is_ok_and(|folder| target.starts_with(folder)) && !is_earlier_find();
    if is_beside || read.any(|path| path.canonicalize().is_ok_and(|path| path == target)) {
        return Err(Error::input("is part of the problem or of a submission, so --save will not replace it").at(path));
    }
    Ok(())
}
