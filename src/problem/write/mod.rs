//! Writes a problem file that needs nothing of the problem that it is made from.
//!
//! A [`Writer`] has the settings and cases that ordinary keys can state, and `kit` adds all the rest.

mod case;
pub mod kit;
mod settings;
mod yaml;

use std::path::PathBuf;
use std::sync::Arc;

use crate::model::Problem;

/// A file that the problem file names.
pub enum Attachment {
    Bytes(Arc<[u8]>),
    Copy(PathBuf),
}

pub struct Writer<'p> {
    problem: &'p Problem,
    /// What each attached file's path starts with. It is empty, or ends with `/`.
    folder: String,
    /// Longer text goes to a file of its own.
    longest_inline: usize,
    pub text: String,
    /// Each under its path from the problem file's folder.
    pub attached: Vec<(String, Attachment)>,
}

impl<'p> Writer<'p> {
    pub fn new(problem: &'p Problem, folder: String, longest_inline: usize) -> Self {
        Self { problem, folder, longest_inline, text: String::new(), attached: Vec::new() }
    }

    /// Adds a key of the problem, if it has a value.
    fn entry(&mut self, key: &str, value: Option<String>) {
        self.text.extend(value.map(|value| format!("{key}: {value}\n")));
    }

    /// Adds a key whose value is a list, unless that is empty.
    pub fn list(&mut self, key: &str, items: &[String]) {
        self.entry(key, yaml::list(items));
    }

    /// Adds entries, which may span lines, as one item of a list.
    pub fn item(&mut self, indent: usize, entries: &[String]) {
        for (number, line) in entries.iter().flat_map(|entry| entry.lines()).enumerate() {
            self.text += &format!("{:indent$}{} {line}\n", "", if number == 0 { '-' } else { ' ' });
        }
    }

    /// Gives the file's path.
    pub fn attach(&mut self, name: &str, contents: Attachment) -> String {
        let path = format!("{}{name}", self.folder);
        self.attached.push((path.clone(), contents));
        path
    }
}
