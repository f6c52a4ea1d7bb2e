//! The exports of course sites. Each site's file turns the names of entries into students and their uploads.

mod blackboard;
mod brightspace;
mod canvas;
mod export;
mod gradescope;
mod moodle;
mod students;

use self::export::{Export, Reading};
use super::author::Author;
use super::search::Search;
use super::tree::Node;
use crate::archive::Fault;

/// A name can fit several, as Blackboard's `HW_1_1001_attempt_…` fits Canvas, so the looser forms come last.
const EXPORTS: [&dyn Export; 6] = [
    &gradescope::Submissions,
    &moodle::Assignment,
    &brightspace::Assignment,
    &blackboard::Assignment,
    &canvas::Quiz,
    &canvas::Assignment,
];

/// Whether some site could have given an entry its name.
pub fn is_named(entry: &Node) -> bool {
    is_export(std::slice::from_ref(entry))
}

/// Whether sites named most of these entries. An ordinary name can look like a site's by chance, but most will not.
pub fn is_export(entries: &[Node]) -> bool {
    are_most(EXPORTS.iter().map(|export| export.count(entries)).max().unwrap_or(0), entries)
}

fn are_most(count: usize, entries: &[Node]) -> bool {
    count > 0 && 2 * count >= entries.len()
}

/// Takes out the entries that a site named, and gives their students and the notes on the export.
pub fn take(entries: &mut Vec<Node>, search: &Search) -> Result<(Vec<Author>, Vec<String>), Fault> {
    let mut reading = Reading::default();
    let is_main = |export: &&dyn Export| are_most(export.count(entries), entries);
    // The main site goes first, since a student may upload a file that another site has named.
    let (main, others): (Vec<_>, Vec<_>) = EXPORTS.into_iter().partition(is_main);
    for export in main.into_iter().chain(others.into_iter().filter(|export| export.is_unmistakable())) {
        if export.count(entries) > 0 {
            let own = entries.extract_if(.., |entry| export.has_name(&entry.name)).collect();
            export.read(own, search, &mut reading)?;
        }
    }
    entries.append(&mut reading.others);
    Ok((students::group(reading.entries, search), reading.notes))
}

/// Why entries that no site claimed may still be an export.
pub fn doubt(entries: &[Node]) -> Option<String> {
    gradescope::lacks_metadata(entries)
}
