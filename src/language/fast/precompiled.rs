//! Precompiled headers for GCC, shared by the programs that include those headers themselves.
//!
//! No program is given a header that it does not include, so a missing include stays an error.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::header_sets::{self, PerSet};
use super::includes;
use crate::language::compile::BuildCommand;
use crate::language::driver::{DRIVER, USUAL_INCLUDES};
use crate::language::file::File;
use crate::language::layout::{OUT, SRC};
use crate::language::recipe::Recipe;
use crate::language::store::Store;
use crate::model::units::MIB;
use crate::names;
use crate::sandbox::Sandbox;

/// Holds every set for one compiler and its flags. A build whose header is removed meanwhile is done again without.
const MOST_STORED: u64 = 200 * MIB;
/// The list of the files that went into a set, as GCC writes it for Make.
const FILES_READ: &str = "files-read";
/// Flags that name no file and add no step, so that they mean the same for the header as for a program.
const SELF_CONTAINED_FLAGS: [&str; 8] = ["-std=", "-W", "-w", "-pedantic", "-O", "-g", "-D", "-l"];

/// How a build is given a set.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// Every source includes all of it, in whatever order, so it is read before each.
    Forced,
    /// It is put on the search path, where GCC takes it for a source whose very first include it is.
    Offered,
}

pub struct Header {
    pub folder: PathBuf,
    name: String,
    way: Way,
}

impl Header {
    pub fn add_to(&self, command: &mut BuildCommand) {
        match self.way {
            Way::Forced => command.argv.extend(["-include".into(), self.folder.join(&self.name).into()]),
            Way::Offered => command.env.push(("CPLUS_INCLUDE_PATH".to_owned(), self.folder.clone().into())),
        }
    }
}

impl Recipe {
    /// Says that this recipe is about to be built, and whether a precompiled header would speed that up.
    pub fn announce(&self) -> bool {
        let suits: PerSet = self.ways().map(|way| way.is_some());
        if suits.contains(&true) {
            self.language.shared.headers.get(&self.header_settings()).announce(suits);
        }
        suits.contains(&true)
    }

    /// The best set that is ready under `store`. Nobody waits for one: a thread makes it while others build without.
    pub(super) fn precompiled_header(&self, sandbox: &Sandbox, store: &Path) -> Option<Header> {
        let ways = Some(self.ways()).filter(|ways| ways.iter().any(Option::is_some))?;
        let settings = self.header_settings();
        let sets = header_sets::all(&self.spec.precompile);
        let store = Store { folder: store, prefix: "", capacity: MOST_STORED, kept_unused: Duration::ZERO };
        let folders = sets.each_ref().map(|set| store.entry(&format!("{settings} {set:?}")));
        let (suits, exists) = (ways.map(|way| way.is_some()), folders.each_ref().map(|folder| folder.exists()));
        if let Some(index) = self.language.shared.headers.get(&settings).claim(suits, exists) {
            // Without it builds are only slower.
            let _ = store.make(&folders[index], |into| self.precompile(&sets[index], sandbox, into));
        }
        sets.iter().zip(ways).zip(folders).find_map(|((set, way), folder)| {
            let (way, read) = (way?, fs::read_to_string(folder.join(FILES_READ)).ok()?);
            let folder = store.open(&folder)?;
            (!self.has_a_file_named_like(read.split_whitespace())).then_some(Header {
                folder,
                name: set[0].to_owned(),
                way,
            })
        })
    }

    /// All that a precompiled header depends on.
    fn header_settings(&self) -> String {
        let toolchain = &self.toolchain;
        serde_json::json!([self.spec, toolchain.tool.to_string_lossy(), toolchain.identity, self.flags]).to_string()
    }

    /// How each set could be used for this program.
    fn ways(&self) -> PerSet<Option<Way>> {
        let is_self_contained = |flag: &String| SELF_CONTAINED_FLAGS.iter().any(|start| flag.starts_with(start));
        let is_usual = self.project.is_none() && self.sanitizers.is_empty() && self.flags.iter().all(is_self_contained);
        if self.spec.precompile.is_empty() || !self.is_gcc() || !is_usual {
            return Default::default();
        }
        let sources = self.layout.attempts.first().map_or(&[][..], Vec::as_slice);
        // A driver's own source means the same after any header, unless it holds the student's function.
        let texts = self.layout.files.iter().filter(|file| sources.contains(&file.name)).filter_map(|file| {
            let is_ours = names::base(&file.name).starts_with(DRIVER) && !self.is_function;
            file.text().filter(|_| !is_ours)
        });
        let leading = |text| match self.is_function && str::starts_with(text, USUAL_INCLUDES) {
            true => vec!["bits/stdc++.h"],
            false => includes::leading(text),
        };
        let units: Vec<(&str, Vec<&str>)> = texts.map(|text| (text, leading(text))).collect();
        // Such a file only looks like a standard header.
        let in_a_row = units.iter().map(|(_, headers)| headers).filter(|headers| headers.len() > 1);
        if self.has_a_file_named_like(in_a_row.flatten().copied()) {
            return Default::default();
        }
        header_sets::all(&self.spec.precompile).map(|set| {
            let has_all = |(_, headers): &(&str, Vec<&str>)| set.iter().all(|header| headers.contains(header));
            if !units.is_empty() && units.iter().all(has_all) {
                return Some(Way::Forced);
            }
            let [header] = set[..] else { return None };
            // GCC would also take it after a pragma, which could change what it means.
            let is_safe = units.iter().all(|(text, headers)| !headers.is_empty() || !text.contains(header));
            (is_safe && units.iter().any(|(_, headers)| headers.first() == Some(&header))).then_some(Way::Offered)
        })
    }

    /// A program's own `time.h` takes the place of the system's, even inside `<iostream>`.
    fn has_a_file_named_like<'a>(&self, mut headers: impl Iterator<Item = &'a str>) -> bool {
        let own = self.layout.files.iter().map(|file| &file.name).chain(self.layout.aliases.iter().map(|it| &it.0));
        let own: Vec<_> = own.map(|name| names::base(name)).collect();
        headers.any(|header| own.contains(&names::base(header)))
    }

    /// Gives the folder that holds the set, if it could be made.
    fn precompile(&self, set: &[&str], sandbox: &Sandbox, into: &Path) -> io::Result<Option<PathBuf>> {
        let text = |directive| set.iter().map(|header| format!("#{directive} <{header}>\n")).collect::<String>();
        File::of_text(DRIVER, text("include")).write_below(&into.join(SRC))?;
        // The language's own command is used, since a header suits only builds with the same flags.
        let mut cell = self.compiler(sandbox, into).map_err(io::Error::other)?;
        let mut command = self.build_command(into, &[DRIVER.into()], 0, false);
        command.argv.iter_mut().filter(|word| *word == "c++").for_each(|word| *word = "c++-header".into());
        command.argv.retain(|word| !["-l", "-Wl,"].iter().any(|start| word.to_string_lossy().starts_with(start)));
        command.argv.extend(["-MD", "-MF", FILES_READ].map(Into::into));
        if !command.run(&mut cell, into).map_err(io::Error::other)?.succeeded() {
            return Ok(None);
        }
        // Where GCC cannot use the precompiled file, as for a second include, it reads the header beside it.
        let ready = into.join("ready");
        File::of_text(set[0], text("include_next")).write_below(&ready)?;
        fs::rename(into.join(OUT).join("program"), ready.join(format!("{}.gch", set[0])))?;
        fs::rename(into.join(SRC).join(FILES_READ), ready.join(FILES_READ))?;
        // It is not flushed to disk, which would idle a core. GCC refuses a damaged one, and builds then do without.
        Ok(Some(ready))
    }
}
