//! The saved run.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::files;
use crate::model::{CaseOutline, Group, Outline, Run, SCHEMA, SubmissionResult, units::GIB};
use crate::text::Decoded;

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, run)?;
    writeln!(out)
}

/// Reads a saved run, and refuses one whose parts do not fit together.
pub fn read(path: &Path) -> Result<Run> {
    let decoded = Decoded::new(files::read(path, GIB)?);
    decoded.and_then(|file| parse(&file.text)).map_err(|cause| Error::input(cause).at(path))
}

fn parse(text: &str) -> Result<Run, String> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }

    let foreign = |cause| format!("is not a run saved by `adjudge grade --json`: {cause}");
    // Read first and alone, since a newer run may differ in any other way.
    let Version { schema } = serde_json::from_str(text).map_err(foreign)?;
    if schema != SCHEMA {
        let advice = if schema > SCHEMA { "; upgrade adjudge" } else { "" };
        return Err(format!("has schema {schema}, and this release reads schema {SCHEMA}{advice}"));
    }
    let mut run: Run = serde_json::from_str(text).map_err(foreign)?;
    if run.problems.is_empty() {
        complete(&mut run);
    }
    // A run from before scores could be adjusted has only `score`.
    run.results.iter_mut().filter(|it| it.adjustments.is_empty()).for_each(|it| it.auto_score = it.score);
    check(&run).map_err(|cause| format!("is inconsistent: {cause}"))?;
    Ok(run)
}

/// Fills in what a run with only the basic fields leaves out.
fn complete(run: &mut Run) {
    let mut places = HashMap::new();
    let mut seen = HashSet::new();
    for result in &mut run.results {
        result.passed |= result.verdict == result.expected_verdict;
        let place = *places.entry(result.problem.clone()).or_insert_with(|| {
            let (id, name) = (result.problem.clone(), result.problem.clone());
            run.problems.push(Outline { id, name, groups: vec![Group::default()], ..Outline::default() });
            run.problems.len() - 1
        });
        for case in result.cases.iter().filter(|case| seen.insert((place, case.name.clone()))) {
            let points = result.max_score / result.cases.len() as f64;
            run.problems[place].cases.push(CaseOutline { name: case.name.clone(), points, ..CaseOutline::default() });
        }
    }
}

fn check(run: &Run) -> Result<(), String> {
    let mut problems = HashMap::new();
    for problem in &run.problems {
        let mut names = HashSet::new();
        for case in &problem.cases {
            if !names.insert(case.name.as_str()) {
                return Err(format!("problem `{}` lists case `{}` twice", problem.id, case.name));
            }
            if case.group >= problem.groups.len() {
                return Err(format!("case `{}` is in group {}, which `{}` lacks", case.name, case.group, problem.id));
            }
        }
        if problems.insert(problem.id.as_str(), names).is_some() {
            return Err(format!("problem `{}` is listed twice", problem.id));
        }
    }
    let mut seen = HashSet::new();
    for SubmissionResult { problem, submission, cases, .. } in &run.results {
        let Some(names) = problems.get(problem.as_str()) else {
            return Err(format!("`{submission}` has a result for `{problem}`, which is not among its problems"));
        };
        if !seen.insert((problem, submission)) {
            return Err(format!("`{submission}` has two results for `{problem}`"));
        }
        if let Some(case) = cases.iter().find(|case| !names.contains(case.name.as_str())) {
            return Err(format!("`{submission}` has a result for case `{}`, which `{problem}` lacks", case.name));
        }
    }
    if run.results.is_empty() && run.shard.is_none() && !run.interrupted {
        return Err("it holds no results".into());
    }
    Ok(())
}
