//! The command line: arguments, progress and exit codes. Nothing else prints or exits.

mod cache;
mod completions;
mod console;
mod doctor;
mod examples;
mod exit;
mod export;
mod flags;
mod grade;
mod headings;
mod init;
mod inputs;
mod machine;
mod man;
mod outputs;
mod plan;
mod progress;
#[cfg(feature = "nats")]
mod queue;
mod regen;
mod report;
mod schema;
mod shrink;
mod similar;
mod solve;
mod stress;
mod student;
mod targets;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use self::console::Console;
use self::exit::Exit;

const WHERE_TO_START: &str = "\
Where to start:
  To see it work      adjudge init, and then: adjudge grade
  A teacher           adjudge grade PROBLEM class.zip --html report.html
  A student           adjudge grade KIT my_program.py --watch
  A problem setter    adjudge verify PROBLEM
  If a run fails      adjudge doctor

`adjudge COMMAND -h` lists a command's flags, and `--help` says more about them.";

#[derive(Debug, Parser)]
#[command(name = "adjudge", version, about, long_about = None, after_help = WHERE_TO_START)]
enum Command {
    /// Run submissions on a problem's cases, and report verdicts, diffs and scores
    Grade(Box<grade::Args>),
    /// Show which files each student would be graded on; builds and runs nothing
    Plan(plan::Args),
    /// Make any report from a saved run, without grading again
    Report(Box<report::Args>),
    /// Rank the pairs of submissions that share code, and show them side by side
    Similar(similar::Args),
    /// Write a small problem to start from
    Init(init::Args),
    /// Write the reference solution's answers into a problem's cases
    Regen(regen::Args),
    /// Check a problem: valid inputs, current answers, examples that get their verdicts
    Verify(verify::Args),
    /// Search for an input that a submission fails, and make it small
    Stress(stress::Args),
    /// Write a problem as a kit for students, or as a package for other judges
    Export(export::Args),
    /// Show the languages and the sandbox that this machine has, and test them
    Doctor(doctor::Args),
    /// Show or clear the stored builds and results
    Cache(cache::Args),
    /// Grade for other machines, which send their jobs through a NATS server
    #[cfg(feature = "nats")]
    Worker(queue::WorkerArgs),
    /// Solve one board of Capture the King, the built-in problem
    Solve(solve::Args),
    /// Print the JSON Schema of problem files, for editors
    Schema(schema::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Man(man::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Grade(args) => grade::run(*args),
        Command::Plan(args) => plan::run(args),
        Command::Similar(args) => similar::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Regen(args) => regen::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Export(args) => export::run(args),
        Command::Init(args) => init::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Report(args) => report::run(*args),
        #[cfg(feature = "nats")]
        Command::Worker(args) => queue::work(args),
        Command::Cache(args) => cache::run(args),
        Command::Doctor(args) => doctor::run(args),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        let _ = Console::Stderr.print_error(&error);
        Exit::of_error(&error)
    }))
}
