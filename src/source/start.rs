//! The start of a file that may be too large to read whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::decode;
use crate::model::units::KIB;

/// Enough of a file's text to fill `room`, and whether there is more. `None` for what is no text, such as an executable.
pub fn start_of(path: &Path, room: usize, encoding: Option<&str>) -> Option<(String, bool)> {
    // UTF-16 takes two bytes for each that is kept, and the rest is read to tell whether there is more.
    let most = 2 * room as u64 + 4 * KIB;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok()?;
    let is_longer = bytes.len() as u64 == most;
    Some((decode(bytes, encoding).ok().filter(|it| !it.text.contains('\0'))?.text, is_longer))
}
