//! Reads everything in a problem file but its cases.

use std::path::Path;

use super::spec::{self, LimitsSpec, ProblemSpec, SandboxSpec};
use super::values::{existing, helper, pairs, program};
use super::{checker, coursework, headers, language_name, split};
use crate::king::{self, CAPTURE_THE_KING};
use crate::language::Languages;
use crate::model::units::GIB;
use crate::model::{Builtin, Call, Checker, Helper, Problem, Protocol, Rules, Signature, SolutionForm, StatedLimits};
use crate::yaml::{Kind, Node, Reader};

const KEYS_ABOUT_PROGRAMS: [&str; 9] =
    ["signature", "interactor", "passes", "typed", "rules", "memory_errors", "main", "submit", "provide"];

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
    problem.rules.signature = root.get("signature").and_then(|node| read_signature(reader, node));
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
    problem.rules.passes = spec.passes.map(|passes| passes.0);
    checker::read(reader, root, &mut problem);
    problem.rules.typed = spec.typed.is_some_and(|flag| flag.0);
    if problem.rules.typed && matches!(problem.rules.checker, Checker::Interactor(_) | Checker::Value(..)) {
        reader.fault(root.at("typed"), "nothing is typed to a function, or to a program that talks to an interactor");
    }
    problem.validators.extend(root.get("validator").and_then(|node| read_validator(reader, node)));
    for (name, path) in pairs(reader, root, "generators") {
        // One that is missing still has its name, so that the cases which call it are not reported too.
        problem.generators.insert(name, program(reader, &path).unwrap_or_default());
    }
    let Problem { rules, validators, generators, .. } = &mut problem;
    let validators = validators.iter_mut().map(|validator| &mut validator.program);
    let home = reader.document.path.parent().unwrap_or(Path::new(""));
    for program in rules.checker_programs_mut().chain(validators).chain(generators.values_mut()) {
        headers::add(program, home, &languages.catalog);
    }
    for node in root.get("stress").and_then(|calls| reader.list(calls, "`stress`")).iter().flat_map(|calls| &**calls) {
        let call = reader.scalar(node, "a generator call").and_then(|text| read_call(reader, node, text, &problem));
        problem.stress.extend(call);
    }
    coursework::read(reader, root, &mut problem, languages);
    problem.rules.is_output_only = spec.mode == Some(SolutionForm::Output);
    problem.requirements.form = spec.mode.filter(|_| !problem.rules.is_output_only);
    for key in KEYS_ABOUT_PROGRAMS.iter().filter(|key| problem.rules.is_output_only && root.get(key).is_some()) {
        reader.fault(root.at(key), format!("`{key}` has no place here: under `mode: output` no program is handed in"));
    }
    problem.rules.needs_own_imports = spec.implicit_imports.is_some_and(|flag| !flag.0);
    if let Some(cause) = why_nothing_is_imported(root, &problem).filter(|_| problem.rules.needs_own_imports) {
        reader.warn(root.at("implicit_imports"), format!("`implicit_imports` changes nothing, since {cause}"));
    }
    problem.rules.memory_errors = spec.memory_errors;
    problem
}

fn read_signature(reader: &mut Reader<'_>, node: &Node) -> Option<Signature> {
    if let Some(text) = node.text() {
        return reader.accept(node, text.parse());
    }
    let items = reader.list(node, "the `signature` of a class")?;
    let Some((first, methods)) = items.split_first().filter(|(_, methods)| !methods.is_empty()) else {
        return reader.accept(node, Err("a class is a list of its constructor and at least one method".into()));
    };
    let text = |reader: &mut Reader<'_>, node: &Node| {
        let advice = || "each signature of a class needs quotes, as in \"add(n: int) -> void\"".to_owned();
        reader.accept(node, node.text().map(str::to_owned).ok_or_else(advice))
    };
    let mut class = text(reader, first).and_then(|text| reader.accept(first, Signature::constructor(&text)))?;
    for method in methods {
        text(reader, method).and_then(|text| reader.accept(method, class.add_method(&text)))?;
    }
    Some(class)
}

fn why_nothing_is_imported(root: &Node, problem: &Problem) -> Option<&'static str> {
    // Cases in other files are not known yet, so only those listed here can show that none has `eval`.
    let has_no_eval =
        matches!(&root.at("cases").kind, Kind::List(cases) if cases.iter().all(|it| it.get("eval").is_none()));
    if problem.requirements.form == Some(SolutionForm::Program)
        || root.get("signature").is_none() && problem.builtin.is_none() && has_no_eval
    {
        return Some("only a function gets imports, and this problem takes whole programs");
    }
    (problem.requirements.languages == ["javascript"]).then_some("nothing is imported for JavaScript")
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

fn read_validator(reader: &mut Reader<'_>, node: &Node) -> Option<Helper> {
    if node.text().is_some() {
        return Some(Helper {
            program: program(reader, node)?,
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            limits: StatedLimits::default(),
        });
    }
    let spec = reader.fields(node, "`validator`");
    helper(reader, node, spec)
}
