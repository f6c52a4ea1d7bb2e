//! Chooses, among a program's sources, the language, the file to start from, and `main` or the function.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::dialect::{Dialect, Function, Outline, Start};
use super::source::{self, File};
use super::tokens::Code;
use super::{Language, Languages};
use crate::model::Signature;
use crate::text;

pub struct Candidate<'a> {
    language: &'a Arc<Language>,
    code: Code<'a>,
    outline: Outline<'a>,
    is_header: bool,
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
    let language_of = |file: &File| match forced {
        Some(forced) => (files.len() == 1 || forced.has_extension(&file.name)).then_some(forced),
        None => languages.of_file(&file.name).or_else(|| languages.of_script(file)),
    };
    let candidate = |file: &'a File, language: &'a Arc<Language>, is_header: bool| {
        let code = Code::new(language.entry.dialect, &file.name, file.text()?);
        let mut outline = language.entry.dialect.outline(&code);
        outline.has_main &= !is_header;
        Some(Candidate { language, outline, code, is_header })
    };
    let mut all: Vec<_> = files.iter().filter_map(|file| candidate(file, language_of(file)?, false)).collect();
    let mut present: Vec<&Arc<Language>> = all.iter().map(|source| source.language).collect();
    present.sort_by_key(|language| Reverse(language.id.clone()));
    present.dedup_by(|a, b| a.id == b.id);
    for file in files.iter().filter(|file| language_of(file).is_none()) {
        let language = present.iter().find(|language| language.has_header(&file.name));
        all.extend(language.and_then(|language| candidate(file, language, true)));
    }
    all
}

pub fn choose<'a>(
    candidates: &'a [Candidate<'a>],
    signature: Option<&'a Signature>,
    named: Option<&'a str>,
) -> Option<(&'a Arc<Language>, Start<'a>)> {
    starts(candidates, signature, named, None).next()
}

/// The likeliest start, and then the others that could make a right program. Only `rival` can go before `named`.
pub fn starts<'a>(
    candidates: &'a [Candidate<'a>],
    signature: Option<&'a Signature>,
    named: Option<&'a str>,
    rival: Option<&'a str>,
) -> impl Iterator<Item = (&'a Arc<Language>, Start<'a>)> {
    let is_named = move |candidate: &Candidate| named.is_some_and(|named| is_named(candidate, named));
    let mut ranked: Vec<_> =
        candidates.iter().map(|candidate| (candidate, role(candidate, candidates, signature))).collect();
    ranked.sort_by_cached_key(|&(candidate, role)| {
        let name = candidate.code.name;
        let is_likely = ["solution", "solve", "index", "app", "lib"].contains(&&*source::stem(name).to_lowercase());
        let by_name =
            (role != Role::Function && is_main(name), is_likely, Reverse(name.matches('/').count()), Reverse(name));
        let by_word = (role >= Role::Function && Some(name) == rival, is_named(candidate));
        Reverse((role != Role::Nothing, by_word, !is_aside(name), role, !candidate.is_header, by_name))
    });
    let last_named = ranked.iter().take(2).position(|&(candidate, role)| role != Role::Nothing && is_named(candidate));
    let likely = ranked
        .into_iter()
        .enumerate()
        .filter(move |&(rank, (_, role))| last_named.map_or(rank == 0 || role >= Role::Function, |last| rank <= last));
    likely.flat_map(move |(_, (candidate, role))| {
        let function = signature.and_then(|signature| Some((function_of(candidate, signature)?, signature)));
        let calls = match role {
            Role::Function => vec![function],
            Role::Program if function.is_some() => vec![None, function],
            _ => vec![None],
        };
        calls.into_iter().map(move |call| start_at(candidate, candidates, call, named))
    })
}

fn start_at<'a>(
    best: &'a Candidate<'a>,
    candidates: &'a [Candidate<'a>],
    call: Option<(&'a Function<'a>, &'a Signature)>,
    named: Option<&'a str>,
) -> (&'a Arc<Language>, Start<'a>) {
    let (headers, sources): (Vec<_>, Vec<_>) =
        candidates.iter().filter(|other| is_companion(best, other)).partition(|other| other.is_header);
    let start = Start {
        all: sources.into_iter().map(|other| (&other.code, &other.outline)).collect(),
        headers: headers.into_iter().map(|header| &header.code).collect(),
        entry: &best.code,
        outline: &best.outline,
        call,
        named,
        flags: best.language.entry.build.words(),
    };
    (best.language, start)
}

fn role(candidate: &Candidate, all: &[Candidate], signature: Option<&Signature>) -> Role {
    let words = LazyCell::new(|| candidate.code.tokens.iter().map(|token| token.text).collect::<HashSet<_>>());
    // Another file may read for it. If that one has a `main` too, only the name tells which of them leads.
    let reads_for_it = |other: &Candidate| {
        let may_serve = other.outline.reads_input && (!other.outline.has_main || is_main(candidate.code.name));
        let defined =
            other.outline.functions.iter().flat_map(|function| function.owners.iter().chain([&function.name]));
        let mut names = defined.copied().filter(|&name| name != "main").chain([source::stem(other.code.name)]);
        may_serve && is_companion(candidate, other) && names.any(|name| words.contains(name))
    };
    match candidate.outline.has_main {
        true if candidate.outline.reads_input || all.iter().any(reads_for_it) => Role::Program,
        _ if signature.is_some_and(|signature| function_of(candidate, signature).is_some()) => Role::Function,
        true => Role::Demonstration,
        false => Role::Nothing,
    }
}

fn is_main(name: &str) -> bool {
    source::stem(name).trim_matches('_').eq_ignore_ascii_case("main")
}

fn is_companion(entry: &Candidate, other: &Candidate) -> bool {
    let dialects = (entry.language.entry.dialect, other.language.entry.dialect);
    other.language.id == entry.language.id || dialects == (Dialect::Cpp, Dialect::C)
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
    if start.call.is_some()
        || start.outline.has_main
        || (is_script && (signature.is_none() || start.outline.reads_input))
    {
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
    let slip = |meant: &str| text::closest(meant, names()).map(|guess| format!("; is `{guess}` a slip for `{meant}`?"));
    let hint = match names().find(|name| is_same_name(name, &signature.name)) {
        Some(name) => Some(format!("; `{name}` takes other parameters")),
        None => slip(&signature.name).or_else(|| slip("main")),
    };
    Some(format!("{main}, and no function `{signature}`{}", hint.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::language::layout::Layout;

    const PIECES: &str = r##"( ) { } [ ] < > , ; : :: = => * . ' " """ ` \ / /* // # r#" R"( é 1'0 @ def class impl fn for
        lambda function import package record solve main self int input System.in #ifdef #else #endif (b) (int**b,int){"##;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_has_a_start_or_a_reason_why_not(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split_whitespace().chain([" ", " ", "\n", "\n "]).collect::<Vec<_>>()), 0..40),
        ) {
            static LANGUAGES: std::sync::LazyLock<Languages> = std::sync::LazyLock::new(|| Languages::of(None).unwrap());
            let signature = "solve(b: int[][]) -> int".parse().unwrap();
            for name in ["a.c", "a.cpp", "a.java", "a.js", "a.py", "a.rs"] {
                let files = [File::of_text(name, pieces.concat()), File::of_text(format!("b{name}"), pieces.join(" "))];
                let candidates = candidates(&LANGUAGES, &files, None);
                let (language, start) = choose(&candidates, Some(&signature), None).unwrap();
                let mut layout = Layout::new(files.to_vec(), start.entry.name);
                language.entry.dialect.arrange(&start, &mut layout);
                let has_start = start.call.is_some() || start.outline.has_main || start.outline.reads_input;
                prop_assert!(has_start || lack(language.entry.dialect, &start, Some(&signature)).is_some());
                prop_assert!(layout.attempts.concat().iter().all(|name| layout.files.iter().any(|file| file.name == *name)));
            }
        }
    }
}
