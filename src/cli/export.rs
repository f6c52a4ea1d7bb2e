//! `adjudge export`.

use std::path::PathBuf;

use super::console::Console;
use super::exit::Exit;
use super::machine::Machine;
use super::progress;
use crate::error::{Error, Result};
use crate::export::{self, Destination};
use crate::problem::Answers;
use crate::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem file or folder
    problem: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Also keep the example solutions that verifyproblem could not run on this machine
    #[arg(long, requires = "kattis")]
    all_examples: bool,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Kind {
    /// Write a Kattis problem package: a new folder, or a zip if OUT ends in .zip or .kpp
    #[arg(long, value_name = "OUT")]
    kattis: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let Kind { kattis: Some(out) } = args.kind else { return Err(Error::input("say what to write: --kattis OUT")) };
    let (problems, _unpacked) = args.machine.load(&args.problem, Answers::Optional)?;
    let [problem] = &problems[..] else {
        return Err(Error::input("holds several problems; name one of them").at(&args.problem));
    };
    let (destination, setup) = (Destination::new(&out)?, args.machine.setup());
    problem.warnings.iter().for_each(|warning| progress::warn(warning));
    let exported =
        progress::shown(|listener| export::kattis(problem, &destination, args.all_examples, &setup, listener))?;
    let notes: String =
        exported.notes.iter().map(|note| format!("note: {}\n", text::one_line(note.as_bytes()))).collect();
    let shown = text::one_line(out.to_string_lossy().as_bytes());
    Console::Stdout.print(&format!("{notes}Wrote {shown}: {}.\n", exported.summary))?;
    Ok(Exit::Passed)
}
