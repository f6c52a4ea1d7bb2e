//! Parses a text with tree-sitter, once, and draws its facts from the tree.

mod c;
mod code_tokens;
mod csharp;
mod go;
mod highlight;
mod java;
mod javascript;
mod paths;
mod python;
mod python_2;
mod rust;
#[cfg(test)]
mod tests;
mod typescript;
mod usage;
mod walk;

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, LazyLock, Mutex};

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

pub use self::highlight::Token;
use self::walk::Grammar;
use super::{CodeTokens, Dialect, Facts, Usage};
use crate::sync::lock;

/// A tree takes some hundred bytes for each byte of dense source.
const LARGEST_PARSED: usize = 1 << 20;
/// The parser reports every hundred steps. Counting steps, and not time, gives the same facts on every machine.
const MOST_REPORTS: usize = 20_000;
/// A worker meets new files without end, so what is remembered is dropped at this count.
const MOST_REMEMBERED: usize = 20_000;

/// The facts about a text. One that is too large or has no grammar is taken for a program that reads its input.
pub fn facts(dialect: Dialect, text: &str) -> Arc<Facts> {
    type Known = HashMap<(Dialect, [u8; 32]), Arc<Facts>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let known = || lock(&KNOWN);
    let digest = *blake3::hash(text.as_bytes()).as_bytes();
    if let Some(facts) = known().get(&(dialect, digest)) {
        return facts.clone();
    }
    let facts = parsed(dialect, text, false).unwrap_or_else(|| of_words(dialect, text));
    let (facts, mut known) = (Arc::new(Facts { digest, ..facts }), known());
    if known.len() == MOST_REMEMBERED {
        known.clear();
    }
    known.insert((dialect, digest), facts.clone());
    facts
}

/// Gives up at the first error, which is much quicker than recovering from each in a text that is no source at all.
pub fn facts_if_valid(dialect: Dialect, text: &str) -> Option<Facts> {
    parsed(dialect, text, true).filter(|facts| !facts.has_errors)
}

/// What a text calls, imports and loops over. Only a problem with rules asks, so it is parsed anew.
pub fn usage(dialect: Dialect, text: &str) -> Option<Usage> {
    tree(dialect, text, false).map(|(tree, _)| usage::of(dialect, &tree, text))
}

/// Whether a Python source is written for Python 2. Only a package's programs are asked this, so it is parsed anew.
pub fn is_python_2(text: &str) -> bool {
    let by_syntax = || tree(Dialect::Python, text, false).is_some_and(|(tree, _)| python_2::by_syntax(&tree, text));
    python_2::by_first_line(text).unwrap_or_else(by_syntax)
}

/// The keywords, strings and so on in a text, by their bytes. There are none in a text that cannot be parsed.
pub fn tokens(dialect: Dialect, text: &str) -> Vec<(Range<usize>, Token)> {
    tree(dialect, text, false).map(|(tree, _)| highlight::tokens(&tree)).unwrap_or_default()
}

/// A text's code, as it is compared with another's. `None` if it has no grammar or cannot be parsed at all.
pub fn code_tokens(dialect: Dialect, text: &str) -> Option<CodeTokens> {
    tree(dialect, text, false).map(|(tree, _)| code_tokens::of(dialect, &tree, text))
}

fn tree(dialect: Dialect, text: &str, stops_at_error: bool) -> Option<(Tree, &'static Grammar)> {
    let (language, grammar): (_, &Grammar) = match dialect {
        _ if text.len() > LARGEST_PARSED => return None,
        Dialect::Python if has_too_many_indents(text) => return None,
        Dialect::Plain => return None,
        Dialect::C => (tree_sitter_c::LANGUAGE, &c::GRAMMAR),
        Dialect::Cpp => (tree_sitter_cpp::LANGUAGE, &c::GRAMMAR),
        Dialect::CSharp => (tree_sitter_c_sharp::LANGUAGE, &csharp::GRAMMAR),
        Dialect::Go => (tree_sitter_go::LANGUAGE, &go::GRAMMAR),
        Dialect::Java => (tree_sitter_java::LANGUAGE, &java::GRAMMAR),
        Dialect::JavaScript => (tree_sitter_javascript::LANGUAGE, &javascript::GRAMMAR),
        Dialect::Python => (tree_sitter_python::LANGUAGE, &python::GRAMMAR),
        Dialect::Rust => (tree_sitter_rust::LANGUAGE, &rust::GRAMMAR),
        Dialect::TypeScript => (tree_sitter_typescript::LANGUAGE_TYPESCRIPT, &typescript::GRAMMAR),
    };
    let changed = (dialect == Dialect::CSharp).then(|| csharp::with_every_branch(text));
    Some((parse(&language.into(), changed.as_deref().unwrap_or(text), stops_at_error)?, grammar))
}

fn parsed(dialect: Dialect, text: &str, stops_at_error: bool) -> Option<Facts> {
    let (tree, grammar) = tree(dialect, text, stops_at_error)?;
    let mut facts = walk::facts(grammar, &tree, text);
    // The parser may have lost a `main` that the compiler will find.
    let needs_no_main = dialect.is_script() || dialect == Dialect::CSharp;
    if !facts.has_main && facts.has_errors && (needs_no_main || facts.names.contains("main")) {
        (facts.has_main, facts.may_be_library) = (true, true);
    }
    Some(facts)
}

fn parse(language: &tree_sitter::Language, text: &str, stops_at_error: bool) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(language).expect("the grammars suit this version of tree-sitter");
    let mut reports = 0;
    let mut progress = |state: &ParseState| {
        reports += 1;
        let stops = reports > MOST_REPORTS || stops_at_error && state.has_error();
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or_default(), None, Some(options))
}

/// The Python grammar overruns a buffer from 384 levels of indentation on. Python itself allows only 100.
fn has_too_many_indents(text: &str) -> bool {
    let gaps = text.split(|c: char| !c.is_whitespace() && c != '\\').filter(|gap| gap.contains('\n'));
    gaps.collect::<HashSet<_>>().len() > 350
}

fn of_words(dialect: Dialect, text: &str) -> Facts {
    const READS: [&str; 5] = ["read", "cat", "awk", "stdin", "STDIN"];
    let pieces = |extra: &'static str| {
        let pieces = text.split(move |c: char| !c.is_alphanumeric() && !extra.contains(c));
        pieces.filter(|piece| piece.starts_with(|c: char| !c.is_ascii_digit())).map(Box::from).collect()
    };
    let mut facts = Facts { names: pieces("_"), paths: pieces("_-./"), ..Facts::default() };
    facts.has_errors = dialect != Dialect::Plain;
    (facts.has_main, facts.may_be_library) = (true, facts.has_errors);
    // Shell scripts beside a program mostly build or test it.
    let is_shell = text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("sh"));
    facts.reads_input = !is_shell || READS.into_iter().any(|name| facts.names.contains(name));
    facts.depends_on_encoding = !text.is_ascii();
    facts
}
