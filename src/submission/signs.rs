//! The signs by which a folder is known for a class, a wrapper around one, or one student's program.

use std::collections::HashSet;

use super::tree::{Node, Shape};
use super::{Search, kinds, names, sites};
use crate::model::Expectation;

pub fn is_verdict_folder(node: &Node) -> bool {
    node.is_folder() && Expectation::of_folder(&node.name).is_some()
}

/// Whether a folder is a problem package's own, in which only the verdict folders count.
pub fn is_in_package(folder: &Node) -> bool {
    let beside = |name| folder.on_disk().is_some_and(|path| path.join("..").join(name).exists());
    folder.name == "submissions" && beside("problem.yaml") && beside("data")
}

/// Whether an entry is a script or an executable. Unknown for one in a zip.
pub fn is_runnable(node: &Node) -> Option<bool> {
    let is_file = matches!(node.shape, Shape::File(_));
    node.on_disk().map(|path| is_file && kinds::is_runnable(path).unwrap_or(false))
}

impl Search<'_> {
    /// Whether a name is that of source code, or of a script that needs only its `#!` line to run.
    pub(super) fn is_code(&self, name: &str) -> bool {
        (self.is_source)(name) || kinds::is_script(name)
    }

    pub(super) fn problem_of(&self, node: &Node) -> Option<usize> {
        names::problem_called(node.title(), self.problems)
    }

    /// Whether an entry of a class is a README, a gradebook or the like, and nobody's work.
    pub(super) fn is_stray(&self, node: &Node) -> bool {
        let name = &node.name;
        if node.is_folder() {
            return kinds::is_tool_folder(name);
        }
        let is_statement = kinds::document(name).is_some() && self.problem_of(node).is_some();
        let may_run = || is_runnable(node).unwrap_or_else(|| names::extension(name) == "out");
        let is_work = || self.is_code(name) || sites::parse(name).is_some() || may_run();
        kinds::is_build_file(name)
            || (kinds::is_paperwork(name) || kinds::is_bookkeeping(name) || is_statement) && !is_work()
    }

    /// A folder's entries that could be someone's work. One that cannot be read is reported when it is gathered.
    pub(super) fn candidates(&self, folder: &Node) -> Vec<Node> {
        let mut entries = folder.children().unwrap_or_default();
        entries.retain(|entry| !kinds::is_litter(entry) && !self.is_stray(entry));
        entries
    }

    /// Whether a folder holds verdict folders or a course site's export.
    pub(super) fn is_plainly_class(&self, folder: &Node) -> bool {
        let entries = self.candidates(folder);
        entries.iter().any(is_verdict_folder) || sites::is_export(&entries)
    }

    pub(super) fn is_project(&self, folder: &Node) -> bool {
        kinds::has_build_file(&folder.children().unwrap_or_default()) && !self.is_plainly_class(folder)
    }

    fn is_likely_program(&self, folder: &Node) -> bool {
        // Among more entries than this, a `main.py` is only one student's.
        const FEW: usize = 5;
        let entries = self.candidates(folder);
        let is_part = |entry: &Node| match entry.is_folder() {
            true => entry.name == "src",
            false => {
                let is_main = matches!(names::slug(entry.title()).as_str(), "main" | "solution");
                entries.len() <= FEW && (is_main || kinds::is_header(&entry.name) || self.problem_of(entry).is_some())
            }
        };
        self.is_project(folder) || (entries.iter().any(is_part) && !self.is_plainly_class(folder))
    }

    /// The lone folder around the class in `top`, unless it is the folder of the class's only student.
    pub(super) fn wrapper_in(&self, top: &Node) -> Option<Node> {
        let [only] = <[Node; 1]>::try_from(self.candidates(top)).ok()?;
        let has_meaning =
            is_verdict_folder(&only) || sites::parse(&only.name).is_some() || self.problem_of(&only).is_some();
        if !only.is_folder() || has_meaning || self.is_project(&only) {
            return None;
        }
        let is_certain =
            self.is_plainly_class(&only) || names::has_word(&only.name, &["class", "submissions", "students"]);
        let is_student = names::has_word(&only.name, &["student", "team"]) || self.is_likely_program(&only);
        // Zipping a folder wraps it, and unzipping often wraps it again under the same name.
        let has_several = only.on_disk().is_none() && self.candidates(&only).len() > 1;
        let is_likely = has_several || names::slug(&only.name) == names::slug(&top.name);
        (is_certain || (is_likely && !is_student)).then_some(only)
    }

    /// The folders of a class laid out as `<problem id>/<student>`, with their problems. None in any other class.
    pub(super) fn problem_folders(&self, entries: &[Node]) -> Vec<(Node, usize)> {
        let folders = entries.iter().filter(|entry| entry.is_folder());
        let named: Vec<_> = folders.filter_map(|folder| Some((folder.clone(), self.problem_of(folder)?))).collect();
        let others = entries.len() - named.len();
        let is_laid_out = match &named[..] {
            _ if named.iter().any(|(folder, _)| self.is_plainly_class(folder)) => true,
            _ if named.iter().all(|(folder, _)| self.is_likely_program(folder)) => false,
            // Among students, a folder that is named after the problem is one student's clone.
            [(folder, _)] if others > 0 => {
                let is_clone = folder.children().unwrap_or_default().iter().any(|entry| entry.name == ".git");
                !is_clone && self.candidates(folder).len() >= others.max(2)
            }
            _ => true,
        };
        if is_laid_out { named } else { Vec::new() }
    }

    /// Who has work in a folder, in a form that is equal across the folders of several problems.
    pub(super) fn people_in(&self, folder: &Node) -> HashSet<String> {
        self.candidates(folder).iter().map(|entry| names::slug(entry.title())).collect()
    }
}
