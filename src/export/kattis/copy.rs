//! Exports a problem that is a package already. A copy keeps what adjudge never reads: authors, licence, translations.

use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::model::Problem;
use crate::text;
use crate::{files, names};

/// DOMjudge's file, whose name the format would otherwise ignore.
const TIME_LIMIT_FILE: &str = ".timelimit";

pub fn write(problem: &Problem, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
    let (home, mut ignored) = (&problem.path, Vec::new());
    let real_home = home.canonicalize().map_err(|cause| Error::unreadable(home, cause))?;
    let walk = WalkDir::new(home).min_depth(1).follow_links(true).sort_by_file_name();
    let is_kept = |entry: &walkdir::DirEntry| {
        let name = files::name_below(home, entry.path());
        let is_litter = files::is_litter(names::base(&name));
        let is_kept = name == TIME_LIMIT_FILE || !is_litter && file_names::is_allowed(&name);
        ignored.extend((!is_kept && !is_litter).then_some(name));
        is_kept
    };
    let mut outside = Vec::new();
    for entry in walk.into_iter().filter_entry(is_kept) {
        let entry = entry.map_err(|cause| Error::unreadable(home, cause))?;
        let name = files::name_below(home, entry.path());
        if entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(|real| !real.starts_with(&real_home)) {
            outside.push(name.clone());
        }
        if entry.file_type().is_file() {
            draft.copy(&name, entry.path())?;
        }
    }
    notes.push("the problem is a package already, so it is copied in its own version of the format".into());
    if !outside.is_empty() {
        notes.push(format!(
            "these links lead out of the package, and what they lead to is copied: {}",
            text::short_list(outside)
        ));
    }
    if !ignored.is_empty() {
        notes.push(format!("left out, since the format ignores such names: {}", text::short_list(ignored)));
    }
    Ok(())
}
