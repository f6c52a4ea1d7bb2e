//! Opens the package that was written and grades its solutions, which must get what the problem gave them.

use super::examples::Solution;
use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::grade::{Judge, Plan, Request, RunOptions};
use crate::model::units::show_number;
use crate::model::{Listener, Policy, Problem};
use crate::problem::{self, Answers};
use crate::work_folder::WorkFolder;

/// Scores are rounded to six decimals.
const SLACK: f64 = 1e-5;

pub fn check(
    judge: &Judge<'_>,
    draft: &Draft,
    solutions: &[Solution],
    setup: &RunOptions,
    listener: Listener<'_>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let (original, languages, folder) = (judge.problem, &judge.context.languages, WorkFolder::create()?);
    let differs = |how: String| {
        Error::judge(format!("nothing was written, since the package would not grade as the problem does: {how}"))
            .at(&original.path)
    };
    let loaded = problem::load_all(draft.root(), Answers::Required, languages, &folder);
    let mut reopened = loaded.map_err(|error| differs(error.to_string()))?.swap_remove(0);
    if mains(&reopened) != mains(original) {
        return Err(differs("it would start programs at another `main`".into()));
    }
    if draft.files().any(|(name, _)| name.starts_with("output_validator/")) && languages.lack("python").is_some() {
        notes.push("Python is not installed, so the solutions were not tried in the package".into());
        return Ok(());
    }
    // Timeouts take long, and which cases have one can change from run to run.
    let compared = |name: &str| solutions.iter().find(|it| it.name == name && !it.has_timeout).and_then(|it| it.grade);
    let Some(package) = &mut reopened.package else { return Err(differs("it is not taken for a package".into())) };
    package.examples.retain(|example| compared(&example.submission.name).is_some());
    if package.examples.is_empty() {
        return Ok(());
    }
    let plan = Plan::new(vec![reopened], &Request::default(), setup, folder)?;
    let run = plan.grade(Policy::default(), None, listener)?;
    plan.context.check_cancelled()?;
    for result in &run.results {
        let Some((verdict, score)) = compared(&result.submission) else { continue };
        if result.verdict != verdict || result.score.is_none_or(|got| (got - score).abs() > SLACK) {
            let failure = result.cases.iter().find(|case| case.verdict.is_failure());
            let cause = result.message.as_ref().or(failure.and_then(|case| case.message.as_ref()));
            return Err(differs(format!(
                "{} gets {} with {} points in it, and {verdict} with {} here{}",
                result.submission,
                result.verdict,
                result.score.map_or("no".into(), show_number),
                show_number(score),
                cause.map(|cause| format!("\n{cause}")).unwrap_or_default()
            )));
        }
    }
    Ok(())
}

/// Each language that may be used and has a `main` of the teacher's, and that file.
fn mains(problem: &Problem) -> Vec<(&String, &String)> {
    let allowed = &problem.requirements.languages;
    let all = problem.requirements.provided.iter().filter(|(id, _)| allowed.is_empty() || allowed.contains(id));
    all.filter_map(|(id, provided)| Some((id, provided.main.as_ref()?))).collect()
}
