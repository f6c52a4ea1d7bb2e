//! Keeps reports from being written over what a run reads.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::model::Problem;
use crate::submission;

/// Whether the existing file or folder `target` belongs to one of the problems or to the `given` submissions.
pub fn is_input(target: &Path, problems: &[Problem], given: &[&PathBuf]) -> bool {
    let Ok(target) = fs::canonicalize(target) else { return false };
    let is_same = |path: &Path| fs::canonicalize(path).is_ok_and(|path| path == target);
    let given = given.iter().map(|path| path.as_path());
    if !target.is_file() {
        return target.is_dir() && given.clone().any(is_same);
    }
    let own = problems.iter().flat_map(|problem| [Some(problem.path.as_path()), problem.examples.as_deref()]).flatten();
    let is_inside =
        given.clone().chain(own.clone()).any(|path| fs::canonicalize(path).is_ok_and(|path| target.starts_with(path)));
    given.chain(own).chain(problems.iter().flat_map(Problem::paths)).any(is_same)
        || (is_inside && !may_be_report(&target))
}

/// Teachers keep reports and sheets in the class's folder, and write them afresh with each run.
fn may_be_report(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut head)).is_ok();
    ["json", "xml", "csv", "tsv"].contains(&&*extension)
        || submission::is_feedback_zip(path)
        || (is_read && (head.is_empty() || submission::is_report(&String::from_utf8_lossy(&head))))
}
