//! Opens the kit that was written, compares it with what it was written from, and grades the reference on it.

use std::path::Path;

use super::visible::Visible;
use crate::error::{Error, Result};
use crate::grade::{Context, Judge, Plan, Request, RunOptions};
use crate::language::BuildError;
use crate::model::{CaseResult, Event, Listener, Policy, Problem, Verdict, Work};
use crate::problem::{self, Answers};
use crate::work_folder::WorkFolder;

/// `home` is the problem's folder in the kit.
pub fn check(
    visible: &mut Visible,
    home: &Path,
    context: &Context,
    setup: &RunOptions,
    listener: Listener<'_>,
) -> Result<()> {
    let (original, folder) = (&visible.problem, WorkFolder::create()?);
    let differs = |how: String| {
        Error::judge(format!("nothing was written, since the kit would not grade as the problem does: {how}"))
            .at(&original.path)
    };
    let loaded = problem::load_all(home, Answers::Required, &context.languages, &folder);
    let mut kit = loaded.map_err(|error| differs(error.to_string()))?.swap_remove(0);
    if let Some(part) = difference(original, &kit, context)? {
        return Err(differs(format!("{part} cannot be written exactly")));
    }
    (kit.reference, kit.examples) = (original.reference.clone(), None);
    let lack = match Judge::new(context, &kit).prepare_for(kit.builds()[0], &Work::Reference, 0) {
        _ if kit.reference.is_none() && kit.builtin.is_none() => Some("there is none".to_owned()),
        Err(BuildError::MissingTool(cause)) => Some(cause),
        _ => None,
    };
    if let Some(cause) = lack {
        visible.notes.push(format!("the kit was not tried with a reference: {cause}"));
        return Ok(());
    }
    let plan = Plan::new(vec![kit], &Request::default(), setup, folder)?;
    // The export gives the warning about the sandbox once, at its end.
    let quiet = |event: Event<'_>| {
        if !matches!(event, Event::Warning(_)) {
            listener(event);
        }
    };
    let run = plan.grade(Policy::default(), None, &quiet)?;
    context.check_cancelled()?;
    let is_fault = |case: &&CaseResult| {
        case.verdict != Verdict::Accepted && !(visible.lacks_checker && case.verdict == Verdict::WrongAnswer)
    };
    let Some(case) = run.results.iter().flat_map(|result| &result.cases).find(is_fault) else { return Ok(()) };
    let cause = format!(
        "nothing was written, since the reference gets {} on {} in the kit; `adjudge verify` checks the problem\n{}",
        case.verdict,
        case.name,
        case.message.as_deref().unwrap_or_default()
    );
    let error = if case.verdict == Verdict::JudgeError { Error::judge } else { Error::input };
    Err(error(cause.trim_end()).at(&original.path))
}

/// The first thing that decides a verdict and is not the same in both.
fn difference(original: &Problem, kit: &Problem, context: &Context) -> Result<Option<String>> {
    if settings(original) != settings(kit) || original.cases.len() != kit.cases.len() {
        return Ok(Some("its settings".into()));
    }
    let judges = [original, kit].map(|problem| Judge::new(context, problem));
    for (before, after) in original.cases.iter().zip(&kit.cases) {
        context.check_cancelled()?;
        if before.name != after.name
            || judges[0].inputs.read(before)?.digest() != judges[1].inputs.read(after)?.digest()
        {
            return Ok(Some(format!("the case {}", before.name)));
        }
    }
    Ok(None)
}

/// The rules and the requirements, without where their files lie and without what loading works out from the cases.
fn settings(problem: &Problem) -> String {
    let (mut rules, mut requirements) = (problem.rules.clone(), problem.requirements.clone());
    // The kit's Cargo.toml is shorter than the teacher's.
    rules.suites.iter_mut().for_each(|suite| suite.digest.clear());
    requirements.provided.values_mut().flat_map(|provided| &mut provided.files).for_each(|file| file.path.clear());
    (requirements.evaluated, requirements.test_language) = (None, None);
    let checkers: Vec<_> = rules.checker_programs().flat_map(|program| &program.files).map(|file| &file.name).collect();
    format!("{} {requirements:?} {checkers:?}", rules.key())
}
