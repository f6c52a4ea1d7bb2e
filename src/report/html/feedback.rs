//! A page for each student. It has that student's results only, and no script.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use askama::Template;

use super::parts::Block;
use crate::error::{Error, Result};
use crate::files;
use crate::model::{SubmissionResult, Verdict};
use crate::report::Concealed;
use crate::report::roster::{Roster, StudentWork};
use crate::report::section::{Section, figures, grade, is_late};
use crate::text::count;

/// A page explains at most this many failures a problem, and lists the verdicts of the rest.
const FAILURES: usize = 20;
const LONGEST_NAME: usize = 80;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    name: &'a str,
    /// Over several problems.
    total: Option<String>,
    problems: Vec<Problem<'a>>,
}

struct Problem<'a> {
    section: &'a Section<'a>,
    result: Option<&'a SubmissionResult>,
    failures: Vec<Block<'a>>,
    unexplained: usize,
    memory_errors: Vec<Block<'a>>,
}

/// Writes every page that it can, and reports the first that it could not.
pub fn write_feedback(run: &Concealed, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))?;
    let (roster, sections) = (Roster::of(run), Section::all(run));
    let sections: HashMap<_, _> = sections.iter().map(|section| (&section.problem.id, section)).collect();
    let write = |entry: &StudentWork| {
        let problems = roster.problems.iter().zip(&entry.results);
        let page = Page {
            name: entry
                .student()
                .filter(|student| !student.name.is_empty())
                .map_or(entry.name, |student| &student.name),
            total: (roster.problems.len() > 1).then(|| grade(entry.total(), roster.max_score())),
            problems: problems
                .filter_map(|(first, result)| Some(problem(sections.get(&first.problem)?, *result)))
                .collect(),
        };
        files::replace_with(&folder.join(file_name(entry.name)), |out| page.write_into(out))
    };
    let failures: Vec<_> = roster.entries.iter().filter_map(|entry| write(entry).err()).collect();
    match &failures[..] {
        [] => Ok(()),
        [only] => Err(only.clone()),
        [first, rest @ ..] => Err(Error::judge(format!("{first}, nor can {}", count(rest.len(), "other page")))),
    }
}

fn problem<'a>(section: &'a Section<'a>, result: Option<&'a SubmissionResult>) -> Problem<'a> {
    let mut failures = result.map(|result| section.failures(result)).unwrap_or_default();
    // What a broken checker says is for the teacher.
    failures.retain(|failure| !failure.concealed && failure.case.verdict != Verdict::JudgeError);
    let unexplained = failures.len().saturating_sub(FAILURES);
    let blocks = |failures: Vec<_>| failures.into_iter().take(FAILURES).map(Block::new).collect();
    let memory_errors = blocks(result.map(|result| section.memory_errors(result)).unwrap_or_default());
    Problem { section, result, failures: blocks(failures), unexplained, memory_errors }
}

/// Depends on the name alone, so it stays the same when the class changes. A name that some file system would refuse,
/// or confuse with another, is simplified and gets a digest after a `~`, which no plain name has.
fn file_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    let plain = name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_' | '.'));
    if plain && !device && name.len() <= LONGEST_NAME && name.starts_with(char::is_alphanumeric) {
        return format!("{name}.html");
    }
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let simple = if words.is_empty() { "student".into() } else { words.join("-") };
    let simple: String = simple.char_indices().take_while(|&(at, _)| at < LONGEST_NAME).map(|(_, c)| c).collect();
    format!("{simple}~{}.html", &blake3::hash(name.as_bytes()).to_hex()[..12])
}
