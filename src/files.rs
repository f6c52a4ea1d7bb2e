//! Reading and replacing whole files safely.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::model::units::show_size;
use crate::sync::lock;

const DRAFT_PREFIX: &str = ".adjudge-draft-";

/// Reads a whole file, refusing one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let too_large = || Error::input(format!("is over the limit of {}", show_size(limit))).at(path);
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe or a device states no size, so the read is bounded too.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Gives `path` these contents, or leaves it as it was.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    replace_with(path, |out| out.write_all(contents))
}

/// Gives `path` what `write` produces, or leaves it as it was. Links and permissions stay.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    try_replace(path, true, write).map_err(|cause| Error::unwritable(path, cause))
}

/// The same for one of thousands of files that can be made again. It does not wait for the disk, which may take 20 ms
/// a file, so the file outlasts a kill but perhaps not a power cut.
pub fn replace_one_of_many(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    try_replace(path, false, write).map_err(|cause| Error::unwritable(path, cause))
}

fn try_replace(
    path: &Path,
    waits_for_disk: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        return fill(&File::options().write(true).open(path)?, write);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    if !folder.exists() {
        fs::create_dir_all(folder)?;
    }
    sweep_drafts(folder);
    // Unlike tempfile's own files, this one gets the permissions of any new file.
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock tells a sweep that the draft is in use. Where there are no locks, nothing is swept.
    let _ = draft.as_file().lock();
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    fill(draft.as_file(), write)?;
    if waits_for_disk {
        draft.as_file().sync_all()?;
    }
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Removes the drafts that a killed command left in a folder. Each folder is listed once, however many files go there.
fn sweep_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !lock(&SWEPT).insert(folder.to_owned()) {
        return;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)) {
        let Ok(facts) = draft.metadata() else { continue };
        // An empty draft may be so new that its writer has yet to lock it.
        let is_old = facts.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_secs(60)));
        let is_unlocked = || File::open(draft.path()).is_ok_and(|file| file.try_lock().is_ok());
        if facts.is_file() && (facts.len() > 0 || is_old) && is_unlocked() {
            let _ = fs::remove_file(draft.path());
        }
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

/// Whether a file or folder name is something that a desktop, an editor or a tool left behind.
pub fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    name.starts_with('.') || name.ends_with('~') || NAMES.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

/// The path of `path` below `root`, with `/` between its parts on every system.
pub fn name_below(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Creates a folder, and any above it, that only this user can enter. One that exists stays as it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Gives the owner back any permission that a program took away, so that the grader can copy and remove its work.
#[cfg(unix)]
pub fn restore_permissions(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        let Ok(entry) = fs::symlink_metadata(&path) else { continue };
        let (mode, needed) = (entry.permissions().mode(), if entry.is_dir() { 0o700 } else { 0o400 });
        if mode & needed != needed && !entry.is_symlink() {
            let _ = fs::set_permissions(&path, fs::Permissions::from_mode(mode | needed));
        }
        if entry.is_dir() {
            pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|child| child.path()));
        }
    }
}

#[cfg(not(unix))]
pub fn restore_permissions(_folder: &Path) {}
