//! Finds and reads a problem's statement, which grading never looks at.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::model::units::MIB;
use crate::text::Decoded;

const LARGEST: u64 = 16 * MIB;

/// The likeliest statement beside the problem's other files, and its extension.
pub fn find(problem: &Path) -> Option<(PathBuf, &'static str)> {
    let whole = std::path::absolute(problem).ok()?;
    let folder = if whole.is_dir() { &whole } else { whole.parent()? };
    let own = whole.file_stem()?.to_string_lossy();
    let mut present: Vec<_> = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).collect();
    present.sort();
    // Several problem files may share a folder, each with a statement of its own name.
    [&*own, "statement", "problem", "readme"].iter().find_map(|stem| {
        ["md", "tex", "txt", "pdf"].into_iter().find_map(|extension| {
            let wanted = format!("{stem}.{extension}");
            let is_it =
                |path: &&PathBuf| path.is_file() && path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&wanted));
            Some((present.iter().find(is_it)?.clone(), extension))
        })
    })
}

pub fn read(path: &Path) -> Result<String> {
    let decoded = Decoded::new(files::read(path, LARGEST)?).map_err(|cause| Error::input(cause).at(path))?;
    Ok(decoded.text.lines().map(|line| format!("{line}\n")).collect())
}
