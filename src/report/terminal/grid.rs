//! A row a submission, a mark a case.

use std::collections::BTreeSet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::screen::{DIM, GREEN, RED, Screen, YELLOW, colour, fit, paint};
use crate::model::units::show_number;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::report::phrases::{grade, slowest, standing};
use crate::report::section::Section;
use crate::text::count;

/// A class larger than this shows only the rows that most need attention.
pub const ALL_ROWS: usize = 40;
const WORST_ROWS: usize = 10;
/// Marks that need more lines than this under their row are merged.
const MARK_LINES: usize = 2;
/// Names are cut down to this many columns if that keeps the marks beside them.
const SHORT_NAME: usize = 22;
/// Stands before an example that got its verdict, where words would crowd out the marks.
const AS_EXPECTED: &str = "✓";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    close: bool,
    verdict: Verdict,
}

impl Mark {
    /// The mark for a stretch of cases: that of its first failure, if it has one.
    fn of(cases: &[Option<&CaseResult>]) -> Self {
        let mark = |case: &Option<&CaseResult>| match case {
            Some(case) => Self { verdict: case.verdict, close: case.close },
            None => Self { verdict: Verdict::Skipped, close: false },
        };
        let rank = |mark: &Self| (!mark.verdict.is_failure(), mark.verdict == Verdict::Accepted, !mark.close);
        cases.iter().map(mark).min_by_key(rank).unwrap_or(mark(&None))
    }

    fn symbol(self) -> char {
        let initial = self.verdict.code().chars().next().unwrap_or('?');
        match (self.verdict, self.close) {
            (Verdict::Accepted, false) => '.',
            (Verdict::Accepted, true) => '~',
            (Verdict::Skipped, _) => '-',
            (_, true) => initial.to_ascii_lowercase(),
            (_, false) => initial,
        }
    }

    fn style(self) -> Style {
        if self.close { YELLOW } else { colour(self.verdict) }
    }

    fn meaning(self) -> String {
        format!("{}{}", self.verdict.words(), if self.close { " narrowly" } else { "" })
    }
}

struct Row<'a> {
    result: &'a SubmissionResult,
    grade: String,
    time: String,
    standing: String,
}

/// How many columns each part of a row gets.
struct Layout {
    name: usize,
    verdict: usize,
    grade: usize,
    /// 0 where the window is too narrow for times.
    time: usize,
    standing: usize,
    /// Whether marks go on lines of their own.
    below: bool,
    cases_a_mark: usize,
}

impl Layout {
    fn new(rows: &[Row], cases: usize, width: usize, verbose: bool) -> Self {
        let widest = |part: fn(&Row) -> usize| rows.iter().map(part).max().unwrap_or(0);
        let spaced = |columns: usize| if columns == 0 { 0 } else { columns + 2 };
        let (verdict, grade) = (widest(|row| row.result.verdict.code().len()), widest(|row| row.grade.len()));
        let (name, mut standing) = (widest(|row| row.result.submission.width()), widest(|row| row.standing.len()));
        let fixed = 2 + spaced(verdict) + spaced(grade);
        if fixed + spaced(standing) + name.min(16) > width {
            standing = 0;
        }
        let room = width.saturating_sub(fixed + spaced(standing)).max(8);
        let (name, time) = (name.min(room).min(if verbose { room } else { 48 }), widest(|row| row.time.len()));
        let left = room.saturating_sub(spaced(cases));
        let name = if !verbose && left >= SHORT_NAME { name.min(left) } else { name };
        let (beside, beneath) = ((room - name).saturating_sub(2), width - 4);
        let merged = !verbose && cases > MARK_LINES * beneath;
        let below = if merged { beside < 30 } else { cases > beside };
        let marks = if below { 0 } else { spaced(if merged { 30 } else { cases }) };
        let time = if name + spaced(time) + marks <= room { time } else { 0 };
        let cases_a_mark = if merged { cases.div_ceil(if below { beneath } else { beside - spaced(time) }) } else { 1 };
        Self { name, verdict, grade, time, standing, below, cases_a_mark }
    }
}

pub fn draw(screen: &mut Screen, section: &Section, verbose: bool) {
    let large = !verbose && section.results.len() > ALL_ROWS;
    let results = if large { section.worst(WORST_ROWS) } else { section.results.clone() };
    let row = |result| Row {
        result,
        grade: grade(result.score, result.max_score),
        time: slowest(result),
        standing: if result.passed && result.is_example() { String::new() } else { standing(result) },
    };
    let rows: Vec<_> = results.into_iter().map(row).collect();
    let layout = Layout::new(&rows, section.problem.cases.len(), screen.width, verbose);
    let mut used = BTreeSet::new();
    for row in &rows {
        let marks: Vec<_> = section.aligned(row.result).chunks(layout.cases_a_mark).map(Mark::of).collect();
        used.extend(marks.iter().copied());
        draw_row(screen, row, &marks, &layout);
    }
    let left_out = section.results.len() - rows.len();
    if left_out > 0 {
        let text = match rows.len() {
            0 => format!("None of the {left_out} submissions needs attention."),
            _ => format!("… and {left_out} more."),
        };
        screen.prose(2, &[(DIM, &text), (DIM, &spread(section))]);
    }
    legend(screen, &used, rows.iter().any(|row| is_ticked(row.result)), layout.cases_a_mark);
}

fn draw_row(screen: &mut Screen, row: &Row, marks: &[Mark], layout: &Layout) {
    let Row { result, grade, time, standing } = row;
    let mut parts = vec![
        fit(&result.submission, layout.name),
        paint(colour(result.verdict).bold(), &format!("{:1$}", result.verdict, layout.verdict)),
        format!("{grade:>0$}", layout.grade),
    ];
    parts.extend((layout.time > 0).then(|| paint(DIM, &format!("{time:>0$}", layout.time))));
    parts.extend((!layout.below).then(|| painted(marks)));
    parts.extend((layout.standing > 0).then(|| paint(if result.passed { DIM } else { RED }, standing)));
    let tick = if is_ticked(result) { paint(GREEN, AS_EXPECTED) } else { " ".into() };
    screen.line(0, &format!("{tick} {}", parts.join("  ")));
    if layout.below && result.ran() {
        marks.chunks(screen.width - 4).for_each(|marks| screen.line(4, &painted(marks)));
    }
}

fn is_ticked(result: &SubmissionResult) -> bool {
    result.passed && result.is_example() && result.verdict != Verdict::Skipped
}

fn painted(marks: &[Mark]) -> String {
    let run = |marks: &[Mark]| paint(marks[0].style(), &marks.iter().map(|mark| mark.symbol()).collect::<String>());
    marks.chunk_by(|a, b| a == b).map(run).collect()
}

/// The scores of a class too large to list.
fn spread(section: &Section) -> String {
    let Some([lowest, median, highest]) = section.spread().map(|scores| scores.map(show_number)) else {
        return String::new();
    };
    format!("Scores run from {lowest} to {highest}, with a median of {median}.")
}

fn legend(screen: &mut Screen, used: &BTreeSet<Mark>, ticked: bool, cases_a_mark: usize) {
    if used.iter().all(|mark| mark.symbol() == '.') && cases_a_mark == 1 {
        return;
    }
    screen.gap();
    let (mut line, mut columns) = (String::new(), 2);
    let tick = ticked.then(|| (paint(GREEN, AS_EXPECTED), "as expected".to_owned()));
    for (symbol, meaning) in tick.into_iter().chain(used.iter().map(|&mark| (painted(&[mark]), mark.meaning()))) {
        if columns + 2 + meaning.len() > screen.width && !line.is_empty() {
            screen.line(2, &std::mem::take(&mut line));
            columns = 2;
        }
        line += &format!("{symbol} {}  ", paint(DIM, &meaning));
        columns += meaning.len() + 4;
    }
    screen.line(2, &line);
    if cases_a_mark > 1 {
        screen.prose(2, &[(DIM, &format!("A mark is the first failure among {}.", count(cases_a_mark, "case")))]);
    }
}
