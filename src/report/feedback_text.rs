//! A student's feedback as plain text, for a site that cannot show a web page.

use super::feedback::Feedback;
use super::phrases::grade;
use super::roster::{Roster, StudentWork};
use super::section::Section;
use super::{Concealed, adjustments, rules};
use crate::model::SubmissionResult;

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
        let mut parts = vec![heading(&format!("Feedback for {}", entry.full_name()), "=")];
        if roster.problems.len() > 1 {
            parts.push(format!("Total: {}", grade(entry.total(), roster.max_score())));
        }
        for section in &self.sections {
            parts.push(heading(section.title(), "-"));
            match entry.handed_in().find(|result| result.problem == section.problem.id) {
                Some(result) => {
                    let feedback = Feedback::of(section, result);
                    parts.extend(outcome(result, &feedback).into_iter().chain(cases(section, result, feedback)));
                }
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
fn outcome(result: &SubmissionResult, feedback: &Feedback) -> Vec<String> {
    let verdict = if result.is_nothing_handed_in() { "nothing handed in" } else { result.verdict.words() };
    let late = if result.is_late() { ", late" } else { "" };
    let mut parts = vec![format!("Grade: {} ({verdict}{late})", grade(result.score, result.max_score))];
    parts.extend(adjustments::has_any(result).then(|| adjustments::lines(&adjustments::steps(result))));
    parts.extend(result.program.as_ref().map(|program| format!("Graded: {program}")));
    parts.extend(feedback.unfinished.map(str::to_owned));
    parts.extend(feedback.message.map(|message| format!("No case could be run:\n{message}")));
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
fn cases<'a>(section: &Section<'a>, result: &'a SubmissionResult, feedback: Feedback) -> Vec<String> {
    let mut parts = Vec::from_iter(feedback.hidden);
    parts.extend(feedback.warnings.map(|warnings| format!("Warnings of the compiler:\n{warnings}")));
    let failures = feedback.failures.iter().chain(&feedback.memory_errors);
    parts.extend(failures.map(|failure| format!("* {}: {}", failure.case.name, failure.plain())));
    parts.extend(feedback.unexplained);
    let lines = result.cases.iter().map(|case| {
        let hidden = if section.failure(case).concealed { " (hidden case)" } else { "" };
        format!("\n  {}: {}{hidden}", case.name, case.verdict.words())
    });
    parts.extend(result.ran().then(|| format!("All cases:{}", lines.collect::<String>())));
    parts
}
