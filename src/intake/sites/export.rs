//! What each site's reader provides.

use jiff::civil::DateTime;
use regex_lite::Regex;

use crate::archive::Fault;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Moment, Student, Upload};

/// One form of export.
pub trait Export {
    /// Whether a name has the form that the site gives to its entries.
    fn has_name(&self, name: &str) -> bool;

    /// How many of a folder's entries speak for its being this export.
    fn count(&self, entries: &[Node]) -> usize {
        entries.iter().filter(|entry| self.has_name(&entry.name)).count()
    }

    /// Whether no name has that form by chance, so that even a few such entries among others are the site's.
    fn is_unmistakable(&self) -> bool;

    /// Reads the entries that have such names.
    fn read(&self, entries: Vec<Node>, search: &Search, reading: &mut Reading) -> Result<(), Fault>;
}

#[derive(Default)]
pub struct Reading {
    pub entries: Vec<ExportItem>,
    /// Entries that turned out to be no known student's.
    pub others: Vec<Node>,
    pub notes: Vec<String>,
}

/// One entry of an export, and whose it is.
pub struct ExportItem {
    pub student: Student,
    pub work: ItemContent,
    /// Higher for a later upload. Zero where the site does not tell.
    pub serial: u64,
    pub time: Option<Moment>,
    /// How a feedback file's path starts in the zip that the site takes back, where it takes one.
    pub feedback_prefix: Option<String>,
    /// What was guessed about it.
    pub doubt: Option<&'static str>,
}

pub enum ItemContent {
    /// Under the name that the student gave it.
    File(Node),
    /// A folder of the site's, with the student's files in it. They are replaced together by a later upload of the
    /// name given here, or one by one if it is empty.
    Folder(Node, String),
    /// What was typed into the site, by name and kind.
    TypedIn(String, &'static str),
    /// The site's own record of an attempt.
    Receipt,
}

impl ExportItem {
    pub fn new(student: Student, work: ItemContent) -> Self {
        Self { student, work, serial: 0, time: None, feedback_prefix: None, doubt: None }
    }

    /// The same, as handed in at `time`.
    pub fn at(self, time: Option<Moment>) -> Self {
        let seconds = |time: Moment| time.since(Moment { clock: DateTime::MIN, offset: time.offset }).as_secs();
        Self { serial: time.map_or(0, |time| seconds(time).unsigned_abs()), time, ..self }
    }

    pub fn upload(&self, name: &str) -> Option<Upload> {
        (self.serial > 0).then(|| Upload { serial: self.serial, name: name.to_owned(), time: self.time })
    }
}

impl ItemContent {
    /// The entry as the student's file `name`. A folder with no such name is the site's own.
    pub fn named(entry: Node, name: &str) -> Self {
        match name {
            "" if entry.is_folder() => Self::Folder(entry, String::new()),
            "" => Self::File(entry),
            _ => Self::File(Node { name: name.to_owned(), ..entry }),
        }
    }
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
