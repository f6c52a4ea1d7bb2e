//! Finds the answers that are missing or stale, and writes the reference's in their place.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use crate::check;
use crate::error::{Error, ErrorKind, Result};
use crate::grade::{CaseRunner, Judge, TestData};
use crate::model::{Case, Checker, Event, Home, Listener, Problem};
use crate::{files, problem, text};

/// An answer that is not the reference's.
#[derive(Debug)]
pub struct Change<'p> {
    pub case: &'p Case,
    /// `None` where it is missing.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

impl Change<'_> {
    /// Old against new, where there is an old one.
    pub fn diff(&self) -> Option<String> {
        let old = self.old.as_ref()?;
        check::compare(&Checker::Lines, old, &self.new)
            .or_else(|| check::compare(&Checker::Exact, old, &self.new))
            .map(|found| found.diff)
    }
}

/// Runs the reference on every case. If it fails on any, there are no changes but an error.
pub fn changes<'p>(judge: &Judge<'p>, listener: Listener<'_>) -> Result<Vec<Change<'p>>> {
    let problem = judge.problem;
    // An interactor's answer file is data for the interactor, not the output of any program.
    if matches!(problem.rules.checker, Checker::Interactor(_)) {
        return Ok(Vec::new());
    }
    let reference = judge.reference()?;
    listener(Event::Planned { cases: problem.cases.len() });
    let changes = problem.cases.par_iter().map_init(
        || reference.runner(),
        |runner, case| change(judge, runner, case).inspect(|_| listener(Event::Judged { cases: 1 })).transpose(),
    );
    judge.context.pool.install(|| changes.flatten().collect())
}

fn change<'p>(judge: &Judge<'_>, runner: &mut CaseRunner<'_>, case: &'p Case) -> Result<Option<Change<'p>>> {
    let test = judge.inputs.read(case)?;
    let new = runner.answer(&case.name, &test.input)?.map_err(|failure| {
        let details: Vec<String> = failure.message.into_iter().chain(failure.stderr).collect();
        let cause = format!(
            "the reference gets {} on {}, so no answer is changed: {}",
            failure.verdict,
            case.name,
            details.join("\n")
        );
        Error::judge(cause).at(&judge.problem.path)
    })?;
    // An answer that the checker holds to be as good as the reference's stays as its author wrote it. A checker may
    // also fail on a stale answer, as testlib's do when they are shown a better one.
    let is_current = case.expected.is_some()
        && match judge.accepts(&test, &new) {
            Err(error)
                if error.kind() == ErrorKind::Judge
                    && check::compare(&Checker::default(), &test.expected, &new).is_some() =>
            {
                false
            }
            outcome => outcome?,
        };
    // A checker that wants "at least as good as the answer" accepts the reference against a poor answer too.
    let swapped = || TestData { expected: new.as_slice().into(), ..test.clone() };
    let is_program = matches!(judge.problem.rules.checker, Checker::Program(_));
    let reads_as_output = || judge.accepts(&test, &test.expected).unwrap_or(false);
    if is_current
        && !(is_program && *test.expected != *new && reads_as_output() && !judge.accepts(&swapped(), &test.expected)?)
    {
        return Ok(None);
    }
    let old = case.expected.as_ref().map(|_| test.expected.to_vec());
    if !judge.accepts(&swapped(), &new)? {
        let cause = format!("the checker rejects the reference's output on {}, so no answer is changed", case.name);
        return Err(Error::judge(cause).at(&judge.problem.path));
    }
    Ok(Some(Change { case, old, new }))
}

/// The new contents of each file that `changes` touch. Nothing is written yet.
pub fn drafts<'c>(problem: &Problem, changes: &'c [Change<'_>]) -> Result<Vec<(&'c Path, Vec<u8>)>> {
    let mut inline: BTreeMap<&Path, BTreeMap<usize, &[u8]>> = BTreeMap::new();
    let mut drafts = Vec::new();
    refuse_disputed_files(problem, changes)?;
    for Change { case, old, new } in changes {
        match &case.home {
            Home::Inline { file, position } => drop(inline.entry(file).or_default().insert(*position, new)),
            Home::File(path) => {
                drafts.push((
                    path.as_path(),
                    old.as_deref().map_or_else(|| new.clone(), |old| text::saved_like(old, new)),
                ));
            }
        }
    }
    for (file, outputs) in inline {
        drafts.push((file, problem::with_answers(problem, file, &outputs)?));
    }
    Ok(drafts)
}

/// Two cases may share an answer file only while they have the same answer, and no input is ever written over.
fn refuse_disputed_files(problem: &Problem, changes: &[Change<'_>]) -> Result<()> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let new: HashMap<&str, &[u8]> = changes.iter().map(|change| (&*change.case.name, &*change.new)).collect();
    let inputs = problem.cases.iter().filter_map(|case| case.input.path());
    let programs = problem.reference.iter().flat_map(|program| &program.files).map(|file| file.path.as_path());
    let sources: HashSet<_> = inputs.chain(programs).map(real).collect();
    let mut users = HashMap::new();
    for case in &problem.cases {
        let Home::File(path) = &case.home else { continue };
        let (name, own) = (&*case.name, new.get(&*case.name));
        if own.is_some() && sources.contains(&real(path)) {
            return Err(
                Error::input(format!("is the answer file of {name}, and also an input or the reference")).at(path)
            );
        }
        if let Some(other) = users.insert(real(path), name).filter(|other| new.get(other) != own) {
            return Err(
                Error::input(format!("is the answer file of both {other} and {name}, whose answers differ")).at(path)
            );
        }
    }
    Ok(())
}

/// Replaces each file in one step.
pub fn save(drafts: &[(&Path, Vec<u8>)]) -> Result<()> {
    drafts.iter().try_for_each(|(path, contents)| files::replace(path, contents))
}
