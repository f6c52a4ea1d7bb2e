//! An archive as a tree of cleaned names, from which single files are unpacked.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::budget::{Budget, Fault};
use super::entry::{Contents, Kind, clean};
use super::tar_file::{self, TarFile};
use super::zip_file::{ZipFile, read_fault};
use crate::names::join;

const LINKS_FOLLOWED: usize = 16;
const LONGEST_LINK: u64 = 4096;

struct Member {
    index: usize,
    kind: Kind,
}

enum Format {
    Zip(ZipFile),
    Tar(TarFile),
}

impl Format {
    fn contents(&mut self, index: usize) -> Result<Contents<'_>, Fault> {
        match self {
            Self::Zip(zip) => zip.contents(index),
            Self::Tar(tar) => tar.contents(index),
        }
    }
}

pub struct Archive {
    format: RefCell<Format>,
    members: BTreeMap<String, Member>,
    repeats_names: bool,
}

impl Archive {
    /// Reads the list of entries, refusing one longer than `most`. The first bytes tell the format, not the name.
    pub fn open(path: &Path, most: usize) -> Result<Self, Fault> {
        let mut file = File::open(path).map_err(Fault::unreadable)?;
        let (format, entries) = match tar_file::recognise(&mut file).map_err(Fault::unreadable)? {
            Some(packing) => TarFile::open(file, packing, most).map(|(tar, entries)| (Format::Tar(tar), entries)),
            None => ZipFile::open(file, most).map(|(zip, entries)| (Format::Zip(zip), entries)),
        }?;
        let mut members = BTreeMap::new();
        let mut repeats_names = matches!(&format, Format::Zip(zip) if zip.repeats_names());
        for (index, entry) in entries.into_iter().enumerate() {
            let name = clean(&entry.raw_name);
            let taken = members.contains_key(&name);
            repeats_names |= taken && entry.kind != Kind::Folder;
            // A later entry replaces an earlier one, unless its name has `..` in it.
            let may_replace = || entry.raw_name.split(['/', '\\']).all(|part| part != "..");
            if !name.is_empty() && (!taken || may_replace()) {
                members.insert(name, Member { index, kind: entry.kind });
            }
        }
        Ok(Self { format: RefCell::new(format), members, repeats_names })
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
        let mut format = self.format.borrow_mut();
        format
            .contents(self.members.get(member)?.index)
            .ok()?
            .reader
            .take(LONGEST_LINK)
            .read_to_string(&mut target)
            .ok()?;
        Some(target.nfc().collect())
    }

    /// Writes a file's contents to `to`.
    pub fn unpack(&self, member: &str, to: &Path, budget: &mut Budget) -> Result<(), Fault> {
        let missing = || Fault::Broken(format!("the archive has no file `{member}`"));
        let mut format = self.format.borrow_mut();
        let mut entry = format.contents(self.members.get(member).ok_or_else(missing)?.index)?;
        budget.allow_bytes(entry.size)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o644 | entry.mode & 0o111);
        let mut out = options.write(true).create(true).truncate(true).open(to).map_err(Fault::unwritable)?;
        let mut buffer = [0; 1 << 15];
        loop {
            let length = match entry.reader.read(&mut buffer) {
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
