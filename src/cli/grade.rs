//! `adjudge grade`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{CaseChoice, MemoryLimit, TimeLimit};
use super::headings::{FOR_CI, SUBMISSIONS};
use super::machine::Machine;
use super::outputs::Outputs;
use super::targets::Targets;
use super::{machine, progress, student, watch};
use crate::error::{Error, Result};
use crate::grade::{Plan, Request, RunOptions, Shard};
use crate::model::{Cancel, Policy, Problem, Run};
use crate::problem::Answers;
use crate::work_folder::WorkFolder;

const EXAMPLES: &str = "\
Examples:
  adjudge grade PROBLEM my_program.py --watch
  adjudge grade PROBLEM class.zip --html report.html --csv grades.csv";

/// These are for grading a class once.
const NOT_WITH_WATCH: [&str; 8] =
    ["shard", "similar", "feedback", "feedback_zip", "gradescope", "csv", "canvas_csv", "gradebook"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// Grade the reference solution too
    #[arg(long, help_heading = SUBMISSIONS)]
    reference: bool,
    /// Grade again whenever a file is saved, with a short report; Ctrl-C ends it
    #[arg(long, conflicts_with_all = NOT_WITH_WATCH, help_heading = SUBMISSIONS)]
    watch: bool,
    #[command(flatten)]
    cases: CaseChoice,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    memory: MemoryLimit,
    #[command(flatten)]
    outputs: Outputs,
    /// Count this share of the points as a pass too; 0 never fails
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = FOR_CI)]
    fail_under: Option<f64>,
    /// Grade only share I of N, for `report` to merge
    #[arg(long, value_name = "I/N", help_heading = FOR_CI)]
    shard: Option<Shard>,
    #[command(flatten)]
    shrinking: super::shrink::Shrinking,
    #[command(flatten)]
    similar: super::similar::WhileGrading,
    #[command(flatten)]
    machine: Machine,
    #[cfg(feature = "nats")]
    #[command(flatten)]
    queue: super::queue::Queue,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("it is from 0 to 100")
}

pub fn run(args: Args) -> Result<Exit> {
    args.outputs.check()?;
    if args.watch {
        // No save would mend these mistakes in the command.
        machine::refuse_path_into_zip(&args.targets.problem)?;
        if let Ok((problems, _unpacked)) = args.load() {
            student::check(&problems, &args.targets, args.reference)?;
        }
        let options = args.machine.setup_ignoring_signals();
        let given = args.targets.inputs().into_iter().chain([&args.targets.problem]).chain(&options.languages);
        let grade = |problems, folder, cancel: &Cancel| {
            args.grade(problems, folder, &RunOptions { cancel: cancel.clone(), ..options.clone() })
        };
        return watch::run(&given.cloned().collect::<Vec<PathBuf>>(), &args.outputs, || args.load(), grade);
    }
    let (problems, folder) = args.load()?;
    let options = args.machine.setup();
    let run = args.grade(problems, folder, &options)?;
    args.outputs.write(&run, &options.cancel)?;
    match Exit::of_run(&run) {
        Exit::BadInput => Err(Error::input("nothing was graded: no example is in a language that is installed")),
        exit => Ok(exit),
    }
}

impl Args {
    fn load(&self) -> Result<(Vec<Problem>, WorkFolder)> {
        let (problems, folder) = self.machine.load(&self.targets.problem, Answers::Required)?;
        self.outputs.spare(&self.targets.problem, "--feedback")?;
        let given: Vec<_> = self.targets.inputs().into_iter().chain(self.similar.inputs()).collect();
        self.outputs.spare_graded(&problems, &given)?;
        if self.shard.is_some() && self.time.limit.is_none() {
            crate::grade::refuse_unstated_limits(&problems)?;
        }
        Ok((problems, folder))
    }

    fn grade(&self, problems: Vec<Problem>, folder: WorkFolder, options: &RunOptions) -> Result<Run> {
        student::check(&problems, &self.targets, self.reference)?;
        let is_for_student = self.watch || problems.iter().any(|problem| problem.is_kit);
        let request = Request {
            submissions: self.targets.submissions.clone(),
            programs: self.targets.programs.folders.clone(),
            overrides: self.targets.overrides.clone(),
            private: self.similar.inputs().cloned().collect(),
            reference: self.reference,
            cases: self.cases.patterns.clone(),
            time_limit: self.time.limit,
            memory_limit: self.memory.limit,
        };
        let policy = Policy { fail_under: self.fail_under, ..self.cases.policy() };
        let plan = Plan::new(problems, &request, options, folder)?;
        let background = self.similar.prepare(&plan, self.outputs.has_report_for_teacher())?;
        // The teacher can then stop at once, and need not find it among the zeros.
        let submissions = plan.assignments.iter().flat_map(|assignment| &assignment.submissions);
        let doubts: BTreeSet<_> = submissions.flat_map(|it| &it.review).map(|review| &review.message).collect();
        doubts.into_iter().for_each(|doubt| progress::warn(doubt));
        let run = progress::shown(|listener| {
            #[cfg(feature = "nats")]
            if let Some(run) = self.queue.grade(&plan, policy, listener) {
                return run;
            }
            plan.grade(policy, self.shard, listener)
        })?;
        let mut run = progress::shown(|listener| self.shrinking.apply(&plan, run, listener))?;
        background.iter().for_each(|background| super::similar::add_to(&mut run, &plan, background));
        if is_for_student {
            let advice = student::advice_on_files(&run, &self.targets, &plan.context.languages.catalog);
            advice.into_iter().for_each(|advice| run.notes.insert(0, advice));
        }
        Ok(run)
    }
}
