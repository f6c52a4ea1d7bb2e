//! Takes people's names out of what is shown of a submission.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{SourceFile, Submission};
use crate::names;
use crate::report::name_keys;
use crate::source::{self, Catalog, Dialect, Token};

/// Canvas runs a student's names together. A word of this length is hidden if it starts or ends such a name.
const SHORTEST_PART: usize = 4;

/// What stands for the name of the file at this place among a submission's.
pub fn file_name(name: &str, place: usize, catalog: &Catalog) -> String {
    let extension =
        if catalog.is_source(name) || catalog.is_header(name) { names::extension(name) } else { "txt".into() };
    format!("file{}.{extension}", place + 1)
}

/// Empties its comments and strings, where anything may be written, and hides each identifier that has a word of these
/// people's names and ids. Every line keeps its number.
pub fn hide_names(file: &mut SourceFile, people: &[&Submission], catalog: &Catalog) {
    static IDENTIFIER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+").expect("a valid pattern"));
    let (mut text, mut done) = (String::new(), 0);
    for (range, token) in free_text(file, catalog) {
        let Some(hidden) = file.text.get(range.clone()).filter(|_| range.start >= done) else { continue };
        text += &file.text[done..range.start];
        text += if token == Token::String { "\"…\"" } else { "…" };
        text.extend(hidden.matches('\n'));
        done = range.end;
    }
    text += &file.text[done..];
    let known: HashSet<_> =
        people.iter().flat_map(|person| words_for(person, catalog)).filter(|word| word.len() > 1).collect();
    let is_part = |word: &str| {
        word.len() >= SHORTEST_PART && known.iter().any(|name| name.starts_with(word) || name.ends_with(word))
    };
    let hide = |found: &Captures| match words_in(&found[0]).iter().any(|word| known.contains(word) || is_part(word)) {
        true => "___".to_owned(),
        false => found[0].to_owned(),
    };
    file.text = IDENTIFIER.replace_all(&text, hide).into_owned();
}

/// In lower case and without accents. `myName_2` gives `myname`, `2`, `my` and `name`.
fn words_in(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\p{Lu}?\p{Ll}+|\p{Lu}+|\d{3,}").expect("a valid pattern"));
    WORD.find_iter(name).map(|word| word.as_str()).chain([name]).flat_map(name_keys::words).collect()
}

fn words_for(person: &Submission, catalog: &Catalog) -> Vec<String> {
    let row = if catalog.is_source(&person.name) { names::title(&person.name) } else { names::base(&person.name) };
    let on_site =
        person.student.iter().flat_map(|it| [&*it.name, &it.id, it.email.split('@').next().unwrap_or_default()]);
    on_site.chain([row]).flat_map(words_in).collect()
}

/// The comments and strings, in order.
fn free_text(file: &SourceFile, catalog: &Catalog) -> Vec<(Range<usize>, Token)> {
    let dialect = Dialect::called(&file.syntax).unwrap_or(Dialect::Plain);
    let mut found = source::tokens(dialect, &file.text);
    // A tree may be missing, and it has the rest of a `#define` line as one node.
    if found.is_empty() || dialect.has_preprocessor() {
        let comments = match dialect {
            Dialect::Plain => {
                catalog.of_file(&file.name).map(|it| it.comments.clone()).filter(|marks| !marks.is_empty())
            }
            Dialect::Python => Some(["#", "\"\"\" \"\"\"", "''' '''"].map(str::to_owned).into()),
            _ => Some(["//", "/* */"].map(str::to_owned).into()),
        };
        // Where they are not known, hiding too much is the lesser harm.
        let comments = comments.unwrap_or_else(|| ["//", "/* */", "#", "--", ";;", "(* *)"].map(str::to_owned).into());
        found = source::plain_comments_and_strings(&file.text, &comments);
    }
    found.retain(|(_, token)| matches!(token, Token::Comment | Token::String));
    found
}
