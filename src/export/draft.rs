//! The files of an export while it is being made.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub struct Draft {
    root: PathBuf,
    /// Each file's name below the root, with whether it is executable.
    files: BTreeMap<String, bool>,
}

impl Draft {
    /// `root` need not exist yet.
    pub fn new(root: PathBuf) -> Self {
        Self { root, files: BTreeMap::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// In the order of their names, each with whether it is executable.
    pub fn files(&self) -> impl Iterator<Item = (&str, bool)> {
        self.files.iter().map(|(name, &is_executable)| (name.as_str(), is_executable))
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.add(name, false, contents.as_ref())
    }

    pub fn write_script(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.add(name, true, contents.as_ref())
    }

    pub fn copy(&mut self, name: &str, from: &Path) -> Result<()> {
        let file = fs::File::open(from).map_err(|cause| Error::unreadable(from, cause))?;
        self.add(name, is_executable(&file), file)
    }

    fn add(&mut self, name: &str, is_executable: bool, contents: impl io::Read) -> Result<()> {
        let path = self.root.join(name);
        create(&path, is_executable, contents).map_err(|cause| Error::unwritable(&path, cause))?;
        self.files.insert(name.to_owned(), is_executable);
        Ok(())
    }
}

/// Writes a new file, and any folders above it.
#[cfg_attr(not(unix), expect(unused_variables, reason = "Windows has no executable bit"))]
pub fn create(path: &Path, is_executable: bool, mut contents: impl io::Read) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o777 } else { 0o666 });
    io::copy(&mut contents, &mut options.write(true).create_new(true).open(path)?).map(drop)
}

#[cfg(unix)]
fn is_executable(file: &fs::File) -> bool {
    file.metadata().is_ok_and(|facts| std::os::unix::fs::MetadataExt::mode(&facts) & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_file: &fs::File) -> bool {
    false
}
