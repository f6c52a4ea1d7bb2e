//! Which files a file leads to: those that it imports or opens by name, and those that define what it uses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::packages;
use crate::names;
use crate::source::{Dialect, File, Import, Kind};

/// An index of a student's files, which are known by their places in `files`.
pub struct Links<'a> {
    pub files: &'a [&'a File],
    by_title: HashMap<String, Vec<usize>>,
    /// By name, the files that export it, each with the scope.
    by_export: HashMap<&'a str, Vec<(usize, &'a str)>>,
}

/// All that a program is known to be made of.
#[derive(Debug, Default)]
pub struct Parts {
    /// The files that it was followed from come first.
    pub used: Vec<usize>,
    /// A path that is asked for, and the file that has it but for its case or a copy's number.
    pub aliases: Vec<(String, usize)>,
    /// The folders that imports are relative to.
    pub search_folders: BTreeSet<String>,
    /// The folders that the names of data files are relative to.
    pub data_folders: BTreeSet<String>,
}

/// A file that could be what is asked for.
struct Match {
    file: usize,
    /// The folder that the path is then relative to.
    base: String,
    /// Its path as the program spells it.
    path: String,
}

fn key(path: &str) -> String {
    names::title(&names::original(path).0).to_lowercase()
}

/// How many steps up and down lead from one path's folder to another's.
fn distance(a: &str, b: &str) -> usize {
    let depth = |path: &str| path.matches('/').count();
    depth(a) + depth(b) - 2 * depth(names::common_folder([a, b]))
}

/// Sorts the newest version of a file first: the latest upload, and then the highest number of a copy.
pub fn age(file: &File) -> impl Ord + use<> {
    Reverse((file.upload.as_ref().map(|upload| upload.serial), names::original(&file.name).1))
}

impl<'a> Links<'a> {
    pub fn new(files: &'a [&'a File]) -> Self {
        let mut links = Self { files, by_title: HashMap::new(), by_export: HashMap::new() };
        for (index, file) in files.iter().enumerate().filter(|(_, file)| file.path().is_some()) {
            links.by_title.entry(key(&file.name)).or_default().push(index);
            for (scope, name) in file.facts.exports.iter().filter(|_| file.language().is_some()) {
                links.by_export.entry(name).or_default().push((index, scope));
            }
        }
        links
    }

    /// Follows every link from the files in `from`. Where several files would do equally well, `choice` says which
    /// to take, counted from the likeliest.
    pub fn follow(&self, from: &[usize], choice: usize) -> Parts {
        let mut parts = Parts { used: from.to_vec(), ..Parts::default() };
        let (mut seen, mut done): (HashSet<_>, _) = (from.iter().copied().collect(), 0);
        while let Some(&user) = parts.used.get(done) {
            let file = self.files[user];
            let imports = file.facts.imports.iter().map(|import| (self.imported(file, import), true));
            parts.used.extend(packages::imported_by(file, self.files).into_iter().filter(|&part| seen.insert(part)));
            let opened = file.facts.paths.iter().map(|path| (self.opened(file, path), false));
            for (mut matches, is_import) in imports.chain(opened).chain(self.mentioned(file).map(|it| (it, false))) {
                matches.retain(|found| found.file != user && found.file != from[0]);
                let exact_first =
                    |found: &Match| (found.path != self.files[found.file].name, age(self.files[found.file]));
                let Some(Match { file: target, base, path }) =
                    self.pick(matches, file, if is_import { choice } else { 0 }, exact_first)
                else {
                    continue;
                };
                if path != self.files[target].name && parts.aliases.iter().all(|(known, _)| *known != path) {
                    parts.aliases.push((path, target));
                }
                if is_import { &mut parts.search_folders } else { &mut parts.data_folders }.insert(base);
                parts.used.extend(seen.insert(target).then_some(target));
            }
            for name in &file.facts.names {
                for mut exporters in self.exporters(name, file, from[0]) {
                    if exporters.iter().any(|exporter| seen.contains(exporter)) {
                        continue;
                    }
                    // What the teacher provides or asks for by name has no other version.
                    let is_stated = |&index: &usize| self.files[index].is_provided || self.files[index].is_required;
                    if exporters.iter().any(is_stated) {
                        exporters.retain(is_stated);
                    }
                    let found =
                        |&file: &usize| Match { file, base: self.files[file].name.clone(), path: String::new() };
                    let drafts_last = |it: &Match| {
                        let file = self.files[it.file];
                        (
                            !file.is_provided,
                            names::is_aside(&it.base),
                            file.facts.has_main && self.files[from[0]].is_provided,
                            age(file),
                        )
                    };
                    let target = self.pick(exporters.iter().map(found).collect(), file, choice, drafts_last);
                    parts.used.extend(target.map(|it| it.file).filter(|&target| seen.insert(target)));
                }
            }
            done += 1;
        }
        parts
    }

    /// For each scope that has this name, the files that could give it to `user`, in the program that starts at `entry`.
    fn exporters(&self, name: &str, user: &File, entry: usize) -> impl Iterator<Item = Vec<usize>> {
        let mut by_scope: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        let mut out_of_sight = Vec::new();
        for &(index, scope) in self.by_export.get(name).into_iter().flatten() {
            let (dialects, file) = ((self.files[entry].dialect, self.files[index].dialect), self.files[index]);
            // Beside the teacher's `main`, a student's own is put out of the way.
            let is_leftover = self.files[entry].is_provided && !file.is_provided;
            let is_second_main = index != entry
                && !is_leftover
                && file.dialect.is_native()
                && file.facts.has_main
                && !file.facts.may_be_library;
            let is_rival = index != entry && !is_leftover && file.facts.clashes_with(&self.files[entry].facts);
            if is_rival {
                continue;
            }
            let is_in_sight = packages::sees(user, file, scope);
            if is_in_sight && !is_second_main && (dialects.0 == dialects.1 || dialects == (Dialect::Cpp, Dialect::C)) {
                by_scope.entry(scope).or_default().push(index);
            } else if !is_in_sight
                && dialects.0 == dialects.1
                && user.is_provided != file.is_provided
                && self.files[entry].is_provided
            {
                out_of_sight.push(index);
            }
        }
        // An IDE puts a student's classes in a package of its own choice, and the build moves them to the teacher's.
        if by_scope.is_empty() && !out_of_sight.is_empty() {
            by_scope.insert("", out_of_sight);
        }
        by_scope.into_values()
    }

    fn imported(&self, user: &File, import: &Import) -> Vec<Match> {
        // A relative import needs the package's own folder, so that becomes a part of the path.
        let package = import.dots.checked_sub(1).and_then(|up| names::ancestors(&user.name).nth(up)).unwrap_or("");
        let package = &package[names::folder(package.trim_end_matches('/')).len()..];
        let path = format!("{package}{}", import.path);
        // TypeScript may import a file by the name of what it is compiled to.
        let path = path.strip_suffix(".js").filter(|_| user.dialect == Dialect::TypeScript).unwrap_or(&path);
        let endings: &[&str] = match user.dialect {
            Dialect::Python => &[".py", "/__init__.py"],
            Dialect::JavaScript => &["", ".js", ".json", "/index.js"],
            Dialect::TypeScript => &[".ts", "", ".js", ".d.ts", ".json", "/index.ts"],
            Dialect::Go => &[],
            Dialect::Rust => &[".rs", "/mod.rs"],
            _ => &[""],
        };
        // Python minds case on every system.
        let minds_case = user.dialect == Dialect::Python || import.is_system;
        let spellings = endings.iter().map(|ending| format!("{}{ending}", path.trim_end_matches('/')));
        let is_searched = |found: &Match| user.name.starts_with(&found.base) || found.base.ends_with("include/");
        let found = spellings.flat_map(|spelling| self.at(&spelling, minds_case));
        found.filter(|found| !import.is_system || is_searched(found)).collect()
    }

    /// The data files that a string could name. A file with no grammar may name any file that way.
    fn opened(&self, user: &File, path: &str) -> Vec<Match> {
        let mut found = self.at(path, false);
        let is_data = |file: &File| file.kind == Kind::Other || file.is_misnamed();
        found.retain(|it| is_data(self.files[it.file]) || user.dialect == Dialect::Plain && path.contains('.'));
        found
    }

    /// For a build file or a source with no grammar, the sources whose names are among its words.
    fn mentioned(&self, user: &'a File) -> impl Iterator<Item = Vec<Match>> {
        let words =
            user.facts.names.iter().filter(move |_| user.dialect == Dialect::Plain && user.kind != Kind::Script);
        words.filter_map(move |word| {
            let named = self.by_title.get(&word.to_lowercase())?.iter().map(|&index| self.files[index]);
            let is_for_user =
                |file: &File| file.language().is_some() && (user.kind == Kind::Other || user.kind == file.kind);
            let is_spelt_out = |file: &&File| {
                user.facts
                    .paths
                    .iter()
                    .any(|it| names::title(it) == names::title(&file.name) && **word != *names::title(it))
            };
            let file = named.filter(|file| is_for_user(file) && !is_spelt_out(file)).min_by_key(|it| age(it))?;
            // OCaml's module `Maths` is the file `maths.ml`.
            let (first, rest) = word.split_at_checked(1).unwrap_or(("", word));
            let extension = names::extension(&names::original(&file.name).0);
            let spellings = [first.to_owned(), first.to_lowercase()].map(|first| format!("{first}{rest}.{extension}"));
            spellings.iter().map(|spelling| self.at(spelling, true)).find(|found| !found.is_empty())
        })
    }

    /// The files whose paths end with `written`, also but for a copy's number.
    fn at(&self, written: &str, minds_case: bool) -> Vec<Match> {
        let mut written = written;
        while let Some(rest) = written.strip_prefix("./").or_else(|| written.strip_prefix("../")) {
            written = rest;
        }
        let base_in = |name: &str| {
            let (base, end) = name.split_at_checked(name.len().checked_sub(written.len())?)?;
            let is_same = if minds_case { end == written } else { end.eq_ignore_ascii_case(written) };
            (is_same && names::base(base).is_empty()).then(|| base.to_owned())
        };
        let found = |&file: &usize| {
            let name = &self.files[file].name;
            let base = base_in(name).or_else(|| base_in(&names::original(name).0))?;
            Some(Match { file, path: format!("{base}{written}"), base })
        };
        self.by_title.get(&key(written)).into_iter().flatten().filter_map(found).collect()
    }

    /// One of the matches that lie nearest to `user`, or of those that were uploaded after them.
    fn pick<K: Ord>(
        &self,
        mut matches: Vec<Match>,
        user: &File,
        choice: usize,
        order: impl Fn(&Match) -> K,
    ) -> Option<Match> {
        matches.sort_by_key(|found| (distance(&user.name, &found.base), order(found)));
        let nearest = matches.first()?;
        let (steps, upload) = (distance(&user.name, &nearest.base), &self.files[nearest.file].upload);
        let is_as_near = |found: &Match| distance(&user.name, &found.base) == steps;
        let versions = matches.iter().filter(|found| is_as_near(found) || self.files[found.file].upload > *upload);
        let chosen = versions.take(choice + 1).last()?;
        // A corrected file that was uploaded after a zip takes the place of the one inside.
        let Match { base, path, .. } = if is_as_near(chosen) { chosen } else { nearest };
        Some(Match { file: chosen.file, base: base.clone(), path: path.clone() })
    }
}
