//! `problem.yaml`, and the files beside it that only DOMjudge and adjudge read.

use std::time::Duration;

use serde_yaml::{Mapping, Value};

use super::languages;
use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::model::units::{KIB, MIB};
use crate::model::{Checker, Problem, Signature, SolutionForm};
use crate::problem::SIGNATURE_FILE;

/// The newest that problemtools opens.
const VERSION: &str = "2023-07-draft";
/// The format has this limit too. A package that states one demands that stderr and files count as well.
const USUAL_OUTPUT: u64 = 8 * MIB;

/// A map of the keys that have a value, in this order.
pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Mapping {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

pub fn yaml(map: &Mapping) -> Result<String> {
    serde_yaml::to_string(map).map_err(Error::judge)
}

/// A whole number is written without a fraction.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

pub fn write(problem: &Problem, is_scoring: bool, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
    let codes: Vec<_> = problem.requirements.languages.iter().filter_map(|id| languages::code(id)).collect();
    let rest = map([
        ("type", Some(kinds(problem, is_scoring))),
        ("uuid", Some(uuid(&problem.name).into())),
        ("limits", Some(limits(problem).into())),
        ("languages", (!codes.is_empty()).then(|| codes.into())),
        ("allow_file_writing", Some(true.into())),
    ]);
    // problemtools reads YAML 1.1, in which a bare name such as `No` or `12:30` is not text.
    let name = serde_json::Value::from(problem.name.as_str());
    draft.write("problem.yaml", format!("problem_format_version: {VERSION}\nname: {name}\n{}", yaml(&rest)?))?;
    let time = problem.rules.limits.time;
    draft.write("domjudge-problem.ini", format!("timelimit = {}\n", time.as_secs_f64()))?;
    if time.subsec_nanos() != 0 {
        notes.push("the time limit is no whole number of seconds, and Kattis's own judge takes only those".into());
    }
    notes.push("problem.yaml has no `credits` or `license`; add yours before the package goes to others".into());
    if let Some(signature) = &problem.rules.signature {
        draft.write(SIGNATURE_FILE, signature_file(problem, signature)?)?;
        if problem.requirements.form != Some(SolutionForm::Program) {
            notes.push(format!(
                "other judges take only whole programs; adjudge finds the signature in {SIGNATURE_FILE}, and \
                 takes functions too"
            ));
        }
    }
    Ok(())
}

fn kinds(problem: &Problem, is_scoring: bool) -> Value {
    let all = [
        (is_scoring, "scoring"),
        (matches!(problem.rules.checker, Checker::Interactor(_)), "interactive"),
        (problem.rules.passes.is_some(), "multi-pass"),
        (problem.rules.is_output_only, "submit-answer"),
    ];
    let kinds: Vec<_> = all.into_iter().filter(|(applies, _)| *applies).map(|(_, kind)| kind).collect();
    match kinds[..] {
        [] => "pass-fail".into(),
        [only] => only.into(),
        _ => kinds.into(),
    }
}

/// It follows from the name alone, so that an archive takes a later export for the same problem.
fn uuid(name: &str) -> String {
    let mut bytes = blake3::derive_key("adjudge: the uuid of an exported problem", name.as_bytes());
    // Version 8 is for a uuid that is made in one's own way.
    (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x80, bytes[8] & 0x3f | 0x80);
    let hex = |part: &[u8]| part.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|range| hex(&bytes[range])).join("-")
}

fn limits(problem: &Problem) -> Mapping {
    let rules = &problem.rules;
    let time = rules.limits.time;
    let checker = rules.checker.helper().map(|helper| helper.limits).unwrap_or_default();
    let seconds = |time: Duration| number(time.as_secs_f64().ceil());
    let mebibytes = |size: u64| Value::from(size.div_ceil(MIB));
    // The limit is the setter's decision. With the usual margins a tool would refuse one that is close to a solution.
    let margins = map(["ac_to_time_limit", "time_limit_to_tle"].map(|key| (key, Some(1.into()))));
    map([
        ("time_limit", Some(number(time.as_secs_f64()))),
        ("time_resolution", (time.subsec_nanos() != 0).then(|| number(time.as_secs_f64()))),
        ("time_multipliers", Some(margins.into())),
        ("memory", Some(mebibytes(rules.limits.memory))),
        ("output", (rules.limits.output != USUAL_OUTPUT).then(|| mebibytes(rules.limits.output))),
        ("code", problem.requirements.code_limit.map(|size| (size / KIB).into())),
        ("compilation_time", rules.build_limits.time.map(seconds)),
        ("compilation_memory", rules.build_limits.memory.map(mebibytes)),
        ("validation_time", checker.time.map(seconds)),
        ("validation_memory", checker.memory.map(mebibytes)),
        ("validation_output", checker.output.map(mebibytes)),
        ("validation_passes", rules.passes.map(Value::from)),
    ])
}

fn signature_file(problem: &Problem, signature: &Signature) -> Result<String> {
    let routines: Vec<_> = signature.routines().map(Signature::to_string).collect();
    let keys = map([
        ("signature", Some(if signature.is_class() { routines.into() } else { signature.to_string().into() })),
        ("builtin", problem.builtin.map(|builtin| builtin.id().into())),
        ("mode", (problem.requirements.form == Some(SolutionForm::Program)).then(|| "program".into())),
        ("implicit_imports", problem.rules.needs_own_imports.then(|| false.into())),
    ]);
    Ok(format!(
        "# With this, adjudge can grade a solution that is only a function. Other judges ignore it.\n{}",
        yaml(&keys)?
    ))
}
