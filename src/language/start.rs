//! Chooses, among a program's sources, the language, the file to start from, and `main` or the function.

use std::cmp::Reverse;
use std::sync::Arc;

use super::dialect::{Dialect, Function, Outline, Start};
use super::source::{self, File};
use super::tokens::Code;
use super::{Language, Languages};
use crate::model::{Signature, Type};
use crate::text;

pub struct Candidate<'a> {
    pub language: &'a Arc<Language>,
    pub code: Code<'a>,
    pub outline: Outline<'a>,
}

/// What a file would be as the start, from the least likely to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Nothing,
    /// A `main` that never reads, which beside the function only tries an example.
    Demonstration,
    Function,
    Program,
}

/// The files that the table has a language for, or only those of `forced`.
pub fn candidates<'a>(
    languages: &'a Languages,
    files: &'a [File],
    forced: Option<&'a Arc<Language>>,
) -> Vec<Candidate<'a>> {
    let candidate = |file: &'a File| {
        let language = match forced {
            Some(forced) => (files.len() == 1 || forced.has_extension(&file.name)).then_some(forced)?,
            None => languages.of_file(&file.name).or_else(|| languages.of_script(file))?,
        };
        let code = Code::new(language.entry.dialect, &file.name, file.text()?);
        Some(Candidate { language, outline: language.entry.dialect.outline(&code), code })
    };
    files.iter().filter_map(candidate).collect()
}

pub fn choose<'a>(
    candidates: &'a [Candidate<'a>],
    signature: Option<&'a Signature>,
    named: Option<&'a str>,
) -> Option<(&'a Arc<Language>, Start<'a>)> {
    let reader = |candidate: &&Candidate| candidate.outline.reads_input && !candidate.outline.has_main;
    let readers: Vec<_> = candidates.iter().filter(reader).collect();
    let role = |candidate: &Candidate| {
        // Its reading may be done for it in another file.
        let has_reader = || readers.iter().any(|reader| reader.language.id == candidate.language.id);
        let has_function = signature.is_some_and(|signature| function_of(candidate, signature).is_some());
        match candidate.outline.has_main {
            true if candidate.outline.reads_input || has_reader() => Role::Program,
            _ if has_function => Role::Function,
            true => Role::Demonstration,
            false => Role::Nothing,
        }
    };
    let rank = |candidate: &&'a Candidate<'a>| {
        let (name, role) = (candidate.code.name, role(candidate));
        let is_named = named.is_some_and(|named| is_named(candidate, named));
        let is_main = role != Role::Function && source::stem(name).trim_matches('_').eq_ignore_ascii_case("main");
        // `main.py` may leave all the reading to a module that could run by itself too.
        let leads = is_main && role == Role::Demonstration && leads_to_reader(candidate, candidates);
        let role = if leads { Role::Program } else { role };
        let is_likely = ["solution", "solve", "index", "app", "lib"].contains(&&*source::stem(name).to_lowercase());
        let is_start = role != Role::Nothing;
        (
            is_named,
            is_start,
            !is_aside(name),
            role,
            is_main,
            is_likely,
            Reverse(name.matches('/').count()),
            Reverse(name),
        )
    };
    let best = candidates.iter().max_by_key(rank)?;
    let is_companion = |other: &&Candidate| {
        other.language.id == best.language.id
            || (best.language.entry.dialect, other.language.entry.dialect) == (Dialect::Cpp, Dialect::C)
    };
    let all = candidates.iter().filter(is_companion).map(|other| (&other.code, &other.outline)).collect();
    let call = signature.filter(|_| role(best) == Role::Function);
    let call = call.and_then(|signature| Some((function_of(best, signature)?, signature)));
    Some((best.language, Start { all, entry: &best.code, outline: &best.outline, call, named }))
}

fn leads_to_reader(main: &Candidate, candidates: &[Candidate]) -> bool {
    candidates.iter().any(|other| other.outline.reads_input && main.code.has(&[source::stem(other.code.name)]))
}

pub fn is_named(candidate: &Candidate, named: &str) -> bool {
    let name = candidate.code.name;
    let class = named.rsplit('.').next().unwrap_or(named);
    let is_class = |function: &Function| function.name == "main" && function.owners.last() == Some(&class);
    [name, source::split_folder(name).1, source::stem(name)].contains(&named)
        || candidate.outline.functions.iter().any(is_class)
}

/// Whether its path marks it as a test, a generator or a draft.
pub fn is_aside(name: &str) -> bool {
    const WORDS: [&str; 18] = [
        "test",
        "tests",
        "tester",
        "testing",
        "spec",
        "gen",
        "generate",
        "generator",
        "old",
        "backup",
        "copy",
        "draft",
        "scratch",
        "setup",
        "conftest",
        "bench",
        "benches",
        "examples",
    ];
    let is_marked = name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&&*word.to_lowercase()));
    is_marked || ["Test", "Tests", "Tester"].iter().any(|suffix| source::stem(name).ends_with(suffix))
}

/// `max_profit`, `maxProfit` and `MaxProfit` are one name.
fn is_same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.trim_start_matches('_').len() == name.len();
    plain(a) == plain(b) && a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}

fn function_of<'a>(candidate: &'a Candidate<'a>, signature: &Signature) -> Option<&'a Function<'a>> {
    let dialect = candidate.language.entry.dialect;
    let is_constructor = |function: &Function| function.owners.last() == Some(&function.name);
    let fitting = candidate.outline.functions.iter().filter(|function| {
        is_same_name(function.name, &signature.name)
            && !is_constructor(function)
            && dialect.can_call(function, signature)
    });
    fitting.min_by_key(|function| {
        (function.owners != ["Solution"], function.name != signature.name, function.owners.len())
    })
}

/// Says that there is nothing to start from, if that is so.
pub fn lack(dialect: Dialect, start: &Start, signature: Option<&Signature>) -> Option<String> {
    let is_script = matches!(dialect, Dialect::Python | Dialect::JavaScript);
    if start.call.is_some() || start.outline.has_main || (is_script && signature.is_none()) {
        return None;
    }
    let main = match dialect {
        Dialect::Java => "no main method was found",
        _ if is_script => "no code that runs by itself was found",
        _ => "no main function was found",
    };
    let names = || start.all.iter().flat_map(|(_, outline)| &outline.functions).map(|function| function.name);
    let Some(signature) = signature else {
        let guess = text::closest("main", names()).filter(|&guess| guess != "main");
        return Some(format!(
            "{main}{}",
            guess.map(|guess| format!("; is `{guess}` a slip for `main`?")).unwrap_or_default()
        ));
    };
    let parameters =
        signature.parameters.iter().map(|parameter| format!("{}: {}", parameter.name, spelt(&parameter.kind)));
    let wanted =
        format!("{}({}) -> {}", signature.name, parameters.collect::<Vec<_>>().join(", "), spelt(&signature.returns));
    let slip = |meant: &str| text::closest(meant, names()).map(|guess| format!("; is `{guess}` a slip for `{meant}`?"));
    let hint = match names().find(|name| is_same_name(name, &signature.name)) {
        Some(name) => Some(format!("; `{name}` takes other parameters")),
        None => slip(&signature.name).or_else(|| slip("main")),
    };
    Some(format!("{main}, and no function `{wanted}`{}", hint.unwrap_or_default()))
}

fn spelt(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("{}[]", spelt(item)),
        leaf => format!("{leaf:?}").to_lowercase(),
    }
}
