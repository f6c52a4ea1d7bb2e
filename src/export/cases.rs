//! Keeps invalid inputs, and answers that are missing or stale, out of an export.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::grade::Judge;
use crate::language::BuildError;
use crate::model::{Listener, Work};
use crate::regen;
use crate::text;

/// Gives a note where the answers could not be checked.
pub fn check(judge: &Judge<'_>, listener: Listener<'_>) -> Result<Option<String>> {
    let problem = judge.problem;
    let refuse = |cause: String| Err(Error::input(format!("nothing was written, since {cause}")).at(&problem.path));
    let needs_answers = problem.rules.needs_answers();
    let unanswered = problem.cases.iter().filter(|case| needs_answers && case.lacks_an_answer());
    let unanswered = text::short_list(unanswered.map(|case| case.name.clone()));
    if !unanswered.is_empty() {
        return refuse(format!("answers are missing: {unanswered}. `adjudge regen` writes them"));
    }

    let flaw = |index| {
        let test = judge.context.check_cancelled().and_then(|()| judge.inputs.test(index))?;
        judge.inputs.validators.flaw_of_case(&test.name, &test.invocation)
    };
    let flaws: Vec<_> = judge.context.pool.install(|| (0..problem.cases.len()).into_par_iter().map(flaw).collect());
    for (case, flaw) in problem.cases.iter().zip(flaws) {
        if let Some(flaw) = flaw? {
            return refuse(format!("the input of {} is invalid: {flaw}", case.name));
        }
    }

    if !needs_answers {
        return Ok(None);
    }
    // A package's reference is only one of its examples, whose language need not be installed.
    let is_skipped =
        problem.package.is_some() && matches!(judge.prepare(&Work::Reference, 0), Err(BuildError::MissingTool(_)));
    if is_skipped || problem.reference.is_none() && problem.builtin.is_none() {
        return Ok(Some("there is no reference to run, so the answers were not checked against one".into()));
    }
    let stale = text::short_list(regen::changes(judge, listener)?.iter().map(|change| change.title()));
    match stale.is_empty() {
        true => Ok(None),
        false => refuse(format!("answers are stale: {stale}. `adjudge regen` shows them and writes the reference's")),
    }
}
