//! Markdown for a CI job summary.

use std::io::{self, Write};

use super::Shown;
use super::findings::{self, Finding};
use super::phrases::{grade, slowest, standing};
use super::section::Section;
use super::summary::Summary;
use crate::model::Verdict;
use crate::text::{self, count};

// GitHub drops a job summary of more than 1 MiB.
const ROWS: usize = 500;
const FINDINGS: usize = 15;
const FAILURES: usize = 5;
const NAMES: usize = 20;
const BLOCK_CHARS: usize = 3000;

pub fn write(run: &Shown, out: &mut dyn Write) -> io::Result<()> {
    let summary = Summary::of(run, NAMES);
    writeln!(out, "## {}\n", escape(&summary.headline))?;
    let notes = summary.notes.iter().take(NAMES).map(|note| format!("Note: {note}"));
    let more = summary.notes.len().saturating_sub(NAMES);
    let more = (more > 0).then(|| format!("… and {}.", count(more, "more note")));
    let facts = [format!("Verdicts: {}.", summary.verdicts), summary.conditions.clone()];
    for line in facts.into_iter().chain(summary.remarks.iter().cloned()).chain(notes).chain(more) {
        writeln!(out, "- {}", escape(&line))?;
    }
    let (adjusted, more) = summary.adjusted.split_at(ROWS.min(summary.adjusted.len()));
    list_by_name("Needs review", &summary.review, usize::MAX, out)?;
    list_by_name("Changed by the overrides", adjusted, BLOCK_CHARS, out)?;
    if !more.is_empty() {
        writeln!(out, "- … and {} more.", more.len())?;
    }
    for section in Section::all(run) {
        writeln!(out, "\n### {} ({})\n", escape(section.title()), section.facts())?;
        table(&section, out)?;
        let findings = findings::find(&section);
        let share = (FAILURES / findings.len().max(1)).max(1);
        for one in findings.iter().take(FINDINGS) {
            finding(&section, one, share, out)?;
        }
        if findings.len() > FINDINGS {
            writeln!(out, "\n… and {}.", count(findings.len() - FINDINGS, "other failure"))?;
        }
    }
    Ok(())
}

fn list_by_name(title: &str, items: &[(String, String)], chars: usize, out: &mut dyn Write) -> io::Result<()> {
    if !items.is_empty() {
        writeln!(out, "\n### {title}\n")?;
    }
    items
        .iter()
        .try_for_each(|(who, text)| writeln!(out, "- **{}**: {}", escape(who), escape(&text::clip(text, chars))))
}

fn table(section: &Section, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "| Submission | Verdict | Score | Cases passed | Slowest | |\n|---|---|--:|--:|--:|---|")?;
    let rows = if section.results.len() > ROWS { section.worst(ROWS) } else { section.results.clone() };
    for result in &rows {
        let passed = result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        let cells = [
            escape(&result.submission),
            result.verdict.to_string(),
            grade(result.score, result.max_score),
            format!("{passed}/{}", result.cases.len()),
            slowest(result),
            standing(result),
        ];
        writeln!(out, "| {} |", cells.join(" | "))?;
    }
    match section.results.len() - rows.len() {
        0 => Ok(()),
        more => writeln!(out, "\n… and {more} more."),
    }
}

fn finding(section: &Section, finding: &Finding, share: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n#### {}: {}", escape(&finding.who()), escape(&finding.what()))?;
    if finding.members.len() > 1 {
        writeln!(out, "\nSubmissions: {}", escape(&finding.names(NAMES)))?;
    }
    if let Some(message) = &finding.message() {
        fenced(message, out)?;
    }
    for failure in finding.failures(section).iter().take(share) {
        writeln!(out, "\n**{}** {}", failure.case.verdict, escape(&failure.case.name))?;
        fenced(&failure.plain(), out)?;
    }
    Ok(())
}

/// A code block that nothing in `text` can close.
fn fenced(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let text = text::clip(text.trim_end(), BLOCK_CHARS);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    writeln!(out, "\n{fence}text\n{text}\n{fence}")
}

/// One line that renders as itself: no markup, HTML, link, emoji or formula.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        match c {
            '\n' | '\t' => escaped.push(' '),
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '_' if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) => {
                escaped.push(c)
            }
            ':' if after.starts_with(' ') => escaped.push(c),
            '.' if before.ends_with("www") => escaped += "\\.",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' | ':' | '!' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
