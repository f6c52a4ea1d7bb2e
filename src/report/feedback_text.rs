//! A student's feedback as plain text, for a site that cannot show a web page.

use super::roster::{Roster, StudentWork};
use super::section::{Section, grade, is_late};
use super::{Concealed, adjustments, rules};
use crate::model::{SubmissionResult, Verdict};
use crate::text::count;

/// It explains at most this many failures a problem, and lists the verdicts of the rest.
const FAILURES: usize = 20;
const RULE_WIDTH: usize = 60;

/// Makes the texts of one run.
pub struct Texts<'a> {
    sections: Vec<Section<'a>>,
}

impl<'a> Texts<'a> {
    pub fn of(run: &'a Concealed) -> Self {
        Self { sections: Section::all(run) }
    }

    /// The text for one of the roster's entries.
    pub fn text(&self, roster: &Roster, entry: &StudentWork<'a>) -> String {
        let name = entry.student().map(|student| &*student.name).filter(|name| !name.is_empty()).unwrap_or(entry.name);
        let mut parts = vec![heading(&format!("Feedback for {name}"), "=")];
        if roster.problems.len() > 1 {
            parts.push(format!("Total: {}", grade(entry.total(), roster.max_score())));
        }
        for section in &self.sections {
            parts.push(heading(section.title(), "-"));
            match entry.handed_in().find(|result| result.problem == section.problem.id) {
                Some(result) => parts.extend(outcome(result).into_iter().chain(cases(section, result))),
                None => parts.push("No submission was found for this problem.".into()),
            }
        }
        parts.iter().map(|part| part.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn heading(title: &str, mark: &str) -> String {
    format!("{title}\n{}", mark.repeat(RULE_WIDTH))
}

/// The grade, how it came about, and why no case ran.
fn outcome(result: &SubmissionResult) -> Vec<String> {
    let verdict = if result.is_nothing_handed_in() { "nothing handed in" } else { result.verdict.words() };
    let late = if is_late(result) { ", late" } else { "" };
    let mut parts = vec![format!("Grade: {} ({verdict}{late})", grade(result.score, result.max_score))];
    parts.extend(adjustments::has_any(result).then(|| adjustments::lines(&adjustments::steps(result))));
    parts.extend(result.program.as_ref().map(|program| format!("Graded: {program}")));
    match (result.score, result.auto_score) {
        (None, _) => parts.push(
            "Grading could not be finished, so there is no grade yet. That is not a zero, and no fault of yours."
                .into(),
        ),
        // What a broken judge says is for the teacher.
        (_, None) => {}
        _ => parts.extend(result.message.as_ref().map(|message| format!("No case could be run:\n{message}"))),
    }
    if result.groups.len() > 1 {
        let lines = result.groups.iter().map(|group| {
            let name = if group.name.is_empty() { "other cases" } else { &group.name };
            format!("{name}: {}\n", grade(group.score, group.max_score))
        });
        parts.push(lines.collect());
    }
    parts.extend(rules::in_full(result).map(|rules| format!("Broken rules:\n{rules}")));
    parts
}

/// What went wrong in the cases that a student may see, and then every case's verdict.
fn cases<'a>(section: &Section<'a>, result: &'a SubmissionResult) -> Vec<String> {
    let mut failures = section.failures(result);
    failures.retain(|failure| !failure.concealed && failure.case.verdict != Verdict::JudgeError);
    let mut parts = Vec::from_iter(section.hidden_failures(result));
    // The warnings go with the first failure, where one is shown.
    let warnings = result.warnings.as_ref().filter(|_| failures.is_empty());
    parts.extend(warnings.map(|warnings| format!("Warnings of the compiler:\n{warnings}")));
    failures.extend(section.memory_errors(result));
    parts.extend(failures.iter().take(FAILURES).map(|failure| format!("* {}: {}", failure.case.name, failure.plain())));
    if failures.len() > FAILURES {
        parts.push(format!("The list below has {}.", count(failures.len() - FAILURES, "more failure")));
    }
    let lines = result.cases.iter().map(|case| {
        let hidden = if section.failure(case).concealed { " (hidden case)" } else { "" };
        format!("\n  {}: {}{hidden}", case.name, case.verdict.words())
    });
    parts.extend(result.ran().then(|| format!("All cases:{}", lines.collect::<String>())));
    parts
}
