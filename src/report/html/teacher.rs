//! The teacher's report: one page with the scores, the mistakes, the hardest cases and the grid.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};

use askama::Template;

use super::grid;
use super::parts::Block;
use crate::model::units::show_number;
use crate::model::{CaseOutline, Verdict};
use crate::report::Shown;
use crate::report::findings::{self, Finding};
use crate::report::section::Section;
use crate::report::summary::Summary;
use crate::text::count;

const HARDEST: usize = 6;
/// Findings beyond these are folded away, and those beyond the second number are left to the grid.
const FINDINGS: (usize, usize) = (8, 60);
const NAMES: usize = 40;

#[derive(Template)]
#[template(path = "teacher.html")]
struct Page<'a> {
    summary: Summary,
    problems: Vec<Problem<'a>>,
}

struct Problem<'a> {
    section: &'a Section<'a>,
    tiles: Vec<(&'static str, String)>,
    bars: Vec<Bar>,
    hardest: Vec<Hard<'a>>,
    findings: Vec<Finding<'a>>,
    verdicts: BTreeSet<Verdict>,
    data: String,
}

struct Bar {
    label: String,
    range: String,
    submissions: usize,
    /// A percentage of the tallest.
    height: usize,
}

struct Hard<'a> {
    case: &'a CaseOutline,
    failed: usize,
    ran: usize,
}

pub fn write(run: &Shown, out: &mut dyn Write) -> io::Result<()> {
    let sections = Section::all(run);
    let problems = sections.iter().map(Problem::new).collect::<askama::Result<_>>().map_err(io::Error::other)?;
    Page { summary: Summary::of(run, NAMES), problems }.write_into(out)
}

impl<'a> Problem<'a> {
    fn new(section: &'a Section<'a>) -> askama::Result<Self> {
        let mut findings = findings::find(section);
        let data = grid::data(section, &findings)?;
        findings.truncate(FINDINGS.1);
        let verdicts = section.results.iter().map(|result| result.verdict).collect();
        let (tiles, bars, hardest) = (tiles(section), bars(section), hardest(section));
        Ok(Self { section, tiles, bars, hardest, findings, verdicts, data })
    }

    fn sample(&self, finding: &Finding<'a>) -> Option<Block<'a>> {
        finding.failures(self.section).first().copied().map(Block::new)
    }
}

fn tiles(section: &Section) -> Vec<(&'static str, String)> {
    let scores: Vec<f64> = section.results.iter().filter_map(|result| result.score).collect();
    let accepted = section.results.iter().filter(|result| result.verdict == Verdict::Accepted).count();
    let mut tiles = vec![("Submissions", section.results.len().to_string()), ("Accepted", accepted.to_string())];
    if let Some([_, median, _]) = section.spread() {
        tiles.push(("Median score", show_number(median)));
        tiles.push(("Mean score", show_number(scores.iter().sum::<f64>() / scores.len() as f64)));
    }
    let ungraded = section.results.len() - scores.len();
    tiles.extend((ungraded > 0).then(|| ("No grade", ungraded.to_string())));
    tiles
}

/// A bar for each tenth of the maximum, and one for full marks.
fn bars(section: &Section) -> Vec<Bar> {
    let mut tenths = [0; 11];
    for result in section.results.iter().filter(|result| result.max_score > 0.0) {
        if let Some(score) = result.score {
            tenths[((score / result.max_score * 10.0 + 1e-9) as usize).min(10)] += 1;
        }
    }
    let tallest = tenths.into_iter().fold(1, usize::max);
    let bar = |(tenth, submissions): (usize, usize)| Bar {
        label: (tenth * 10).to_string(),
        range: if tenth == 10 { "100%".into() } else { format!("{}% to under {}%", tenth * 10, tenth * 10 + 10) },
        submissions,
        height: submissions * 100 / tallest,
    };
    tenths.into_iter().enumerate().map(bar).collect()
}

/// The cases that the largest share of programs failed. A program that never ran says nothing about any case.
fn hardest<'a>(section: &Section<'a>) -> Vec<Hard<'a>> {
    let mut cases: Vec<_> = section.problem.cases.iter().map(|case| Hard { case, failed: 0, ran: 0 }).collect();
    for result in section.results.iter().filter(|result| result.ran()) {
        for (hard, case) in cases.iter_mut().zip(section.aligned(result)) {
            let Some(case) = case.filter(|case| !matches!(case.verdict, Verdict::Skipped | Verdict::JudgeError)) else {
                continue;
            };
            hard.ran += 1;
            hard.failed += usize::from(case.verdict.is_failure());
        }
    }
    cases.retain(|hard| hard.failed > 0);
    cases.sort_by_key(|hard| Reverse((hard.failed * 10_000 / hard.ran, hard.failed)));
    cases.truncate(HARDEST);
    cases
}
