//! Blackboard: a file for each upload and a receipt for each attempt, named after the assignment and the username.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

use super::export::{Export, ExportItem, ItemContent, Reading, pattern};
use crate::archive::Fault;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Moment, Site, Student};

/// Such as `Homework 1_studenta_attempt_2026-03-02-10-00-00_a.py`, and for the receipt `…-10-00-00.txt`.
pub struct Assignment;

/// The word "attempt" is translated. The `prefix` is the title and the username, and either may have a `_` in it.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(?<prefix>.+?_.+?)_(?<word>[^_\d]+)_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$")
});

/// A receipt's first line, such as `Name: Student A (studenta)`.
static WHO: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^:：]*[:：](?<name>.*)\((?<user>[^()]+)\)$"));

const GUESSED_USER: &str = "no receipt tells where the assignment's title ends and the username starts, so the \
                            username is a guess; keep Blackboard's `.txt` receipts with the files";

struct Name<'a> {
    prefix: &'a str,
    /// "attempt", or its translation.
    word: &'a str,
    time: Moment,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

impl Export for Assignment {
    fn has_name(&self, name: &str) -> bool {
        parse(name).is_some()
    }

    fn count(&self, entries: &[Node]) -> usize {
        let names: Vec<_> = entries.iter().filter_map(|entry| parse(&entry.name)).collect();
        // In `cs101_hw1_studenta_2026-03-02-10-00-00_a.py` it is the student's name that stands where "attempt" would.
        let is_sure =
            names.iter().any(|name| name.file.is_none()) || names.iter().all(|name| name.word == names[0].word);
        if is_sure { names.len() } else { 0 }
    }

    fn is_unmistakable(&self) -> bool {
        false
    }

    fn read(&self, entries: Vec<Node>, search: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let named: Vec<_> = entries.iter().filter_map(|entry| Some((entry, parse(&entry.name)?))).collect();
        let receipts = named.iter().filter(|(_, name)| name.file.is_none());
        let known: HashMap<_, _> = receipts
            .filter_map(|(receipt, name)| Some((name.prefix, student_in(&search.text_of(receipt), name.prefix)?)))
            .collect();
        let titles: BTreeSet<_> =
            known.iter().map(|(prefix, student)| &prefix[..prefix.len() - student.id.len()]).collect();
        let shared = shared_title(&named.iter().map(|(_, name)| name.prefix).collect());
        for (entry, Name { prefix, time, file, .. }) in &named {
            let by_title = || titles.iter().rev().find_map(|title| prefix.strip_prefix(title));
            let student = known.get(prefix).cloned().or_else(|| Some(Student::new(Site::Blackboard, "", by_title()?)));
            let doubt = (student.is_none() && prefix.matches('_').count() > 1).then_some(GUESSED_USER);
            let student = student.unwrap_or_else(|| Student::new(Site::Blackboard, "", &prefix[shared..]));
            let work = match file {
                Some(file) => ItemContent::named((*entry).clone(), file),
                None if has_typed_text(&search.text_of(entry)) => {
                    ItemContent::TypedIn(format!("attempt of {}", time.shown()), "text typed into Blackboard")
                }
                None => ItemContent::Receipt,
            };
            reading.entries.push(ExportItem { doubt, ..ExportItem::new(student, work).at(Some(*time)) });
        }
        Ok(())
    }
}

fn parse(name: &str) -> Option<Name<'_>> {
    let parts = NAME.captures(name)?;
    let clock = DateTime::strptime("%Y-%m-%d-%H-%M-%S", &parts["time"]).ok()?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    Some(Name {
        prefix: part("prefix")?,
        word: part("word")?,
        time: Moment { clock, offset: None },
        file: part("file"),
    })
}

/// Whom a receipt names, if that agrees with the name of its file.
fn student_in(receipt: &str, prefix: &str) -> Option<Student> {
    let parts = WHO.captures(receipt.trim_start().split(['\n', '\r']).next()?.trim_end())?;
    let (title, user) = prefix.split_at_checked(prefix.len().checked_sub(parts["user"].len())?)?;
    let agrees = title.ends_with('_') && user.eq_ignore_ascii_case(&parts["user"]);
    agrees.then(|| Student::new(Site::Blackboard, parts["name"].trim(), user))
}

/// Whether an English receipt holds text that the student typed into the site.
fn has_typed_text(receipt: &str) -> bool {
    let receipt = receipt.split_whitespace().collect::<Vec<_>>().join(" ");
    let field = receipt.split_once("Submission Field:").map_or("", |(_, rest)| rest.trim_start());
    !field.is_empty() && !["There is no student submission text", "Comments:"].iter().any(|it| field.starts_with(it))
}

/// The length of the start that all prefixes share, up to a `_`. What is left of them then differs as they do.
fn shared_title(prefixes: &BTreeSet<&str>) -> usize {
    let (Some(first), Some(last)) = (prefixes.first(), prefixes.last()) else { return 0 };
    let mut ends = first.match_indices('_').map(|(at, _)| at + 1).filter(|&end| last.starts_with(&first[..end]));
    // With one student there is nothing to compare, and the longest username is the least likely to be another's.
    if first == last { ends.next() } else { ends.next_back() }.unwrap_or(0)
}
