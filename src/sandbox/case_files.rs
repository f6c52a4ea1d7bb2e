//! The files of one case: putting them into the working folder, and finding those that the program left there.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::model::NoFile;
use crate::names;

/// Writes one file, or makes a folder if the name ends with `/`. Whatever has that name goes first, through `remove`,
/// because it may be a link to a file that is shared.
pub fn place(
    folder: &Path,
    name: &str,
    mut contents: impl Read,
    remove: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<()> {
    if !names::stays_inside(name) {
        return Err(io::Error::other(format!("`{name}` would lie outside the working folder")));
    }
    if name.contains('/') {
        fs::create_dir_all(folder.join(names::folder(name)))?;
    }
    if name.ends_with('/') {
        return Ok(());
    }
    let path = folder.join(name);
    if fs::symlink_metadata(&path).is_ok() {
        remove(&path)?;
    }
    let mut start = Vec::with_capacity(4096);
    contents.by_ref().take(4096).read_to_end(&mut start)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if start.starts_with(b"#!") { 0o755 } else { 0o644 });
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    io::copy(&mut start.as_slice().chain(contents), &mut file).map(drop)
}

/// Opens a file that a program left, and takes its size from `room`. No link is followed at any step of its name, and
/// no pipe is opened. Nothing of the program may still be running, or it could swap the file after the check.
pub fn open_left(folder: &Path, name: &str, room: &mut u64) -> Result<File, NoFile> {
    if !names::stays_inside(name) {
        return Err(NoFile::Missing);
    }
    let facts = |path: &Path| {
        let facts = fs::symlink_metadata(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::PermissionDenied => NoFile::Unreadable,
            _ => NoFile::Missing,
        })?;
        if facts.is_symlink() { Err(NoFile::Link) } else { Ok(facts) }
    };
    let mut path = folder.to_owned();
    let mut last = facts(&path)?;
    for part in Path::new(name).components() {
        path.push(part);
        last = facts(&path)?;
    }
    if !last.is_file() {
        return Err(NoFile::NotAFile);
    }
    *room = room.checked_sub(last.len()).ok_or(NoFile::TooLarge)?;
    File::open(path).map_err(|_| NoFile::Unreadable)
}
