//! A build's folder as one value: an uncompressed zip.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::Path;

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files;
use crate::model::units::MIB;

const LARGEST: u64 = 128 * MIB;

/// Fails for a folder that is too large, or that holds anything but files and folders. It is then not cached.
pub fn pack(folder: &Path) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut size = 0;
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.map_err(io::Error::other)?;
        let name = files::name_below(folder, entry.path());
        let options =
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored).unix_permissions(0o755);
        if entry.file_type().is_dir() {
            zip.add_directory(name, options)?;
            continue;
        }
        size += entry.metadata().map_err(io::Error::other)?.len();
        // A student's build made this folder, so a link in it must not be followed.
        if !entry.file_type().is_file() || size > LARGEST || entry.path().to_str().is_none() {
            return Err(io::Error::other("this build cannot be stored"));
        }
        zip.start_file(name, options)?;
        io::copy(&mut File::open(entry.path())?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn unpack(bundle: &[u8], folder: &Path) -> io::Result<()> {
    Ok(ZipArchive::new(Cursor::new(bundle))?.extract(folder)?)
}
