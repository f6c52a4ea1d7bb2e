//! Lists folders and sorts out file names, the same way for every layout of problem.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

/// What is in a folder, without litter, in the order of the names' bytes.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let listing = listing.map_err(|cause| Error::unreadable(folder, cause))?;
    let mut paths: Vec<_> = listing.iter().map(|entry| entry.path()).filter(|path| !is_litter(path)).collect();
    paths.sort();
    Ok(paths)
}

pub fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| files::is_litter(&name.to_string_lossy()))
}

pub fn is_yaml(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
