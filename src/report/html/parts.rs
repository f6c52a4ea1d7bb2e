//! What both kinds of page are made of.

use askama::Template;

use super::board::Board;
use crate::model::{CaseResult, Preview};
use crate::report::section::{DiffLine, Failure, diff_lines, figures};

pub const STYLE: &str = include_str!("page.css");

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

/// What a program did on a case: the cause of its failure, the diff and its stderr.
#[derive(Template)]
#[template(path = "outcome.html")]
pub struct Outcome<'a> {
    pub case: &'a CaseResult,
}

impl Outcome<'_> {
    fn diff(&self) -> Vec<DiffLine<'_>> {
        diff_lines(self.case.diff.as_deref().unwrap_or_default()).collect()
    }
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
        let Failure { case, input, .. } = failure;
        Self { outcome: Outcome { case }, input: input.map(Input::new), figures: figures(case) }
    }
}
