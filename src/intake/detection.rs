//! Whether the entries of a folder are several students' work, or the parts of one program.

use std::collections::HashSet;

use super::search::Search;
use super::tree::{Node, Shape};
use super::{folders, kinds, limits, sites};
use crate::{names, source};

/// Among more entries than this, a `main.c` is only one student's.
pub const FEW: usize = 5;

impl Search<'_> {
    /// The entries of a folder that could each be another student's: not named as a part, and used by no other.
    pub(super) fn students_in(&self, folder: &Node) -> Vec<Node> {
        let entries = self.candidates(folder);
        let is_code = |entry: &&Node| !entry.is_folder() && self.catalog.is_source(&entry.name);
        let sources = entries.iter().filter(is_code).take(limits::MOST_INSPECTED);
        let sources: Vec<_> = sources.map(|entry| (entry, self.facts_of(entry))).collect();
        let mut used = HashSet::new();
        for (entry, facts) in &sources {
            let imported = facts.imports.iter().flat_map(|import| import.path.split('/')).map(names::stem);
            let sourced = facts.paths.iter().filter(|it| self.catalog.is_auxiliary(it)).map(|path| names::title(path));
            // A compiled language such as Java uses its neighbours' classes without importing them.
            let classes =
                facts.names.iter().map(|name| &**name).filter(|name| !facts.types.iter().any(|it| it == name));
            let classes = classes.filter(|_| self.shares_classes(entry));
            used.extend(imported.chain(sourced).chain(classes).filter(|&name| name != entry.title()));
        }
        // C links its files without naming them.
        let (programs, parts): (Vec<_>, Vec<_>) = sources.iter().partition(|(entry, _)| self.may_be_program(entry));
        if entries.len() <= FEW && programs.len() == 1 {
            let is_linked =
                |entry: &&Node| self.catalog.of_file(&entry.name).is_some_and(|it| it.dialect.has_preprocessor());
            used.extend(parts.iter().map(|(entry, _)| *entry).filter(is_linked).map(Node::title));
        }
        // Among a few files, a `plot.R` or a notebook beside `a.c` is not a second student's.
        let is_extra = |name: &str| self.catalog.is_auxiliary(name) || source::has_notebook_name(name);
        let has_extras = entries.len() <= FEW && sources.iter().any(|(entry, _)| !is_extra(&entry.name));
        let goes_with_it = |entry: &Node| {
            has_extras && !entry.is_folder() && is_extra(&entry.name) && !self.bytes_of(entry).starts_with(b"#!")
        };
        let present: HashSet<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let mut people = HashSet::new();
        let is_student = |entry: &&Node| {
            let (first_name, numbers) = names::original(&entry.name);
            let is_work = match entry.is_folder() {
                true => !self.candidates(entry).is_empty(),
                false => {
                    self.catalog.is_source(&entry.name) || kinds::has_archive_name(&entry.name) || is_script(entry)
                }
            };
            let is_part =
                kinds::is_part(entry.title()) || self.catalog.is_header(&entry.name) || used.contains(entry.title());
            let is_version = !numbers.is_empty() && present.contains(first_name.as_str());
            is_work
                && !is_part
                && !goes_with_it(entry)
                && !self.is_teachers_script(entry)
                && !is_version
                && self.problem_of(entry).is_none()
        };
        entries.iter().filter(is_student).filter(|entry| people.insert(entry.title())).cloned().collect()
    }

    fn shares_classes(&self, entry: &Node) -> bool {
        let language = self.catalog.of_file(&entry.name);
        language.is_some_and(|it| !it.is_auxiliary && !it.dialect.is_script() && !it.dialect.is_native())
    }

    /// Whether a folder holds several students, perhaps inside further lone folders.
    pub(super) fn holds_students(&self, folder: &Node) -> bool {
        let mut folder = folder.clone();
        for _ in 0..limits::WRAPPERS {
            match <[Node; 1]>::try_from(self.candidates(&folder)) {
                Ok([only]) if only.is_folder() && !kinds::is_part(&only.name) && !self.is_project(&only) => {
                    folder = only
                }
                _ => break,
            }
        }
        let has_src = self.candidates(&folder).iter().any(|entry| entry.is_folder() && entry.name == "src");
        self.is_plainly_class(&folder) || self.students_in(&folder).len() > if has_src { FEW } else { 1 }
    }

    /// Whether the build files among `entries`, a folder's own, are a teacher's, beside whole programs that they ignore.
    pub(super) fn is_class_despite(&self, folder: &Node, entries: &[Node]) -> bool {
        let build_files = entries.iter().filter(|entry| kinds::is_build_file(&entry.name));
        let text = build_files.map(|entry| self.text_of(entry)).collect::<Vec<_>>().join("\n");
        let named: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).collect();
        let is_core = |entry: &Node| {
            let is_code = entry.is_folder() || self.catalog.is_source(&entry.name);
            is_code && (["src", "main"].contains(&&*names::slug(entry.title())) || named.contains(entry.title()))
        };
        let needed = if self.candidates(folder).iter().any(is_core) { FEW } else { 2 };
        let students = self.students_in(folder);
        let mut programs =
            students.iter().filter(|entry| !is_core(entry) && self.has_start(entry, &mut { limits::MOST_INSPECTED }));
        programs.nth(needed - 1).is_some()
    }

    /// Whether a source file could be a whole program: it has a `main`, or its language needs none.
    fn may_be_program(&self, entry: &Node) -> bool {
        let is_script = self.catalog.dialect_of(&entry.name).is_none_or(|dialect| dialect.is_script());
        !self.catalog.is_header(&entry.name) && (is_script || self.facts_of(entry).has_main)
    }

    /// Whether an entry is or holds a whole program, as far as `allowance` more entries show.
    fn has_start(&self, entry: &Node, allowance: &mut usize) -> bool {
        let Some(left) = allowance.checked_sub(1) else { return false };
        *allowance = left;
        match entry.is_folder() {
            true => self.candidates(entry).iter().any(|inner| self.has_start(inner, allowance)),
            false if self.catalog.is_source(&entry.name) => self.may_be_program(entry),
            false => kinds::has_archive_name(&entry.name) || is_script(entry),
        }
    }

    /// The entries of a class that are classes themselves, each with its folder, which is a zip's top for a zip.
    pub(super) fn sections(&self, entries: &[Node]) -> Sections {
        let open = |entry: &Node| match (entry.shape, entry.on_disk()) {
            _ if sites::is_named(entry) || folders::is_verdict_folder(entry) => None,
            (Shape::Folder, _) => Some(entry.clone()).filter(|folder| !self.is_project(folder)),
            (Shape::File(_), Some(path)) if kinds::has_archive_name(&entry.name) => {
                Node::top_of_archive(path, entry.title(), limits::ZIP_ENTRIES).ok()
            }
            _ => None,
        };
        // Students who follow one assignment have the same names in their folders, and sections do not.
        let (mut seen, mut are_plain) = (HashSet::new(), true);
        let holds_several = |entry: &Node| {
            let Some(folder) = open(entry) else { return false };
            if sites::is_export(&self.candidates(&folder)) && self.candidates(&folder).len() > 1 {
                return true;
            }
            let students = self.students_in(&folder);
            let is_whole =
                |student: &&Node| student.is_folder() && self.has_start(student, &mut { limits::MOST_INSPECTED });
            are_plain &= entries.len() > 1 && !is_clone(&folder) && !names::is_one_student(&folder.name);
            are_plain &= students.len() > FEW || students.iter().filter(is_whole).nth(1).is_some();
            students.len() > 1 && students.iter().all(|student| seen.insert(names::slug(student.title())))
        };
        let all_hold_several = !entries.is_empty() && entries.iter().all(holds_several);
        let are_all = all_hold_several && are_plain;
        let section = |entry: &Node| {
            let title = entry.title();
            let is_hinted = names::has_word(title, "section period cohort class submissions students")
                || ["late", "latework"].contains(&&*names::slug(title));
            let folder = (are_all || is_hinted).then(|| open(entry))??;
            let is_section =
                are_all || names::is_section(title) || (!is_clone(&folder) && self.holds_students(&folder));
            is_section.then(|| (entry.name.clone(), folder))
        };
        let found: Vec<_> = entries.iter().filter_map(section).collect();
        Sections { is_doubtful: all_hold_several && found.is_empty() && entries.len() > 1, found }
    }
}

pub struct Sections {
    /// By the entry's name.
    pub found: Vec<(String, Node)>,
    /// Whether there are none, although every entry holds several programs.
    pub is_doubtful: bool,
}

pub fn is_clone(folder: &Node) -> bool {
    folder.children().unwrap_or_default().iter().any(|entry| entry.name == ".git")
}

fn is_script(entry: &Node) -> bool {
    names::extension(&entry.name).is_empty() && folders::is_runnable(entry).unwrap_or(false)
}
