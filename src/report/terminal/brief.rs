//! The short report of `grade --watch`: the first failure in full, and the rest counted.

use std::collections::BTreeMap;

use super::screen::{BOLD, DIM, GREEN, PLAIN, RED, Screen, YELLOW};
use super::{ALL, block};
use crate::model::{Preview, SubmissionResult, Verdict};
use crate::report::failure::Failure;
use crate::report::findings::{self, Finding, Kind};
use crate::report::phrases::{grade, standing};
use crate::report::section::Section;
use crate::report::summary::{self, Summary};
use crate::report::{Shown, rules};
use crate::text::{count, list};

const MOST_ROWS: usize = 8;
const MOST_NOTES: usize = 2;
const MOST_NAMES: usize = 3;
const LINES_OF_A_MESSAGE: usize = 30;
const LINES_OF_RULES: usize = 3;
/// However small the screen, this much of a failure is shown, and this much of its input.
const FEWEST_LINES: usize = 6;
const FEWEST_INPUT_LINES: usize = 2;

/// The report, with styles. With a `height`, the failure is shortened so that all of it fits in that many lines.
pub fn brief(run: &Shown, width: usize, height: Option<usize>) -> String {
    let sections = Section::all(run);
    let found = sections.iter().flat_map(|it| findings::find(it).into_iter().map(move |finding| (it, finding)));
    let first =
        found.filter(|(_, it)| !matches!(it.kind, Kind::Expected | Kind::Skipped)).min_by_key(|(_, it)| it.kind);
    let mut screen = Screen::new(width);
    if let Some((section, finding)) = &first {
        draw_other_failures(&mut screen, section, finding);
    }
    draw_notes(&mut screen, Summary::of(run, MOST_NAMES));
    run.results.iter().take(MOST_ROWS).for_each(|result| draw_row(&mut screen, run, result));
    if run.results.len() > MOST_ROWS {
        let more = count(run.results.len() - MOST_ROWS, "more submission");
        screen.prose(0, &[(DIM, &format!("… and {more}. {}.", Summary::of(run, 0).headline))]);
    }
    let below = screen.finish();
    let Some((section, finding)) = first else { return below };
    let room = height.map_or(ALL, |height| height.saturating_sub(below.lines().count() + 1).max(FEWEST_LINES));
    format!("{}\n{below}", first_failure(run, section, &finding, width, room))
}

fn first_failure(run: &Shown, section: &Section, finding: &Finding, width: usize, room: usize) -> String {
    // The row below counts a mistake's cases.
    let what = if finding.kind == Kind::Mistake { finding.sample().verdict.words().into() } else { finding.what() };
    let draw = |failure: Option<Failure>| {
        let mut screen = Screen::new(width);
        screen.prose(0, &[(BOLD, &format!("{}:", summary::who(run, finding.sample()))), (PLAIN, &what)]);
        finding.message().iter().for_each(|message| block::message(&mut screen, message, LINES_OF_A_MESSAGE));
        failure.into_iter().for_each(|failure| block::draw(&mut screen, failure, LINES_OF_A_MESSAGE));
        screen.finish()
    };
    let failure = finding.failures(section).first().copied();
    let mut drawn = draw(failure);
    // What went wrong comes after the input, so the input gives way first.
    let excess = drawn.lines().count().saturating_sub(room);
    if let Some((failure, input)) = failure.and_then(|failure| Some((failure, failure.input?))).filter(|_| excess > 0) {
        let kept = input.text.lines().count().saturating_sub(excess + 1).max(FEWEST_INPUT_LINES);
        let start = input.text.lines().take(kept).chain(input.text.lines().nth(kept).map(|_| "…"));
        let shorter = Preview { text: start.collect::<Vec<_>>().join("\n"), ..input.clone() };
        drawn = draw(Some(Failure { input: Some(&shorter), ..failure }));
    }
    let lines: Vec<&str> = drawn.lines().collect();
    if lines.len() <= room {
        return drawn;
    }
    let mut screen = Screen::new(width);
    lines[..room - 1].iter().for_each(|line| screen.line(0, line));
    screen.prose(4, &[(DIM, &format!("… {}; --verbose shows all", count(lines.len() - room + 1, "more line")))]);
    screen.finish()
}

/// What else is wrong with the submission whose first failure is shown.
fn draw_other_failures(screen: &mut Screen, section: &Section, finding: &Finding) {
    let failures = finding.failures(section);
    if let Some(others) = failures.get(1..).filter(|others| !others.is_empty()) {
        let names = list(others.iter().map(|failure| failure.case.name.as_str()), MOST_NAMES);
        screen.prose(0, &[(PLAIN, &format!("Also failed: {names}."))]);
    }
    if let Some(broken) = rules::in_full(finding.sample()).filter(|_| finding.kind != Kind::BrokenRule) {
        screen.prose(0, &[(PLAIN, "It also breaks the problem's rules:")]);
        block::message(screen, &broken, LINES_OF_RULES);
    }
}

fn draw_notes(screen: &mut Screen, summary: Summary) {
    let notes: Vec<String> = summary.review.into_iter().map(|(_, reason)| reason).chain(summary.notes).collect();
    notes.iter().take(MOST_NOTES).for_each(|note| screen.prose(0, &[(YELLOW, "note:"), (PLAIN, note)]));
    if notes.len() > MOST_NOTES {
        screen.prose(
            0,
            &[(DIM, &format!("… and {}; --verbose shows all.", count(notes.len() - MOST_NOTES, "more note")))],
        );
    }
}

/// Such as `sum.py: 2 of 5 cases passed (2 WA, 1 TLE; 40/100)`.
fn draw_row(screen: &mut Screen, run: &Shown, result: &SubmissionResult) {
    let mut tally: BTreeMap<Verdict, usize> = BTreeMap::new();
    result.cases.iter().for_each(|case| *tally.entry(case.verdict).or_default() += 1);
    let passed = tally.remove(&Verdict::Accepted).unwrap_or(0);
    let verdicts: Vec<String> = tally.iter().map(|(verdict, cases)| format!("{cases} {verdict}")).collect();
    let outcome = match result.ran() {
        true => format!("{passed} of {} passed", count(result.cases.len(), "case")),
        false => format!("no case was run: {}", result.verdict.words()),
    };
    let verdicts = if result.ran() { verdicts.join(", ") } else { String::new() };
    let mut asides = vec![verdicts, grade(result.score, result.max_score), standing(result)];
    asides.retain(|aside| !aside.is_empty());
    let style = match result.score {
        None => YELLOW,
        Some(_) if result.passed => GREEN,
        Some(_) => RED,
    };
    let (who, asides) = (format!("{}:", summary::who(run, result)), format!("({})", asides.join("; ")));
    screen.prose(0, &[(BOLD, &who), (style.bold(), &outcome), (PLAIN, &asides)]);
}
