//! The files in a package's folders.

use std::path::{Path, PathBuf};

use crate::problem::paths;

/// What is in a folder, if there is one, without what the format says to ignore.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = paths::entries(folder).unwrap_or_default();
    paths.retain(|path| !file_name(path).starts_with('-'));
    paths
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
