//! `adjudge export`.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::Exit;
use super::machine::Machine;
use super::progress;
use crate::error::{Error, Result};
use crate::export::{self, Destination, Exported, KitChoices};
use crate::problem::Answers;
use crate::text::short_list;
use crate::{names, text};

const FOR_STUDENTS: &str = "A kit for students";
const FOR_JUDGES: &str = "A package for other judges";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem file or folder; for --student, also a folder of problems
    problem: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Students may have this file or folder, although it seems to hold a solution or a hidden case
    #[arg(long, value_name = "PATH", conflicts_with = "kattis", help_heading = FOR_STUDENTS)]
    allow: Vec<PathBuf>,
    /// Leave the checker program out, and compare outputs with the stored answers
    #[arg(long, conflicts_with = "kattis", help_heading = FOR_STUDENTS)]
    without_checker: bool,
    /// Include the visible answers of an output-only problem, although students could hand them in for points
    #[arg(long, conflicts_with = "kattis", help_heading = FOR_STUDENTS)]
    with_answers: bool,
    /// Also keep the example solutions that verifyproblem could not run on this machine
    #[arg(long, conflicts_with = "student", help_heading = FOR_JUDGES)]
    all_examples: bool,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Kind {
    /// Write the statement, the visible cases and the provided files: a new folder, or a zip if OUT ends in .zip
    #[arg(long, value_name = "OUT", help_heading = FOR_STUDENTS)]
    student: Option<PathBuf>,
    /// Write a Kattis problem package: a new folder, or a zip if OUT ends in .zip or .kpp
    #[arg(long, value_name = "OUT", help_heading = FOR_JUDGES)]
    kattis: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (out, exported) = match (&args.kind.student, &args.kind.kattis) {
        (Some(out), _) => (out, kit(&args, out)?),
        (_, Some(out)) => (out, package(&args, out)?),
        (None, None) => return Err(Error::input("say what to write: --student OUT or --kattis OUT")),
    };
    let notes: String =
        exported.notes.iter().map(|note| format!("note: {}\n", text::one_line(note.as_bytes()))).collect();
    let shown = text::one_line(out.to_string_lossy().as_bytes());
    Console::Stdout.print(&format!("{notes}Wrote {shown}: {}.\n{}", exported.summary, listing(&exported.files)))?;
    exported.warnings.iter().for_each(|warning| progress::warn(warning));
    Ok(Exit::Passed)
}

fn kit(args: &Args, out: &Path) -> Result<Exported> {
    // Where both work, only the first reads every case just as `grade` does.
    let load = |answers| args.machine.load(&args.problem, answers);
    let (problems, _unpacked) = load(Answers::Required).or_else(|_| load(Answers::Optional))?;
    let (destination, setup) = (Destination::new(out)?, args.machine.setup());
    problems.iter().flat_map(|problem| &problem.warnings).for_each(|warning| progress::warn(warning));
    let choices = KitChoices {
        allowed: args.allow.clone(),
        drops_checker: args.without_checker,
        gives_answers: args.with_answers,
    };
    progress::shown(|listener| export::student(&problems, &destination, &choices, &setup, listener))
}

fn package(args: &Args, out: &Path) -> Result<Exported> {
    let (problems, _unpacked) = args.machine.load(&args.problem, Answers::Optional)?;
    let [problem] = &problems[..] else {
        return Err(Error::input("holds several problems; name one of them").at(&args.problem));
    };
    let (destination, setup) = (Destination::new(out)?, args.machine.setup());
    problem.warnings.iter().for_each(|warning| progress::warn(warning));
    progress::shown(|listener| export::kattis(problem, &destination, args.all_examples, &setup, listener))
}

/// A line for each folder, with the files in it.
fn listing(files: &[String]) -> String {
    let mut files: Vec<(&str, &str)> = files.iter().map(|name| (names::folder(name), names::base(name))).collect();
    files.sort_unstable();
    let line = |alike: &[(&str, &str)]| {
        let names = short_list(alike.iter().map(|(_, name)| (*name).to_owned()));
        format!("  {}\n", text::one_line(format!("{} {names}", alike[0].0).trim_start().as_bytes()))
    };
    files.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}
