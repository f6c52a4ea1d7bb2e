//! The files that may lie beside a case's input and answer.

use std::path::Path;

use walkdir::WalkDir;

use super::listing::{file_name, is_ignored};
use crate::model::units::MIB;
use crate::model::{Case, Data};
use crate::problem::findings::Findings;
use crate::problem::{case_io, paths};
use crate::{files, text};

/// What a contest judge shows in place of a case's real input or answer.
const DISPLAYED: [&str; 4] = ["interaction", "in.statement", "ans.statement", "out"];

/// Whether the package keeps the case's own files from solvers, by giving others to show.
pub fn has_other_display(input: &Path) -> bool {
    DISPLAYED.iter().any(|extension| input.with_extension(extension).is_file())
}

/// The text of `NAME.hint`.
pub fn hint(input: &Path, findings: &mut Findings) -> Option<String> {
    let path = Some(input.with_extension("hint")).filter(|path| path.is_file())?;
    let bytes = files::read(&path, MIB).map_err(|error| findings.warnings.push(error.to_string())).ok()?;
    Some(String::from_utf8_lossy(&text::as_unix_text(&bytes)).trim().to_owned()).filter(|hint| !hint.is_empty())
}

/// What `NAME.files` holds for the program's working folder.
pub fn working_files(input: &Path, findings: &mut Findings) -> Vec<(String, Data)> {
    let folder = input.with_extension("files");
    if !folder.is_dir() {
        return Vec::new();
    }
    read_files(&folder).map_err(|cause| findings.fault(&folder, cause)).unwrap_or_default()
}

fn read_files(folder: &Path) -> Result<Vec<(String, Data)>, String> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| !is_ignored(&file_name(entry.path())) && !paths::is_litter(entry.path())) {
        let entry = entry.map_err(|cause| format!("cannot be read: {cause}"))?;
        let name = case_io::file_name(&files::name_below(folder, entry.path()))?;
        if found.len() == Case::MOST_FILES {
            return Err(format!("holds more than {} files and folders", Case::MOST_FILES));
        }
        found.push(match entry.file_type() {
            kind if kind.is_dir() => (name + "/", Data::default()),
            kind if kind.is_file() => (name, Data::Verbatim(entry.into_path())),
            _ => return Err(format!("`{name}` is neither a file nor a folder")),
        });
    }
    case_io::check_size("a case's files", found.iter().map(|(_, data)| data), Case::MOST_FILE_BYTES)?;
    // A folder needs an entry of its own only if it is empty.
    let names: Vec<String> = found.iter().map(|(name, _)| name.clone()).collect();
    found.retain(|(name, _)| !name.ends_with('/') || !names.iter().any(|it| it != name && it.starts_with(name)));
    Ok(found)
}
