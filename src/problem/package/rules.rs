//! What a package expects of its example solutions: by their folder, and by submissions.yaml.

use globset::{GlobBuilder, GlobMatcher};

use super::keys::{refuse_unknown_keys, value, words};
use crate::language::Languages;
use crate::model::Verdict::{Accepted as AC, RunTimeError as RE, TimeLimitExceeded as TLE, WrongAnswer as WA};
use crate::model::{ExpectedResult, Problem, Verdict};
use crate::problem::language_name;
use crate::problem::spec::{parse_amount, parse_flag};
use crate::text;
use crate::yaml::{Node, Reader};

const RESULT_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const OTHER_KEYS: [&str; 5] = ["language", "entrypoint", "authors", "model_solution", "<<"];

/// An expected result, and whether the time limit must leave room for the cases that it covers.
#[derive(Debug, Clone, Default)]
pub struct Rule {
    pub expected_result: ExpectedResult,
    /// As stated. Otherwise it does where no timeout is permitted.
    pub is_timed: Option<bool>,
}

/// One top-level key of submissions.yaml.
pub struct Section {
    pub pattern: String,
    matcher: GlobMatcher,
    /// The first is about all cases.
    pub rules: Vec<Rule>,
    pub language: Option<String>,
    pub entry: Option<String>,
    pub is_model: bool,
    pub has_message: bool,
}

impl Section {
    pub fn applies_to(&self, submission: &str) -> bool {
        with_parents(submission).any(|path| self.matcher.is_match(path))
    }
}

/// The rule that a folder's name stands for.
pub fn of_folder(name: &str, is_legacy: bool) -> Option<Rule> {
    let (permitted, required): (&[Verdict], &[Verdict]) = match name {
        "accepted" => (&[AC], &[]),
        "partially_accepted" => (&[], &[]),
        "wrong_answer" => (&[AC, WA], &[WA]),
        "time_limit_exceeded" if is_legacy => (&[AC, WA, TLE], &[TLE]),
        "time_limit_exceeded" => (&[AC, TLE], &[TLE]),
        "run_time_error" if is_legacy => (&[], &[RE]),
        "run_time_error" => (&[AC, RE], &[RE]),
        "rejected" => (&[], &[WA, TLE, RE]),
        "brute_force" => (&[AC, TLE, RE], &[TLE, RE]),
        _ => return None,
    };
    let partial = name == "partially_accepted";
    let expected =
        ExpectedResult { permitted: permitted.into(), required: required.into(), partial, ..ExpectedResult::default() };
    Some(Rule { expected_result: expected, is_timed: is_legacy.then_some(name == "accepted") })
}

/// `a`, `a/b` and `a/b/c` for the last.
fn with_parents(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at]).chain([path])
}

fn matcher(pattern: &str) -> Result<GlobMatcher, String> {
    if pattern.contains("**") || pattern.contains('[') {
        return Err(format!("`{pattern}`: patterns have only `*` and braces"));
    }
    let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).empty_alternates(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|cause| cause.to_string())
}

pub fn read(reader: &mut Reader<'_>, root: &Node, problem: &Problem, languages: &Languages) -> Vec<Section> {
    let mut sections = Vec::new();
    for entry in root.entries() {
        let map = &entry.value;
        let mut rules = vec![read_rule(reader, map, Vec::new())];
        let is_setting = |key: &str| RESULT_KEYS.contains(&key) || OTHER_KEYS.contains(&key);
        for part in map.entries().iter().filter(|part| !is_setting(&part.key)) {
            match scope(&part.key, problem) {
                Ok(scope) => rules.push(read_rule(reader, &part.value, scope)),
                Err(cause) => reader.fault_at(part.key_span.start, cause),
            }
            refuse_unknown_keys(reader, &part.value, &RESULT_KEYS.join(" "));
        }
        let Ok(matcher) = matcher(&entry.key).map_err(|cause| reader.fault_at(entry.key_span.start, cause)) else {
            continue;
        };
        let language = value(reader, map, "language", |code| Ok(code.to_owned()))
            .map(|code| language_name::resolve(languages, &code, |warning| reader.warn(map.at("language"), warning)));
        sections.push(Section {
            pattern: entry.key.trim_end_matches('/').to_owned(),
            matcher,
            rules,
            language,
            entry: value(reader, map, "entrypoint", |name| Ok(name.to_owned())),
            is_model: value(reader, map, "model_solution", parse_flag).unwrap_or(false),
            has_message: map
                .entries()
                .iter()
                .any(|part| &*part.key == "message" || part.value.get("message").is_some()),
        });
    }
    sections
}

/// The outermost groups and cases that a pattern matches.
fn scope(pattern: &str, problem: &Problem) -> Result<Vec<String>, String> {
    let matcher = matcher(pattern)?;
    let matched = problem.cases.iter().filter_map(|case| with_parents(&case.name).find(|path| matcher.is_match(path)));
    let mut names: Vec<String> = matched.map(str::to_owned).collect();
    names.dedup();
    if names.is_empty() {
        let meant = text::closest(pattern, RESULT_KEYS.into_iter().chain(OTHER_KEYS));
        let advice = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        return Err(format!("`{pattern}` is no key, and matches no group or case{advice}"));
    }
    Ok(names)
}

fn read_rule(reader: &mut Reader<'_>, map: &Node, scope: Vec<String>) -> Rule {
    if !map.is_map() && !map.is_null() {
        reader.fault(map, format!("this should be a map with keys such as `permitted`, not {}", map.shape()));
    }
    let (permitted, required) = (verdicts(reader, map, "permitted"), verdicts(reader, map, "required"));
    let score = map.get("score").and_then(|node| {
        let bounds: Result<Vec<f64>, _> = words(reader, node).iter().map(|word| parse_amount(word)).collect();
        let range = match bounds.as_deref() {
            Ok(&[only]) => Ok([only, only]),
            Ok(&[least, most]) if least <= most => Ok([least, most]),
            _ => Err("`score` is a number, or a list of the least and the greatest".into()),
        };
        reader.accept(node, range)
    });
    let is_timed = value(reader, map, "use_for_time_limit", |text| match text {
        "lower" => Ok(Some(true)),
        "upper" => Ok(Some(false)),
        _ => parse_flag(text).map(|is_used| (!is_used).then_some(false)),
    });
    Rule {
        expected_result: ExpectedResult { scope, permitted, required, score, partial: false },
        is_timed: is_timed.flatten(),
    }
}

fn verdicts(reader: &mut Reader<'_>, map: &Node, key: &str) -> Vec<Verdict> {
    let Some(node) = map.get(key) else { return Vec::new() };
    let verdict = |word: &String| match &**word {
        "AC" => Ok(AC),
        "WA" => Ok(WA),
        "TLE" => Ok(TLE),
        "RTE" => Ok(RE),
        _ => Err(format!("`{word}` is not one of AC, WA, TLE and RTE")),
    };
    let all = words(reader, node).iter().map(verdict).collect();
    reader.accept(node, all).unwrap_or_default()
}
