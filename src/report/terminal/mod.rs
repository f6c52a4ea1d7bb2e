//! The report that a person reads in a terminal or a CI log.

mod block;
mod brief;
mod changes;
mod grid;
mod plan;
mod screen;
mod similar;

use std::collections::BTreeSet;

pub use self::brief::brief;
pub use self::changes::changes;
pub use self::plan::plan;
use self::screen::{BOLD, DIM, GREEN, PLAIN, RED, Screen, YELLOW};
pub use self::similar::similar;
use super::Shown;
use super::findings::{self, Finding, Kind};
use super::section::Section;
use super::summary::{Summary, Tone};
use crate::model::{CaseResult, Preview};
use crate::text::count;

/// How much of each thing is shown.
struct Budget {
    mistakes: usize,
    /// Findings of any other one kind.
    others: usize,
    examples: usize,
    /// Failures, shared between a problem's findings. Each gets at least one.
    failures: usize,
    names: usize,
    notes: usize,
    adjusted: usize,
    lines: usize,
}

const ALL: usize = usize::MAX;
const BRIEF: Budget =
    Budget { mistakes: 5, others: 3, examples: 8, failures: 4, names: 6, notes: 8, adjusted: 40, lines: 10 };
const VERBOSE: Budget = Budget {
    mistakes: ALL,
    others: ALL,
    examples: ALL,
    failures: ALL,
    names: ALL,
    notes: ALL,
    adjusted: ALL,
    lines: ALL,
};

/// The whole report, with styles. Unless `verbose`, only the list for review grows with the class.
pub fn render(run: &Shown, width: usize, verbose: bool) -> String {
    let budget = if verbose { &VERBOSE } else { &BRIEF };
    let mut screen = Screen::new(width);
    let mut left_out = LeftOut::default();
    for section in Section::all(run) {
        screen.gap();
        screen.prose(0, &[(BOLD.underline(), section.title()), (DIM, &format!("({})", section.facts()))]);
        screen.gap();
        grid::draw(&mut screen, &section, verbose);
        let large = !verbose && section.results.len() > grid::ALL_ROWS;
        left_out.details |= large;
        draw_findings(&mut screen, &section, budget, large, &mut left_out);
    }
    draw_summary(&mut screen, Summary::of(run, budget.names), budget, left_out);
    screen.finish()
}

/// One failure's block, with styles.
pub fn failure(result: &CaseResult, input: Option<&Preview>, width: usize) -> String {
    let mut screen = Screen::new(width);
    block::draw(&mut screen, super::failure::Failure::new(result, input), ALL);
    screen.finish()
}

/// Paragraphs that follow the report, each marked with what it is about.
pub fn remarks(topic: &str, paragraphs: &[String], width: usize) -> String {
    let mut screen = Screen::new(width);
    paragraphs.iter().for_each(|text| screen.prose(0, &[(YELLOW, &format!("{topic}:")), (PLAIN, text)]));
    screen.finish()
}

/// What a flag would add.
#[derive(Default)]
struct LeftOut {
    details: bool,
    hidden: bool,
    judge_messages: bool,
}

fn draw_findings(screen: &mut Screen, section: &Section, budget: &Budget, large: bool, left_out: &mut LeftOut) {
    let all = findings::find(section);
    let share = (budget.failures / all.len().max(1)).max(1);
    for alike in all.chunk_by(|a, b| a.kind == b.kind) {
        let (limit, noun) = match alike[0].kind {
            Kind::JudgeError => (budget.others, "other judge error"),
            Kind::Surprise => (budget.mistakes, "other surprise"),
            Kind::Mistake => (budget.mistakes, "other mistake"),
            Kind::BrokenRule => (budget.mistakes, "other broken rule"),
            Kind::MemoryError => (budget.others, "other memory error"),
            Kind::Unbuilt => (budget.others, "other build error"),
            Kind::Expected => (if large { 0 } else { budget.examples }, "other expected failure"),
            Kind::Skipped => (budget.examples, "other skip"),
        };
        let mut alike: Vec<_> = alike.iter().collect();
        if alike[0].kind == Kind::Expected && alike.len() > limit {
            let mut seen = BTreeSet::new();
            let (first, repeats): (Vec<_>, _) = alike.iter().partition(|one| seen.insert(one.sample().verdict));
            alike = [first, repeats].concat();
        }
        let (shown, rest) = alike.split_at(limit.min(alike.len()));
        let share = if alike[0].kind == Kind::Expected && budget.failures < ALL { 1 } else { share };
        shown.iter().for_each(|finding| draw_finding(screen, section, finding, budget, share, left_out));
        if !rest.is_empty() && !shown.is_empty() {
            let members: usize = rest.iter().map(|finding| finding.members.len()).sum();
            let whose = if members > rest.len() { format!(" in {members} submissions") } else { String::new() };
            screen.gap();
            screen.prose(0, &[(DIM, &format!("… and {}{whose}.", count(rest.len(), noun)))]);
            left_out.details = true;
        }
    }
}

fn draw_finding(
    screen: &mut Screen,
    section: &Section,
    finding: &Finding,
    budget: &Budget,
    share: usize,
    left_out: &mut LeftOut,
) {
    screen.gap();
    screen.prose(0, &[(BOLD, &format!("{}:", finding.who())), (PLAIN, &finding.what())]);
    if finding.members.len() > 1 {
        screen.prose(2, &[(DIM, &finding.names(budget.names))]);
    }
    if let Some(message) = &finding.message() {
        block::message(screen, message, budget.lines);
    }
    let failures = finding.failures(section);
    for &failure in failures.iter().take(share) {
        block::draw(screen, failure, budget.lines);
        left_out.hidden |= failure.concealed;
        left_out.judge_messages |= section.is_concealed() && failure.case.details().is_message_private;
    }
    left_out.details |= failures.len() > share;
}

fn draw_summary(screen: &mut Screen, summary: Summary, budget: &Budget, mut left_out: LeftOut) {
    screen.gap();
    for note in summary.notes.iter().take(budget.notes) {
        screen.prose(0, &[(YELLOW, "note:"), (PLAIN, note)]);
    }
    if summary.notes.len() > budget.notes {
        screen.prose(0, &[(DIM, &format!("… and {}.", count(summary.notes.len() - budget.notes, "more note")))]);
        left_out.details = true;
    }
    screen.gap();
    let (shown, rest) = summary.adjusted.split_at(budget.adjusted.min(summary.adjusted.len()));
    screen.list_by_name(BOLD, "Changed by the overrides", shown);
    if !rest.is_empty() {
        screen.prose(2, &[(DIM, &format!("… and {} more.", rest.len()))]);
        left_out.details = true;
    }
    screen.gap();
    screen.review(&summary.review);
    let style = match summary.tone {
        Tone::Good => GREEN,
        Tone::Bad => RED,
        Tone::Unsure => YELLOW,
    };
    let verdicts = if summary.verdicts.is_empty() { String::new() } else { format!("({})", summary.verdicts) };
    screen.prose(0, &[(style.bold(), &summary.headline), (PLAIN, &verdicts)]);
    summary.remarks.iter().for_each(|remark| screen.prose(0, &[(PLAIN, remark)]));
    screen.prose(0, &[(DIM, &summary.conditions)]);
    let details = if left_out.details { "--verbose shows every row and failure." } else { "" };
    let hidden = match (left_out.hidden, left_out.judge_messages) {
        (true, true) => "--show-hidden opens the hidden cases and the checker's messages.",
        (true, false) => "--show-hidden opens the hidden cases.",
        (false, true) => "--show-hidden opens the checker's messages.",
        (false, false) => "",
    };
    screen.prose(0, &[(DIM, details), (DIM, hidden)]);
}
