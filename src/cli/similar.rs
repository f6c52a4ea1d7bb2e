//! `adjudge similar`, and `grade --similar`.

use std::path::PathBuf;

use super::console::{self, Console};
use super::exit::Exit;
use super::flags::{Jobs, LanguageTable, Programs};
use super::headings::{FOR_YOU, SUBMISSIONS};
use super::{inputs, machine, progress};
use crate::error::{Error, Result};
use crate::grade::{self, Plan};
use crate::model::{Problem, Run};
use crate::report::{html, similar, terminal};
use crate::similar::{Background, Comparison};
use crate::submission::{self, Given, OverridesFile};
use crate::work_folder::WorkFolder;

const COPYING: &str = "Looking for copied code";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Source files, or classes (folders or zips)
    #[arg(value_name = "SUBMISSION", required_unless_present = "programs")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    programs: Programs,
    /// Code that students were given, which counts for nothing: a file, a folder or a zip
    #[arg(long = "starter", value_name = "PATH", help_heading = SUBMISSIONS)]
    starters: Vec<PathBuf>,
    /// An earlier year's class, which is compared with this one
    #[arg(long = "archive", value_name = "PATH", help_heading = SUBMISSIONS)]
    archives: Vec<PathBuf>,
    /// The file of your decisions about students; only its teams count here
    #[arg(long, value_name = "FILE", help_heading = SUBMISSIONS)]
    overrides: Option<PathBuf>,
    /// List this many pairs; 0 lists all [default: 20, or up to 200 if more stand out]
    #[arg(long, value_name = "N", help_heading = FOR_YOU)]
    top: Option<usize>,
    /// Replace the names of students and files, and leave out comments and strings, for showing to others
    #[arg(long, alias = "anonymise", help_heading = FOR_YOU)]
    anonymize: bool,
    /// Write the pairs side by side as one web page
    #[arg(long, value_name = "FILE", help_heading = FOR_YOU)]
    html: Option<PathBuf>,
    /// Write the pairs and clusters as JSON
    #[arg(long, value_name = "FILE", help_heading = FOR_YOU)]
    json: Option<PathBuf>,
    /// Write the pairs for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = FOR_YOU)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    languages: LanguageTable,
}

pub fn run(args: Args) -> Result<Exit> {
    let reports = [("--html", &args.html), ("--json", &args.json), ("--csv", &args.csv)];
    let reports: Vec<_> = reports.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?))).collect();
    inputs::refuse_shared_places(&reports)?;
    let read = [&args.submissions, &args.programs.folders, &args.starters, &args.archives].into_iter().flatten();
    let read: Vec<_> = read.chain(&args.overrides).collect();
    if let Some((flag, path)) = reports.iter().find(|(_, path)| inputs::is_input(path, &[], &read)) {
        return Err(inputs::overwritten(path, flag));
    }
    let (catalog, folder) = (&args.languages.load()?.catalog, WorkFolder::create()?);
    // Any hand-in is a submission for a problem that asks for nothing.
    let (problem, cancel) = (&Problem::default(), &machine::cancel_on_signal());
    let found = grade::thread_pool(args.jobs.count)?.install(|| {
        let overrides = args.overrides.as_deref().map(OverridesFile::open).transpose()?;
        let given = Given { paths: &args.submissions, programs: &args.programs.folders, overrides: overrides.as_ref() };
        let background = Background::read(&[problem], &args.starters, &args.archives, catalog, &folder)?;
        let mut class = submission::discover(&[problem], &given, catalog, &folder.lasting_subfolder()?)?;
        class.by_problem[0].sort_by(|a, b| a.name.cmp(&b.name));
        let (top, is_anonymous) = (args.top, args.anonymize);
        let comparison = Comparison {
            problem: (0, problem),
            class: &class.by_problem[0],
            results: &[],
            top,
            is_anonymous,
            catalog,
            cancel,
        };
        let mut found = comparison.run(&background)?;
        if found.compared == 0 || found.compared + found.archived < 2 {
            let paths: Vec<_> =
                args.submissions.iter().chain(&args.programs.folders).map(|it| it.display().to_string()).collect();
            class.notes.insert(
                0,
                format!("nothing to compare: there are not two submissions with source in {}", paths.join(", ")),
            );
            return Err(Error::input(class.notes.join("\n")));
        }
        found.notes.extend(class.notes.into_iter().filter(|_| !is_anonymous));
        Ok(found)
    })?;
    console::send(&args.json, |out| similar::write_json(&found, out))?;
    console::send(&args.csv, |out| similar::write_csv(&found, out))?;
    console::send(&args.html, |out| html::write_similar(&found, out))?;
    let console =
        if reports.iter().any(|(_, path)| console::is_stdout(path)) { Console::Stderr } else { Console::Stdout };
    console.print(&terminal::similar(&found, console.width(), args.html.is_some()))?;
    Ok(Exit::Passed)
}

#[derive(Debug, clap::Args)]
pub struct WhileGrading {
    /// Show which submissions share code, in the teacher's page and the saved run only
    // A shard has only some of the results, so it could not tell that nobody else gives a wrong output.
    #[arg(long, conflicts_with = "shard", help_heading = COPYING)]
    similar: bool,
    /// For --similar: code that students were given, besides the problem's provided files
    #[arg(long = "starter", value_name = "PATH", requires = "similar", help_heading = COPYING)]
    starters: Vec<PathBuf>,
    /// For --similar: an earlier year's class
    #[arg(long = "archive", value_name = "PATH", requires = "similar", help_heading = COPYING)]
    archives: Vec<PathBuf>,
}

impl WhileGrading {
    /// The paths that are read, and that neither a report may replace nor a program see.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.starters.iter().chain(&self.archives)
    }

    /// Call it before grading, so that a wrong path is told at once. `is_shown` is whether any report would show the pairs.
    pub fn prepare(&self, plan: &Plan, is_shown: bool) -> Result<Option<Background>> {
        if self.similar && !is_shown {
            progress::warn("what --similar finds is only in the reports for the teacher, so add --html or --json");
        }
        let problems: Vec<_> = plan.assignments.iter().map(|assignment| &assignment.problem).collect();
        let read = || {
            Background::read(
                &problems,
                &self.starters,
                &self.archives,
                &plan.context.languages.catalog,
                &plan.context.folder,
            )
        };
        self.similar.then(read).transpose()
    }
}

/// Adds the pairs to a run. Its grades are kept even if this is interrupted.
pub fn add_to(run: &mut Run, plan: &Plan, background: &Background) {
    let (catalog, cancel) = (&plan.context.languages.catalog, &plan.context.cancel);
    let compare = |(place, assignment): (usize, &grade::Assignment)| {
        let (problem, class) = ((place, &assignment.problem), &assignment.submissions);
        Comparison { problem, class, results: &run.results, top: None, is_anonymous: false, catalog, cancel }
            .run(background)
            .ok()
    };
    run.similar = plan.context.pool.install(|| plan.assignments.iter().enumerate().filter_map(compare).collect());
}
