//! A precompiled header, shared by all programs that start by including it.
//!
//! GCC is only shown a further include folder, and takes the precompiled file in place of reading the very same
//! header. A build that fails with it is done again without, so it can neither cause nor hide a compile error.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use crate::files;
use crate::language::driver::USUAL_INCLUDES;
use crate::language::file::File;
use crate::language::layout::{OUT, SRC};
use crate::language::recipe::{self, Recipe};
use crate::sandbox::Sandbox;

/// Precompiling takes about as long as this many builds save.
const BUILDS_THAT_PAY: usize = 4;
/// Another compiler's header is removed once it is this old, since each takes some 100 MB.
const KEPT_BESIDE: Duration = Duration::from_secs(3600);

#[derive(Debug, Default)]
pub struct SharedHeader {
    announced: AtomicUsize,
    asked: AtomicUsize,
    is_claimed: AtomicBool,
    folder: OnceLock<PathBuf>,
}

impl Recipe {
    /// Says that this recipe is about to be built, and whether the shared header would speed that up.
    pub fn announce(&self) -> bool {
        let suits = self.suits_header();
        self.language.shared.header.announced.fetch_add(suits.into(), Relaxed);
        suits
    }

    fn suits_header(&self) -> bool {
        let header = &self.spec.precompile;
        let mentions = || self.layout.files.iter().filter_map(File::text).filter(|text| text.contains(header));
        // A macro or a pragma before the include could change what the header means. The usual includes come first.
        let has_usual_includes = self.is_function && mentions().any(|text| text.starts_with(USUAL_INCLUDES));
        let comes_first = has_usual_includes || mentions().all(|text| starts_with_include(text, header));
        let is_gcc = self.toolchain.identity.contains("Free Software Foundation");
        !header.is_empty()
            && is_gcc
            && self.project.is_none()
            && self.flags.is_empty()
            && mentions().next().is_some()
            && comes_first
    }

    /// Whether the program was built with the shared header, which is kept under `store`.
    pub(in crate::language) fn built_quickly(&self, sandbox: &Sandbox, into: &Path, store: &Path) -> bool {
        let (Some(sources), Some(folder)) = (self.layout.attempts.first(), self.header(sandbox, store)) else {
            return false;
        };
        let mut command = self.build_command(into, sources, 0, self.can_warn());
        command.env.push(("CPLUS_INCLUDE_PATH".to_owned(), OsString::from(folder)));
        let built =
            self.compiler(sandbox, into, std::slice::from_ref(folder)).and_then(|mut it| command.run(&mut it, into));
        built.inspect(|build| self.save_warnings(into, build)).is_ok_and(|build| build.succeeded())
    }

    /// Nobody waits for it: one thread makes it while the others build without.
    fn header(&self, sandbox: &Sandbox, store: &Path) -> Option<&PathBuf> {
        let shared = Some(&self.language.shared.header).filter(|_| self.suits_header())?;
        let settings = serde_json::json!([self.spec, self.toolchain.tool.to_string_lossy(), self.toolchain.identity]);
        let folder = store.join(&blake3::hash(settings.to_string().as_bytes()).to_hex()[..16]);
        let demand = shared.announced.load(Relaxed).max(shared.asked.fetch_add(1, Relaxed) + 1);
        if !folder.exists() && demand >= BUILDS_THAT_PAY && !shared.is_claimed.swap(true, Relaxed) {
            // Without it builds are only slower.
            let _ = self.precompile(sandbox, store, &folder);
        }
        recipe::real_path(&folder).ok().map(|folder| shared.folder.get_or_init(|| folder))
    }

    fn precompile(&self, sandbox: &Sandbox, store: &Path, folder: &Path) -> io::Result<()> {
        files::create_private_folder(store)?;
        for entry in fs::read_dir(store)?.flatten() {
            if entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > KEPT_BESIDE) {
                fs::remove_dir_all(entry.path())?;
            }
        }
        let (draft, header) = (tempfile::tempdir_in(store)?, &self.spec.precompile);
        let into = &draft.path().canonicalize()?;
        File::of_text("all.h", format!("#include <{header}>\n")).write_below(&into.join(SRC))?;
        fs::create_dir(into.join(OUT))?;
        // The language's own command is used, since a header suits only builds with the same flags.
        let mut cell = self.compiler(sandbox, into, &[]).map_err(io::Error::other)?;
        let mut command = self.build_command(into, &["all.h".into()], 0, false);
        command.argv.iter_mut().filter(|word| *word == "c++").for_each(|word| *word = "c++-header".into());
        if !command.run(&mut cell, into).map_err(io::Error::other)?.succeeded() {
            return Ok(());
        }
        // Where GCC cannot use the precompiled file, as for a second include, it looks for the header beside it.
        let ready = into.join("ready");
        File::of_text(header, format!("#include_next <{header}>\n")).write_below(&ready)?;
        let compiled = ready.join(format!("{header}.gch"));
        fs::rename(into.join(OUT).join("program"), &compiled)?;
        fs::File::open(compiled)?.sync_all()?;
        fs::rename(ready, folder)
    }
}

/// Whether only blanks and comments come before `#include <header>`.
fn starts_with_include(mut text: &str, header: &str) -> bool {
    loop {
        text = text.trim_start();
        let comment = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.split_once(close));
        match comment {
            // A backslash would carry the comment on to the next line.
            Some((inside, _)) if inside.trim_end().ends_with('\\') => return false,
            Some((_, rest)) => text = rest,
            None => break,
        }
    }
    let line: String = text.lines().next().unwrap_or_default().split_whitespace().collect();
    line.starts_with(&format!("#include<{header}>")) || line.starts_with(&format!("#include\"{header}\""))
}
