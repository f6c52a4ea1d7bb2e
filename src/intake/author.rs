//! Who handed in what, before any file is read.

use super::search::Search;
use super::tree::Node;
use crate::model::{Expectation, Student, Upload};
use crate::names;

/// One of the files or folders that lie side by side in a student's work.
#[derive(Clone)]
pub struct Handed {
    pub node: Node,
    /// Where a course site tells the order of uploads. For a folder whose entries each count as one, it has no name.
    pub upload: Option<Upload>,
}

impl Handed {
    /// Higher for a later upload. Zero where the order is not known.
    pub fn serial(&self) -> u64 {
        self.upload.as_ref().map_or(0, |upload| upload.serial)
    }
}

/// Whoever handed something in: a student, or an example solution.
#[derive(Default)]
pub struct Author {
    pub name: String,
    /// The same for one person in the folders of several problems.
    pub identity: String,
    pub entries: Vec<Handed>,
    /// What was typed into a course site, or uploaded and never read, by name and kind.
    pub typed_in: Vec<(String, &'static str)>,
    pub student: Option<Student>,
    pub feedback_prefix: Option<String>,
    pub expectation: Option<Expectation>,
    /// The one problem that the entries are for, where their place says so.
    pub problem: Option<usize>,
    /// Whether it stands for a program rather than a person, so that nothing is missed for other problems.
    pub is_sample: bool,
    /// Whether it was named on the command line.
    pub is_direct: bool,
    pub notes: Vec<String>,
    /// What was guessed in reading a course site's export.
    pub doubts: Vec<&'static str>,
}

impl Author {
    pub fn of(node: Node, name: String) -> Self {
        let identity = names::slug(node.title());
        Self { name, identity, entries: vec![Handed { node, upload: None }], ..Self::default() }
    }

    /// A file or a program's folder from the command line.
    pub fn direct(node: Node, typed: &str, search: &Search) -> Self {
        let problem = names::problem_within(node.title(), search.problems).filter(|_| !node.is_folder());
        let problem = problem.map(|(problem, _)| problem).or(names::problem_called(&node.name, search.problems));
        Self { problem, is_sample: problem.is_some(), is_direct: true, ..Self::of(node, typed.to_owned()) }
    }
}

#[derive(Default)]
pub struct Class {
    pub authors: Vec<Author>,
    /// How to have it read as a class, should it come to one submission.
    pub other_reading: Option<String>,
    pub notes: Vec<String>,
    /// Why its rows may not be the right ones.
    pub doubts: Vec<String>,
}

impl Class {
    pub fn of_one(author: Author) -> Self {
        Self { authors: vec![author], ..Self::default() }
    }
}
