//! Builds a recipe into a folder.

use std::fs;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::compile::LARGEST_BUILD;
use super::file::File;
use super::layout::OUT;
use super::recipe::{self, Recipe};
use super::{BuildError, project, windows_stack};
use crate::error::Error;
use crate::model::units::show_size;
use crate::sandbox::Sandbox;

impl Recipe {
    /// Builds into the empty folder `into`, which then holds all that a run needs and may be copied.
    /// `store` is for what builds share, now and in later runs.
    pub fn build(&self, sandbox: &Sandbox, into: &Path, store: &Path) -> Result<(), BuildError> {
        let into = &recipe::real_path(into)?;
        self.write_files(into)?;
        self.prepare(sandbox, store);
        if !self.built_quickly(sandbox, into, store)
            && let Some(failure) = self.attempt_all(sandbox, into)?
        {
            return Err(self.blame(sandbox, into, &failure));
        }
        if let Some(lack) = self.lack.as_ref().filter(|_| !self.spec.dialect.is_native()) {
            return Err(BuildError::rejected(lack));
        }
        if seal(into).map_err(|cause| Error::unwritable(into, cause))?
            > LARGEST_BUILD + self.layout.files.iter().map(File::size).sum::<u64>()
        {
            return Err(BuildError::rejected(format!(
                "the build made more than {} of files",
                show_size(LARGEST_BUILD)
            )));
        }
        self.project.map_or(Ok(()), |builder| project::collect(builder, into, &self.layout))?;
        if cfg!(windows) {
            windows_stack::enlarge(&into.join(OUT)).map_err(|cause| Error::unwritable(into, cause))?;
        }
        Ok(())
    }
}

/// Leaves only folders and plain files, so that no link leads whoever copies the build to another's file.
/// Gives their size.
fn seal(into: &Path) -> io::Result<u64> {
    let found: Vec<_> = WalkDir::new(into).min_depth(1).into_iter().collect::<Result<_, _>>()?;
    let mut size = 0;
    for entry in found.iter().filter(|entry| !entry.file_type().is_dir()) {
        let path = entry.path();
        if !entry.file_type().is_file() {
            let target = dunce::canonicalize(path).ok().filter(|target| target.starts_with(into) && target.is_file());
            fs::remove_file(path)?;
            let Some(target) = target else { continue };
            fs::hard_link(&target, path).or_else(|_| fs::copy(&target, path).map(drop))?;
        }
        size += fs::metadata(path)?.len();
    }
    Ok(size)
}
