//! What a language makes once for all its builds, such as Go's compiled standard library.
//!
//! The command sees no program's file, and builds can only read what it made, so nothing passes between students.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::layout::{Layout, OUT, SRC};
use super::recipe::Recipe;
use crate::files;
use crate::sandbox::Sandbox;

const PREFIX: &str = "prepared-";
/// What other tools or settings made is removed once it has gone unused for this long.
const KEPT_UNUSED: Duration = Duration::from_secs(24 * 3600);
/// Making it may take as long as this many builds may.
const BUILDS_OF_TIME: u32 = 5;

impl Recipe {
    /// The folder that `{prepared}` stands for.
    pub(super) fn prepared(&self) -> Option<&PathBuf> {
        self.language.prepared.get()?.as_ref()
    }

    /// Finds that folder in `store`, or makes it while the language's other builds wait. Without it they are only slower.
    pub(super) fn prepare(&self, sandbox: &Sandbox, store: &Path) {
        if self.spec.prepare.is_empty() || self.project.is_some() {
            return;
        }
        self.language.prepared.get_or_init(|| {
            // A recipe of its own, which knows nothing of the program that came first.
            let mut blank = Self::new(&self.language, self.language.toolchain().ok()?.clone(), Layout::default());
            let Self { spec, toolchain, .. } = &blank;
            let commands = serde_json::json!([spec.prepare, spec.files, spec.env]);
            let settings = format!("{commands} {} {}", toolchain.tool.display(), toolchain.identity);
            let folder = store.join(format!("{PREFIX}{}", &blake3::hash(settings.as_bytes()).to_hex()[..16]));
            blank.spec.build_time.0 *= BUILDS_OF_TIME;
            if !folder.exists() {
                // It fails too where another command has made it meanwhile.
                let _ = blank.make(sandbox, store, &folder);
            }
            let _ = fs::File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now()));
            folder.canonicalize().ok()
        });
    }

    fn make(&self, sandbox: &Sandbox, store: &Path, folder: &Path) -> io::Result<()> {
        files::create_private_folder(store)?;
        remove_unused(store)?;
        let draft = tempfile::Builder::new().prefix(PREFIX).tempdir_in(store)?;
        let into = &draft.path().canonicalize()?;
        [SRC, OUT].iter().try_for_each(|name| fs::create_dir(into.join(name)))?;
        self.write_language_files(into)?;
        let mut cell = self.compiler(sandbox, into, &[]).map_err(io::Error::other)?;
        let command = self.command_of(&self.spec.prepare, &[], into, &[], 0);
        if command.run(&mut cell, into).map_err(io::Error::other)?.succeeded() {
            fs::rename(into.join(OUT), folder)?;
        }
        Ok(())
    }
}

fn remove_unused(store: &Path) -> io::Result<()> {
    for entry in fs::read_dir(store)?.flatten().filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX)) {
        if entry.metadata().and_then(|it| it.modified()).is_ok_and(|at| at.elapsed().is_ok_and(|age| age > KEPT_UNUSED))
        {
            // Another command may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}
