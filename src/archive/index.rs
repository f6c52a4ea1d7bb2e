//! A zip archive as a tree of cleaned names, from which single files are unpacked.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::budget::too_many;
use super::{Budget, Fault, join};

const ENCRYPTED: &str = "the archive is encrypted with a password";
const LINKS_FOLLOWED: usize = 16;
const LONGEST_LINK: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With the size that the archive claims for it.
    File(u64),
    Folder,
    Link,
}

struct Member {
    index: usize,
    kind: Kind,
}

pub struct Archive {
    zip: RefCell<ZipArchive<BufReader<File>>>,
    members: BTreeMap<String, Member>,
    repeats_names: bool,
}

impl Archive {
    /// Reads the list of entries, refusing one longer than `most`.
    pub fn open(path: &Path, most: usize) -> Result<Self, Fault> {
        let mut file = File::open(path).map_err(|cause| read_fault(cause.into()))?;
        // The library holds the whole list in memory, so its length is checked first.
        if stated_entries(&mut file).is_some_and(|stated| stated > most as u64) {
            return Err(Fault::TooLarge(too_many(most)));
        }
        let zip = ZipArchive::new(BufReader::new(file)).map_err(read_fault)?;
        if zip.len() > most {
            return Err(Fault::TooLarge(too_many(most)));
        }
        let mut members = BTreeMap::new();
        let mut repeats_names = zip.has_duplicate_names();
        let (mut plain, mut encrypted) = (false, false);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(read_fault)?;
            let raw = entry.name().map_err(read_fault)?;
            let kind = match () {
                () if raw.ends_with(['/', '\\']) => Kind::Folder,
                () if entry.is_symlink() => Kind::Link,
                () => Kind::File(entry.size()),
            };
            encrypted |= entry.encrypted();
            plain |= !entry.encrypted() && kind != Kind::Folder;
            let name = clean(&raw);
            let taken = members.contains_key(&name);
            repeats_names |= taken && kind != Kind::Folder;
            // A later entry replaces an earlier one, but not by climbing to it.
            let may_replace = || raw.split(['/', '\\']).all(|part| part != "..");
            if !name.is_empty() && (!taken || may_replace()) {
                members.insert(name, Member { index, kind });
            }
        }
        if encrypted && !plain {
            return Err(Fault::Broken(ENCRYPTED.into()));
        }
        Ok(Self { zip: RefCell::new(zip), members, repeats_names })
    }

    /// Whether several files have one name, so that only one of them is seen.
    pub fn repeats_names(&self) -> bool {
        self.repeats_names
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = join(folder, "");
        self.members.range(prefix.clone()..).map_while(move |(name, _)| name.strip_prefix(&prefix))
    }

    /// The names directly in a folder.
    pub fn children(&self, folder: &str) -> BTreeSet<&str> {
        self.below(folder).filter_map(|rest| rest.split('/').next()).collect()
    }

    pub fn kind(&self, member: &str) -> Option<Kind> {
        // A folder need not have an entry of its own.
        if self.below(member).next().is_some() { Some(Kind::Folder) } else { Some(self.members.get(member)?.kind) }
    }

    /// The file or folder that `member` is or links to, if that lies in the folder `root`.
    pub fn resolve(&self, member: &str, root: &str) -> Option<String> {
        let mut pending: Vec<String> = member.rsplit('/').map(str::to_owned).collect();
        let mut path: Vec<String> = Vec::new();
        let mut links = 0;
        while let Some(part) = pending.pop() {
            match part.as_str() {
                "" | "." => continue,
                ".." => drop(path.pop()?),
                _ => path.push(part),
            }
            if self.kind(&path.join("/"))? == Kind::Link {
                links += 1;
                let target = self.link_target(&path.join("/"))?;
                if links > LINKS_FOLLOWED || target.starts_with('/') {
                    return None;
                }
                path.pop();
                pending.extend(target.rsplit('/').map(str::to_owned));
            }
        }
        Some(path.join("/")).filter(|target| target.starts_with(&join(root, "")))
    }

    fn link_target(&self, member: &str) -> Option<String> {
        let mut target = String::new();
        let mut zip = self.zip.borrow_mut();
        zip.by_index(self.members.get(member)?.index).ok()?.take(LONGEST_LINK).read_to_string(&mut target).ok()?;
        Some(target.nfc().collect())
    }

    /// Writes a file's contents to `to`.
    pub fn unpack(&self, member: &str, to: &Path, budget: &mut Budget) -> Result<(), Fault> {
        let index = self.members.get(member).ok_or_else(|| read_fault(ZipError::FileNotFound))?.index;
        let mut zip = self.zip.borrow_mut();
        let listed = zip.by_index_data(index).map_err(read_fault)?;
        if !listed.encrypted()
            && !matches!(listed.compression(), CompressionMethod::Stored | CompressionMethod::Deflated)
        {
            return Err(Fault::Broken("the archive is compressed in another way than Deflate".into()));
        }
        let mut entry = zip.by_index(index).map_err(read_fault)?;
        budget.allow_bytes(entry.size())?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o644 | entry.unix_mode().unwrap_or(0) & 0o111);
        let mut out = options.write(true).create(true).truncate(true).open(to).map_err(Fault::unwritable)?;
        let mut buffer = [0; 1 << 15];
        loop {
            let length = match entry.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => length,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(read_fault(cause.into())),
            };
            budget.spend_bytes(length as u64)?;
            out.write_all(&buffer[..length]).map_err(Fault::unwritable)?;
        }
    }
}

/// An entry's name as a relative path that cannot leave its folder.
fn clean(raw: &str) -> String {
    let without_drive = match raw.as_bytes() {
        [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => &raw[2..],
        _ => raw,
    };
    let parts: Vec<_> = without_drive.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let forbidden = |c| c == '\0' || (cfg!(windows) && c == ':');
    parts.join("/").nfc().map(|c| if forbidden(c) { '_' } else { c }).collect()
}

/// How many entries the record at the archive's end announces.
fn stated_entries(file: &mut File) -> Option<u64> {
    // The record is followed by a comment of up to 64 KiB.
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(66_000))).ok()?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail).ok()?;
    let field = |signature: &[u8], offset: usize| tail.get(memchr::memmem::rfind(&tail, signature)? + offset..);
    match u16::from_le_bytes(*field(b"PK\x05\x06", 10)?.first_chunk()?) {
        u16::MAX => Some(u64::from_le_bytes(*field(b"PK\x06\x06", 32)?.first_chunk()?)),
        entries => Some(entries.into()),
    }
}

fn read_fault(cause: ZipError) -> Fault {
    match cause {
        // A damaged offset makes a seek fail as invalid input.
        ZipError::Io(cause) if cause.raw_os_error().is_some() && cause.kind() != io::ErrorKind::InvalidInput => {
            Fault::Machine(format!("the archive cannot be read: {cause}"))
        }
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
            Fault::Broken(ENCRYPTED.into())
        }
        cause => Fault::Broken(format!("the archive is damaged or is not a zip ({cause})")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_relative_paths() {
        let names = ["../../a", "/etc/a", "C:\\work\\a", "x/../../a", "./x//a\0", "e\u{301}", ".."];
        assert_eq!(names.map(clean), ["a", "etc/a", "work/a", "x/a", "x/a_", "é", ""]);
    }
}
