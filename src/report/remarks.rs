//! What the teacher is told about a file that goes back to a course site.

use crate::text;

/// How many names a list shows, unless all are asked for.
const SHOWN: usize = 10;

#[derive(Default)]
pub struct Remarks {
    /// Each is a sentence, or the words that introduce some names.
    items: Vec<(String, Vec<String>)>,
}

impl Remarks {
    pub(super) fn say(&mut self, sentence: impl Into<String>) {
        self.items.push((sentence.into(), Vec::new()));
    }

    pub(super) fn list(&mut self, heading: &str, name: &str) {
        let name = text::one_line(name.as_bytes());
        match self.items.iter_mut().find(|(known, _)| known == heading) {
            Some((_, names)) => names.push(name),
            None => self.items.push((heading.to_owned(), vec![name])),
        }
    }

    pub(super) fn then(mut self, later: Self) -> Self {
        self.items.extend(later.items);
        self
    }

    pub fn paragraphs(&self, in_full: bool) -> Vec<String> {
        let paragraph = |(words, names): &(String, Vec<String>)| match names.len() {
            0 => words.clone(),
            all if in_full || all <= SHOWN => format!("{words}: {}.", names.join("; ")),
            all => format!("{words}: {}; and {} more, which --verbose lists.", names[..SHOWN].join("; "), all - SHOWN),
        };
        self.items.iter().map(paragraph).collect()
    }
}
