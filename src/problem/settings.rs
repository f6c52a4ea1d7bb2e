//! Reads everything in a problem file but its cases.

use std::path::{Path, PathBuf};

use super::spec::{self, CheckerSpec, Comparison, HelperSpec, LimitsSpec, ProblemSpec, SandboxSpec};
use super::{language_name, split};
use crate::king::{self, CAPTURE_THE_KING};
use crate::language::Languages;
use crate::model::units::GIB;
use crate::model::{
    Builtin, Call, Checker, Helper, Problem, Program, Protocol, Rules, Signature, TokenRules, Tolerance, Type,
};
use crate::submission;
use crate::yaml::{Node, Reader};

const FLOAT_RESULT_TOLERANCE: f64 = 1e-6;

/// The problem with no cases yet. `has_boards` makes it Capture the King.
pub fn read(reader: &mut Reader<'_>, root: &Node, has_boards: bool, languages: &Languages) -> Problem {
    let spec: ProblemSpec = reader.fields(root, "the problem");
    let mut problem = Problem { name: spec.name.map(|name| name.0).unwrap_or_default(), ..Problem::default() };
    if let Some(id) = spec.builtin {
        let found = builtin(&id.0).ok_or_else(|| format!("`{}` is not built in; only `capture-the-king` is", id.0));
        problem.builtin = reader.accept(root.at("builtin"), found);
    } else if has_boards {
        problem.builtin = Some(&CAPTURE_THE_KING);
    }
    problem.rules.signature = spec.signature.and_then(|text| reader.accept(root.at("signature"), text.0.parse()));
    if problem.builtin.is_some() {
        problem.rules.signature = Some(board_signature(reader, root, problem.rules.signature.take()));
    }
    problem.reference = root.get("reference").and_then(|path| program(reader, path));
    if let Some(limits) = root.get("limits") {
        read_limits(reader, limits, &mut problem.rules, languages);
    }
    if let Some(sandbox) = root.get("sandbox") {
        read_sandbox(reader, sandbox, &mut problem.rules);
    }
    problem.rules.checker = read_judging(reader, root, &problem).unwrap_or_default();
    problem.validators.extend(root.get("validator").and_then(|node| read_validator(reader, node)));
    for (name, path) in pairs(reader, root, "generators") {
        // One that is missing still has its name, so that the cases which call it are not reported too.
        problem.generators.insert(name, program(reader, &path).unwrap_or_default());
    }
    for node in root.get("stress").and_then(|calls| reader.list(calls, "`stress`")).iter().flat_map(|calls| &**calls) {
        let call = reader.scalar(node, "a generator call").and_then(|text| read_call(reader, node, text, &problem));
        problem.stress.extend(call);
    }
    problem
}

/// The built-in problem with this id.
fn builtin(id: &str) -> Option<&'static dyn Builtin> {
    (id == CAPTURE_THE_KING.id()).then_some(&CAPTURE_THE_KING)
}

/// The built-in signature, under any other names that the file gives it.
fn board_signature(reader: &mut Reader<'_>, root: &Node, stated: Option<Signature>) -> Signature {
    let own = king::signature();
    let Some(mut stated) = stated else { return own };
    match &mut stated.parameters[..] {
        [board] if board.kind == own.parameters[0].kind && stated.returns == own.returns => board.square = true,
        _ => reader.fault(
            root.at("signature"),
            "Capture the King's signature has the types of `solve(board: int[][]) -> int`",
        ),
    }
    stated
}

fn pairs(reader: &mut Reader<'_>, parent: &Node, key: &str) -> Vec<(String, Node)> {
    let Some(map) = parent.get(key) else { return Vec::new() };
    if !map.is_map() {
        reader.fault(map, format!("`{key}` should be a map by name, not {}", map.shape()));
    }
    map.entries()
        .iter()
        .filter(|entry| &*entry.key != "<<")
        .map(|entry| (entry.key.to_string(), entry.value.clone()))
        .collect()
}

/// Where a path in this file leads. A path written on Windows works elsewhere.
pub fn resolve(reader: &Reader<'_>, written: &str) -> PathBuf {
    let folder = reader.document.path.parent().unwrap_or(Path::new(""));
    let path = folder.join(written.trim());
    if path.exists() { path } else { folder.join(written.trim().replace('\\', "/")) }
}

fn existing(reader: &mut Reader<'_>, node: &Node) -> Option<PathBuf> {
    let written = reader.scalar(node, "a path")?;
    let path = resolve(reader, written);
    let found = path.metadata().map_err(|cause| format!("{} cannot be read: {cause}", path.display()));
    reader.accept(node, found).map(|_| path)
}

fn program(reader: &mut Reader<'_>, node: &Node) -> Option<Program> {
    let path = existing(reader, node)?;
    reader.accept(node, submission::program_at(&path).map_err(|error| error.to_string()))
}

/// `text` is the generator call that `node` holds.
pub fn read_call(reader: &mut Reader<'_>, node: &Node, text: &str, problem: &Problem) -> Option<Call> {
    let words = split::words(reader, node, text, r"to keep it, quote the word, as in `generate: words '\d+'`")?;
    reader.accept(node, parse_call(words, problem))
}

fn parse_call(words: Vec<String>, problem: &Problem) -> Result<Call, String> {
    let mut words = words.into_iter();
    let generator = words.next().ok_or("a generator call starts with the generator's name")?;
    let known: Vec<&str> =
        problem.generators.keys().map(String::as_str).chain(problem.builtin.map(|_| "board")).collect();
    let call = Call { generator: generator.clone(), arguments: words.collect() };
    match (&known[..], problem.builtin) {
        _ if problem.generators.contains_key(&generator) => Ok(call),
        // The built-in generator is quick, and only here can a bad argument be given its line.
        (_, Some(builtin)) if generator == "board" => {
            builtin.generate(&call.arguments_with(call.seed()), call.seed()).map(|_| call)
        }
        ([], _) => Err(format!("there is no generator `{generator}`; name its program under `generators`")),
        _ => Err(format!("there is no generator `{generator}`; this problem has {}", known.join(", "))),
    }
}

fn read_limits(reader: &mut Reader<'_>, node: &Node, rules: &mut Rules, languages: &Languages) {
    let spec: LimitsSpec = reader.fields(node, "`limits`");
    let limits = &mut rules.limits;
    limits.time = spec.time.map_or(limits.time, |time| time.0);
    limits.wall = spec.wall.map(|wall| wall.0);
    limits.memory = spec.memory.map_or(limits.memory, |size| size.0);
    limits.output = spec.output.map_or(limits.output, |size| size.0);
    limits.scratch = spec.scratch.map_or(limits.scratch, |size| size.0);
    let is_bare = |key| node.at(key).text().is_some_and(|text| spec::parse_amount(text).is_ok());
    if is_bare("time") && limits.time.as_secs() >= 100 {
        reader.warn(node.at("time"), "a bare time is in seconds; write `ms` after it if that is meant");
    }
    if is_bare("memory") && limits.memory >= 16 * GIB {
        reader.warn(node.at("memory"), "a bare size is in MiB; write `KiB` after it if that is meant");
    }
    match spec.threads {
        Some(spec::Whole(threads @ 1..=4096)) => limits.threads = threads as u32,
        Some(_) => reader.fault(node.at("threads"), "`threads` is from 1 to 4096"),
        None => {}
    }
    for (name, factor) in pairs(reader, node, "time_factors") {
        let language = language_name::resolve(languages, &name, |warning| reader.warn(&factor, warning));
        if rules.time_factors.contains_key(&language) {
            reader.warn(&factor, format!("`{name}` is a second time factor for {language}, and replaces the first"));
        }
        match reader.scalar(&factor, "a time factor").and_then(|text| reader.accept(&factor, spec::parse_amount(text)))
        {
            Some(amount @ 0.01..=100.0) => drop(rules.time_factors.insert(language, amount)),
            Some(_) => reader.fault(&factor, "a time factor is from 0.01 to 100"),
            None => {}
        }
    }
}

fn read_sandbox(reader: &mut Reader<'_>, node: &Node, rules: &mut Rules) {
    let spec: SandboxSpec = reader.fields(node, "`sandbox`");
    rules.children = spec.children.is_some_and(|flag| flag.0);
    for path in node.get("read").and_then(|paths| reader.list(paths, "`read`")).iter().flat_map(|paths| &**paths) {
        rules.readable.extend(existing(reader, path).and_then(|path| path.canonicalize().ok()));
    }
}

fn read_judging(reader: &mut Reader<'_>, root: &Node, problem: &Problem) -> Option<Checker> {
    let stated = match (root.get("checker"), root.get("interactor")) {
        (Some(checker), Some(_)) => {
            return reader
                .accept(checker, Err("an interactor gives the verdict itself, so there is no `checker`".into()));
        }
        (None, Some(node)) => {
            let spec = reader.fields(node, "`interactor`");
            return helper(reader, node, spec).map(Checker::Interactor);
        }
        (Some(checker), None) => read_checker(reader, checker)?,
        (None, None) => Checker::default(),
    };
    match (stated, &problem.rules.signature) {
        (Checker::Tokens(rules), Some(signature)) if problem.builtin.is_none() => {
            let usual = (*signature.returns.leaf() == Type::Float).then_some(FLOAT_RESULT_TOLERANCE);
            let is_stated = rules.tolerance != Tolerance::default();
            let tolerance = if is_stated { rules.tolerance } else { Tolerance { absolute: usual, relative: usual } };
            if rules.ignore_case {
                reader.fault(
                    root.at("checker"),
                    "a function's result is compared as a value, so `ignore_case` has no place",
                );
            }
            Some(Checker::Value(signature.returns.clone(), tolerance))
        }
        (Checker::Lines | Checker::Exact, Some(signature)) if problem.builtin.is_none() => {
            Some(Checker::Value(signature.returns.clone(), Tolerance::default()))
        }
        (stated, _) => Some(stated),
    }
}

fn read_checker(reader: &mut Reader<'_>, node: &Node) -> Option<Checker> {
    if let Some(name) = node.text() {
        let unknown =
            || format!("`{name}` is not a checker; use tokens, lines, exact, {{tolerance: 1e-6}} or {{program: ...}}");
        return reader.accept(node, serde_yaml::from_value(name.trim().into()).map_err(|_| unknown())).map(
            |comparison| match comparison {
                Comparison::Tokens => Checker::default(),
                Comparison::Lines => Checker::Lines,
                Comparison::Exact => Checker::Exact,
            },
        );
    }
    let spec: CheckerSpec = reader.fields(node, "`checker`");
    let has = |keys: [&str; 4]| keys.iter().any(|key| node.get(key).is_some());
    if has(["program", "protocol", "arguments", "time"]) {
        if has(["tolerance", "absolute", "relative", "ignore_case"]) {
            reader.fault(node, "a checker is either a program or a way to compare, not both");
        }
        return helper(reader, node, spec.into()).map(Checker::Program);
    }
    let bound = |own: &Option<spec::Amount>| own.as_ref().or(spec.tolerance.as_ref()).map(|amount| amount.0);
    let tolerance = Tolerance { absolute: bound(&spec.absolute), relative: bound(&spec.relative) };
    if tolerance.relative >= Some(1.0) || tolerance.absolute >= Some(1000.0) {
        reader.warn(node, "this tolerance accepts almost any number; is a minus missing from its exponent?");
    }
    Some(Checker::Tokens(TokenRules {
        tolerance,
        ignore_case: spec.ignore_case.is_some_and(|flag| flag.0),
        exact_spaces: false,
    }))
}

fn read_validator(reader: &mut Reader<'_>, node: &Node) -> Option<Helper> {
    if node.text().is_some() {
        return Some(Helper {
            program: program(reader, node)?,
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            time: None,
        });
    }
    let spec = reader.fields(node, "`validator`");
    helper(reader, node, spec)
}

fn helper(reader: &mut Reader<'_>, node: &Node, spec: HelperSpec) -> Option<Helper> {
    if node.is_map() && node.get("protocol").is_none() {
        reader.fault(
            node,
            "`protocol: kattis` or `protocol: testlib` is needed: they give exit code 0 opposite meanings",
        );
    }
    if node.is_map() && node.get("program").is_none() {
        reader.fault(node, "`program` is missing: the path of its source");
    }
    let program = program(reader, node.get("program")?)?;
    let arguments = node.get("arguments").map_or(Some(Vec::new()), |node| read_arguments(reader, node))?;
    Some(Helper { program, protocol: spec.protocol?, arguments, time: spec.time.map(|time| time.0) })
}

/// A list, whose items are taken as they are, or one line to be split.
fn read_arguments(reader: &mut Reader<'_>, node: &Node) -> Option<Vec<String>> {
    if let Some(line) = node.text() {
        return split::words(reader, node, line, r"to keep it, write a list, as in `arguments: ['\d+']`");
    }
    let items = reader.list(node, "`arguments`")?;
    let words: Vec<_> = items.iter().map(|item| reader.scalar(item, "each argument").map(str::to_owned)).collect();
    words.into_iter().collect()
}
