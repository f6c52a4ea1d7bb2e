//! The private folder in which one command unpacks and builds.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::files;

const PREFIX: &str = "adjudge-work-";
const LOCK: &str = "in-use";

/// Removed when dropped. One that a kill left behind is removed by the next command.
#[derive(Debug)]
pub struct WorkFolder {
    path: PathBuf,
    /// `None` only while it is dropped.
    lock: Option<File>,
}

impl WorkFolder {
    pub fn create() -> Result<Self> {
        let temporary = std::env::temp_dir();
        Self::create_in(&temporary).map_err(|cause| Error::unwritable(&temporary, cause))
    }

    fn create_in(temporary: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(temporary)?;
        // On Windows the standard library would give a `\\?\` path, which compilers do not take.
        let path = dunce::canonicalize(folder.path())?;
        // The lock gets its name only once it is held, so that no sweep can come between.
        let lock = File::create(path.join("locking"))?;
        if lock.try_lock().is_ok() {
            fs::rename(path.join("locking"), path.join(LOCK))?;
        }
        // From here on, `Drop` removes it.
        let _ = folder.keep();
        sweep(temporary);
        Ok(Self { path, lock: Some(lock) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A new folder inside, which is removed when dropped.
    pub fn subfolder(&self) -> Result<TempDir> {
        tempfile::Builder::new().prefix("").tempdir_in(&self.path).map_err(|cause| Error::unwritable(&self.path, cause))
    }

    /// A new folder inside, which lasts as long as this one.
    pub fn lasting_subfolder(&self) -> Result<PathBuf> {
        self.subfolder().map(TempDir::keep)
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        self.lock.take().into_iter().for_each(|lock| remove(&self.path, lock));
    }
}

/// The lock file goes last, so that a kill part-way leaves a folder that the next sweep still recognises.
fn remove(folder: &Path, lock: File) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.file_name() != LOCK) {
        if fs::remove_dir_all(entry.path()).is_err() {
            // A program or a build that was cut short may have left folders that their owner cannot enter or change.
            files::restore_permissions(&entry.path());
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    // Windows may keep a folder for as long as a file in it is open.
    drop(lock);
    let _ = fs::remove_dir_all(folder);
}

fn sweep(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        let lock = entry.path().join(LOCK);
        if is_ours
            && lock.is_file()
            && let Ok(lock) = File::open(lock)
            && lock.try_lock().is_ok()
        {
            remove(&entry.path(), lock);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_folder_is_swept_and_one_in_use_is_not() {
        let temporary = tempfile::tempdir().unwrap();
        let abandoned = temporary.path().join(format!("{PREFIX}old"));
        let in_use = WorkFolder::create_in(temporary.path()).unwrap();
        fs::create_dir(&abandoned).unwrap();
        fs::write(abandoned.join(LOCK), "").unwrap();
        WorkFolder::create_in(temporary.path()).unwrap();
        assert!(in_use.path().exists() && !abandoned.exists());
    }
}
