//! The folder or zip that an export becomes. It appears whole or not at all, and never replaces anything.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::draft::{self, Draft};
use crate::error::{Error, Result};
use crate::model::Cancel;
use crate::names;

const STAGING_PREFIX: &str = ".adjudge-export-";
const TAKEN: &str = "exists already, so nothing was written; remove it, or name another place";

pub struct Destination {
    /// As the user wrote it.
    given: PathBuf,
    path: PathBuf,
    is_zip: bool,
}

impl Destination {
    /// Refuses a place that is taken. An empty folder is not.
    pub fn new(given: &Path) -> Result<Self> {
        let path = given.canonicalize().or_else(|_| std::path::absolute(given));
        let path = path.map_err(|cause| Error::input(format!("is no place to write to: {cause}")).at(given))?;
        let is_zip = ["zip", "kpp"].contains(&&*names::extension(&given.to_string_lossy()));
        let destination = Self { given: given.to_owned(), path, is_zip };
        destination.check_is_free()?;
        match destination.existing_folder().is_dir() {
            true => Ok(destination),
            false => {
                Err(Error::input("is a file, so nothing can be written below it").at(destination.existing_folder()))
            }
        }
    }

    pub fn is_zip(&self) -> bool {
        self.is_zip
    }

    /// The folder's name, or the zip's without its extension.
    pub fn name(&self) -> String {
        let name = if self.is_zip { self.path.file_stem() } else { self.path.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    fn check_is_free(&self) -> Result<()> {
        let is_empty_folder = || !self.is_zip && fs::read_dir(&self.path).is_ok_and(|mut all| all.next().is_none());
        match self.path.symlink_metadata().is_err() || is_empty_folder() {
            true => Ok(()),
            false => Err(Error::input(TAKEN).at(&self.given)),
        }
    }

    /// The nearest place above it that exists. The folders between are made only at the very end.
    fn existing_folder(&self) -> &Path {
        self.path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&self.path)
    }

    pub(super) fn publish(&self, draft: &Draft, cancel: &Cancel) -> Result<()> {
        let unwritable = |cause| Error::unwritable(&self.given, cause);
        // A rename is one step only within a file system, so the copy is made beside its place.
        let staging =
            tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(self.existing_folder()).map_err(unwritable)?;
        let staged = staging.path().join("export");
        match self.is_zip {
            true => write_zip(draft, &self.name(), &staged, cancel),
            false => write_folder(draft, &staged, cancel),
        }
        .map_err(unwritable)?;
        if cancel.is_requested() {
            return Err(Error::interrupted());
        }
        self.check_is_free()?;
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path)).map_err(unwritable)?;
        fs::rename(&staged, &self.path).map_err(unwritable)
    }
}

fn write_folder(draft: &Draft, folder: &Path, cancel: &Cancel) -> io::Result<()> {
    for (name, is_executable) in draft.files().take_while(|_| !cancel.is_requested()) {
        draft::create(&folder.join(name), is_executable, File::open(draft.root().join(name))?)?;
    }
    Ok(())
}

/// The files lie in one folder `top`. Dates and permissions are fixed, so that the same files give the same bytes.
fn write_zip(draft: &Draft, top: &str, path: &Path, cancel: &Cancel) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create_new(path)?));
    for (name, is_executable) in draft.files().take_while(|_| !cancel.is_requested()) {
        let mut file = File::open(draft.root().join(name))?;
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .unix_permissions(if is_executable { 0o755 } else { 0o644 })
            .large_file(file.metadata()?.len() >= u64::from(u32::MAX));
        zip.start_file(format!("{top}/{name}"), options)?;
        io::copy(&mut file, &mut zip)?;
    }
    let mut written = zip.finish()?;
    written.flush()?;
    written.get_ref().sync_all()
}
