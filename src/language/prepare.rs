//! What a language makes once for all its builds, such as Go's compiled standard library.
//!
//! The command sees no program's file, and builds can only read what it made, so nothing passes between students.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::layout::{Layout, OUT};
use super::recipe::Recipe;
use super::store::Store;
use crate::sandbox::Sandbox;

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
            let store = Store { folder: store, prefix: "prepared-", capacity: 0, kept_unused: KEPT_UNUSED };
            let entry = store.entry(&settings);
            blank.spec.build_time.0 *= BUILDS_OF_TIME;
            if !entry.exists() {
                let _ = store.make(&entry, |into| blank.run_prepare(sandbox, into));
            }
            store.open(&entry)
        });
    }

    /// Gives the folder that the command filled, if it succeeded.
    fn run_prepare(&self, sandbox: &Sandbox, into: &Path) -> io::Result<Option<PathBuf>> {
        self.write_language_files(into)?;
        let mut cell = self.compiler(sandbox, into).map_err(io::Error::other)?;
        let command = self.command_of(&self.spec.prepare, &[], into, &[], 0);
        Ok(command.run(&mut cell, into).map_err(io::Error::other)?.succeeded().then(|| into.join(OUT)))
    }
}
