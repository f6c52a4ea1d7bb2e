//! A page for each student. It has that student's results only, and no script.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use askama::Template;
use rayon::prelude::*;

use super::parts::{Block, Status};
use super::source::Source;
use crate::error::{Error, Result};
use crate::files;
use crate::model::{Cancel, SubmissionResult, Verdict};
use crate::report::Concealed;
use crate::report::adjustments::{self, Step};
use crate::report::feedback::Feedback;
use crate::report::phrases::{figures, grade};
use crate::report::roster::{Roster, StudentWork};
use crate::report::section::Section;
use crate::report::teams::{self, Person};
use crate::text::count;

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
    feedback: Feedback<'a>,
    steps: Vec<Step>,
    source: Option<Source<'a>>,
}

/// Makes the pages of one run.
pub struct Pages<'a> {
    pub roster: Roster<'a>,
    sections: HashMap<&'a str, Section<'a>>,
}

impl<'a> Pages<'a> {
    pub fn of(run: &'a Concealed) -> Self {
        let sections = Section::all(run).into_iter().map(|section| (section.problem.id.as_str(), section));
        Self { roster: Roster::of(run), sections: sections.collect() }
    }

    /// Writes the page for one of the roster's entries.
    pub fn write(&self, entry: &StudentWork, out: &mut dyn Write) -> io::Result<()> {
        let problems = self.roster.problems.iter().zip(&entry.results);
        let page = Page {
            name: entry.full_name(),
            total: (self.roster.problems.len() > 1).then(|| grade(entry.total(), self.roster.max_score())),
            problems: problems
                .filter_map(|(first, result)| Some(problem(self.sections.get(&*first.problem)?, *result)))
                .collect(),
        };
        page.write_into(out)
    }
}

/// Writes every page that it can until it is cancelled, and reports the first that it could not.
pub fn write_feedback(run: &Concealed, folder: &Path, cancel: &Cancel) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))?;
    let pages = Pages::of(run);
    let write = |person: &Person| {
        files::replace_one_of_many(&folder.join(file_name(person.name)), |out| pages.write(person.graded, out))
    };
    let people = teams::people(&pages.roster);
    let wanted = people.par_iter().filter(|person| person.own.is_some() && !cancel.is_requested());
    let failures: Vec<_> = wanted.filter_map(|person| write(person).err()).collect();
    match &failures[..] {
        [] => Ok(()),
        [only] => Err(only.clone()),
        [first, rest @ ..] => Err(Error::judge(format!("{first}, nor can {}", count(rest.len(), "other page")))),
    }
}

fn problem<'a>(section: &'a Section<'a>, result: Option<&'a SubmissionResult>) -> Problem<'a> {
    Problem {
        section,
        result,
        feedback: result.map(|result| Feedback::of(section, result)).unwrap_or_default(),
        steps: result.map(adjustments::steps).unwrap_or_default(),
        source: result.and_then(|result| Source::new(section, result)),
    }
}

/// Depends on the name alone, so it stays the same when the class changes. A name that some file system would refuse,
/// or confuse with another, is simplified and gets a digest after a `~`, which no plain name has.
pub fn file_name(name: &str) -> String {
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
