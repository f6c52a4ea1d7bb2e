//! A student's source as HTML: highlighted, with numbered lines, and with the lines at fault marked.

use std::fmt::Write;
use std::ops::Range;

use askama::Template;

use super::parts::escaped;
use crate::model::{SourceFile, SubmissionResult};
use crate::report::marked_lines::{self, Mark};
use crate::report::section::Section;
use crate::source::{self, Cells, Dialect, Token};

#[derive(Template)]
#[template(path = "source.html")]
pub struct Source<'a> {
    files: Vec<File<'a>>,
}

struct File<'a> {
    file: &'a SourceFile,
    /// An element a line.
    html: String,
    is_open: bool,
}

impl<'a> Source<'a> {
    /// `None` if the run has none of its source.
    pub fn new(section: &Section, result: &'a SubmissionResult) -> Option<Self> {
        let marks = marked_lines::of(result);
        let files = result.source.iter().enumerate().map(|(place, file)| {
            let (mut html, cells) = (String::new(), Cells::of(&file.text));
            for (line, number) in highlighted_lines(file).iter().zip(1..) {
                let _ = match marks.get(&(place, number)) {
                    Some(mark) => write!(html, "<mark{}>{line}\n</mark>", attributes(section, mark)),
                    None if cells.is_heading(number) => write!(html, "<span class=cell>{line}\n</span>"),
                    None => write!(html, "<span>{line}\n</span>"),
                };
            }
            File { file, html, is_open: file.graded || result.program.is_none() }
        });
        (!result.source.is_empty()).then(|| Self { files: files.collect() })
    }
}

/// The reason is an attribute, so that it is not copied with the code.
fn attributes(section: &Section, mark: &Mark) -> String {
    let cases: Vec<_> = mark.cases.iter().filter_map(|case| section.place(case)).map(|it| it.to_string()).collect();
    format!(r#" data-reason="{}" data-cases="{}""#, escaped(&mark.reason()), cases.join(" "))
}

/// Each line as markup.
pub fn highlighted_lines(file: &SourceFile) -> Vec<String> {
    let text = file.text.strip_suffix('\n').unwrap_or(&file.text);
    let mut lines = vec![String::new()];
    let mut add = |range: Range<usize>, token: Option<Token>| {
        for (place, piece) in text[range].split('\n').enumerate() {
            lines.extend((place > 0).then(String::new));
            let line = lines.last_mut().expect("there is a first line");
            let _ = match token.filter(|_| !piece.is_empty()) {
                Some(token) => write!(line, "<span class={}>{}</span>", class(token), escaped(piece)),
                None => line.write_str(&escaped(piece)),
            };
        }
    };
    let mut done = 0;
    for (range, token) in source::tokens(Dialect::called(&file.syntax).unwrap_or(Dialect::Plain), text) {
        if range.start >= done && text.get(range.clone()).is_some() {
            add(done..range.start, None);
            done = range.end;
            add(range, Some(token));
        }
    }
    add(done..text.len(), None);
    lines
}

/// One letter, since a class's page has some hundred thousand of them.
fn class(token: Token) -> char {
    match token {
        Token::Keyword => 'k',
        Token::Type => 't',
        Token::String => 's',
        Token::Constant => 'n',
        Token::Comment => 'c',
    }
}
