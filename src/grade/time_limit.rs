//! Derives the time limit of a package that states none, from the running times of its example solutions.

use std::time::Duration;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Context, Judge};
use crate::error::{Error, Result};
use crate::model::units::{show_number, show_time};
use crate::model::{Event, Example, Listener, Policy, Problem, Timing, Verdict};

/// How many of the slowest runs are timed again with nothing beside them.
const MOST_RETIMED: usize = 6;

/// The run that sets the limit.
#[derive(Serialize, Deserialize)]
struct Slowest {
    solution: String,
    case: String,
    time: Duration,
}

struct Measure<'a> {
    example: &'a Example,
    case: usize,
    time: Duration,
    is_retimed: bool,
}

/// For runs that several machines share, each of which would derive a limit of its own.
pub fn refuse_unstated_limits(problems: &[Problem]) -> Result<()> {
    let is_unstated = |problem: &&Problem| problem.package.as_ref().is_some_and(|package| package.timing.is_unstated);
    problems.iter().find(is_unstated).map_or(Ok(()), |problem| {
        let cause = "states no time limit, and each shard would derive another; give all of them one --time-limit";
        Err(Error::input(cause).at(&problem.path))
    })
}

/// Gives the problem a limit if it lacks one, and a note that says so.
pub fn derive(context: &Context, problem: &mut Problem, listener: Listener<'_>) -> Result<Option<String>> {
    let Some(package) = problem.package.as_ref().filter(|package| package.timing.is_unstated) else {
        return Ok(None);
    };
    let (timing, judge) = (package.timing, Judge::new(context, problem));
    let is_usable =
        |example: &&Example| !example.timed_cases.is_empty() && judge.prepare(&example.submission.work, 0).is_ok();
    let examples: Vec<&Example> = package.examples.iter().filter(is_usable).collect();
    // Remembering the measurement keeps the limit, and so the verdicts, the same from run to run.
    let key = key(&judge, &examples, timing);
    let slowest = match key.and_then(|key| serde_json::from_slice(&context.cache.get(&key)?).ok()) {
        Some(remembered) => remembered,
        None => measure(&judge, &examples, timing, listener)?,
    };
    if let (Some(key), Ok(record)) = (key, serde_json::to_vec(&slowest)) {
        context.cache.put(&key, &key, &record);
    }
    drop(judge);
    problem.rules.limits.time = timing.limit_for(slowest.time);
    Ok(Some(format!(
        "{}: no time limit is stated, so it is {}: {} times the {} that {} takes on {}, rounded up",
        problem.id,
        show_time(problem.rules.limits.time),
        show_number(timing.headroom),
        show_time(slowest.time),
        slowest.solution,
        slowest.case
    )))
}

/// A digest of all that the measurement depends on. `None` where it is not to be cached.
fn key(judge: &Judge<'_>, examples: &[&Example], timing: Timing) -> Option<blake3::Hash> {
    let mut digest = blake3::Hasher::new();
    digest.update(format!("time limit {} {timing:?}", judge.context.host).as_bytes());
    for example in examples {
        digest.update(judge.prepare(&example.submission.work, 0).ok()?.bucket()?.as_bytes());
        digest.update(format!("{:?}", (&example.submission.name, &example.timed_cases)).as_bytes());
    }
    for index in 0..judge.problem.cases.len() {
        digest.update(judge.inputs.digest(index).ok()?.as_bytes());
    }
    judge.context.reuse.then(|| digest.finalize())
}

fn measure(judge: &Judge<'_>, examples: &[&Example], timing: Timing, listener: Listener<'_>) -> Result<Slowest> {
    let mut measures = survey(judge, examples, listener)?;
    let mut retimed = 0;
    // Load only ever adds time, so the least of several timings is the truest.
    loop {
        let candidates = measures.iter_mut().filter(|measure| measure.is_retimed || retimed < MOST_RETIMED);
        let Some(slowest) = candidates.max_by_key(|measure| measure.time) else {
            let cause = "states no time limit, and has no accepted solution that runs here to derive one from; \
                         give it one with --time-limit";
            return Err(Error::input(cause).at(&judge.problem.path));
        };
        if slowest.is_retimed || timing.limit_for(slowest.time) == timing.resolution {
            let (solution, case) = (&slowest.example.submission.name, &judge.problem.cases[slowest.case].name);
            return Ok(Slowest { solution: solution.clone(), case: case.clone(), time: slowest.time });
        }
        if let Ok(prepared) = judge.prepare(&slowest.example.submission.work, 0)
            && prepared.build().is_ok()
        {
            let result = prepared.runner().judge(&*judge.inputs.test(slowest.case)?)?;
            if result.verdict != Verdict::JudgeError {
                slowest.time = slowest.time.min(Duration::from_secs_f64(result.cpu_ms / 1000.0 / prepared.time_factor));
            }
        }
        (slowest.is_retimed, retimed) = (true, retimed + 1);
    }
}

/// A first timing of every run that counts, made in parallel under the stand-in limit.
fn survey<'a>(judge: &Judge<'_>, examples: &[&'a Example], listener: Listener<'_>) -> Result<Vec<Measure<'a>>> {
    let policy = Policy { max_timeouts: Some(1), ..Policy::default() };
    let results: Vec<_> = judge.context.pool.install(|| {
        let grade = |example: &&Example| {
            let end = example.timed_cases.last().map_or(0, |last| last + 1);
            listener(Event::Planned { cases: end });
            judge.grade_candidate(&example.submission, 0, 0..end, policy, listener)
        };
        examples.par_iter().map(grade).collect()
    });
    judge.context.check_cancelled()?;
    let mut measures = Vec::new();
    for (example, result) in examples.iter().zip(results) {
        if let Some(case) = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError) {
            let cause = case.message.as_deref().unwrap_or_default();
            return Err(Error::judge(format!("no time limit can be derived: {cause}")).at(&judge.problem.path));
        }
        let factor = judge.context.languages.time_factor(&result.language, &judge.problem.rules);
        let timed = || example.timed_cases.iter().map(|&case| (case, &result.cases[case]));
        // One that never ends says nothing about the limit. Grading it shows that it is misfiled.
        if result.message.is_none() && timed().all(|(_, run)| run.verdict != Verdict::TimeLimitExceeded) {
            measures.extend(timed().map(|(case, run)| Measure {
                example,
                case,
                time: Duration::from_secs_f64(run.cpu_ms / 1000.0 / factor),
                is_retimed: false,
            }));
        }
    }
    Ok(measures)
}
