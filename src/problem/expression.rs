//! Reads the cases that are Python expressions: `eval`, with `expected` or `raises`.

use std::sync::Arc;

use super::options::Answers;
use crate::check::{Literal, RAISES};
use crate::model::{Answer, Case, Checker, Data, ExitCode, Expected, Home, Problem, Target, Tolerance};
use crate::source::Catalog;
use crate::source::{self, Dialect};
use crate::yaml::{Kind, Node, Reader};

const OTHER_KEYS: [&str; 4] = ["argv", "expected_file", "exit_code", "expected_stderr"];
pub const FLOAT_TOLERANCE: Option<f64> = Some(1e-6);

/// The text of `eval`, which is its case's input.
pub fn read_input(reader: &mut Reader<'_>, node: &Node) -> Option<Data> {
    let text = reader.scalar(node, "`eval`")?;
    // The driver could not tell such a fault from the student's.
    let is_python = !source::facts(Dialect::Python, text).has_errors;
    reader.accept(node, is_python.then(|| Data::text(text)).ok_or_else(|| "this is not valid Python".into()))
}

/// Gives `case` its answer and its comparison. `home` is its place in its file.
pub fn read_answer(
    reader: &mut Reader<'_>,
    node: &Node,
    case: &mut Case,
    problem: &Problem,
    answers: Answers,
    home: &Home,
) {
    for key in OTHER_KEYS.iter().filter(|key| node.entry(key).is_some()) {
        reader.fault(node.at(key), format!("`{key}` has no place beside `eval`"));
    }
    if problem.rules.signature.is_some()
        || problem.requirements.provided.values().any(|provided| provided.main.is_some())
    {
        reader.fault(
            node.at("eval"),
            "an expression calls the student's code itself, so there is no `signature`, board or `main`",
        );
    }
    if problem.rules.is_output_only {
        reader.fault(node.at("eval"), "`eval` has no place here: under `mode: output` no program is handed in");
    }
    let usual = Tolerance { absolute: FLOAT_TOLERANCE, relative: FLOAT_TOLERANCE };
    let tolerance = match problem.rules.checker_for(&case.checker) {
        Checker::Tokens(rules) if rules.tolerance != Tolerance::default() => rules.tolerance,
        Checker::Exact => Tolerance::default(),
        Checker::Interactor(_) | Checker::Program(_) => {
            reader.fault(node.at("eval"), "an expression's value is compared with `expected`, and not by a program");
            usual
        }
        _ => usual,
    };
    (case.invocation.target, case.checker) = (Target::Expression, Some(Arc::new(Checker::Python(tolerance))));
    let written = node.entry("expected").map(|entry| &entry.value).filter(|value| !matches!(value.kind, Kind::Empty));
    if let Some(raises) = node.get("raises") {
        let name = reader.scalar(raises, "`raises`").unwrap_or("_").trim().rsplit('.').next().unwrap_or_default();
        if written.is_some() {
            reader.fault(raises, "a case has `expected` or `raises`, not both");
        } else if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            reader.fault(raises, "`raises` is the name of an exception's class, such as ValueError");
        }
        case.expected = Expected::of_stdout(Answer::fixed(Data::text(&format!("{RAISES}{name}\n"))));
        case.expected.exit_code = ExitCode::Any;
        return;
    }
    let literal = match written.map(|value| literal(reader, value, true)) {
        // What `regen` is about to replace may be any placeholder.
        Some(Err(_)) | None if answers == Answers::Optional => None,
        Some(outcome) => reader.accept(node.at("expected"), outcome),
        None => {
            reader.accept(node, Err("this case has no `expected` or `raises`; `adjudge regen` writes the first".into()))
        }
    };
    let data = literal.map(|literal| Data::text(&format!("{literal}\n")));
    case.expected = Expected::of_stdout(Answer { data, home: home.clone() });
}

/// Text is a literal. In a YAML list or map, quoted text is a string.
fn literal(reader: &Reader<'_>, node: &Node, is_whole: bool) -> Result<Literal, String> {
    let parse = |text: &str| {
        let advice = "write it in quotes, with a string in quotes of its own, as in \"[('a', 1)]\"";
        Literal::parse(text).map_err(|cause| format!("`expected` is not a Python literal, as {cause}; {advice}"))
    };
    let string = |text: &str| Literal::Str(text.chars().map(u32::from).collect());
    match (&node.kind, reader.document.items(node)) {
        (Kind::Scalar(text, style), _) if is_whole || *style == saphyr_parser::ScalarStyle::Plain => parse(text),
        (Kind::Scalar(text, _), _) => Ok(string(text)),
        (_, Some(items)) => {
            items.iter().map(|item| literal(reader, item, false)).collect::<Result<_, _>>().map(Literal::List)
        }
        // YAML does not tell the key `1` from the key `"1"`, or a set from a map.
        _ => Err("write a dict or a set in quotes, as in \"{'a': 1}\"".into()),
    }
}

/// Once all cases are read: only Python can be graded, and the file to use is the one that defines these names.
pub fn finish(problem: &mut Problem, catalog: &Catalog) {
    let expressions = problem.cases.iter().filter(|case| case.invocation.target == Target::Expression);
    let texts =
        expressions.filter_map(|case| if let Data::Bytes(text) = &case.invocation.stdin { Some(text) } else { None });
    let facts: Vec<_> = texts.map(|text| source::facts(Dialect::Python, &String::from_utf8_lossy(text))).collect();
    if !facts.is_empty() {
        let allowed = &mut problem.requirements.languages;
        allowed.retain(|id| catalog.called(id).is_some_and(|language| language.dialect == Dialect::Python));
        if allowed.is_empty() {
            allowed.push("python".into());
        }
    }
    let others = problem.cases.iter().filter(|case| case.invocation.target == Target::Program);
    if !facts.is_empty() && others.count() == 0 {
        problem.requirements.evaluated =
            Some(facts.iter().flat_map(|it| &it.names).map(|name| name.to_string()).collect());
    }
}
