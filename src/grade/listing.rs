//! Finds which unit tests a problem has, by running each suite with the reference.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::suite_runner::SuiteRunner;
use super::test_result::Attempt;
use super::wording;
use super::{Context, Judge, verdict};
use crate::error::{ErrorKind, Result};
use crate::language::harness::Event;
use crate::language::{BuildError, Runnable};
use crate::model::{Build, Ending, Limits, ListedTest, Problem, Work};
use crate::{problem, text};

const MOST_TESTS: usize = 10_000;
const SHORTEST_TIME: Duration = Duration::from_secs(60);
/// All the tests together may take as long as this many of them.
const TIME_FACTOR: u32 = 10;

/// Why a suite has no list of tests.
struct Fault {
    /// For everyone.
    cause: String,
    /// For the teacher alone, since it may quote the reference.
    details: String,
}

/// Gives the problem a case for each test. A suite that cannot be listed is JE for everyone. Gives notes for the teacher.
pub(super) fn list_tests(context: &Context, problem: &mut Problem) -> Result<Vec<String>> {
    if problem.unlisted.is_empty() {
        return Ok(Vec::new());
    }
    let (listed, mut notes) = run_suites(context, problem)?;
    notes.extend(problem::add_test_cases(problem, listed)?);
    Ok(notes)
}

/// For each suite, all the tests that the reference runs in it. Also gives the notes for the teacher.
pub fn run_suites(context: &Context, problem: &mut Problem) -> Result<(Vec<Vec<ListedTest>>, Vec<String>)> {
    let judge = Judge::new(context, problem);
    let suites = (0..problem.rules.suites.len()).into_par_iter();
    let outcomes: Vec<_> = context.pool.install(|| suites.map(|suite| list(&judge, suite)).collect());
    context.check_cancelled()?;
    let (mut listed, mut notes) = (Vec::new(), Vec::new());
    for (suite, outcome) in problem.rules.suites.iter_mut().zip(outcomes) {
        listed.push(outcome.unwrap_or_else(|Fault { cause, details }| {
            notes.extend((!details.is_empty()).then(|| format!("{}: {cause}:\n{}", problem.id, details.trim_end())));
            suite.fault = Some(cause);
            Vec::new()
        }));
    }
    Ok((listed, notes))
}

fn list(judge: &Judge<'_>, suite: usize) -> Result<Vec<ListedTest>, Fault> {
    let of_build = |error: BuildError| match error {
        BuildError::Rejected(details) => Fault { cause: "the tests do not build with the reference".into(), details },
        BuildError::MissingTool(cause) => Fault { cause, details: String::new() },
        BuildError::Fault(error) if error.kind() == ErrorKind::Interrupted => {
            Fault { cause: String::new(), details: String::new() }
        }
        BuildError::Fault(error) => Fault { cause: "the tests cannot be run".into(), details: error.to_string() },
    };
    let reference = judge.prepare_for(Build::Suite(suite), &Work::Reference, 0).map_err(of_build)?;
    let key = reference.bucket().map(|bucket| blake3::keyed_hash(bucket.as_bytes(), b"tests"));
    if let Some(tests) = key.and_then(|key| serde_json::from_slice(&judge.context.cache.get(&key)?).ok()) {
        return Ok(tests);
    }
    reference.build().map_err(of_build)?;
    let of_run = |error| of_build(BuildError::Fault(error));
    let runnable = reference.runner().runnable().map_err(of_run)?;
    let own_times = judge.problem.unlisted[suite].tests.iter().filter_map(|test| test.time);
    let time = (own_times.fold(reference.limits.time, Duration::max) * TIME_FACTOR).max(SHORTEST_TIME);
    let memory = 2 * reference.limits.memory;
    let limits = verdict::thresholds(&Limits { time, wall: None, memory, ..reference.limits }, runnable);
    let attempts = SuiteRunner::new(&reference).and_then(|mut runner| runner.run_everything(limits)).map_err(of_run)?;
    let mut tests = Vec::new();
    for attempt in &attempts {
        tests.extend(tests_of(attempt, runnable, &limits)?);
    }
    if tests.is_empty() || tests.len() > MOST_TESTS {
        let cause =
            format!("the reference ran {}, and a suite has from 1 to {MOST_TESTS}", text::count(tests.len(), "test"));
        return Err(Fault { cause, details: attempts.first().map(|it| said(it, runnable)).unwrap_or_default() });
    }
    if let Some((key, value)) = key.zip(serde_json::to_vec(&tests).ok()) {
        judge.context.cache.put(&key, &key, &value);
    }
    Ok(tests)
}

/// A test that the reference skips is none. One that it fails is listed, and `verify` then says so.
fn tests_of(attempt: &Attempt, runnable: &Runnable, limits: &Limits) -> Result<Vec<ListedTest>, Fault> {
    let Attempt { execution, records, .. } = attempt;
    if let Some(problem) = records.iter().find(|record| record.event == Event::Problem) {
        let mut details = runnable.tidy(problem.message.as_bytes());
        if details.starts_with("ModuleNotFoundError") {
            details += "\nif that is the student's file, name it in `submit`";
        }
        return Err(Fault { cause: "the tests cannot start with the reference".into(), details });
    }
    if !records.iter().any(|record| record.event == Event::Done) || matches!(execution.ending, Ending::Stopped(_)) {
        let running = records.last().filter(|record| record.event == Event::Start);
        let place = running.map(|test| format!(" in {}", if test.name.is_empty() { &test.id } else { &test.name }));
        let ending = wording::ending_in_words(&execution.ending, limits);
        let details = format!("it {ending}{}\n{}", place.unwrap_or_default(), said(attempt, runnable));
        return Err(Fault { cause: "the reference does not get through the tests".into(), details });
    }
    let has_outcome = records.iter().filter(|record| record.event.ends_a_test() && record.event != Event::Skipped);
    let mut ran: HashSet<_> = has_outcome.map(|record| &record.id).collect();
    let starts = records.iter().filter(|record| record.event == Event::Start && ran.remove(&record.id));
    let listed = starts.map(|start| ListedTest {
        name: if start.name.is_empty() { &start.id } else { &start.name }.clone(),
        id: start.id.clone(),
        file: start.file.clone(),
        points: start.points,
        hidden: start.hidden,
    });
    Ok(listed.collect())
}

fn said(attempt: &Attempt, runnable: &Runnable) -> String {
    wording::last_lines(&runnable.tidy(&attempt.execution.stderr)).unwrap_or_default()
}
