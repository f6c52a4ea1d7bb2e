//! Finds the lines of source that a stack trace names.

use std::path::{MAIN_SEPARATOR, Path};

use super::Recipe;
use super::driver::DRIVER;
use super::layout::SRC;
use super::tidy::{self, Tidier};
use crate::model::SourceLine;
use crate::source::Dialect;
use crate::{names, text};

const WIDTH: usize = 200;

/// Whose file a line is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Student,
    Teacher,
}

impl Recipe {
    /// The first place such as `list.c:12` in `trace` that is in a file of this author's. `built` is its build.
    pub fn line_in(&self, trace: &str, author: Author, built: &Path) -> Option<SourceLine> {
        let trace = tidy::prefixes(&built.to_string_lossy(), SRC)
            .iter()
            .fold(trace.to_owned(), |trace, prefix| trace.replace(prefix, " "))
            .replace(MAIN_SEPARATOR, "/")
            .replace(" ./", " ")
            // As .NET writes it.
            .replace(".cs:line ", ".cs:");
        let is_authors = |name: &String| {
            !name.contains(DRIVER) && self.layout.provided.contains(name) == (author == Author::Teacher)
        };
        let places = self.layout.files.iter().filter(|file| is_authors(&file.name)).filter_map(|file| {
            // Java's traces have no folders.
            let name = if self.spec.dialect == Dialect::Java { names::base(&file.name) } else { &file.name };
            let (at, number) = first_place(&trace, name)?;
            Some((at, name, number, file.text()?.lines().nth(number.checked_sub(1)?)?))
        });
        let (_, name, number, line) = places.min()?;
        let tidy = |text: &str| Tidier::of(built, &self.layout).tidy(text.as_bytes());
        let place = text::one_line(tidy(&format!("{name}:{number}")).as_bytes());
        Some(SourceLine { place, text: text::clip(tidy(line).trim(), WIDTH) })
    }

    /// A compiler's message without the lines that it quotes from the teacher's files.
    pub(super) fn without_provided_lines(&self, said: &str) -> String {
        let names_a_line = |line: &str, name: &String| line.contains(&format!("{}:", names::base(name)));
        let mut is_in_quote = false;
        let is_kept = |line: &&str| {
            let is_provided = self.layout.provided.iter().any(|name| names_a_line(line, name));
            let is_heading = is_provided
                || ["error", "note", "help"].iter().any(|word| line.starts_with(word))
                || self.layout.files.iter().any(|file| names_a_line(line, &file.name));
            is_in_quote = if is_heading { is_provided } else { is_in_quote };
            is_heading || !is_in_quote || line.trim_start().starts_with("symbol:")
        };
        said.split_inclusive('\n').filter(is_kept).collect()
    }
}

/// Where `NAME:NUMBER` first stands as a whole path, and that number.
fn first_place(trace: &str, name: &str) -> Option<(usize, usize)> {
    trace.match_indices(&format!("{name}:")).find_map(|(at, found)| {
        let before = trace[..at].trim_end_matches("./");
        let is_whole = before.is_empty() || before.ends_with(|c: char| c.is_whitespace() || c == '(');
        let digits = trace[at + found.len()..].split(|c: char| !c.is_ascii_digit()).next()?;
        Some((at, digits.parse().ok().filter(|_| is_whole)?))
    })
}
