//! The teacher's report: one page with the scores, the mistakes, the hardest cases, the grid and each student's work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use askama::Template;

use super::data::{self, Grid};
use super::parts::{Block, Status};
use super::verdict_filter::{self, Choice};
use crate::model::units::show_number;
use crate::model::{CaseOutline, SubmissionResult, Verdict};
use crate::report::findings::{self, Finding};
use crate::report::section::Section;
use crate::report::summary::{self, Summary};
use crate::report::{Shown, adjustments};
use crate::text::count;

const HARDEST: usize = 6;
/// Findings beyond these are folded away.
const FINDINGS: usize = 8;
/// A remark names at most this many submissions.
const NAMES: usize = 40;

/// Each needs only those before it.
const SCRIPTS: [&str; 12] = [
    include_str!("scripts/dom.js"),
    include_str!("scripts/data.js"),
    include_str!("scripts/search.js"),
    include_str!("scripts/edits.js"),
    include_str!("scripts/grades.js"),
    include_str!("scripts/overrides.js"),
    include_str!("scripts/form.js"),
    include_str!("scripts/work.js"),
    include_str!("scripts/student.js"),
    include_str!("scripts/grid.js"),
    include_str!("scripts/totals.js"),
    include_str!("scripts/main.js"),
];

#[derive(Template)]
#[template(path = "teacher.html")]
struct Page<'a> {
    run: &'a Shown,
    summary: Summary,
    review: Vec<(Vec<&'a SubmissionResult>, &'a str)>,
    problems: Vec<Problem<'a>>,
    data: String,
}

struct Problem<'a> {
    section: &'a Section<'a>,
    tiles: Vec<(&'static str, String)>,
    bars: Vec<Bar>,
    hardest: Vec<Hard<'a>>,
    /// Each with its title.
    findings: Vec<(Finding<'a>, String)>,
    choices: BTreeSet<Choice>,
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
    let (mut problems, mut grids) = (Vec::new(), Vec::new());
    for section in &sections {
        let findings = findings::find(section);
        grids.push(Grid::new(section, &findings).map_err(io::Error::other)?);
        problems.push(Problem::new(section, findings));
    }
    let data = data::json(run, grids).map_err(io::Error::other)?;
    Page { run, summary: Summary::of(run, NAMES), review: summary::reasons_for_review(run), problems, data }
        .write_into(out)
}

fn script() -> String {
    super::parts::joined_scripts(&SCRIPTS)
}

impl Page<'_> {
    /// Such as `9 AC, 3 WA, 1 with nothing handed in`.
    fn verdicts(&self) -> String {
        let mut tally: BTreeMap<Status, usize> = BTreeMap::new();
        self.run.results.iter().for_each(|result| *tally.entry(Status::of(result)).or_default() += 1);
        let part = |(status, number): (Status, usize)| match status {
            Status::Verdict(verdict) => format!("{number} {verdict}"),
            Status::NothingHandedIn => format!("{number} with nothing handed in"),
        };
        tally.into_iter().map(part).collect::<Vec<_>>().join(", ")
    }

    /// The results that the overrides touched, each with the steps to its final grade.
    fn adjusted(&self) -> Vec<(&SubmissionResult, String)> {
        let results = self.run.results.iter().filter(|result| adjustments::has_any(result));
        results.map(|result| (result, adjustments::one_line(&adjustments::steps(result)))).collect()
    }
}

impl<'a> Problem<'a> {
    fn new(section: &'a Section<'a>, findings: Vec<Finding<'a>>) -> Self {
        let titles = findings::titles(&findings);
        Self {
            section,
            tiles: tiles(section),
            bars: bars(section),
            hardest: hardest(section),
            findings: findings.into_iter().zip(titles).collect(),
            choices: section.results.iter().flat_map(|result| verdict_filter::choices_for(result)).collect(),
        }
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
