//! The command line: arguments, progress and exit codes. Nothing else prints or exits.

mod cache;
mod completions;
mod doctor;
mod examples;
mod exit;
mod export;
mod grade;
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
mod targets;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use self::exit::Exit;
use self::outputs::Console;

#[derive(Debug, Parser)]
#[command(name = "adjudge", version, about, long_about = None)]
enum Command {
    /// Run submissions over a problem's cases, and report verdicts, diffs and scores
    Grade(Box<grade::Args>),
    /// Show which program each student would be graded on, and every guess; builds and runs nothing
    Plan(plan::Args),
    /// Rank the pairs of submissions that share code, and show them side by side
    Similar(similar::Args),
    /// Hunt for an input that a submission fails, and shrink it
    Stress(stress::Args),
    /// Write the reference solution's answers into the cases
    Regen(regen::Args),
    /// Check a problem: valid inputs, current answers, examples that get their verdicts
    Verify(verify::Args),
    /// Write a problem as a package that other judges open
    Export(export::Args),
    /// Start a problem
    Init(init::Args),
    /// Print the JSON Schema of problem files, for editors
    Schema(schema::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Man(man::Args),
    /// Solve one board of Capture the King
    Solve(solve::Args),
    /// Render saved runs in any report format, and merge shards
    Report(Box<report::Args>),
    /// Grade jobs from a NATS server
    #[cfg(feature = "nats")]
    Worker(queue::WorkerArgs),
    /// Show or clear the stored builds and results
    Cache(cache::Args),
    /// Show the languages and the sandbox that this machine has, and test them
    Doctor(doctor::Args),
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
        let style = anstyle::AnsiColor::Red.on_default().bold();
        let _ = Console::Stderr.print(&format!("{style}error:{style:#} {error}\n"));
        Exit::of_error(&error)
    }))
}
