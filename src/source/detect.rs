//! What a file's text says of its language.

use super::{Catalog, Dialect, LanguageInfo, syntax};
use crate::names;

/// A `#!` line that names a language of the table.
#[derive(Clone, Copy)]
pub struct Shebang<'a> {
    pub language: &'a LanguageInfo,
    pub has_arguments: bool,
}

impl<'a> Shebang<'a> {
    /// The tool may have a minor version. A compiler is none, since it takes only files with its own extension.
    pub fn of(head: &[u8], catalog: &'a Catalog) -> Option<Self> {
        let line = String::from_utf8_lossy(head);
        let mut words = line.split_once("#!")?.1.lines().next()?.split_whitespace().map(names::base);
        let tool = words.find(|word| *word != "env" && !word.starts_with('-') && !word.contains('='))?;
        let language = catalog.called(tool.split('.').next()?)?;
        let runs_any_file =
            language.dialect.is_interpreted() || matches!(language.dialect, Dialect::Plain | Dialect::Java);
        (runs_any_file && language.has_entry).then(|| Self { language, has_arguments: words.next().is_some() })
    }
}

/// The language in which a text parses without an error and does something. Prose and data parse in none.
pub fn language_of_text<'a>(text: &str, catalog: &'a Catalog) -> Option<&'a LanguageInfo> {
    let ids = ["python", "c", "cpp", "java", "rust", "javascript"].into_iter().filter(|_| text.contains('('));
    let parsed = ids.filter_map(|id| catalog.called(id)).filter_map(|language| {
        let facts = syntax::facts_if_valid(language.dialect, text)?;
        let is_cpp = facts.imports.iter().any(|it| !it.path.ends_with(".h") || it.path.starts_with("bits/"));
        let prints = ["print", "console"].into_iter().any(|name| facts.names.contains(name));
        let does_something = facts.reads_input || prints || !facts.functions.is_empty();
        let fits = match language.dialect {
            Dialect::C => !is_cpp,
            Dialect::Python => !facts.names.contains("console"),
            _ => true,
        };
        (does_something && fits).then_some((language, facts.reads_input))
    });
    parsed.min_by_key(|&(_, reads_input)| !reads_input).map(|(language, _)| language)
}
