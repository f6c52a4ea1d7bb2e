//! What both kinds of page are made of.

use askama::Template;
use askama::filters::{Escaper, Html};

use super::board::Board;
use crate::model::{CaseResult, Preview, SubmissionResult, Verdict};
use crate::report::failure::{DiffLine, Failure, Layout, diff_lines, input_details, outcome_details, warnings_detail};
use crate::report::phrases::figures;

pub const STYLE: &str = include_str!("page.css");

/// The scripts as one module. They import each other only so that each can be checked as a file of its own.
pub fn joined_scripts(scripts: &[&str]) -> String {
    scripts.iter().flat_map(|script| script.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}

pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    Html.write_escaped_str(&mut html, text).expect("a string takes any text");
    html
}

/// A sentence of ours as HTML, with what it quotes in backticks set as code.
pub fn prose(text: &str) -> String {
    // An odd backtick is a program's own, and then none can be told from ours.
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return escaped(text);
    }
    let parts = text.split('`').map(escaped).enumerate();
    parts.map(|(place, part)| if place % 2 == 1 { format!("<code>{part}</code>") } else { part }).collect()
}

/// Why no case ran, as HTML: a sentence of ours, or a compiler's lines as they are.
pub fn message(text: &str) -> String {
    match text.contains('\n') {
        true => format!("<pre>{}</pre>", escaped(text)),
        false => format!("<p class=\"cause\">{}</p>", prose(text)),
    }
}

/// A result's verdict as the pages tell it, which is apart from a compile error where no program was handed in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Verdict(Verdict),
    NothingHandedIn,
}

impl Status {
    pub fn of(result: &SubmissionResult) -> Self {
        if result.is_nothing_handed_in() { Self::NothingHandedIn } else { Self::Verdict(result.verdict) }
    }

    /// Its class in the style sheet, and its name in the scripts.
    pub fn code(self) -> String {
        match self {
            Self::Verdict(verdict) => verdict.to_string(),
            Self::NothingHandedIn => "NONE".into(),
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Verdict(verdict) => verdict.words(),
            Self::NothingHandedIn => "Nothing handed in",
        }
    }
}

#[derive(Template)]
#[template(path = "input.html")]
pub struct Input<'a> {
    preview: &'a Preview,
    board: Option<Board>,
}

impl<'a> Input<'a> {
    pub fn new(preview: &'a Preview) -> Self {
        Self { preview, board: preview.picture.as_ref().and_then(Board::new) }
    }
}

/// What a program did on a case: the cause of its failure, and the details.
#[derive(Template)]
#[template(path = "outcome.html")]
pub struct Outcome<'a> {
    pub case: &'a CaseResult,
    pub warnings: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "failure.html")]
pub struct Block<'a> {
    outcome: Outcome<'a>,
    input: Option<Input<'a>>,
    figures: String,
}

impl<'a> Block<'a> {
    pub fn new(failure: Failure<'a>) -> Self {
        let Failure { case, input, warnings, .. } = failure;
        Self { outcome: Outcome { case, warnings }, input: input.map(Input::new), figures: figures(case) }
    }
}
