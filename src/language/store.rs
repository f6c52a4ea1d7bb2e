//! Keeps what builds share, such as a precompiled header, from one command to the next.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::layout::{OUT, SRC};
use crate::files;

/// The entries of one kind in the store's folder.
pub struct Store<'a> {
    pub folder: &'a Path,
    /// What each entry's name starts with.
    pub prefix: &'static str,
    /// The most bytes in all of them. Beyond it, those that were used longest ago are removed.
    pub capacity: u64,
    /// An entry that was used this recently stays even so, since another command may be building with it.
    pub kept_unused: Duration,
}

const HASH_LENGTH: usize = 16;

impl Store<'_> {
    /// Where the entry for these settings lies once it has been made.
    pub fn entry(&self, settings: &str) -> PathBuf {
        self.folder.join(format!("{}{}", self.prefix, &blake3::hash(settings.as_bytes()).to_hex()[..HASH_LENGTH]))
    }

    /// The real path of an entry that exists, which then counts as just used.
    pub fn open(&self, entry: &Path) -> Option<PathBuf> {
        let _ = fs::File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
        dunce::canonicalize(entry).ok()
    }

    /// Has `build` fill a new build folder, and name the folder in it that becomes `entry`, or none if it failed.
    /// This fails too where another command has made the entry meanwhile.
    pub fn make(&self, entry: &Path, build: impl FnOnce(&Path) -> io::Result<Option<PathBuf>>) -> io::Result<()> {
        files::create_private_folder(self.folder)?;
        // Named like an entry, so that one which a killed command left is removed in its turn.
        let draft = tempfile::Builder::new().prefix(self.prefix).rand_bytes(HASH_LENGTH).tempdir_in(self.folder)?;
        let into = &dunce::canonicalize(draft.path())?;
        [SRC, OUT].iter().try_for_each(|name| fs::create_dir(into.join(name)))?;
        let Some(made) = build(into)? else { return Ok(()) };
        fs::rename(made, entry)?;
        drop(draft);
        self.remove_oldest(entry)
    }

    fn remove_oldest(&self, newest: &Path) -> io::Result<()> {
        let is_own = |name: &str| name.strip_prefix(self.prefix).is_some_and(|hash| hash.len() == HASH_LENGTH);
        let entries = fs::read_dir(self.folder)?.flatten().filter(|it| it.file_name().to_str().is_some_and(is_own));
        let mut entries: Vec<(SystemTime, PathBuf)> =
            entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
        entries.sort();
        let mut stored = 0;
        for (used, entry) in entries.iter().rev() {
            let files = WalkDir::new(entry).into_iter().flatten().filter_map(|file| file.metadata().ok());
            stored += files.map(|file| file.len()).sum::<u64>();
            if stored > self.capacity && entry != newest && used.elapsed().is_ok_and(|age| age > self.kept_unused) {
                // Another command may be removing it too.
                let _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}
