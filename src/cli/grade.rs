//! `adjudge grade`.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::time::Duration;

use super::exit::Exit;
use super::machine::Machine;
use super::outputs::Outputs;
use super::progress;
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::grade::{Plan, Request, Shard};
use crate::model::{Policy, units};
use crate::problem::Answers;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// Grade the reference solution too
    #[arg(long)]
    reference: bool,
    /// Only the cases or groups whose name matches
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<globset::Glob>,
    /// Skip a submission's other cases after its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Skip a submission's other cases after this many timeouts
    #[arg(long, value_name = "N")]
    max_timeouts: Option<NonZero<usize>>,
    /// Count this share of the points as a pass too; 0 never fails
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fail_under: Option<f64>,
    /// CPU time for one case, such as 2s, in place of the problem's
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 256MiB, in place of the problem's
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory_limit: Option<u64>,
    /// Grade only share I of N, for `report` to merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    shrinking: super::shrink::Shrinking,
    #[command(flatten)]
    similar: super::similar::WhileGrading,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    outputs: Outputs,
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
    let (problems, folder) = args.machine.load(&args.targets.problem, Answers::Required)?;
    args.outputs.spare(&args.targets.problem, "--feedback")?;
    args.outputs
        .spare_graded(&problems, &args.targets.inputs().into_iter().chain(args.similar.inputs()).collect::<Vec<_>>())?;
    if args.shard.is_some() && args.time_limit.is_none() {
        crate::grade::refuse_unstated_limits(&problems)?;
    }
    let request = Request {
        submissions: args.targets.submissions,
        programs: args.targets.programs,
        overrides: args.targets.overrides,
        private: args.similar.inputs().cloned().collect(),
        reference: args.reference,
        cases: args.cases,
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
    };
    let policy = Policy {
        fail_under: args.fail_under,
        fail_fast: args.fail_fast,
        max_timeouts: args.max_timeouts.map(NonZero::get),
    };
    let plan = Plan::new(problems, &request, &args.machine.setup(), folder)?;
    let background = args.similar.prepare(&plan, args.outputs.has_report_for_teacher())?;
    // The teacher can then stop at once, and need not find it among the zeros.
    let submissions = plan.assignments.iter().flat_map(|assignment| &assignment.submissions);
    let doubts: BTreeSet<_> = submissions.flat_map(|it| &it.review).map(|review| &review.message).collect();
    doubts.into_iter().for_each(|doubt| progress::warn(doubt));
    let run = progress::shown(|listener| {
        #[cfg(feature = "nats")]
        if let Some(run) = args.queue.grade(&plan, policy, listener) {
            return run;
        }
        plan.grade(policy, args.shard, listener)
    })?;

    let mut run = progress::shown(|listener| args.shrinking.apply(&plan, run, listener))?;
    background.iter().for_each(|background| super::similar::add_to(&mut run, &plan, background));
    args.outputs.write(&run, &plan.context.cancel)?;
    match Exit::of_run(&run) {
        Exit::BadInput => Err(Error::input("nothing was graded: no example is in a language that is installed")),
        exit => Ok(exit),
    }
}
