//! `adjudge verify`.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::console::Console;
use super::exit::Exit;
use super::flags::{CaseChoice, TimeLimit};
use super::headings::FOR_CI;
use super::machine::{DEFAULT_PROBLEM, Machine};
use super::progress;
use crate::error::Result;
use crate::grade::Request;
use crate::model::Event;
use crate::problem::Answers;
use crate::text::{self, count};
use crate::verify::{self, Findings, Severity};

#[derive(Debug, clap::Args)]
#[command(mut_arg("max_timeouts", |flag| {
    flag.help("Skip a program's other cases after this many timeouts [default: once they can show nothing new]")
}))]
pub struct Args {
    /// A problem file or folder, or a folder of problems
    #[arg(default_value = DEFAULT_PROBLEM)]
    problem: PathBuf,
    /// Fail on warnings too
    #[arg(long, help_heading = FOR_CI)]
    strict: bool,
    #[command(flatten)]
    cases: CaseChoice,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> Result<Exit> {
    let (problems, _unpacked) = args.machine.load(&args.problem, Answers::Optional)?;
    let setup = args.machine.setup();
    let policy = args.cases.policy();
    let request = Request { cases: args.cases.patterns, time_limit: args.time.limit, ..Request::default() };
    let mut all = Vec::new();
    for problem in &problems {
        let findings = progress::shown(|listener| {
            // Warnings are among the findings.
            let quiet = |event: Event<'_>| {
                if !matches!(event, Event::Warning(_)) {
                    listener(event);
                }
            };
            verify::verify(problem, &request, policy, &setup, &quiet)
        })?;
        let Some(findings) = findings else { continue };
        Console::Stdout.print(&describe(&problem.id, &findings))?;
        all.push(findings);
    }
    if all.is_empty() {
        return Err(request.matches_no_case("verify"));
    }
    let total = |severity| all.iter().map(|findings| findings.count(severity)).sum::<usize>();
    let [warnings, failures, broken] = [Severity::Warning, Severity::Failure, Severity::Broken].map(total);
    let tally = [(failures + broken, "failure"), (warnings, "warning")].map(|(number, noun)| count(number, noun));
    Console::Stdout.print(&format!("{}: {}.\n", count(all.len(), "problem"), tally.join(", ")))?;
    // A setter's mistake often breaks a later check too, as when the reference crashes on an invalid input.
    Ok(match (failures, broken) {
        (0, 0) if warnings == 0 || !args.strict => Exit::Passed,
        (0, 1..) => Exit::JudgeFailed,
        _ => Exit::Failed,
    })
}

fn describe(id: &str, findings: &Findings) -> String {
    let lines = findings.lines.iter().map(|(severity, finding)| {
        let (label, colour) = match severity {
            Severity::Fine => ("ok", AnsiColor::Green),
            Severity::Warning => ("warning", AnsiColor::Yellow),
            Severity::Failure => ("FAILED", AnsiColor::Red),
            Severity::Broken => ("ERROR", AnsiColor::Magenta),
        };
        let (style, finding) = (colour.on_default(), text::printable(finding.trim_end().as_bytes()));
        format!("  {style}{label:<7}{style:#}  {}\n", finding.replace('\n', "\n           "))
    });
    let bold = Style::new().bold();
    format!("{bold}{}{bold:#}\n{}\n", text::one_line(id.as_bytes()), lines.collect::<String>())
}
