//! Writes a problem as a Kattis package, in the version `2023-07-draft` as problemtools reads it.
//!
//! `refusals` names what no such package can express. The example solutions are graded before the package is written,
//! since their results decide their folders, and again in the package by `reopen`, which must give the same grades.

mod comparison;
mod copy;
mod data;
mod examples;
mod include;
mod languages;
mod metadata;
mod programs;
mod refusals;
mod reopen;
mod statement;
mod validators;

use self::data::Layout;
use self::validators::OutputValidator;
use super::draft::Draft;
use super::{Destination, Exported, cases};
use crate::error::Result;
use crate::grade::{Context, Judge, RunOptions};
use crate::model::{Listener, Problem};
use crate::text::count;
use crate::work_folder::WorkFolder;

/// `keeps_all` also keeps the example solutions that problemtools could not run on this machine.
pub fn export(
    problem: &Problem,
    to: &Destination,
    keeps_all: bool,
    setup: &RunOptions,
    listener: Listener<'_>,
) -> Result<Exported> {
    let context = Context::open(setup, WorkFolder::create()?, std::slice::from_ref(problem), &[])?;
    let judge = Judge::new(&context, problem);
    if problem.package.is_none() {
        refusals::check(&judge)?;
    }
    let mut notes = Vec::from_iter(cases::check(&judge, listener)?);
    let mut draft = Draft::new(context.folder.lasting_subfolder()?.join("package"));
    let solutions = match &problem.package {
        Some(package) => copy::write(problem, &mut draft, &mut notes).map(|()| package.examples.len()),
        None => convert(&judge, keeps_all, setup, listener, &mut draft, &mut notes),
    }?;
    let name = to.name();
    if name.contains(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit()) {
        notes.push(format!("`verifyproblem` will reject the name `{name}`: a package's has only a-z and 0-9"));
    }
    notes.extend(context.sandbox.warning());
    to.publish(&draft, &context.cancel)?;
    let summary = format!("{} and {}", count(problem.cases.len(), "case"), count(solutions, "solution"));
    Ok(Exported { summary, notes, ..Exported::default() })
}

/// Writes a problem that is not a package yet, and says how many solutions went into it.
fn convert(
    judge: &Judge<'_>,
    keeps_all: bool,
    setup: &RunOptions,
    listener: Listener<'_>,
    draft: &mut Draft,
    notes: &mut Vec<String>,
) -> Result<usize> {
    let problem = judge.problem;
    let graded = examples::grade(judge, setup, listener, notes)?;
    let gives_credit = graded.has_partial_credit() || validators::mentions_partial_credit(&problem.rules);
    let validator = OutputValidator::of(judge, gives_credit);
    let layout = Layout::of(judge, validator, gives_credit)?;
    metadata::write(problem, layout.is_scoring, draft, notes)?;
    layout.write(judge, draft, notes)?;
    statement::write(problem, draft, notes)?;
    validator.write(judge, draft, notes)?;
    validators::write_for_inputs(judge, draft, notes)?;
    include::write(problem, &judge.context.languages.catalog, draft, notes)?;
    let solutions = examples::write(judge, &graded, &layout, draft, keeps_all, notes)?;
    if !problem.generators.is_empty() || !problem.stress.is_empty() {
        notes.push("the generators and `stress` are left out; every case's input is in the package as a file".into());
    }
    reopen::check(judge, draft, &solutions, setup, listener, notes)?;
    Ok(solutions.len())
}
