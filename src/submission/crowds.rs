//! Whether the entries of a folder are several students' work, or the parts of one program.

use std::collections::HashSet;

use super::tree::{Node, Place, Shape};
use super::{Search, kinds, limits, mentions, names, signs, sites, versions};
use crate::archive::Budget;
use crate::files;

/// Among more entries than this, a `main.c` is only one student's.
pub const FEW: usize = 5;

impl Search<'_> {
    /// A small regular file's text, or nothing. One that cannot be read is reported when it is gathered.
    pub(super) fn text_of(&self, node: &Node) -> String {
        if !matches!(node.shape, Shape::File(size) if size <= limits::GLANCE) {
            return String::new();
        }
        let bytes = match &node.place {
            Place::Disk(path) => files::read(path, limits::GLANCE).ok(),
            Place::Zip(archive, member) => tempfile::tempdir_in(self.unpack_into).ok().and_then(|room| {
                let path = room.path().join("glance");
                archive.unpack(member, &path, &mut Budget::new(limits::GLANCE, 1, 0)).ok()?;
                files::read(&path, limits::GLANCE).ok()
            }),
        };
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    /// The entries of a folder that could each be another student's: not named as a part, and used by no other.
    pub(super) fn students_in(&self, folder: &Node) -> Vec<Node> {
        let entries = self.candidates(folder);
        let is_code = |entry: &&Node| !entry.is_folder() && self.is_code(&entry.name);
        let sources: Vec<_> =
            entries.iter().filter(is_code).take(limits::GLANCES).map(|entry| (entry, self.text_of(entry))).collect();
        let mut used = HashSet::new();
        for (entry, text) in &sources {
            used.extend(mentions::in_text(&entry.name, text).into_iter().filter(|name| name != entry.title()));
        }
        // C links its files without naming them.
        let starts = sources.iter().filter(|(entry, text)| mentions::may_start(&entry.name, text));
        if entries.len() <= FEW && starts.count() == 1 {
            let linked = sources
                .iter()
                .filter(|(entry, text)| kinds::is_linked(&entry.name) && !mentions::may_start(&entry.name, text));
            used.extend(linked.map(|(entry, _)| entry.title().to_owned()));
        }
        let present: HashSet<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let mut people = HashSet::new();
        let is_student = |entry: &&Node| {
            let (first_name, numbers) = versions::original(&entry.name, self.problems);
            let is_work = match entry.is_folder() {
                true => !self.candidates(entry).is_empty(),
                false => self.is_code(&entry.name) || names::extension(&entry.name) == "zip" || is_script(entry),
            };
            let is_part =
                kinds::is_part(entry.title()) || kinds::is_header(&entry.name) || used.contains(entry.title());
            let is_version = !numbers.is_empty() && present.contains(first_name.as_str());
            is_work && !is_part && !is_version && self.problem_of(entry).is_none()
        };
        entries.iter().filter(is_student).filter(|entry| people.insert(entry.title())).cloned().collect()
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
        let named: HashSet<_> = mentions::words(&text).collect();
        let is_core = |entry: &Node| {
            let is_code = entry.is_folder() || self.is_code(&entry.name);
            is_code && (["src", "main"].contains(&&*names::slug(entry.title())) || named.contains(entry.title()))
        };
        let needed = if self.candidates(folder).iter().any(is_core) { FEW } else { 2 };
        let students = self.students_in(folder);
        let mut programs =
            students.iter().filter(|entry| !is_core(entry) && self.has_start(entry, &mut { limits::GLANCES }));
        programs.nth(needed - 1).is_some()
    }

    /// Whether an entry is or holds a whole program, as far as `glances` more entries show.
    fn has_start(&self, entry: &Node, glances: &mut usize) -> bool {
        let Some(left) = glances.checked_sub(1) else { return false };
        *glances = left;
        match entry.is_folder() {
            true => self.candidates(entry).iter().any(|inner| self.has_start(inner, glances)),
            false if self.is_code(&entry.name) => mentions::may_start(&entry.name, &self.text_of(entry)),
            false => names::extension(&entry.name) == "zip" || is_script(entry),
        }
    }

    /// The entries of a class that are classes themselves, each with its folder, which is a zip's top for a zip.
    pub(super) fn sections(&self, entries: &[Node]) -> Sections {
        let open = |entry: &Node| match (entry.shape, entry.on_disk()) {
            _ if sites::parse(&entry.name).is_some() || signs::is_verdict_folder(entry) => None,
            (Shape::Folder, _) => Some(entry.clone()).filter(|folder| !self.is_project(folder)),
            (Shape::File(_), Some(path)) if names::extension(&entry.name) == "zip" => {
                Node::top_of_zip(path, entry.title(), limits::ZIP_ENTRIES).ok()
            }
            _ => None,
        };
        // Students who follow one assignment have the same names in their folders, and sections do not.
        let (mut seen, mut are_plain) = (HashSet::new(), true);
        let is_crowd = |entry: &Node| {
            let Some(folder) = open(entry) else { return false };
            if sites::is_export(&self.candidates(&folder)) && self.candidates(&folder).len() > 1 {
                return true;
            }
            let students = self.students_in(&folder);
            let is_whole = |student: &&Node| student.is_folder() && self.has_start(student, &mut { limits::GLANCES });
            are_plain &= entries.len() > 1 && !is_clone(&folder) && !names::is_one_student(&folder.name);
            are_plain &= students.len() > FEW || students.iter().filter(is_whole).nth(1).is_some();
            students.len() > 1 && students.iter().all(|student| seen.insert(names::slug(student.title())))
        };
        let are_crowds = !entries.is_empty() && entries.iter().all(is_crowd);
        let are_all = are_crowds && are_plain;
        let section = |entry: &Node| {
            let title = entry.title();
            let is_hinted =
                names::has_word(title, &["section", "period", "cohort", "class", "submissions", "students"])
                    || ["late", "latework"].contains(&&*names::slug(title));
            let folder = (are_all || is_hinted).then(|| open(entry))??;
            let is_section =
                are_all || names::is_section(title) || (!is_clone(&folder) && self.holds_students(&folder));
            is_section.then(|| (entry.name.clone(), folder))
        };
        let found: Vec<_> = entries.iter().filter_map(section).collect();
        Sections { is_doubtful: are_crowds && found.is_empty() && entries.len() > 1, found }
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
    names::extension(&entry.name).is_empty() && signs::is_runnable(entry).unwrap_or(false)
}
