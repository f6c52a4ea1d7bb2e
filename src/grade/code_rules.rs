//! Holds a candidate's own source to the problem's rules.
//!
//! A syntax tree has no types. Where a rule's outcome would depend on them, nothing is taken off and the row is flagged.

mod code;
mod constructs;

use self::code::{Certainty, Code, Source};
use crate::model::{BrokenRule, Candidate, CodeRules, Entry, Review, ReviewKind};
use crate::source::{self, Catalog, Dialect};

/// The rules that it breaks, and the doubts about others.
pub(super) fn check(rules: &CodeRules, candidate: &Candidate, catalog: &Catalog) -> (Vec<BrokenRule>, Vec<Review>) {
    let (sources, unread) = read(candidate, catalog);
    let is_program =
        matches!(candidate.entry, Entry::Main { .. } | Entry::Project { .. }) && !candidate.has_provided_main();
    let code = Code::new(&sources, is_program);
    let (mut broken, mut doubts) = (Vec::new(), Vec::new());
    doubts.extend(unread.iter().map(|name| format!("the rules could not be checked in `{name}`")));
    for construct in &rules.forbid {
        match code.find(construct) {
            Some((Certainty::Yes, place)) => {
                broken.push(BrokenRule { rule: format!("{construct} is forbidden"), line: Some(code.line(place)) });
            }
            Some((_, place)) => {
                doubts.push(format!("{construct} is forbidden, and may be used at {}", code.line(place).place))
            }
            None => {}
        }
    }
    // These compile, and have no macros that would explain it, so their grammar has missed some of the code.
    let is_misread =
        |it: &&Source| it.usage.has_errors && matches!(it.dialect, Dialect::CSharp | Dialect::Go | Dialect::TypeScript);
    let misread = sources.iter().filter(is_misread).filter(|_| !rules.forbid.is_empty());
    doubts.extend(misread.map(|source| format!("the rules could not be checked in all of `{}`", source.name)));
    let is_whole = sources.iter().all(|source| !source.usage.has_errors);
    for construct in rules.require.iter().filter(|construct| unread.is_empty() && code.find(construct).is_none()) {
        match is_whole {
            true => broken.push(BrokenRule { rule: format!("{construct} is required, and was not found"), line: None }),
            false => {
                doubts.push(format!("{construct} is required, and was not found in the code that could be parsed"))
            }
        }
    }
    (broken, doubts.into_iter().map(|doubt| Review::new(ReviewKind::Rule, doubt)).collect())
}

/// The student's own source that the program uses, and the names of any that has no syntax tree.
fn read(candidate: &Candidate, catalog: &Catalog) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut unread) = (Vec::new(), Vec::new());
    let tested = candidate.tested.iter().take(candidate.asked_for).map(|(_, name)| name);
    let used: Vec<_> = candidate.used.iter().chain(tested).filter(|name| !candidate.provided.contains(name)).collect();
    for file in candidate.files.iter().filter(|file| used.contains(&&file.name)) {
        let is_entry = file.name == candidate.entry.file() && !matches!(candidate.entry, Entry::Project { .. });
        let of_entry = catalog.called(&candidate.language).filter(|_| is_entry).map(|language| language.dialect);
        let is_data = !catalog.is_source(&file.name) && catalog.dialect_of(&file.name).is_none();
        if !is_entry && (is_data || catalog.is_auxiliary_to(&file.name, &candidate.language)) {
            continue;
        }
        let source = || {
            let dialect = catalog.dialect_of(&file.name).or(of_entry)?;
            let text = source::code_of(&file.name, &file.path, dialect, candidate.encoding.as_deref())?;
            Some(Source { name: file.name.clone(), usage: source::usage(dialect, &text)?, text, dialect })
        };
        source().map_or_else(|| unread.push(file.name.clone()), |source| sources.push(source));
    }
    (sources, unread)
}
