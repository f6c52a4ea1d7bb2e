//! Lists a zip, and reads its entries where they lie.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::budget::{Fault, too_many};
use super::entry::{Contents, Entry, Kind};

const ENCRYPTED: &str = "the archive is encrypted with a password";

pub struct ZipFile(ZipArchive<BufReader<File>>);

impl ZipFile {
    pub fn open(mut file: File, most: usize) -> Result<(Self, Vec<Entry>), Fault> {
        // The library holds the whole list in memory, so its length is checked first.
        if stated_entries(&mut file).is_some_and(|stated| stated > most as u64) {
            return Err(Fault::TooLarge(too_many(most)));
        }
        let zip = ZipArchive::new(BufReader::new(file)).map_err(read_fault)?;
        if zip.len() > most {
            return Err(Fault::TooLarge(too_many(most)));
        }
        let (mut entries, mut plain, mut encrypted) = (Vec::new(), false, false);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(read_fault)?;
            let raw_name = entry.name().map_err(read_fault)?.to_string();
            let kind = match () {
                () if raw_name.ends_with(['/', '\\']) => Kind::Folder,
                () if entry.is_symlink() => Kind::Link,
                () => Kind::File(entry.size()),
            };
            encrypted |= entry.encrypted();
            plain |= !entry.encrypted() && kind != Kind::Folder;
            entries.push(Entry { raw_name, kind });
        }
        if encrypted && !plain {
            return Err(Fault::Broken(ENCRYPTED.into()));
        }
        Ok((Self(zip), entries))
    }

    /// Whether the library has already dropped entries for having exactly the name of another.
    pub fn repeats_names(&self) -> bool {
        self.0.has_duplicate_names()
    }

    pub fn contents(&mut self, index: usize) -> Result<Contents<'_>, Fault> {
        let listed = self.0.by_index_data(index).map_err(read_fault)?;
        if !listed.encrypted()
            && !matches!(listed.compression(), CompressionMethod::Stored | CompressionMethod::Deflated)
        {
            return Err(Fault::Broken("the archive is compressed in another way than Deflate".into()));
        }
        let entry = self.0.by_index(index).map_err(read_fault)?;
        Ok(Contents { size: entry.size(), mode: entry.unix_mode().unwrap_or(0), reader: Box::new(entry) })
    }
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

pub fn read_fault(cause: ZipError) -> Fault {
    match cause {
        // A damaged offset makes a seek fail as invalid input.
        ZipError::Io(cause) if cause.raw_os_error().is_some() && cause.kind() != io::ErrorKind::InvalidInput => {
            Fault::unreadable(cause)
        }
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
            Fault::Broken(ENCRYPTED.into())
        }
        cause => Fault::Broken(format!("the archive is damaged or is not a zip ({cause})")),
    }
}
