//! Tells a student how to name their work, where the command suggests a mistake.

use std::fs;
use std::path::Path;

use super::inputs::full_path;
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::model::{Problem, Run, Verdict};
use crate::source::Catalog;
use crate::{files, names};

const SEVERAL_FILES: &str = "keep them in a folder of their own, and name that after --program";

/// Refuses a command that would grade a kit's own files, or nothing.
pub fn check(problems: &[Problem], targets: &Targets, with_reference: bool) -> Result<()> {
    let advice = format!("Name your file after the kit. If you have several files, {SEVERAL_FILES}.");
    let given: Vec<_> = targets.submissions.iter().chain(&targets.programs.folders).collect();
    for kit in problems.iter().filter(|problem| problem.is_kit) {
        if given.is_empty() && kit.examples.is_none() && !with_reference {
            return Err(Error::input(format!("nothing to grade. {advice}")));
        }
        let home = full_path(kit.archive.as_ref().unwrap_or(&kit.path));
        // A hidden folder is no part of a submission.
        let is_read = |below: &Path| !below.iter().any(|part| files::is_litter(&part.to_string_lossy()));
        if let Some(folder) = given.iter().find(|path| home.strip_prefix(full_path(path)).is_ok_and(is_read)) {
            let cause = format!("holds the kit, whose files would be graded as yours. {advice}");
            return Err(Error::input(cause).at(folder));
        }
    }
    Ok(())
}

/// A note, where the files of one program may have been graded apart.
pub fn advice_on_files(run: &Run, targets: &Targets, catalog: &Catalog) -> Option<String> {
    let first = run.results.first().filter(|_| targets.programs.folders.is_empty())?;
    let named = targets.submissions.first()?;
    if run.results.iter().any(|result| result.submission != first.submission) {
        return Some(format!("These were graded as separate programs. If the files make one, {SEVERAL_FILES}."));
    }
    let has_broken = run.results.iter().any(|it| matches!(it.verdict, Verdict::CompileError | Verdict::RunTimeError));
    let file = Some(full_path(named)).filter(|file| has_broken && file.is_file())?;
    let own = names::decode(file.file_name()?);
    let beside = fs::read_dir(file.parent()?).ok()?.flatten().map(|entry| names::decode(&entry.file_name()));
    let other = beside.filter(|name| *name != own && catalog.is_source(name) && !files::is_litter(name)).min()?;
    Some(format!("Only {own} was graded. If it needs other files, such as {other}, {SEVERAL_FILES}."))
}
