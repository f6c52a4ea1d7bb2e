//! Reads zip, tar and gzipped tar archives that anyone may have made.
//!
//! An entry's name is cleaned into a relative path before anything sees it, no link is ever created, and sizes are
//! counted as they are written.

mod budget;
mod entry;
mod index;
mod tar_file;
#[cfg(test)]
mod tests;
mod zip_file;

use std::fs;
use std::path::Path;

pub use budget::{Budget, Fault};
pub use entry::Kind;
pub use index::Archive;

use crate::error::{Error, Result};
use crate::files;
use crate::names::join;

/// Unpacks `zip` below `into`, without litter. A link becomes a copy, and must lead to something in the archive.
pub fn extract(zip: &Path, into: &Path, budget: &mut Budget) -> Result<()> {
    let archive = Archive::open(zip, budget.files());
    archive
        .and_then(|archive| extract_folder(&archive, "", into, 0, budget))
        .map_err(|fault| fault.into_error().at(zip))
}

fn extract_folder(
    archive: &Archive,
    folder: &str,
    into: &Path,
    depth: usize,
    budget: &mut Budget,
) -> Result<(), Fault> {
    budget.allow_depth(depth)?;
    fs::create_dir_all(into).map_err(Fault::unwritable)?;
    // Unlike other hidden files, `.timelimit` is a part of some problem packages.
    for name in archive.children(folder).into_iter().filter(|&name| !files::is_litter(name) || name == ".timelimit") {
        budget.spend_file(name)?;
        let member = join(folder, name);
        let dangling = || Fault::Broken(format!("the link `{member}` leads to nothing inside the archive"));
        let target = archive.resolve(&member, "").ok_or_else(dangling)?;
        match archive.kind(&target) {
            Some(Kind::Folder) => extract_folder(archive, &target, &into.join(name), depth + 1, budget)?,
            _ => archive.unpack(&target, &into.join(name), budget)?,
        }
    }
    Ok(())
}

/// A file's name without its archive extension, or `None` if it has none.
pub fn stem(name: &str) -> Option<&str> {
    [".zip", ".tar.gz", ".tgz", ".tar"].into_iter().find_map(|extension| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
        end.eq_ignore_ascii_case(extension).then_some(stem)
    })
}

impl Fault {
    /// The fault as the end of a whole run, for an archive that is not one student's.
    pub fn into_error(self) -> Error {
        match self {
            Self::Broken(cause) | Self::TooLarge(cause) => Error::input(cause),
            Self::Machine(cause) => Error::judge(cause),
        }
    }
}
