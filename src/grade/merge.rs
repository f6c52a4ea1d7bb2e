//! Puts saved runs together: the shards of one run, or whole runs that graded different things.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::{batch, mistakes, score};
use crate::error::{Error, Result};
use crate::model::{Outline, Run, SubmissionResult, Verdict};

/// From the strongest confinement to none.
const SANDBOXES: [&str; 4] = ["namespaces", "landlock", "seccomp", "off"];

/// One run from several, each with the file that it came from. A missing, repeated or foreign shard is refused.
pub fn merge(mut runs: Vec<(PathBuf, Run)>) -> Result<Run> {
    let is_sharded = runs.iter().any(|(_, run)| run.shard.is_some());
    if is_sharded {
        check_shards(&runs)?;
        runs.sort_by_key(|(_, run)| run.shard.as_ref().map(|share| share.index));
    }
    let mut runs = runs.into_iter();
    let (_, mut whole) = runs.next().ok_or_else(|| Error::input("there is no run to report"))?;
    let key = |result: &SubmissionResult| (result.problem.clone(), result.submission.clone());
    if runs.len() > 0 {
        let mut results: BTreeMap<_, _> = whole.results.drain(..).map(|result| (key(&result), result)).collect();
        for (path, mut run) in runs {
            for result in run.results.drain(..) {
                match results.get_mut(&key(&result)) {
                    Some(earlier) if is_sharded => earlier.join(result),
                    Some(_) => {
                        return Err(Error::input(format!(
                            "grades {} again, as an earlier file did",
                            result.submission
                        ))
                        .at(&path));
                    }
                    None => drop(results.insert(key(&result), result)),
                }
            }
            absorb(&mut whole, run).map_err(|cause| Error::input(cause).at(&path))?;
        }
        whole.results = results.into_values().collect();
    }
    if whole.shard.take().is_some() {
        let outlines: HashMap<&str, &Outline> = whole.problems.iter().map(|outline| (&*outline.id, outline)).collect();
        for result in &mut whole.results {
            let names_match = |outline: &&&Outline| {
                outline.cases.iter().map(|case| &case.name).eq(result.cases.iter().map(|case| &case.name))
            };
            let outline = outlines.get(&*result.problem).filter(names_match);
            let outline = outline.ok_or_else(|| {
                Error::input(format!("the shards do not hold each case of {} once", result.submission))
            })?;
            score::settle(result, outline, whole.policy);
        }
        // A failure that one shard saw may lie past an early stop that another found.
        for outline in &mut whole.problems {
            let failed = batch::failed_cases(whole.results.iter().filter(|result| result.problem == outline.id));
            outline.cases.iter_mut().filter(|case| !failed.contains(&*case.name)).for_each(|case| case.input = None);
        }
        mistakes::keep_those_made(&mut whole);
    }
    Ok(whole)
}

fn check_shards(runs: &[(PathBuf, Run)]) -> Result<()> {
    // The plan that most files share is taken for the right one, so that the odd file is the one named.
    let shares = || runs.iter().filter_map(|(path, run)| Some((path, run.shard.as_ref()?)));
    let agreeing = |plan: &str, count| shares().filter(|(_, other)| other.plan == plan && other.count == count).count();
    let Some((model_path, model)) = shares().rev().max_by_key(|(_, share)| agreeing(&share.plan, share.count)) else {
        return Ok(());
    };
    let mut seen = BTreeMap::new();
    for (path, run) in runs {
        let foreign = |cause: &str| {
            Error::input(format!("is not a shard of the same run as {}: {cause}", model_path.display())).at(path)
        };
        let share = run.shard.as_ref().ok_or_else(|| foreign("it is a whole run"))?;
        if share.count != model.count || !(1..=share.count).contains(&share.index) {
            return Err(foreign(&format!("it is shard {}/{}", share.index, share.count)));
        }
        if share.plan != model.plan {
            return Err(foreign(&format!(
                "shard {}/{} had other cases, submissions, limits or options",
                share.index, share.count
            )));
        }
        if let Some(first) = seen.insert(share.index, path) {
            return Err(Error::input(format!(
                "repeats shard {}/{}, which {} holds",
                share.index,
                share.count,
                first.display()
            ))
            .at(path));
        }
    }
    let missing: Vec<_> = (1..=model.count)
        .filter(|index| !seen.contains_key(index))
        .take(20)
        .map(|index| format!("{index}/{}", model.count))
        .collect();
    match &missing[..] {
        [] => Ok(()),
        [only] => Err(Error::input(format!("shard {only} is missing; give `report` the files of all shards"))),
        _ => Err(Error::input(format!(
            "shards {} are missing; give `report` the files of all shards",
            missing.join(", ")
        ))),
    }
}

/// Adds all of `run` but its results.
fn absorb(whole: &mut Run, run: Run) -> Result<(), String> {
    whole.interrupted |= run.interrupted;
    whole.similar.extend(run.similar);
    whole.weaken_sandbox_to(run.sandbox, run.sandbox_layers);
    for note in run.notes {
        if !whole.notes.contains(&note) {
            whole.notes.push(note);
        }
    }
    for outline in run.problems {
        let Some(own) = whole.problems.iter_mut().find(|own| own.id == outline.id) else {
            whole.problems.push(outline);
            continue;
        };
        let layout = |outline: &Outline| {
            outline.cases.iter().map(|case| (case.name.clone(), case.group, case.hidden)).collect::<Vec<_>>()
        };
        if own.groups != outline.groups || layout(own) != layout(&outline) {
            return Err(format!("has other cases for {} than an earlier file", outline.id));
        }
        for (own, case) in own.cases.iter_mut().zip(outline.cases) {
            own.input = own.input.take().or(case.input);
        }
        own.known_mistakes.extend(outline.known_mistakes);
        own.known_mistakes.sort_by(|a, b| a.name.cmp(&b.name));
        own.known_mistakes.dedup();
    }
    whole.problems.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(())
}

impl Run {
    /// A run is only as confined as its least confined part.
    pub(crate) fn weaken_sandbox_to(&mut self, sandbox: String, layers: String) {
        let weakness =
            |name: &str, layers: &str| (SANDBOXES.iter().position(|known| *known == name), usize::MAX - layers.len());
        if weakness(&sandbox, &layers) > weakness(&self.sandbox, &self.sandbox_layers) {
            (self.sandbox, self.sandbox_layers) = (sandbox, layers);
        }
    }
}

impl SubmissionResult {
    /// Appends the results of the next stretch of cases.
    pub(crate) fn join(&mut self, mut later: Self) {
        let halt = |part: &Self| part.message.as_ref().and(part.cases.first()).map(|case| case.verdict);
        match (halt(self), halt(&later)) {
            (None, None) => {}
            (own, other) if own == other => later.cases.iter_mut().for_each(|case| case.message = None),
            // It ran on one machine and not on another, or failed in two ways. That is the machines' fault.
            _ => {
                for part in [&mut *self, &mut later] {
                    if let Some(message) = part.message.take() {
                        let message = format!("the machines disagree on this submission; on one of them: {message}");
                        part.cases.iter_mut().for_each(|case| {
                            (case.verdict, case.message) = (Verdict::JudgeError, Some(message.clone()))
                        });
                    }
                }
            }
        }
        self.cases.extend(later.cases);
        self.warnings = self.warnings.take().or(later.warnings);
        self.counterexample = self.counterexample.take().or(later.counterexample);
        self.machines.extend(later.machines);
        self.machines.sort();
        self.machines.dedup();
    }
}
