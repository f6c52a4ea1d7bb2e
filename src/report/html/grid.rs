//! The data from which `grid.js` builds a problem's student-by-case grid.

use std::collections::HashMap;

use askama::Template;
use serde::Serialize;

use super::parts::{Block, Input, Outcome};
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::report::findings::Finding;
use crate::report::section::{Section, figures, grade, slowest, standing};

/// Fields named `html` and the `outcomes` are markup from the templates, in which all text is escaped already.
#[derive(Serialize)]
struct Grid<'a> {
    cases: Vec<Case<'a>>,
    rows: Vec<Row<'a>>,
    /// Each once, since many students fail alike.
    outcomes: Vec<String>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    hidden: bool,
    /// Whether a group begins here.
    first: bool,
    html: String,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    /// What a search looks in besides the name.
    alias: &'a str,
    verdict: Verdict,
    score: Option<f64>,
    grade: String,
    ms: f64,
    time: String,
    standing: String,
    finding: Option<usize>,
    html: String,
    cells: Vec<Cell>,
}

/// The verdict, what the run used, an index into the outcomes, and 1 if the verdict was a near thing.
#[derive(Serialize)]
struct Cell(Verdict, String, usize, u8);

#[derive(Template)]
#[template(path = "submission.html")]
struct Overview<'a> {
    result: &'a SubmissionResult,
    smallest: Option<Block<'a>>,
}

/// JSON that is safe inside a `script` element.
pub fn data<'a>(section: &Section<'a>, findings: &[Finding]) -> askama::Result<String> {
    let members = findings.iter().enumerate().flat_map(|(place, one)| one.members.iter().map(move |m| (m, place)));
    let finding_of: HashMap<_, _> = members.rev().map(|(member, place)| (&member.submission, place)).collect();
    let mut outcomes = HashMap::from([(String::new(), 0)]);
    let mut cell = |case: Option<&CaseResult>, warnings: Option<&str>| -> askama::Result<Cell> {
        let Some(case) = case else { return Ok(Cell(Verdict::Skipped, String::new(), 0, 0)) };
        let next = outcomes.len();
        let outcome = *outcomes
            .entry(Outcome { case, warnings: warnings.filter(|_| case.verdict.is_failure()) }.render()?)
            .or_insert(next);
        Ok(Cell(case.verdict, figures(case), outcome, u8::from(case.close || case.rerun)))
    };
    let mut rows = Vec::new();
    for &result in &section.results {
        let smallest = result.counterexample.as_ref().and_then(|_| section.failures(result).first().copied());
        rows.push(Row {
            name: &result.submission,
            alias: result.student.as_ref().map_or("", |student| &student.name),
            verdict: result.verdict,
            score: result.score,
            grade: grade(result.score, result.max_score),
            ms: result.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max),
            time: slowest(result),
            standing: standing(result),
            finding: finding_of.get(&result.submission).copied(),
            html: Overview { result, smallest: smallest.map(Block::new) }.render()?,
            cells: section
                .aligned(result)
                .into_iter()
                .map(|case| cell(case, result.warnings.as_deref()))
                .collect::<Result<_, _>>()?,
        });
    }
    let mut cases = Vec::new();
    let outlines = &section.problem.cases;
    for (place, case) in outlines.iter().enumerate() {
        let html = case.input.as_ref().map(|input| Input::new(input).render()).transpose()?.unwrap_or_default();
        let first = place == 0 || outlines[place - 1].group != case.group;
        cases.push(Case { name: &case.name, hidden: case.hidden, first, html });
    }
    let mut outcomes: Vec<_> = outcomes.into_iter().collect();
    outcomes.sort_unstable_by_key(|&(_, place)| place);
    let grid = Grid { cases, rows, outcomes: outcomes.into_iter().map(|(html, _)| html).collect() };
    Ok(serde_json::to_string(&grid).map_err(askama::Error::custom)?.replace('<', "\\u003c"))
}
