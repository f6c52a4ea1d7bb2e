//! The working folder of a program: its limits, and emptying it after each run.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::filter::Key;
use crate::model::Breach;
use crate::sandbox::MOST_SCRATCH_FILES;
use crate::sandbox::native::Doing;
use crate::sandbox::native::wire::Setup;

/// The options of its file system, which has a little more room than the limits so that exceeding them can be seen.
pub fn mount_options(setup: &Setup) -> String {
    let (bytes, files) = limits(setup);
    // Each file takes whole pages.
    let rounding = setup.working_files.count() * rustix::param::page_size() as u64;
    format!("mode=700,size={},nr_inodes={}", bytes + rounding + 1, files + 2)
}

fn limits(setup: &Setup) -> (u64, u64) {
    (setup.limits.scratch + setup.working_files.bytes(), MOST_SCRATCH_FILES + setup.working_files.count())
}

pub struct Scratch {
    path: PathBuf,
    key: Key,
    /// Both limits include what the working files take.
    pub most_bytes: u64,
    most_files: u64,
    /// Whether it is a file system of its own, which cannot hold much more than the limit.
    mounted: bool,
}

impl Scratch {
    pub fn new(path: PathBuf, key: Key, setup: &Setup) -> Self {
        let (most_bytes, most_files) = limits(setup);
        Self { path, key, most_bytes, most_files, mounted: setup.level.has_namespaces() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The limit for which a running program must be stopped before it fills the disk.
    pub fn breach_so_far(&self) -> Option<Breach> {
        if self.mounted { None } else { self.breach() }
    }

    fn breach(&self) -> Option<Breach> {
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
                if bytes > self.most_bytes {
                    return Some(Breach::Scratch);
                }
                if files > self.most_files {
                    return Some(Breach::ScratchFiles);
                }
            }
        }
        None
    }

    /// Empties it once no program is running, and returns the limit that its contents exceeded, if any.
    pub fn empty(&self) -> io::Result<Option<Breach>> {
        self.restore().doing("emptying the scratch folder")
    }

    pub fn is_empty(&self) -> io::Result<bool> {
        Ok(fs::read_dir(&self.path)?.next().is_none())
    }

    pub fn remove(&self) -> io::Result<()> {
        self.empty().and_then(|_| fs::remove_dir(&self.path))
    }

    fn restore(&self) -> io::Result<Option<Breach>> {
        match fs::symlink_metadata(&self.path) {
            Ok(facts) if facts.is_dir() && facts.mode() & 0o777 == 0o700 => {}
            Ok(facts) if facts.is_dir() => self.unlock(&self.path)?,
            // An unconfined program can remove the folder, or leave a link in its place.
            Ok(_) => self.remove_file(&self.path).and_then(|()| fs::create_dir(&self.path))?,
            Err(_) => fs::create_dir(&self.path)?,
        }
        if self.is_empty()? {
            return Ok(None);
        }
        let breach = self.breach();
        let mut moved = 0;
        while self.remove_a_layer(&mut moved)? {}
        Ok(breach)
    }

    /// Removes what is at the top, lifting deeper folders to take its place, so that no depth is too great.
    fn remove_a_layer(&self, moved: &mut u64) -> io::Result<bool> {
        let mut found = false;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            found = true;
            if !entry.file_type()?.is_dir() {
                self.remove_file(&entry.path())?;
                continue;
            }
            self.unlock(&entry.path())?;
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                if inner.file_type()?.is_dir() {
                    self.unlock(&inner.path())?;
                    fs::rename(inner.path(), self.unused_name(moved))?;
                } else {
                    self.remove_file(&inner.path())?;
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

    /// Without the key, the filter might refer this call to the launcher that is making it.
    pub fn remove_file(&self, file: &Path) -> io::Result<()> {
        self.key.unlink(&CString::new(file.as_os_str().as_bytes())?)
    }

    fn unlock(&self, folder: &Path) -> io::Result<()> {
        self.key.chmod(&CString::new(folder.as_os_str().as_bytes())?, 0o700)
    }
}
