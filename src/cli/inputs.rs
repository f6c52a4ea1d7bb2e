//! Keeps reports from being written over what a run reads, or over one another.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::is_stdout;
use crate::error::{Error, Result};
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

/// `targets` are flags, each with the path that it writes to.
pub fn refuse_shared_places(targets: &[(&str, &Path)]) -> Result<()> {
    for (place, (flag, path)) in targets.iter().enumerate() {
        if let Some((other, _)) = targets[..place].iter().find(|(_, earlier)| same_place(earlier, path)) {
            let place = if is_stdout(path) { "stdout".into() } else { path.display().to_string() };
            return Err(Error::input(format!("{other} and {flag} would both write to {place}")));
        }
    }
    Ok(())
}

pub fn overwritten(input: &Path, flag: &str) -> Error {
    Error::input(format!("is an input, and {flag} would overwrite it")).at(input)
}

/// Whether two paths name one file, which need not exist yet. A device such as `/dev/null` may be shared.
pub fn same_place(a: &Path, b: &Path) -> bool {
    if is_stdout(a) || is_stdout(b) {
        return a == b;
    }
    let [a, b] = [a, b].map(full_path);
    a == b && (a.is_file() || a.is_dir() || !a.exists())
}

/// The absolute path, without links, of a file that need not exist yet.
pub fn full_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    fs::canonicalize(&path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => full_path(folder).join(name),
        _ => path.clone(),
    })
}
