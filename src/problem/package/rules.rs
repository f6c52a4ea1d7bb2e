//! What a package expects of its example solutions: by their folder, and by submissions.yaml.

use globset::{GlobBuilder, GlobMatcher};

use super::keys::{refuse_unknown_keys, value, words};
use crate::language::Languages;
use crate::model::Verdict::{Accepted as AC, RunTimeError as RE, TimeLimitExceeded as TLE, WrongAnswer as WA};
use crate::model::{Case, ExpectedResult, Problem, Verdict};
use crate::problem::language_name;
use crate::problem::spec::{parse_amount, parse_flag};
use crate::text;
use crate::yaml::{Node, Reader};

const RESULT_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const OTHER_KEYS: [&str; 5] = ["language", "entrypoint", "authors", "model_solution", "<<"];

/// An expected result, and what the cases that it covers mean for the time limit.
#[derive(Debug, Clone, Default)]
pub struct Rule {
    pub expected_result: ExpectedResult,
    /// As stated. Otherwise it follows from the verdicts.
    pub bound: Option<Bound>,
}

/// The side from which a rule's slowest run bounds the time limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Neither,
    Lower,
    Upper,
}

impl Rule {
    /// A solution that an interactor rejects may run on, and that time says nothing about the problem.
    pub fn bound(&self, is_interactive: bool) -> Bound {
        let ExpectedResult { permitted, required, .. } = &self.expected_result;
        let is_lower = if is_interactive { *permitted == [AC] } else { !self.expected_result.permits(TLE) };
        match self.bound {
            Some(stated) => stated,
            None if *required == [TLE] => Bound::Upper,
            None if is_lower => Bound::Lower,
            None => Bound::Neither,
        }
    }

    /// What the format says that a stated `lower` or `upper` is equivalent to.
    pub fn implied_result(&self) -> Option<ExpectedResult> {
        let empty = ExpectedResult { scope: self.expected_result.scope.clone(), ..ExpectedResult::default() };
        match self.bound? {
            Bound::Lower => Some(ExpectedResult { permitted: vec![AC, WA, RE], ..empty }),
            Bound::Upper => Some(ExpectedResult { required: vec![TLE], ..empty }),
            Bound::Neither => None,
        }
    }

    /// Whether it asks for no verdict, and only keeps its cases from bounding the limit.
    pub fn only_opts_out(&self) -> bool {
        let ExpectedResult { permitted, required, .. } = &self.expected_result;
        self.bound == Some(Bound::Neither) && permitted.is_empty() && required.is_empty()
    }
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
    let expected_result = ExpectedResult {
        permitted: permitted.into(),
        required: required.into(),
        partial: name == "partially_accepted",
        ends_with_grading: !required.is_empty(),
        ..ExpectedResult::default()
    };
    let is_unused = is_legacy && !["accepted", "time_limit_exceeded"].contains(&name);
    Some(Rule { expected_result, bound: is_unused.then_some(Bound::Neither) })
}

/// The rules for a solution in `folder`, the folder's own first. A section named exactly for the folder changes that
/// one, and any other adds to it.
pub fn combine(folder: &str, sections: &[&Section], is_legacy: bool) -> Vec<Rule> {
    let (mut usual, mut added) = (of_folder(folder, is_legacy).unwrap_or_default(), Vec::new());
    for section in sections {
        let mut stated = section.rules.iter().cloned();
        if section.pattern == folder
            && let Some(Rule { expected_result: own, bound }) = stated.next()
        {
            let ExpectedResult { permitted, required, score, message, ends_with_grading, .. } =
                &mut usual.expected_result;
            if !own.permitted.is_empty() {
                (*permitted, *ends_with_grading) = (own.permitted, false);
            }
            if !own.required.is_empty() {
                *required = own.required;
            }
            (*score, *message, usual.bound) = (own.score, own.message, bound.or(usual.bound));
        }
        added.extend(stated);
    }
    [usual].into_iter().chain(added).collect()
}

/// Why no program could meet all of these on the problem's cases, if their verdicts alone show that.
pub fn contradiction(expected_results: &[ExpectedResult], problem: &Problem) -> Option<String> {
    let is_possible = |case: &Case, verdict: Verdict| {
        expected_results.iter().all(|rule| !rule.covers(&case.name) || rule.permits(verdict))
    };
    let has_no_verdict = |case: &&Case| ![AC, WA, TLE, RE].into_iter().any(|verdict| is_possible(case, verdict));
    if let Some(case) = problem.cases.iter().find(has_no_verdict) {
        return Some(format!("no verdict is permitted on {}", case.name));
    }
    let can_be_met = |rule: &ExpectedResult| {
        let mut cases = problem.cases.iter().filter(|case| rule.covers(&case.name));
        rule.required.is_empty() || cases.any(|case| rule.required.iter().any(|&verdict| is_possible(case, verdict)))
    };
    let unmet = expected_results.iter().find(|rule| !can_be_met(rule))?;
    let codes: Vec<_> = unmet.required.iter().map(|verdict| verdict.code()).collect();
    Some(format!("{} is required, and is not permitted", codes.join(" or ")))
}

/// `a`, `a/b` and `a/b/c` for the last.
fn with_parents(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at]).chain([path])
}

fn matcher(pattern: &str) -> Result<GlobMatcher, String> {
    if pattern.contains("**") || pattern.contains('[') {
        return Err(format!("`{pattern}`: patterns have only `*` and braces"));
    }
    // No name has a space, so one in `{a, b}` can only be there for the reader.
    let mut depth = 0;
    let is_kept = |&character: &char| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0 || character != ' '
    };
    let glob: String = pattern.trim_end_matches('/').chars().filter(is_kept).collect();
    let glob = GlobBuilder::new(&glob).literal_separator(true).empty_alternates(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|cause| cause.to_string())
}

pub fn read(reader: &mut Reader<'_>, root: &Node, problem: &Problem, languages: &Languages) -> Vec<Section> {
    let mut sections = Vec::new();
    for entry in root.pairs() {
        let map = &entry.value;
        let mut rules = vec![read_rule(reader, map, Vec::new())];
        let is_setting = |key: &str| RESULT_KEYS.contains(&key) || OTHER_KEYS.contains(&key);
        for part in map.entries().iter().filter(|part| !is_setting(&part.key)) {
            match scope(&part.key, problem) {
                Ok(scope) => {
                    refuse_score_of_no_group(reader, &part.value, &scope, problem);
                    rules.push(read_rule(reader, &part.value, scope));
                }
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
        let advice = text::suggestion(meant);
        return Err(format!("`{pattern}` is no key, and matches no group or case{advice}"));
    }
    Ok(names)
}

fn refuse_score_of_no_group(reader: &mut Reader<'_>, map: &Node, scope: &[String], problem: &Problem) {
    let groups = || problem.groups.iter().flat_map(|group| &group.test_groups);
    // A pass-fail problem has no groups of its own, and an example that wants a score of it is told so.
    let Some(score) = map.get("score").filter(|_| groups().any(|group| !group.name.is_empty())) else { return };
    if let Some(name) = scope.iter().find(|name| !groups().any(|group| group.name == **name)) {
        reader.fault(score, format!("`score` is about a whole group, and `{name}` is none"));
    }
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
    let bound = value(reader, map, "use_for_time_limit", |text| match (text, parse_flag(text)) {
        ("lower", _) => Ok(Some(Bound::Lower)),
        ("upper", _) => Ok(Some(Bound::Upper)),
        (_, Ok(is_used)) => Ok((!is_used).then_some(Bound::Neither)),
        _ => Err("it is `true`, `false`, `lower` or `upper`".into()),
    });
    // A judge's message is kept with its control characters escaped.
    let message = value(reader, map, "message", |text| Ok(text::printable(text.trim_end_matches('\n').as_bytes())));
    let message = message.filter(|message| !message.is_empty());
    let expected_result = ExpectedResult { scope, permitted, required, score, message, ..ExpectedResult::default() };
    Rule { expected_result, bound: bound.flatten() }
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
    let all = match &words(reader, node)[..] {
        [] => Err(format!("`{key}` needs at least one of AC, WA, TLE and RTE")),
        words => words.iter().map(verdict).collect(),
    };
    reader.accept(node, all).unwrap_or_default()
}
