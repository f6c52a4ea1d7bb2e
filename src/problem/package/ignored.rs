//! Warns of files that are ignored for their names, where they seem to be meant as a part of the package.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::listing::{file_name, is_ignored};
use super::loader::Loader;
use crate::files;
use crate::problem::findings::Findings;
use crate::problem::paths;

/// The folders whose contents can change a verdict.
const FOLDERS: &str = "data submissions include input_validators input_format_validators output_validator \
                       output_validators graders";
const DEEPEST: usize = 20;
const CAUSE: &str = "ignored, as a name in a package has only letters, digits, `_`, `.` and `-`, \
                     and does not start with `.` or `-`";

pub fn warnings(loader: &Loader<'_>) -> Vec<String> {
    let mut found: Vec<PathBuf> = Vec::new();
    for folder in FOLDERS.split_whitespace() {
        let mut walk = WalkDir::new(loader.home.join(folder)).max_depth(DEEPEST).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let Some(entry) = entry.ok().filter(|entry| is_ignored(&file_name(entry.path()))) else { continue };
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            if seems_meant(loader, folder, entry.path()) {
                found.push(entry.into_path());
            }
        }
    }
    let mut findings = Findings::default();
    findings.warn_of_all(loader.home, &found, CAUSE);
    findings.warnings
}

fn seems_meant(loader: &Loader<'_>, folder: &str, path: &Path) -> bool {
    let name = file_name(path);
    let is_case_or_source = paths::has_extension(path, &["in"]) || loader.languages.catalog.is_source(&name);
    if files::is_litter(&name) {
        // macOS keeps a file's attributes in `._NAME`.
        return is_case_or_source && !name.starts_with("._");
    }
    let is_for_program = || path.ancestors().any(|above| paths::has_extension(above, &["files"]));
    folder != "data" || is_case_or_source || path.is_dir() || is_for_program()
}
