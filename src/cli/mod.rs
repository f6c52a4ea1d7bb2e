//! The command line: arguments, progress and exit codes. Nothing else prints or exits.

mod exit;
mod outputs;
mod report;

use std::process::ExitCode;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(version, about)]
enum Command {
    /// Render saved runs in any report format
    Report(report::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Report(args) => report::run(args),
    };
    outcome
        .unwrap_or_else(|error| {
            anstream::eprintln!("error: {error}");
            exit::Exit::of_error(&error)
        })
        .into()
}
