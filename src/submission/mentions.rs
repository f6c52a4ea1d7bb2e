//! Which of a student's files another imports, judged by the words on its import lines in any language.

use std::collections::HashSet;

use super::gather::Item;
use super::{kinds, names};

const IMPORTS: [&str; 8] = ["import", "from", "include", "require", "require_relative", "mod", "use", "source"];

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-')).filter(|word| !word.is_empty())
}

/// The names by which a file refers to others.
fn mentioned(item: &Item) -> HashSet<String> {
    if item.is_code() { in_text(&item.name, &item.text()) } else { HashSet::new() }
}

/// The names by which the file called `name` refers to others.
pub fn in_text(name: &str, text: &str) -> HashSet<String> {
    // These languages use their neighbours' classes without importing them.
    let needs_no_import = matches!(names::extension(name).as_str(), "java" | "kt" | "cs" | "scala");
    let is_comment = |line: &str| ["//", "/*", "*", "# "].iter().any(|start| line.starts_with(start));
    let imports = |line: &str| {
        let first = words(line).find(|&word| word != "pub");
        first.is_some_and(|word| IMPORTS.contains(&word)) || line.contains("require(") || line.starts_with(". ")
    };
    let lines =
        text.lines().map(str::trim_start).filter(|line| !is_comment(line) && (needs_no_import || imports(line)));
    lines.flat_map(words).map(str::to_owned).collect()
}

/// The names by which these files refer to any but themselves.
pub fn used_by(items: &[&Item]) -> HashSet<String> {
    items.iter().flat_map(|item| mentioned(item).into_iter().filter(|name| name != module(item))).collect()
}

/// Whether a source file could be a whole program: it has a `main`, or its language needs none.
pub fn may_start(name: &str, text: &str) -> bool {
    let needs_main = kinds::is_linked(name) || matches!(names::extension(name).as_str(), "java" | "rs");
    !kinds::is_header(name) && (!needs_main || words(text).any(|word| word == "main"))
}

/// Whether `folder`, with its final slash, is a Python package, which works only under its own name.
pub fn is_package(folder: &str, items: &[&Item]) -> bool {
    let name = names::base(folder.trim_end_matches('/'));
    let has = |file: &str| items.iter().any(|item| item.name.strip_prefix(folder) == Some(file));
    let imports = ["from .".to_owned(), format!("from {name}."), format!("from {name} "), format!("import {name}.")];
    let needs_name = |item: &&Item| {
        names::extension(&item.name) == "py"
            && item.text().lines().any(|line| imports.iter().any(|import| line.trim_start().starts_with(import)))
    };
    // Without `__init__.py`, `from mean import f` in a folder `mean` is about its `mean.py`.
    (has("__init__.py") || !has(&format!("{name}.py"))) && items.iter().any(needs_name)
}

fn module(item: &Item) -> &str {
    let mut parts = item.name.rsplit('/');
    match parts.next().map(names::stem).unwrap_or_default() {
        "__init__" | "mod" | "index" => parts.next().unwrap_or_default(),
        stem => stem,
    }
}

/// Whether one of `others`, tests aside, imports one of `items`.
pub fn is_imported(items: &[&Item], others: &[&Item]) -> bool {
    // A name that the others have a file for means that file.
    let taken: HashSet<_> = others.iter().map(|item| module(item)).collect();
    let modules: Vec<_> = items
        .iter()
        .filter(|item| item.is_code())
        .map(|item| module(item))
        .filter(|name| !taken.contains(name))
        .collect();
    let mut importers = others.iter().filter(|other| !kinds::is_test(&other.name)).map(|other| mentioned(other));
    importers.any(|mentioned| modules.iter().any(|&module| mentioned.contains(module)))
}

/// Adds to `items` those of `others` that they import, directly or not.
pub fn add_imported<'a>(items: &mut Vec<&'a Item>, others: &[&'a Item]) {
    let present: HashSet<_> = items.iter().map(|item| item.name.as_str()).collect();
    let taken: HashSet<_> = items.iter().map(|item| names::base(&item.name)).collect();
    let is_new = |other: &&Item| !present.contains(other.name.as_str()) && !taken.contains(names::base(&other.name));
    let mut others: Vec<_> = others.iter().copied().filter(is_new).filter(|other| other.is_code()).collect();
    let mut read = 0;
    while read < items.len() && !others.is_empty() {
        let mentioned = mentioned(items[read]);
        items.extend(others.extract_if(.., |other| module(other) != "main" && mentioned.contains(module(other))));
        read += 1;
    }
}
