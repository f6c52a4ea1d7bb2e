//! The data files that a program finds in its working folder at the start of every run.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
// On Windows a symbolic link needs a privilege that most users lack.
#[cfg(not(unix))]
use std::fs::hard_link as link;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::symlink as link;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::names;

/// The smallest files are copied for each run, up to this many and this many bytes in all. The rest are linked.
pub const MOST_COPIES: usize = 256;
pub const MOST_COPIED_BYTES: u64 = 8 * MIB;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct WorkingFiles {
    /// Sorted, so that each comes after the folder that holds it.
    folders: BTreeSet<String>,
    copies: Vec<DataFile>,
    links: Vec<DataFile>,
}

#[derive(Debug, Serialize, Deserialize)]
struct DataFile {
    name: String,
    /// Not a `PathBuf`, which cannot be serialised unless it is UTF-8.
    source: OsString,
    size: u64,
}

impl WorkingFiles {
    /// Decides which files are copied and which are linked.
    pub fn plan(named: &[(String, PathBuf)]) -> Result<Self> {
        let (mut folders, mut files) = (BTreeSet::new(), Vec::new());
        for (name, path) in named {
            if !names::stays_inside(name) {
                return Err(Error::judge(format_args!("the data file `{name}` would lie outside the working folder")));
            }
            let unreadable = |cause| Error::judge(Error::unreadable(path, cause));
            let source = path.canonicalize().map_err(unreadable)?;
            let size = source.metadata().map_err(unreadable)?.len();
            folders.extend(name.match_indices('/').map(|(end, _)| name[..end].to_owned()));
            files.push(DataFile { name: name.clone(), source: source.into(), size });
        }
        // Writing a second file of one name could follow the link that was made for the first.
        let mut taken: BTreeSet<_> = folders.iter().map(|name| same_name_key(name)).collect();
        files.retain(|file| taken.insert(same_name_key(&file.name)));
        files.sort_by(|a, b| (a.size, &a.name).cmp(&(b.size, &b.name)));
        let mut bytes = 0;
        let fits = |file: &&DataFile| {
            bytes += file.size;
            bytes <= MOST_COPIED_BYTES
        };
        let links = files.split_off(files.iter().take(MOST_COPIES).take_while(fits).count());
        Ok(Self { folders, copies: files, links })
    }

    /// Puts the files into an empty folder.
    pub fn place_in(&self, folder: &Path) -> io::Result<()> {
        for name in &self.folders {
            fs::create_dir_all(folder.join(name))?;
        }
        for file in &self.copies {
            copy(file.source.as_ref(), &folder.join(&file.name))?;
        }
        self.links.iter().try_for_each(|file| link(&file.source, folder.join(&file.name)))
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }
}

/// The room that they take, which is added to a program's scratch limits.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only the launcher limits the scratch folder"))]
impl WorkingFiles {
    /// Files, links and folders.
    pub fn count(&self) -> u64 {
        (self.folders.len() + self.copies.len() + self.links.len()) as u64
    }

    /// The size of a link is the length of its target's path.
    pub fn bytes(&self) -> u64 {
        let links = self.links.iter().map(|file| file.source.len() as u64);
        self.copies.iter().map(|file| file.size).chain(links).sum()
    }

    pub fn largest_file(&self) -> u64 {
        self.links.last().or(self.copies.last()).map_or(0, |file| file.size)
    }
}

/// Where files are unprotected, a program can write through a link. So there the links lead to copies that are made
/// once for a cell, and made again after a program has changed them.
pub struct LinkTargets {
    /// Each original, and its copy.
    files: Vec<(PathBuf, PathBuf)>,
    _folder: TempDir,
}

impl LinkTargets {
    /// Points the links at places in `folder`.
    pub fn new(working_files: &mut WorkingFiles, folder: TempDir) -> Self {
        let redirect = |(number, file): (usize, &mut DataFile)| {
            let target = folder.path().join(number.to_string());
            (std::mem::replace(&mut file.source, target.clone().into()).into(), target)
        };
        Self { files: working_files.links.iter_mut().enumerate().map(redirect).collect(), _folder: folder }
    }

    pub fn restore(&self) -> Result<()> {
        // Each copy is dated long ago, so that a write shows however coarse the file system's clock is.
        let untouched = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        for (original, target) in &self.files {
            if !fs::symlink_metadata(target).and_then(|facts| facts.modified()).is_ok_and(|time| time == untouched) {
                let _ = fs::remove_file(target);
                let copied = copy(original, target).and_then(|file| file.set_modified(untouched));
                copied.map_err(|cause| Error::unwritable(target, cause))?;
            }
        }
        Ok(())
    }
}

/// The file systems of macOS and Windows usually ignore case.
fn same_name_key(name: &str) -> String {
    if cfg!(target_os = "linux") { name.to_owned() } else { name.to_lowercase() }
}

/// Unlike `fs::copy`, this makes a writable copy of a read-only file, and needs no call that the launcher is denied.
fn copy(from: &Path, to: &Path) -> io::Result<File> {
    let (mut source, mut options) = (File::open(from)?, File::options());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(0o644 | source.metadata()?.mode() & 0o111);
    }
    let mut copy = options.write(true).create(true).truncate(true).open(to)?;
    io::copy(&mut source, &mut copy).map(|_| copy)
}
