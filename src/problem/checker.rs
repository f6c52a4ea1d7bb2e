//! Reads how outputs are judged: a comparison, a checker program or an interactor.

use std::sync::Arc;

use super::spec::{self, CheckerSpec, Comparison};
use super::values::helper;
use crate::check;
use crate::model::{Checker, Problem, Protocol, Rules, Search, TokenRules, Tolerance};
use crate::yaml::{Node, Reader};

pub const FLOAT_RESULT_TOLERANCE: f64 = 1e-6;

/// Gives the rules the problem's own checker or interactor, and its passes.
pub fn read(reader: &mut Reader<'_>, root: &Node, problem: &mut Problem) {
    if let Some(node) = root.get("interactor") {
        read_interactor(reader, node, root.get("checker"), &mut problem.rules);
    } else if let Some(stated) = root.get("checker").map_or(Some(Checker::default()), |node| read_checker(reader, node))
    {
        problem.rules.checker = for_result(reader, root.at("checker"), stated, problem);
    }
    let is_kattis = problem.rules.checker.helper().is_some_and(|helper| helper.protocol == Protocol::Kattis);
    if problem.rules.passes.is_some() && (!is_kattis || problem.rules.signature.is_some()) {
        let cause = "`passes` is for whole programs, and needs a `checker` or an `interactor` with `protocol: kattis` \
                     to write each further input";
        reader.fault(root.at("passes"), cause);
    }
}

fn read_interactor(reader: &mut Reader<'_>, node: &Node, checker: Option<&Node>, rules: &mut Rules) {
    let spec = reader.fields(node, "`interactor`");
    let Some(interactor) = helper(reader, node, spec) else { return };
    match (interactor.protocol, checker) {
        (_, Some(checker)) if checker.text() == Some("none") => {}
        (Protocol::Kattis, Some(checker)) => {
            reader.fault(checker, "a kattis interactor gives the verdict itself, so there is no `checker`");
        }
        (Protocol::Testlib, Some(checker)) => rules.after_interactor = read_checker(reader, checker),
        (protocol, None) => rules.guesses_after_interactor = protocol == Protocol::Testlib,
    }
    rules.checker = Checker::Interactor(interactor);
}

/// The one that a group or a case has in place of the problem's, if it has one.
pub fn read_own(reader: &mut Reader<'_>, parent: &Node, problem: &Problem) -> Option<Arc<Checker>> {
    let node = parent.get("checker")?;
    match (read_checker(reader, node)?, &problem.rules.checker) {
        (_, checker) if matches!(checker, Checker::Interactor(_)) || problem.rules.passes.is_some() => reader
            .accept(node, Err("with an interactor or `passes`, a group or a case has no `checker` of its own".into())),
        (Checker::Program(_), _) => reader.accept(
            node,
            Err("only the problem can have a checker program; a group or a case has a comparison".into()),
        ),
        (stated, _) => Some(Arc::new(for_result(reader, node, stated, problem))),
    }
}

/// In a function problem, results are compared as values.
fn for_result(reader: &mut Reader<'_>, node: &Node, stated: Checker, problem: &Problem) -> Checker {
    let Some(signature) = problem.rules.signature.as_ref().filter(|_| problem.builtin.is_none()) else { return stated };
    match stated {
        Checker::Tokens(rules) => {
            let usual = signature.has_float_result().then_some(FLOAT_RESULT_TOLERANCE);
            let is_stated = rules.tolerance != Tolerance::default();
            let tolerance = if is_stated { rules.tolerance } else { Tolerance { absolute: usual, relative: usual } };
            if rules.ignore_case {
                reader.fault(node, "a function's result is compared as a value, so `ignore_case` has no place");
            }
            Checker::Value(signature.judged().clone(), tolerance)
        }
        Checker::Lines | Checker::Exact => Checker::Value(signature.judged().clone(), Tolerance::default()),
        Checker::Partial(..) => {
            reader.fault(node, "a function's result is compared as a value, and what it prints is ignored anyway");
            stated
        }
        _ => stated,
    }
}

fn read_checker(reader: &mut Reader<'_>, node: &Node) -> Option<Checker> {
    if let Some(name) = node.text() {
        let unknown = || {
            let choices =
                "tokens, lines, exact, ending, numbers, contains, regex, {extract: PATTERN}, {tolerance: 1e-6}";
            format!("`{name}` is not a checker; use {choices} or {{program: ...}}")
        };
        let comparison = reader.accept(node, serde_yaml::from_value(name.trim().into()).map_err(|_| unknown()))?;
        return Some(with_rules(comparison, TokenRules::default()));
    }
    let spec: CheckerSpec = reader.fields(node, "`checker`");
    let has = |keys: &[&str]| keys.iter().any(|key| node.get(key).is_some());
    if has(&["program", "protocol", "arguments", "time"]) {
        if has(&["tolerance", "absolute", "relative", "ignore_case", "match", "extract"]) {
            reader.fault(node, "a checker is either a program or a way to compare, not both");
        }
        return helper(reader, node, spec.into()).map(Checker::Program);
    }
    let bound = |own: &Option<spec::Amount>| own.as_ref().or(spec.tolerance.as_ref()).map(|amount| amount.0);
    let tolerance = Tolerance { absolute: bound(&spec.absolute), relative: bound(&spec.relative) };
    if tolerance.is_lax() {
        reader.warn(node, Tolerance::LAX_WARNING);
    }
    let rules = TokenRules { tolerance, ignore_case: spec.ignore_case.is_some_and(|flag| flag.0), exact_spaces: false };
    let checker = match (spec.comparison, spec.extract) {
        (Some(_), Some(_)) => Err("a checker has `match` or `extract`, not both".to_owned()),
        (None, None) if node.entry("extract").is_some_and(|it| it.value.is_null()) => {
            Err("`extract` needs a pattern, in single quotes".to_owned())
        }
        (None, Some(pattern)) => {
            let checker = Checker::Partial(Search::Extract(pattern.0), rules);
            let outcome = check::pattern_fault(&checker, "").map_or(Ok(checker), Err);
            return reader.accept(node.at("extract"), outcome);
        }
        (Some(Comparison::Lines | Comparison::Exact), None) if rules != TokenRules::default() => {
            Err("`lines` and `exact` take no tolerance and no `ignore_case`".to_owned())
        }
        (Some(Comparison::Regex), None) if tolerance != Tolerance::default() => {
            Err("a pattern has no tolerance; `extract` has one for what it captures".to_owned())
        }
        (comparison, None) => Ok(with_rules(comparison.unwrap_or(Comparison::Tokens), rules)),
    };
    reader.accept(node, checker)
}

fn with_rules(comparison: Comparison, rules: TokenRules) -> Checker {
    match comparison {
        Comparison::Tokens => Checker::Tokens(rules),
        Comparison::Lines => Checker::Lines,
        Comparison::Exact => Checker::Exact,
        Comparison::Ending => Checker::Partial(Search::Ending, rules),
        Comparison::Numbers => Checker::Partial(Search::Numbers, rules),
        Comparison::Contains => Checker::Partial(Search::Contains, rules),
        Comparison::Regex => Checker::Partial(Search::Regex, rules),
    }
}
