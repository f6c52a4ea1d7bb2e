//! The files in a package's folders.

use std::path::{Path, PathBuf};

use crate::problem::paths;

/// What is in a folder, if there is one, without what the format says to ignore.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = paths::entries(folder).unwrap_or_default();
    paths.retain(|path| !is_ignored(&file_name(path)));
    paths
}

/// Whether the format has a judge behave as if a file or folder of this name were not there.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with(['.', '-']) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}

/// Whether it could be a program, and is no note or header that lies beside one.
pub fn may_be_program(path: &Path) -> bool {
    path.is_dir() || !paths::has_extension(path, &["md", "txt", "h", "hpp"])
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `name` is how a package's YAML files would refer to the program at `path`.
pub fn is_called(path: &Path, name: &str) -> bool {
    [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()))
}
