//! Takes people's names out of what is shown of a submission.

use std::cmp::Reverse;
use std::ops::Range;

use regex::RegexBuilder;

use crate::model::{SourceFile, Submission};
use crate::names;
use crate::report::name_keys;
use crate::source::{self, Catalog, Dialect, Token};

const HIDDEN: &str = "…";
/// Shorter words of a name would be found in many variables.
const SHORTEST_WORD: usize = 3;

/// What stands for the name of the file at this place among a submission's.
pub fn file_name(name: &str, place: usize, catalog: &Catalog) -> String {
    let extension =
        if catalog.is_source(name) || catalog.is_header(name) { names::extension(name) } else { "txt".into() };
    format!("file{}.{extension}", place + 1)
}

/// Empties its comments, where students sign their work, and hides each word of these people's names and ids. Every
/// line keeps its number.
pub fn hide_names(file: &mut SourceFile, people: &[&Submission], catalog: &Catalog) {
    let mut text = String::new();
    let mut done = 0;
    for range in comments(file, catalog) {
        let Some(comment) = file.text.get(range.clone()).filter(|_| range.start >= done) else { continue };
        text += &file.text[done..range.start];
        text += HIDDEN;
        text.extend(comment.matches('\n'));
        done = range.end;
    }
    text += &file.text[done..];

    let mut words: Vec<_> = people.iter().flat_map(|person| words_for(person, catalog)).collect();
    words.retain(|word| word.chars().count() >= SHORTEST_WORD);
    words.sort_by_key(|word| Reverse(word.len()));
    let pattern = words.iter().map(|word| regex::escape(word)).collect::<Vec<_>>().join("|");
    file.text = match RegexBuilder::new(&pattern).case_insensitive(true).build() {
        Ok(pattern) if !words.is_empty() => pattern.replace_all(&text, "___").into_owned(),
        _ => text,
    };
}

/// Each as it is written, and without accents.
fn words_for(person: &Submission, catalog: &Catalog) -> Vec<String> {
    let row = if catalog.is_source(&person.name) { names::title(&person.name) } else { names::base(&person.name) };
    let on_site =
        person.student.iter().flat_map(|it| [&*it.name, &it.id, it.email.split('@').next().unwrap_or_default()]);
    let as_written = |name: &str| name.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect();
    on_site.chain([row]).flat_map(|name| [as_written(name), name_keys::words(name)].concat()).collect()
}

fn comments(file: &SourceFile, catalog: &Catalog) -> Vec<Range<usize>> {
    let dialect = Dialect::called(&file.syntax).unwrap_or(Dialect::Plain);
    if dialect == Dialect::Plain {
        return source::plain_comments(&file.text, catalog.of_file(&file.name).map_or(&[], |it| &it.comments));
    }
    // A string of Python that starts its line with three quotes is a docstring.
    let is_docstring = |start: usize| {
        let (before, after) = file.text.split_at_checked(start).unwrap_or_default();
        let starts_line = before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
        dialect == Dialect::Python && starts_line && (after.starts_with("\"\"\"") || after.starts_with("'''"))
    };
    let tokens = source::tokens(dialect, &file.text).into_iter();
    tokens
        .filter(|(range, token)| *token == Token::Comment || *token == Token::String && is_docstring(range.start))
        .map(|it| it.0)
        .collect()
}
