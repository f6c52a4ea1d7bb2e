//! Tries a package's validators on the cases that it has for that purpose, and on the outputs that it shows.

use super::cases::for_each;
use super::{Findings, Severity};
use crate::error::Result;
use crate::files;
use crate::grade::Judge;
use crate::model::{Data, Event, Listener, Package, SelfTest, SelfTestKind};
use crate::text::count;

enum Outcome {
    Passed,
    Failed(String),
    /// No validator that can run here rejects it.
    Unknown,
}

pub fn check(judge: &Judge<'_>, package: &Package, findings: &mut Findings, listener: Listener<'_>) -> Result<()> {
    for (kind, verb, noun) in [
        (SelfTestKind::InvalidInput, "rejected", "invalid input"),
        (SelfTestKind::InvalidOutput, "rejected", "invalid output"),
        (SelfTestKind::ValidOutput, "accepted", "valid output"),
        (SelfTestKind::ShownOutput, "accepted", "sample output"),
    ] {
        let tests: Vec<_> = package.self_tests.iter().filter(|test| test.kind == kind).collect();
        if tests.is_empty() {
            continue;
        }
        if kind != SelfTestKind::InvalidInput && !judge.problem.rules.needs_answers() {
            let cause = "one output says nothing in an interactive or multi-pass problem";
            findings.warn(format!("not tried: {}, since {cause}", count(tests.len(), noun)));
            continue;
        }
        listener(Event::Step(&format!("trying each {noun}")));
        findings.attempt(judge.context, |findings| {
            let (mut failures, mut unknown) = (Vec::new(), 0);
            for outcome in for_each(judge.context, tests.len(), listener, |index| run(judge, package, tests[index]))? {
                match outcome {
                    Outcome::Passed => {}
                    Outcome::Failed(failure) => failures.push(failure),
                    Outcome::Unknown => unknown += 1,
                }
            }
            if unknown > 0 {
                let number = count(unknown, noun);
                findings.add(Severity::Warning, format!("only a validator that is not run could reject {number}"));
            }
            if unknown < tests.len() {
                findings.fail_each(failures, format!("{verb}: {}", count(tests.len() - unknown, noun)));
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn run(judge: &Judge<'_>, package: &Package, self_test: &SelfTest) -> Result<Outcome> {
    let SelfTest { kind, case, output } = self_test;
    let (name, test) = (&case.name, judge.inputs.read(case)?);
    let flaw = |invocation| judge.inputs.validators.flaw_of_case(name, invocation);
    let Some(output) = output else {
        return Ok(match flaw(&test.invocation)? {
            Some(_) => Outcome::Passed,
            None if package.lacks_a_validator => Outcome::Unknown,
            None => Outcome::Failed(format!("{name} should be invalid, and no input validator rejects it")),
        });
    };
    if case.lacks_an_answer() || !output.is_file() {
        return Ok(Outcome::Failed(format!("{name} needs an .ans and an .out file beside its .in")));
    }
    if *kind != SelfTestKind::ShownOutput
        && let Some(flaw) = flaw(&test.invocation)?
    {
        return Ok(Outcome::Failed(format!("the input of {name} is invalid: {flaw}")));
    }
    let file = format!("{name}.{}", output.extension().unwrap_or_default().display());
    let rejection = judge.rejection(&test, &files::read(output, Data::LARGEST_FILE)?);
    Ok(match (kind, rejection.map_err(|error| error.at(file.as_ref()))?) {
        (SelfTestKind::InvalidOutput, None) => Outcome::Failed(format!("{file} should be rejected, and is accepted")),
        (SelfTestKind::InvalidOutput, Some(_)) | (_, None) => Outcome::Passed,
        (_, Some(cause)) => Outcome::Failed(format!("{file} should be accepted, and is rejected: {cause}")),
    })
}
