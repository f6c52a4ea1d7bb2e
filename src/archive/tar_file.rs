//! Lists a tar archive, plain or gzipped.
//!
//! A tar has no index, and gzip cannot seek. So the archive is read once, and the contents of its files are copied to
//! an unnamed temporary file, from which each can then be read directly.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use flate2::bufread::GzDecoder;
use tar::EntryType;

use super::budget::{Fault, too_many};
use super::entry::{Contents, Entry, Kind, clean};
use crate::model::units::{GIB, MIB, show_size};
use crate::text;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// An archive may unpack to this many times its own size, within the two bounds below. Source shrinks far less.
const MOST_GROWTH: u64 = 32;
const ALWAYS_ALLOWED: u64 = 256 * MIB;
const NEVER_EXCEEDED: u64 = 8 * GIB;
/// The library holds an entry's long name and attributes in memory.
const LARGEST_HEADER: u64 = MIB;
const LONGEST_PATH: usize = 4096;

#[derive(Clone, Copy)]
pub enum Packing {
    Plain,
    Gzip,
}

/// `None` for a file that is not a tar.
pub fn recognise(file: &mut File) -> io::Result<Option<Packing>> {
    let mut start = Vec::new();
    Read::take(&mut *file, 512).read_to_end(&mut start)?;
    file.rewind()?;
    // A zip that stores a tar uncompressed could have the tar's mark in just that place.
    let is_plain = start.get(257..262) == Some(b"ustar") && !start.starts_with(b"PK\x03\x04");
    Ok(if start.starts_with(&GZIP_MAGIC) { Some(Packing::Gzip) } else { is_plain.then_some(Packing::Plain) })
}

/// Where an entry's contents lie in the temporary file.
#[derive(Clone, Copy, Default)]
struct Extent {
    start: u64,
    size: u64,
    mode: u32,
}

pub struct TarFile {
    copied: File,
    /// One for each entry.
    extents: Vec<Extent>,
}

impl TarFile {
    pub fn open(file: File, packing: Packing, most: usize) -> Result<(Self, Vec<Entry>), Fault> {
        let size = file.metadata().map_err(Fault::unreadable)?.len();
        let limit = size.saturating_mul(MOST_GROWTH).clamp(ALWAYS_ALLOWED, NEVER_EXCEEDED) / MIB * MIB;
        let meter = Meter { limit, read: Cell::new(0), header_end: Cell::new(None) };
        let file = BufReader::new(file);
        let stream: Box<dyn Read> = match packing {
            Packing::Plain => Box::new(file),
            Packing::Gzip => Box::new(Gunzip(Some(GzDecoder::new(file)))),
        };
        let mut tar = tar::Archive::new(Metered { stream, meter: &meter });
        let copied = BufWriter::new(tempfile::tempfile().map_err(Fault::unwritable)?);
        let mut listing =
            Listing { copied, length: 0, entries: Vec::new(), extents: Vec::new(), by_name: HashMap::new() };
        meter.expect_header();
        for (count, entry) in tar.entries().map_err(|cause| meter.fault(cause))?.enumerate() {
            let entry = entry.map_err(|cause| meter.fault(cause))?;
            if count >= most {
                return Err(Fault::TooLarge(too_many(most)));
            }
            meter.header_end.set(None);
            listing.add(entry, &meter)?;
            meter.expect_header();
        }
        // Gzip's checksum comes after the tar's last block.
        meter.header_end.set(None);
        io::copy(&mut tar.into_inner(), &mut io::sink()).map_err(|cause| meter.fault(cause))?;
        let copied = listing.copied.into_inner().map_err(|failure| Fault::unwritable(failure.into_error()))?;
        Ok((Self { copied, extents: listing.extents }, listing.entries))
    }

    pub fn contents(&mut self, index: usize) -> Result<Contents<'_>, Fault> {
        let Extent { start, size, mode } = self.extents[index];
        self.copied.seek(SeekFrom::Start(start)).map_err(Fault::unreadable)?;
        Ok(Contents { reader: Box::new((&self.copied).take(size)), size, mode })
    }
}

/// The entries that have been read so far.
struct Listing {
    copied: BufWriter<File>,
    length: u64,
    entries: Vec<Entry>,
    extents: Vec<Extent>,
    /// The index of the latest entry of each name, for hard links.
    by_name: HashMap<String, usize>,
}

impl Listing {
    fn add(&mut self, mut entry: tar::Entry<'_, impl Read>, meter: &Meter) -> Result<(), Fault> {
        // The stated size is checked first, so that a bomb is refused without being unpacked.
        if self.length.saturating_add(entry.size()) > meter.limit {
            return Err(meter.too_large());
        }
        let raw_name = decode(&entry.path_bytes())?;
        let target = decode(&entry.link_name_bytes().unwrap_or_default())?;
        let (size, mode) = (entry.size(), entry.header().mode().unwrap_or(0));
        let listed = match entry.header().entry_type() {
            EntryType::Directory => Some((Kind::Folder, Extent::default())),
            EntryType::Regular if raw_name.ends_with('/') => Some((Kind::Folder, Extent::default())),
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                Some((Kind::File(size), Extent { mode, ..self.copy(&mut entry, size, meter)? }))
            }
            EntryType::Symlink => Some((Kind::Link, self.copy(target.as_bytes(), target.len() as u64, meter)?)),
            EntryType::Link => match self.by_name.get(&clean(&target)) {
                Some(&index) => Some((self.entries[index].kind, self.extents[index])),
                None => {
                    return Err(Fault::Broken(format!("the link `{raw_name}` leads to nothing inside the archive")));
                }
            },
            // Devices, pipes, and notes about the whole archive.
            _ => None,
        };
        io::copy(&mut entry, &mut io::sink()).map_err(|cause| meter.fault(cause))?;
        if let Some((kind, extent)) = listed {
            self.by_name.insert(clean(&raw_name), self.entries.len());
            self.entries.push(Entry { raw_name, kind });
            self.extents.push(extent);
        }
        Ok(())
    }

    fn copy(&mut self, mut contents: impl Read, size: u64, meter: &Meter) -> Result<Extent, Fault> {
        let (start, mut buffer) = (self.length, [0; 1 << 15]);
        while self.length < start + size {
            let wanted = buffer.len().min((start + size - self.length).try_into().unwrap_or(usize::MAX));
            contents.read_exact(&mut buffer[..wanted]).map_err(|cause| meter.fault(cause))?;
            self.copied.write_all(&buffer[..wanted]).map_err(Fault::unwritable)?;
            self.length += wanted as u64;
        }
        Ok(Extent { start, size, mode: 0 })
    }
}

/// A name that is not UTF-8 is read as Windows-1252, in which different bytes stay different names.
fn decode(name: &[u8]) -> Result<String, Fault> {
    if name.len() > LONGEST_PATH {
        return Err(Fault::TooLarge(format!("a path in the archive is over the limit of {LONGEST_PATH} bytes")));
    }
    let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned();
    Ok(str::from_utf8(name).map_or_else(legacy, str::to_owned))
}

/// Counts the unpacked bytes of the whole archive, headers included.
struct Meter {
    limit: u64,
    read: Cell<u64>,
    /// While a header is being read, the count at which it is too long.
    header_end: Cell<Option<u64>>,
}

impl Meter {
    fn expect_header(&self) {
        self.header_end.set(Some(self.read.get() + LARGEST_HEADER));
    }

    fn too_large(&self) -> Fault {
        Fault::TooLarge(format!("the archive unpacks to more than the limit of {}", show_size(self.limit)))
    }

    fn fault(&self, cause: io::Error) -> Fault {
        match cause.raw_os_error() {
            _ if self.read.get() > self.limit => self.too_large(),
            Some(_) => Fault::unreadable(cause),
            None => {
                // The library's message can quote a damaged header.
                let cause = text::clip(&text::one_line(cause.to_string().as_bytes()), 80);
                Fault::Broken(format!("the archive is damaged or is not a tar ({cause})"))
            }
        }
    }
}

struct Metered<'a> {
    stream: Box<dyn Read>,
    meter: &'a Meter,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Meter { limit, read, header_end } = self.meter;
        let length = self.stream.read(buffer)?;
        read.set(read.get() + length as u64);
        match read.get() > header_end.get().unwrap_or(*limit).min(*limit) {
            true => Err(io::Error::other("a header is too long")),
            false => Ok(length),
        }
    }
}

/// Reads gzip streams that follow one another. Unlike flate2's own reader, it accepts the zeros that BSD tar adds.
struct Gunzip(Option<GzDecoder<BufReader<File>>>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.0 {
            let length = decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = decoder.get_mut().fill_buf()?.first() == GZIP_MAGIC.first();
            self.0 = self.0.take().filter(|_| has_more).map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}
