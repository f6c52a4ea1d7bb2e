//! `adjudge doctor`.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;

use super::console::Console;
use super::exit::Exit;
use super::flags::LanguageTable;
use super::headings::RUNNING;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::language::{BuildError, Finding, Languages, SelfTest, unit_tests};
use crate::model::{Cancel, Ending, Limits, Program};
use crate::sandbox::{Command, Confinement, Mode, Sandbox};
use crate::work_folder::WorkFolder;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The languages to try, such as python or c [default: all]
    #[arg(value_name = "LANGUAGE")]
    only: Vec<String>,
    /// The sandbox to check
    #[arg(long, value_enum, default_value_t = Mode::Auto, value_name = "MODE", help_heading = RUNNING)]
    sandbox: Mode,
    #[command(flatten)]
    languages: LanguageTable,
}

/// How one language fares on this machine.
enum Health {
    Works,
    Untested,
    /// What to install.
    Missing(String),
    Broken(String),
}

/// A missing language fails nothing, since no class needs them all. One that is there and does not work is a fault.
pub fn run(args: Args) -> Result<Exit> {
    let languages = args.languages.load()?;
    let id_of = |name: &String| {
        let unknown = || Error::input(format!("`{}` is not a known language", name.escape_debug()));
        languages.catalog.called(name).map(|language| &*language.id).ok_or_else(unknown)
    };
    let only = args.only.iter().map(id_of).collect::<Result<Vec<_>>>()?;
    let sandbox = Sandbox::open(args.sandbox, Vec::new(), Cancel::default())?;
    Console::Stdout.print(&describe_sandbox(&sandbox))?;
    let findings = languages.survey(&only);
    let work = WorkFolder::create()?;
    // What a language prepares for its builds is then ready for the first class.
    let store = Cache::new()?.for_toolchains().unwrap_or_else(|| work.path().join("toolchains"));
    let health: Vec<_> =
        findings.par_iter().with_max_len(1).map(|it| examine(it, &languages, &sandbox, &store)).collect();
    Console::Stdout.print(&describe_languages(&findings, &health))?;
    Console::Stdout.print(&describe_frameworks(&languages))?;
    Ok(if health.iter().any(|it| matches!(it, Health::Broken(_))) { Exit::JudgeFailed } else { Exit::Passed })
}

fn describe_sandbox(sandbox: &Sandbox) -> String {
    let level = sandbox.level();
    let files = match level.protects_files() {
        true => "Programs cannot read the answers or change your files.",
        false => "Files are unprotected: programs can read the answers and change your files.",
    };
    let mut text = format!("Sandbox\n  {} ({})\n  {files}\n", level.name(), level.layers());
    for shortfall in sandbox.shortfalls() {
        let _ = writeln!(text, "\n  Not reached: {}", shortfall.level.layers());
        let _ = writeln!(text, "    cause:  {}\n    remedy: {}", shortfall.cause, shortfall.remedy);
    }
    text
}

fn describe_languages(findings: &[Finding], health: &[Health]) -> String {
    let width = findings.iter().map(|finding| finding.name.chars().count()).max().unwrap_or(0);
    let mut text = "\nLanguages\n".to_owned();
    for (finding, health) in findings.iter().zip(health) {
        let tool = finding.toolchain.as_deref().unwrap_or_default();
        let (mark, detail) = match health {
            Health::Works => ("ok", tool.to_owned()),
            Health::Untested => ("found", format!("{tool} (it has no self-test)")),
            Health::Missing(remedy) => ("missing", remedy.clone()),
            Health::Broken(cause) => ("FAILED", format!("{tool}\n{}", cause.trim_end()).replace('\n', "\n      ")),
        };
        let _ = writeln!(text, "  {:<width$}  {mark:<7}  {detail}", crate::text::one_line(finding.name.as_bytes()));
        if let Some(caveat) = &finding.caveat {
            let _ = writeln!(text, "  {:<width$}  {:<7}  {}", "", "", crate::text::one_line(caveat.as_bytes()));
        }
    }
    text
}

fn describe_frameworks(languages: &Languages) -> String {
    let found = unit_tests::survey(languages);
    let width = found.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let line = |(name, outcome): (&str, Result<String, String>)| {
        let mark = if outcome.is_ok() { "found" } else { "missing" };
        let (Ok(detail) | Err(detail)) = outcome;
        format!("  {name:<width$}  {mark:<7}  {}\n", crate::text::one_line(detail.as_bytes()))
    };
    format!("\nTest frameworks\n{}", found.into_iter().map(line).collect::<String>())
}

fn examine(finding: &Finding, languages: &Languages, sandbox: &Sandbox, store: &Path) -> Health {
    match (&finding.toolchain, &finding.self_test) {
        (Err(remedy), _) => Health::Missing(remedy.clone()),
        (Ok(_), None) => Health::Untested,
        (Ok(_), Some(test)) => match try_out(&finding.id, test, languages, sandbox, store) {
            Ok(()) => Health::Works,
            Err(BuildError::Rejected(cause) | BuildError::MissingTool(cause)) => Health::Broken(cause),
            Err(BuildError::Fault(error)) => Health::Broken(error.to_string()),
        },
    }
}

/// Builds and runs the self-test, confined as a submission would be.
fn try_out(
    language: &str,
    test: &SelfTest,
    languages: &Languages,
    sandbox: &Sandbox,
    store: &Path,
) -> Result<(), BuildError> {
    let unwritable = |cause| Error::unwritable(&std::env::temp_dir(), cause);
    let folder = WorkFolder::create()?;
    let (source, built) = (folder.path().join(&test.file_name), folder.path().join("built"));
    fs::write(&source, &test.source).and_then(|()| fs::create_dir(&built)).map_err(unwritable)?;
    let recipe = languages.plan(&Program { language: Some(language.to_owned()), ..Program::of_file(&source) })?;
    recipe.build(sandbox, &built, store)?;

    let mut limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
    let program = recipe.runnable(&built, &limits)?;
    limits.memory += program.memory_allowance;
    let policy = Confinement {
        readable: program.readable.clone(),
        children: program.children,
        own_maps: program.own_maps,
        limits,
        ..Confinement::default()
    };
    let execution = sandbox.cell(policy)?.run(Command::new(&program.argv, &program.env, b""))?;
    let cause = match &execution.ending {
        Ending::Exited(0) if execution.stdout.trim_ascii() == b"ok" => return Ok(()),
        Ending::Exited(0) => "did not print `ok`".to_owned(),
        Ending::Exited(code) => format!("exited with code {code}"),
        Ending::Signalled(signal) => format!("was killed by {signal}"),
        Ending::Stopped(breach) => format!("exceeded its {} limit", format!("{breach:?}").to_lowercase()),
        Ending::NotExecutable(cause) => format!("could not be started: {cause}"),
    };
    Err(BuildError::Rejected(format!("the self-test {cause}\n{}", program.tidy(&execution.stderr))))
}
