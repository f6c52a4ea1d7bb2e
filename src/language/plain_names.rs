//! Gives sources names that a strict compiler accepts.

use super::file::File;
use super::layout::Layout;
use crate::names;

/// Compiles a copy of each source whose name does not start with a letter or a digit, or end in one of `extensions`.
/// Messages still show the name that it came with.
pub fn give(layout: &mut Layout, extensions: &[String]) {
    let mut sources: Vec<String> = layout.attempts.iter().flatten().cloned().collect();
    sources.sort();
    sources.dedup();
    for name in sources {
        let Some(mut plain) = plain_name(&name, extensions) else { continue };
        let Some(file) = layout.files.iter().find(|file| file.name == name).cloned() else { continue };
        while layout.files.iter().any(|file| file.name == plain) {
            plain.insert(names::folder(&name).len(), 'x');
        }
        layout.files.push(File { name: plain.clone(), ..file });
        layout.renames.push((names::base(&plain).to_owned(), names::base(&name).to_owned()));
        for used in layout.attempts.iter_mut().flatten().chain([&mut layout.entry]).filter(|used| **used == name) {
            used.clone_from(&plain);
        }
    }
}

/// Nothing if the name will do as it is.
fn plain_name(name: &str, extensions: &[String]) -> Option<String> {
    let base = names::base(name);
    let start = if base.starts_with(char::is_alphanumeric) { "" } else { "x" };
    let ending = match extensions.iter().any(|extension| base.ends_with(&format!(".{extension}"))) {
        true => base.to_owned(),
        false => format!("{}.{}", names::stem(names::without_txt(base)), extensions.first()?),
    };
    Some(format!("{}{start}{ending}", names::folder(name))).filter(|plain| plain != name)
}
