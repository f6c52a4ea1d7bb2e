//! The folder that each program finds empty.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::filter::Key;
use crate::sandbox::native::Doing;
use crate::sandbox::native::wire::Setup;

/// The most files and folders that it may hold.
pub const MOST_FILES: u64 = 10_000;

pub struct Scratch {
    path: PathBuf,
    key: Key,
    limit: u64,
    /// Whether it is a file system of its own, which cannot hold much more than the limit.
    mounted: bool,
}

impl Scratch {
    pub fn new(path: PathBuf, key: Key, setup: &Setup) -> Self {
        Self { path, key, limit: setup.limits.scratch, mounted: setup.level.has_namespaces() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a running program must be stopped before it fills the disk.
    pub fn is_overfull(&self) -> bool {
        !self.mounted && self.holds_too_much()
    }

    fn holds_too_much(&self) -> bool {
        let (mut files, mut bytes, mut pending) = (0, 0, vec![self.path.clone()]);
        while let Some(folder) = pending.pop() {
            let entries = fs::read_dir(folder).into_iter().flatten();
            for (entry, facts) in entries.flatten().filter_map(|entry| entry.metadata().ok().map(|it| (entry, it))) {
                files += 1;
                if facts.is_dir() {
                    pending.push(entry.path());
                } else {
                    bytes += facts.len() / facts.nlink().max(1);
                }
                if files > MOST_FILES || bytes > self.limit {
                    return true;
                }
            }
        }
        false
    }

    /// Empties it once no program is running, and says whether it held more than the limit.
    pub fn empty(&self) -> io::Result<bool> {
        self.restore().doing("emptying the scratch folder")
    }

    pub fn is_empty(&self) -> io::Result<bool> {
        Ok(fs::read_dir(&self.path)?.next().is_none())
    }

    pub fn remove(&self) -> io::Result<()> {
        self.empty().and_then(|_| fs::remove_dir(&self.path))
    }

    fn restore(&self) -> io::Result<bool> {
        match fs::symlink_metadata(&self.path) {
            Ok(facts) if facts.is_dir() && facts.mode() & 0o777 == 0o700 => {}
            Ok(facts) if facts.is_dir() => self.unlock(&self.path)?,
            // An unconfined program can remove the folder, or leave a link in its place.
            Ok(_) => fs::remove_file(&self.path).and_then(|()| fs::create_dir(&self.path))?,
            Err(_) => fs::create_dir(&self.path)?,
        }
        if self.is_empty()? {
            return Ok(false);
        }
        let overfull = self.holds_too_much();
        let mut moved = 0;
        while self.remove_a_layer(&mut moved)? {}
        Ok(overfull)
    }

    /// Removes what is at the top, lifting deeper folders to take its place, so that no depth is too great.
    fn remove_a_layer(&self, moved: &mut u64) -> io::Result<bool> {
        let mut found = false;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            found = true;
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            self.unlock(&entry.path())?;
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                if inner.file_type()?.is_dir() {
                    self.unlock(&inner.path())?;
                    fs::rename(inner.path(), self.unused_name(moved))?;
                } else {
                    fs::remove_file(inner.path())?;
                }
            }
            fs::remove_dir(entry.path())?;
        }
        Ok(found)
    }

    fn unused_name(&self, counter: &mut u64) -> PathBuf {
        loop {
            *counter += 1;
            let path = self.path.join(counter.to_string());
            if fs::symlink_metadata(&path).is_err() {
                return path;
            }
        }
    }

    fn unlock(&self, folder: &Path) -> io::Result<()> {
        self.key.chmod(&CString::new(folder.as_os_str().as_bytes())?, 0o700)
    }
}
