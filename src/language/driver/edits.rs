//! Changes to a student's text that move no line.

use std::ops::Range;

/// Places are those in the original text, whatever has been changed before.
pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    /// It comes after whatever has been inserted there already.
    pub fn insert(&mut self, at: usize, added: impl Into<String>) {
        self.replace(at..at, added);
    }

    pub fn replace(&mut self, range: Range<usize>, added: impl Into<String>) {
        self.changes.push((range, added.into()));
    }

    pub fn blank(&mut self, range: Range<usize>) {
        let spaces: String = self.text[range.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
        self.replace(range, spaces);
    }

    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut changed, mut done) = (String::new(), 0);
        for (range, added) in &self.changes {
            changed.extend([&self.text[done..range.start.max(done)], added]);
            done = range.end.max(done);
        }
        changed + &self.text[done..]
    }
}
