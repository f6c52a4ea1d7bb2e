//! The scoring keys of a folder under `data`, in the spellings of every version of the format.

use super::keys::{refuse_unknown_keys, value, words};
use crate::model::{Acceptance, Aggregation, TestGroup};
use crate::problem::spec::parse_amount;
use crate::yaml::{Node, Reader};

/// Keys that only the legacy format has. A newer package that uses them is scored the legacy way.
pub const LEGACY_KEYS: [&str; 5] = ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];

pub fn read(reader: &mut Reader<'_>, root: &Node, group: &mut TestGroup, is_scoring: bool) {
    if let Some(node) = root.get("grading").filter(|node| node.text() != Some("default")) {
        reader.fault(node, "custom graders are not supported");
    }
    if let Some(node) = root.get("static_validation_score") {
        reader.fault(node, "static validation is not supported");
    }
    read_legacy(reader, root, group);
    if let Some(node) = root.get("grader_flags").filter(|_| !is_scoring)
        && (group.acceptance != Acceptance::All || group.ignores_sample)
    {
        reader.fault(node, "in a pass-fail problem, grader flags that excuse failed cases are not supported");
    }
    match root.get("scoring") {
        // A draft of the newer format nested these keys.
        Some(map) => {
            refuse_unknown_keys(reader, map, "score aggregation require_pass");
            read_newer(reader, map, group, ["score", "aggregation"]);
        }
        None => read_newer(reader, root, group, ["max_score", "score_aggregation"]),
    }
}

fn read_legacy(reader: &mut Reader<'_>, root: &Node, group: &mut TestGroup) {
    let stops = value(reader, root, "on_reject", |text| match text {
        "break" | "continue" => Ok(text == "break"),
        _ => Err("it is `break` or `continue`".into()),
    });
    group.stops_at_rejection = stops.unwrap_or(group.stops_at_rejection);
    group.accept_score = value(reader, root, "accept_score", parse_amount).unwrap_or(group.accept_score);
    group.reject_score = value(reader, root, "reject_score", parse_amount).unwrap_or(group.reject_score);
    if let Some(node) = root.get("range") {
        let bounds: Result<Vec<f64>, _> = words(reader, node).iter().map(|word| word.parse()).collect();
        match bounds.as_deref() {
            Ok(&[least, most]) if least <= most => group.max_score = most.is_finite().then_some(most),
            _ => reader.fault(node, "`range` is two numbers, the lower first"),
        }
    }
    let Some(node) = root.entry("grader_flags").map(|entry| &entry.value) else { return };
    let (mut always, mut any) = (false, false);
    (group.aggregation, group.ignores_sample) = (Aggregation::Sum, false);
    for flag in if node.is_null() { Vec::new() } else { words(reader, node) } {
        match &*flag {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "worst_error" | "first_error" | "no_errors" => always = false,
            "always_accept" => always = true,
            "accept_if_any_accepted" => any = true,
            "ignore_sample" => group.ignores_sample = true,
            _ => reader.fault(node, format!("`{flag}` is not a flag of the default grader")),
        }
    }
    group.acceptance = match (always, any) {
        (true, _) => Acceptance::Always,
        (_, true) => Acceptance::Any,
        _ => Acceptance::All,
    };
}

fn read_newer(reader: &mut Reader<'_>, map: &Node, group: &mut TestGroup, [score, aggregation]: [&str; 2]) {
    let most = value(reader, map, score, |text| match text {
        "unbounded" => Err("unbounded scores are not supported".into()),
        _ => parse_amount(text),
    });
    group.max_score = most.or(group.max_score);
    let aggregation = value(reader, map, aggregation, |text| match text {
        "pass-fail" => Ok(Aggregation::PassFail),
        "sum" => Ok(Aggregation::Sum),
        "min" => Ok(Aggregation::Min),
        _ => Err("it is `pass-fail`, `sum` or `min`".into()),
    });
    group.aggregation = aggregation.unwrap_or(group.aggregation);
    group.requires = map.get("require_pass").map(|node| words(reader, node)).unwrap_or_default();
}
