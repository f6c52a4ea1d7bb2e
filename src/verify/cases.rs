//! The checks of a problem's cases: repeats, valid inputs and current answers.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Findings, Severity};
use crate::error::Result;
use crate::grade::{Context, Judge, TestData};
use crate::language::BuildError;
use crate::model::{Case, Data, Event, ExitCode, Invocation, Listener, Part, Work};
use crate::regen::{self, Change};
use crate::text::{self, count};

/// Calls `work` with each index below `count`, on all threads. The error is that of the first which has one.
pub fn for_each<T: Send>(
    context: &Context,
    count: usize,
    listener: Listener<'_>,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    listener(Event::Planned { cases: count });
    let checked = |index| {
        context.check_cancelled()?;
        work(index).inspect(|_| listener(Event::Judged { cases: 1 }))
    };
    let all: Vec<_> = context.pool.install(|| (0..count).into_par_iter().map(checked).collect());
    all.into_iter().collect()
}

fn for_each_case<T: Send>(
    judge: &Judge<'_>,
    listener: Listener<'_>,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    for_each(judge.context, judge.problem.cases.len(), listener, work)
}

pub fn duplicates(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let digests = for_each_case(judge, listener, |index| Ok(judge.inputs.test(index)?.invocation_digest()))?;
    let (mut firsts, mut repeats) = (HashMap::new(), Vec::new());
    for (case, digest) in judge.problem.cases.iter().zip(digests) {
        let first = *firsts.entry(digest).or_insert(case);
        // A link is how a package says that a case belongs to several groups.
        let is_shared = first.group != case.group && [first, case].iter().any(|case| is_link(&case.invocation.stdin));
        if first.name != case.name && !is_shared {
            repeats.push(format!("{} repeats {}", case.name, first.name));
        }
    }
    if !repeats.is_empty() {
        let (number, list) = (count(repeats.len(), "duplicate input"), repeats.join(", "));
        findings.warn(format!("{number}: {}", text::clip(&list, 400)));
    }
    Ok(())
}

/// Inputs must reach programs alike on every machine, and in every judge that opens a package.
pub fn constancy(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let problem = judge.problem;
    let differs = for_each_case(judge, listener, |index| match &problem.cases[index].invocation.stdin {
        Data::Generated(call) => Ok(**judge.inputs.test(index)?.stdin() != *judge.inputs.generate(call, call.seed())?),
        Data::File(path) if problem.package.is_some() => Ok(path
            .metadata()
            .is_ok_and(|file| judge.inputs.test(index).is_ok_and(|test| test.stdin().len() as u64 != file.len()))),
        _ => Ok(false),
    })?;
    let differing = problem.cases.iter().zip(differs).filter(|(_, differs)| *differs).map(|(case, _)| case);
    let (generated, saved): (Vec<_>, Vec<_>) = differing.partition(|case| case.invocation.stdin.path().is_none());
    let names = |cases: &[&Case]| text::clip(&cases.iter().map(|case| &*case.name).collect::<Vec<_>>().join(", "), 400);
    if !generated.is_empty() {
        let cause = format!("a second call of the generator gives another input for {}", names(&generated));
        findings.add(Severity::Failure, format!("{cause}; take all randomness from the seed"));
    }
    if !saved.is_empty() {
        findings.warn(format!(
            "CRs or a byte order mark, which other judges pass on to programs, are in {}",
            names(&saved)
        ));
    }
    Ok(())
}

fn is_link(data: &Data) -> bool {
    matches!(data, Data::File(path) if path.is_symlink())
}

pub fn inputs(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let problem = judge.problem;
    if problem.validators.is_empty() && problem.builtin.is_none() {
        findings.warn("the inputs are not checked: there is no validator to run");
        return Ok(());
    }
    let flaws = for_each_case(judge, listener, |index| flaw_of_case(judge, index))?;
    let failures = problem.cases.iter().zip(flaws);
    findings.fail_each(
        failures.filter_map(|(case, flaw)| Some(format!("the input of {} is invalid: {}", case.name, flaw?))).collect(),
        format!("valid: {}", count(problem.cases.len(), "input")),
    );
    Ok(())
}

fn flaw_of_case(judge: &Judge<'_>, index: usize) -> Result<Option<String>> {
    let (test, validators) = (judge.inputs.test(index)?, &judge.inputs.validators);
    let Some(flaw) = validators.flaw_of_case(&test.name, &test.invocation)? else { return Ok(None) };
    let completed = || Invocation { stdin: [test.stdin(), &b"\n"[..]].concat().into(), ..test.invocation.clone() };
    if test.stdin().ends_with(b"\n") || !matches!(validators.flaw_of_case(&test.name, &completed()), Ok(None)) {
        return Ok(Some(flaw));
    }
    let remedy = match &judge.problem.cases[index].invocation.stdin {
        Data::Bytes(line) if line.len() <= 40 && line.iter().all(|byte| byte.is_ascii_graphic() || *byte == b' ') => {
            format!("write `input: {:?}`, or `input: |` with the text below it", String::from_utf8_lossy(line) + "\n")
        }
        Data::Bytes(_) => "write `input: |` with the text below it, or end a text in double quotes with `\\n`".into(),
        Data::Generated(_) => "have the generator print one".into(),
        _ => "add one".into(),
    };
    Ok(Some(format!("{flaw}\nIt lacks a line break at its end, and is valid with one: {remedy}.")))
}

pub fn answers(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let problem = judge.problem;
    // The reference of another tool's cases is graded with the solutions.
    if !problem.rules.needs_answers() || regen::is_read_only(problem) && problem.reference.is_some() {
        return Ok(());
    }
    let missing = |name: &str| format!("the answer of {name} is missing; `adjudge regen` writes it");
    let lacks_reference = problem.reference.is_none() && problem.builtin.is_none();
    // A package's reference is only one of its examples, and those are skipped where their language is missing.
    let is_skipped =
        problem.package.is_some() && matches!(judge.prepare(&Work::Reference, 0), Err(BuildError::MissingTool(_)));
    if lacks_reference || is_skipped {
        findings.warn("the answers are not checked: there is no reference solution to run");
        for case in problem.cases.iter().filter(|case| case.lacks_an_answer()) {
            findings.add(Severity::Failure, missing(&case.name));
        }
        return Ok(());
    }
    let describe = |change: &Change<'_>| match change.diff() {
        Some(diff) => format!("the answer of {} is stale; `adjudge regen` renews it\n{diff}", change.title()),
        None => missing(&change.title()),
    };
    findings.fail_each(
        regen::changes(judge, listener)?.iter().map(describe).collect(),
        format!("current: {}", count(problem.cases.len(), "answer")),
    );
    Ok(())
}

/// Finds the cases that a program would pass by printing nothing, or by printing its input. Where the whole output is
/// compared, that can only happen if it is the right answer.
pub fn leniency(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    let problem = judge.problem;
    let passes = |test: &TestData, stdout: &[u8]| {
        let accepts = |(part, answer): (&Part, _)| {
            let output = match part {
                Part::Stdout => Some(stdout),
                Part::Stderr => Some(&[][..]),
                Part::File(name) => {
                    test.invocation.files.iter().find(|(own, _)| own == name).map(|(_, given)| &**given)
                }
            };
            output.is_some_and(|output| judge.accepts(test, part, answer, output).unwrap_or(false))
        };
        // A command of its own may fail such a program, as a compiler or a test framework does.
        let is_left_to_command = test.invocation.script.is_some() && test.expected.stdout().is_none();
        match test.expected.exit_code {
            ExitCode::Sufficient(code) => {
                code == 0 || test.expected.stdout().is_some() && test.expected.parts().all(accepts)
            }
            code => code.allows(0) && !is_left_to_command && test.expected.parts().all(accepts),
        }
    };
    let ways = for_each_case(judge, listener, |index| {
        let case = &problem.cases[index];
        let is_partial = problem.rules.output_checker(&case.checker).is_partial();
        if case.lacks_an_answer() || !is_partial && case.expected.stdout().is_some() {
            return Ok([false; 2]);
        }
        let test = judge.inputs.test(index)?;
        let can_echo = case.expected.stdout().is_some() && !test.stdin().trim_ascii().is_empty();
        Ok([passes(&test, b""), can_echo && passes(&test, test.stdin())])
    })?;
    for (way, what) in ["an empty output", "an echo of the input"].into_iter().enumerate() {
        let passed = problem.cases.iter().zip(&ways).filter(|(_, ways)| ways[way]);
        let names: Vec<_> = passed.map(|(case, _)| &*case.name).collect();
        if !names.is_empty() {
            findings.warn(format!(
                "{what} would pass {}: {}",
                count(names.len(), "case"),
                text::clip(&names.join(", "), 400)
            ));
        }
    }
    Ok(())
}
