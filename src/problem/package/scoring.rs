//! The scoring keys of problem.yaml and of the folders under `data`, in the spellings of every version of the format.

use super::keys::{refuse_unknown_keys, value, warn_of_keys, words};
use crate::model::{Acceptance, Aggregation, Rejection, TestGroup};
use crate::problem::spec::{parse_amount, parse_flag};
use crate::yaml::{Node, Reader};

/// Keys that only the legacy format has. A newer package that uses them is scored the legacy way.
const LEGACY_KEYS: [&str; 5] = ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];
const NEWER_KEYS: &str = "max_score score_aggregation require_pass scoring";
const SCORE_KEYS: &str = "accept_score reject_score range";
/// Older packages have these under `grading` in problem.yaml.
const PROBLEM_KEYS: [&str; 4] = ["on_reject", "accept_score", "reject_score", "range"];
const PASS_FAIL: &str = "has no effect, as the problem is pass-fail; a problem with scores has `type: scoring`";

pub fn has_legacy_keys(root: &Node) -> bool {
    LEGACY_KEYS.iter().any(|key| root.get(key).is_some()) || root.get("grading").and_then(Node::text) == Some("custom")
}

/// How a folder is scored, so far as its own file and those above it say.
#[derive(Debug, Clone, Default)]
pub struct FolderScoring {
    pub group: TestGroup,
    /// As written, since what they mean depends on which grader a folder has.
    grader_flags: Vec<String>,
    /// The keys that problem.yaml sets for every folder.
    stated_for_all: Vec<&'static str>,
}

/// Which rules a folder's scoring keys fall under.
#[derive(Debug, Clone, Copy)]
pub struct Scheme {
    pub is_scoring: bool,
    /// Every folder is a group that inherits its scoring, as in the legacy format.
    pub is_nested: bool,
}

impl FolderScoring {
    pub fn of(group: TestGroup) -> Self {
        Self { group, ..Self::default() }
    }

    /// The legacy format's defaults.
    pub fn legacy() -> Self {
        let rejection = Some(Rejection::WorstError);
        Self::of(TestGroup { stops_at_rejection: true, accept_score: 1.0, rejection, ..TestGroup::default() })
    }

    /// Reads the map under `grading` in problem.yaml.
    pub fn read_problem(&mut self, reader: &mut Reader<'_>, map: &Node, is_scoring: bool) {
        if !map.is_map() {
            return reader.warn(map, format!("this has no effect: it should be a map, not {}", map.shape()));
        }
        for entry in map.entries() {
            if !PROBLEM_KEYS.contains(&&*entry.key)
                && !["objective", "show_test_data_groups", "<<"].contains(&&*entry.key)
            {
                reader.warn(&entry.value, format!("`{}` is not a key of `grading`, and has no effect", entry.key));
            }
        }
        if let Some(objective) = map.get("objective").filter(|objective| objective.text() != Some("max")) {
            reader.fault(objective, "an `objective` other than `max` is not supported");
        }
        if map.get("show_test_data_groups").and_then(Node::text).is_some_and(|text| parse_flag(text) == Ok(false)) {
            let cause = "has no effect: students see each group's score and each case's verdict";
            warn_of_keys(reader, map, "show_test_data_groups", cause);
        }
        let stops = value(reader, map, "on_reject", |text| match text {
            "break" | "first_error" => Ok(true),
            "continue" | "grade" | "worst_error" => Ok(false),
            _ => Err("it is `break` or `continue`".into()),
        });
        self.group.stops_at_rejection = stops.unwrap_or(self.group.stops_at_rejection);
        self.read_scores(reader, map, is_scoring);
        self.stated_for_all.extend(PROBLEM_KEYS.into_iter().filter(|key| map.get(key).is_some()));
    }

    /// Reads the file of the folder `name`.
    pub fn read_folder(&mut self, reader: &mut Reader<'_>, root: &Node, name: &str, scheme: Scheme) {
        match root.get("static_validation_score") {
            Some(node) => reader.fault(node, "static validation is not supported"),
            None => warn_of_keys(reader, root, "static_validator_args", "has no effect: no static validator is run"),
        }
        let stops = value(reader, root, "on_reject", |text| match text {
            "break" | "continue" => Ok(text == "break"),
            _ => Err("it is `break` or `continue`".into()),
        });
        self.group.stops_at_rejection = stops.unwrap_or(self.group.stops_at_rejection);
        self.read_scores(reader, root, scheme.is_scoring);
        warn_of_keys(reader, root, &self.stated_for_all.join(" "), "is also set in problem.yaml; this one counts here");
        self.read_grader(reader, root, name, scheme.is_scoring);
        if !scheme.is_scoring {
            warn_of_keys(reader, root, NEWER_KEYS, PASS_FAIL);
        } else if scheme.is_nested {
            let cause = "is a key of version 2025-09, but this package is scored the legacy way";
            warn_of_keys(reader, root, NEWER_KEYS, cause);
            self.read_newer(reader, root);
        } else if name.starts_with("secret") {
            self.read_newer(reader, root);
        } else {
            let keys = format!("{NEWER_KEYS} {}", LEGACY_KEYS.join(" "));
            warn_of_keys(reader, root, &keys, "has no effect outside data/secret");
        }
    }

    fn read_scores(&mut self, reader: &mut Reader<'_>, map: &Node, is_scoring: bool) {
        if !is_scoring {
            return warn_of_keys(reader, map, SCORE_KEYS, PASS_FAIL);
        }
        let group = &mut self.group;
        group.accept_score = value(reader, map, "accept_score", parse_amount).unwrap_or(group.accept_score);
        group.reject_score = value(reader, map, "reject_score", parse_amount).unwrap_or(group.reject_score);
        let Some(node) = map.get("range") else { return };
        let bounds: Result<Vec<f64>, _> = words(reader, node).iter().map(|word| word.parse()).collect();
        match bounds.as_deref() {
            Ok(&[least, most]) if least <= most && least < f64::INFINITY && most >= 0.0 => {
                (group.least_score, group.max_score) = (least.max(0.0), most.is_finite().then_some(most));
            }
            _ => reader.fault(node, "`range` is two numbers, the lower first, and the upper is not negative"),
        }
    }

    fn read_grader(&mut self, reader: &mut Reader<'_>, root: &Node, name: &str, is_scoring: bool) {
        let is_custom = value(reader, root, "grading", |text| match text {
            "custom" if !is_scoring => Err("a custom grader is only for a problem with `type: scoring`".into()),
            "default" | "custom" => Ok(text == "custom"),
            _ => Err("it is `default` or `custom`".into()),
        });
        let stated = root.entry("grader_flags").map(|entry| &entry.value);
        if is_custom.is_none() && stated.is_none() {
            return;
        }
        if let Some(node) = stated {
            self.grader_flags = if node.is_null() { Vec::new() } else { words(reader, node) };
        }
        let is_custom = is_custom.unwrap_or(self.group.grader_arguments.is_some());
        self.group.grader_arguments = is_custom.then(|| self.grader_flags.clone());
        let unknown = set_default_grader(&mut self.group, if is_custom { &[] } else { &self.grader_flags });
        for flag in unknown {
            match stated {
                Some(node) => reader.fault(node, format!("`{flag}` is not a flag of the default grader")),
                None => reader.warn(root.at("grading"), format!("the default grader passes over the flag `{flag}`")),
            }
        }
        let Some(node) = stated else { return };
        if !is_scoring && self.group.acceptance != Acceptance::All {
            reader.fault(node, "in a pass-fail problem, grader flags that excuse failed cases are not supported");
        } else if self.group.ignores_sample && !name.is_empty() {
            reader.warn(node, "`ignore_sample` has an effect only in data/testdata.yaml");
        }
    }

    fn read_newer(&mut self, reader: &mut Reader<'_>, root: &Node) {
        // A draft of the newer format nested these keys.
        if let Some(map) = root.get("scoring") {
            refuse_unknown_keys(reader, map, "score aggregation require_pass");
            self.read_group(reader, map, ["score", "aggregation"]);
        }
        self.read_group(reader, root, ["max_score", "score_aggregation"]);
    }

    fn read_group(&mut self, reader: &mut Reader<'_>, map: &Node, [score, aggregation]: [&str; 2]) {
        let group = &mut self.group;
        let most = value(reader, map, score, |text| (text != "unbounded").then(|| parse_amount(text)).transpose());
        group.max_score = most.unwrap_or(group.max_score);
        let aggregation = value(reader, map, aggregation, |text| match text {
            "pass-fail" => Ok(Aggregation::PassFail),
            "sum" => Ok(Aggregation::Sum),
            "min" => Ok(Aggregation::Min),
            _ => Err("it is `pass-fail`, `sum` or `min`".into()),
        });
        group.aggregation = aggregation.unwrap_or(group.aggregation);
        if let Some(node) = map.get("require_pass") {
            group.requires = words(reader, node);
        }
    }
}

/// Gives a group the rules that these flags stand for. Returns the flags that the default grader does not have.
fn set_default_grader<'f>(group: &mut TestGroup, flags: &'f [String]) -> Vec<&'f String> {
    let (mut always, mut any, mut rejection, mut unknown) = (false, false, Rejection::WorstError, Vec::new());
    (group.aggregation, group.ignores_sample) = (Aggregation::Sum, false);
    for flag in flags {
        match &**flag {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "worst_error" | "no_errors" => (always, rejection) = (false, Rejection::WorstError),
            "first_error" => (always, rejection) = (false, Rejection::FirstError),
            "always_accept" => always = true,
            "accept_if_any_accepted" => any = true,
            "ignore_sample" => group.ignores_sample = true,
            _ => unknown.push(flag),
        }
    }
    group.rejection = Some(rejection);
    group.acceptance = match (always, any) {
        (true, _) => Acceptance::Always,
        (_, true) => Acceptance::Any,
        _ => Acceptance::All,
    };
    unknown
}
