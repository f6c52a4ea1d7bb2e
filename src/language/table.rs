//! The language table: the built-in entries, with the user's file laid over them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use regex_lite::Regex;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use super::template::{Template, scalar};
use crate::error::{Error, Result};
use crate::files;
use crate::model::units::{self, GIB, KIB};
use crate::names;
use crate::source::Dialect;
use crate::text::Decoded;

const BUILT_IN: &str = include_str!("languages.yaml");
/// What each system changes in those entries, by its name in [`std::env::consts::OS`].
const SYSTEMS: [(&str, &str); 2] =
    [("macos", include_str!("systems/macos.yaml")), ("windows", include_str!("systems/windows.yaml"))];
const LARGEST_FILE: u64 = 64 * KIB;

/// Declares `LanguageSpec`, and `Patch` with the same keys all optional, so that the two cannot drift apart.
macro_rules! keys {
    ($($key:ident: $kind:ty = $default:expr,)+) => {
        /// How to build and run one language.
        #[derive(Debug, Clone, Serialize)]
        pub struct LanguageSpec {
            $(pub $key: $kind,)+
        }

        /// The keys that one entry of a file gives.
        #[derive(Debug, Clone, Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        pub struct Patch {
            $($key: Option<$kind>,)+
        }

        impl Default for LanguageSpec {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl LanguageSpec {
            fn apply(&mut self, patch: Patch) {
                $(if let Some(value) = patch.$key {
                    self.$key = value;
                })+
            }
        }
    };
}

keys! {
    name: String = String::new(),
    dialect: Dialect = Dialect::Plain,
    aliases: Vec<String> = Vec::new(),
    extensions: Vec<String> = Vec::new(),
    headers: Vec<String> = Vec::new(),
    comments: Vec<String> = Vec::new(),
    auxiliary: bool = false,
    main: Option<Pattern> = None,
    always_inherited: bool = false,
    tool: Vec<String> = Vec::new(),
    runtime: String = String::new(),
    otherwise: Vec<Patch> = Vec::new(),
    caveat: String = String::new(),
    unsupported: BTreeMap<String, Vec<Pattern>> = BTreeMap::new(),
    locate: Template = Template::default(),
    locate_label: String = String::new(),
    version: Template = Template::of(&["--version"]),
    readable: Vec<String> = Vec::new(),
    install: String = String::new(),
    env: BTreeMap<String, String> = BTreeMap::new(),
    files: BTreeMap<FileName, String> = BTreeMap::new(),
    plain_names: bool = false,
    prepare: Template = Template::default(),
    build: Template = Template::default(),
    build_time: Time = Time(Duration::from_secs(60)),
    build_memory: Size = Size(2 * GIB),
    standards: Vec<String> = Vec::new(),
    retry_with: Template = Template::default(),
    quiet: Template = Template::default(),
    warnings: Template = Template::default(),
    precompile: String = String::new(),
    linkers: Vec<String> = Vec::new(),
    shared_compiler: bool = false,
    run: Template = Template::default(),
    obeys_shebang: bool = false,
    warm: bool = false,
    children: bool = false,
    own_maps: bool = false,
    time_factor: Factor = Factor(1.0),
    memory_allowance: Size = Size(0),
    out_of_memory: Vec<String> = Vec::new(),
    noise: Vec<Pattern> = Vec::new(),
    self_test: String = String::new(),
}

impl LanguageSpec {
    /// The entry itself, and then the entry as each of `otherwise` changes it.
    pub fn ways(&self) -> impl Iterator<Item = Self> {
        let changed = |patch: &Patch| {
            let mut spec = self.clone();
            spec.apply(patch.clone());
            spec
        };
        std::iter::once_with(|| self.clone()).chain(self.otherwise.iter().map(changed))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct FileName(pub String);

/// A regular expression that is known to be valid.
#[derive(Debug, Clone)]
pub struct Pattern(pub Regex);

impl Serialize for Pattern {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.0.as_str())
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, |text| {
            Regex::new(text).map(Self).map_err(|cause| format!("`{text}` is not a regular expression: {cause}"))
        })
    }
}

impl<'de> Deserialize<'de> for FileName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, |name| match names::stays_inside(name) {
            true => Ok(Self(name.to_owned())),
            false => Err(format!("`{name}` is not a name inside the build's folder")),
        })
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Time(pub Duration);

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Size(pub u64);

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Factor(pub f64);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, units::parse_time).map(Self)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, units::parse_size).map(Self)
    }
}

impl<'de> Deserialize<'de> for Factor {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, |text| match text.parse() {
            Ok(factor @ 0.01..=100.0) => Ok(Self(factor)),
            _ => Err(format!("`{text}` is not a factor from 0.01 to 100")),
        })
    }
}

/// The entries by id. The user's new ones come first, so that they win a shared extension.
pub fn load(extra: Option<&Path>) -> Result<Vec<(String, LanguageSpec)>> {
    let mut table = built_in(std::env::consts::OS).map_err(Error::judge)?;
    if let Some(path) = extra {
        let bad = |cause| Error::input(cause).at(path);
        let text = Decoded::new(files::read(path, LARGEST_FILE)?).map_err(bad)?.text;
        overlay(&mut table, &text.replace('\u{A0}', " "), true).map_err(bad)?;
    }
    Ok(table)
}

fn built_in(system: &str) -> Result<Vec<(String, LanguageSpec)>, String> {
    let mut table = Vec::new();
    let changes = SYSTEMS.iter().filter(|(name, _)| *name == system).map(|(_, text)| *text);
    [BUILT_IN].into_iter().chain(changes).try_for_each(|text| overlay(&mut table, text, false))?;
    Ok(table)
}

fn overlay(table: &mut Vec<(String, LanguageSpec)>, text: &str, needs_commands: bool) -> Result<(), String> {
    let patches: Option<Patches> = serde_yaml::from_str(text).map_err(|cause| cause.to_string())?;
    let patches = patches.map_or_else(Vec::new, |patches| patches.0);
    for (number, (id, _)) in patches.iter().enumerate() {
        if patches[..number].iter().any(|(earlier, _)| earlier == id) {
            return Err(format!("`{id}` is repeated at line {}", line_of(id, text)));
        }
    }
    let ids: Vec<_> = table.iter().map(|it| it.0.clone()).chain(patches.iter().map(|it| it.0.clone())).collect();
    for (id, patch) in patches.into_iter().rev() {
        let runtimes: Vec<_> = patch.otherwise.iter().flatten().chain([&patch]).flat_map(|it| &it.runtime).collect();
        if let Some(unknown) = runtimes.into_iter().find(|runtime| !runtime.is_empty() && !ids.contains(runtime)) {
            return Err(format!(
                "{id}: the `runtime` `{unknown}` is not a language's id at line {}",
                line_of(&id, text)
            ));
        }
        // A whole entry may be older than the built-in one, whose other keys would then not suit its commands.
        let is_whole = patch.tool.is_some() && patch.run.is_some();
        if let Some(index) = table.iter().position(|(known, spec)| *known == id && is_whole && !spec.always_inherited) {
            let LanguageSpec { name, extensions, .. } = table.remove(index).1;
            table.insert(0, (id.clone(), LanguageSpec { name, extensions, ..LanguageSpec::default() }));
        }
        let index = table.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            table.insert(0, (id.clone(), LanguageSpec { name: id.clone(), ..LanguageSpec::default() }));
            0
        });
        let entry = &mut table[index].1;
        if patch.retry_with.is_some() {
            // The user's second try takes the place of the later standards.
            entry.standards.truncate(1);
        }
        entry.apply(patch);
        for extension in entry.extensions.iter_mut().chain(&mut entry.headers) {
            *extension = extension.trim_start_matches(['*', '.']).to_owned();
        }
        let no_extension = entry.extensions.is_empty() || entry.extensions.iter().any(String::is_empty);
        let required = [("extensions", no_extension), ("tool", entry.tool.is_empty()), ("run", entry.run.is_empty())];
        if let Some((key, _)) = required.iter().find(|(_, missing)| *missing && needs_commands) {
            return Err(format!("{id}: a language needs `{key}` at line {}", line_of(&id, text)));
        }
    }
    Ok(())
}

/// The last line that starts an entry with this id.
fn line_of(id: &str, text: &str) -> usize {
    let is_start = |line: &str| line.split(':').next().is_some_and(|key| key.trim_matches([' ', '"', '\'']) == id);
    text.lines().zip(1..).filter(|(line, _)| is_start(line)).last().map_or(1, |(_, number)| number)
}

/// A file's entries in order. A map would keep only the last of a repeated id.
struct Patches(Vec<(String, Patch)>);

impl<'de> Visitor<'de> for Patches {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("languages by id")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Patches {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A system's file repeats a command in order to add to it, so a change to the usual one must be made there too.
    #[test]
    fn a_system_keeps_every_option_of_the_usual_commands() {
        let usual = built_in("linux").unwrap();
        for (system, _) in SYSTEMS {
            let table = built_in(system).unwrap();
            assert_eq!(table.len(), usual.len());
            for ((id, usual), (_, changed)) in usual.iter().zip(&table) {
                for (usual, changed) in [(&usual.build, &changed.build), (&usual.run, &changed.run)] {
                    let mut words = changed.words().iter();
                    let is_kept = |word: &String| words.any(|own| own.split('=').next() == word.split('=').next());
                    assert!(usual.words().iter().all(is_kept), "{id} on {system}");
                }
            }
        }
    }
}
