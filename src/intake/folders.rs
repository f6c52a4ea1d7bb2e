//! Whether a folder is a class, a wrapper around one, or one student's program.

use std::collections::HashSet;

use super::search::Search;
use super::tree::{Node, Shape};
use super::{detection, kinds, limits, reports, sites};
use crate::model::Expectation;
use crate::names;
use crate::source;
use crate::text::Decoded;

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
    node.on_disk().map(|path| is_file && source::head_of(path).is_ok_and(|head| source::is_runnable(&head)))
}

impl Search<'_> {
    /// Whether an entry of a class is a README, a gradebook or the like, and nobody's work.
    pub(super) fn is_stray(&self, node: &Node) -> bool {
        let name = &node.name;
        if node.is_folder() {
            return kinds::is_tool_folder(name) || self.is_feedback_folder(node);
        }
        let is_statement = kinds::document(name).is_some() && self.problem_of(node).is_some();
        let may_run = || is_runnable(node).unwrap_or_else(|| names::extension(name) == "out");
        let is_code =
            || self.catalog.is_source(name) && !(source::has_notebook_name(name) && names::is_paperwork(name));
        let is_output = self.output_names.may_be_output(name) && !names::is_paperwork(name) && !self.is_report(node);
        let is_work = || is_code() || sites::is_named(node) || may_run() || is_output;
        kinds::is_build_file(name)
            || self.is_feedback_zip(node)
            || (names::is_paperwork(name) || kinds::is_bookkeeping(name) || is_statement || self.is_report(node))
                && !is_work()
    }

    /// Whether an entry of a class is the teacher's own script, such as `grade.sh`.
    pub(super) fn is_teachers_script(&self, node: &Node) -> bool {
        let is_script = !node.is_folder() && self.catalog.is_auxiliary(&node.name);
        is_script && kinds::is_chore(&node.name) && self.problem_of(node).is_none()
    }

    fn is_report(&self, node: &Node) -> bool {
        // Only the start is decoded, since a file with no extension may be a large executable.
        let start = || Decoded::new(self.bytes_of(node).into_iter().take(4096).collect());
        names::among(&names::extension(&node.name), "md markdown html htm txt ")
            && start().is_ok_and(|start| reports::is_report(&start.text))
    }

    fn is_feedback_zip(&self, node: &Node) -> bool {
        match node.on_disk() {
            _ if !matches!(node.shape, Shape::File(_)) || !names::among(&names::extension(&node.name), "zip ") => false,
            Some(path) => reports::is_feedback_zip(path),
            // To look into each zip in a class's zip would unpack the class many times over.
            None if names::has_word(&node.name, "feedback") => {
                let bytes = self.read(node, limits::DATA_FILE).unwrap_or_default();
                bytes.ends_with(reports::FEEDBACK_ZIP_COMMENT.as_bytes())
            }
            None => false,
        }
    }

    fn is_feedback_folder(&self, folder: &Node) -> bool {
        let mut entries = folder.children().unwrap_or_default();
        entries.retain(|entry| !kinds::is_litter(entry));
        // Other reports may lie among the pages.
        let is_table = |entry: &Node| !entry.is_folder() && kinds::is_bookkeeping(&entry.name);
        // An unpacked feedback zip has its pages in folders under a site's names.
        let is_feedback = |entry: &Node| match entry.is_folder() {
            true => !sites::is_named(folder) && sites::is_named(entry) && self.is_feedback_folder(entry),
            false => self.is_report(entry),
        };
        entries.iter().all(|entry| is_table(entry) || is_feedback(entry)) && entries.iter().any(is_feedback)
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

    /// Whether a folder is one hand-in as a whole: it has a build file, or the outputs for an output-only problem.
    pub(super) fn is_project(&self, folder: &Node) -> bool {
        let entries = folder.children().unwrap_or_default();
        let is_built = || !self.is_plainly_class(folder) && !self.is_class_despite(folder, &entries);
        let is_student =
            |it: &&Node| it.is_folder() && !self.output_names.is_group(&it.name) && self.holds_outputs(it, "");
        kinds::has_build_file(&entries) && is_built()
            || self.holds_outputs(folder, "") && entries.iter().filter(is_student).count() < 2
    }

    /// Whether a folder has an output that is named after a case, such as `1.out` or `secret/1.out`. `groups`
    /// are the folders that have been entered.
    fn holds_outputs(&self, folder: &Node, groups: &str) -> bool {
        let shows_it = |entry: &Node| {
            let path = names::join(groups, &entry.name);
            let depth = path.split('/').count();
            match entry.is_folder() {
                true => {
                    depth <= detection::FEW
                        && self.output_names.is_group(&entry.name)
                        && self.holds_outputs(entry, &path)
                }
                false => self.output_names.cases_for(&path).is_some_and(|named| named.parts == depth),
            }
        };
        !self.output_names.cases().is_empty() && folder.children().unwrap_or_default().iter().any(shows_it)
    }

    fn is_likely_program(&self, folder: &Node) -> bool {
        let entries = self.candidates(folder);
        let is_part = |entry: &Node| match entry.is_folder() {
            true => entry.name == "src",
            false => {
                let is_main = matches!(names::slug(entry.title()).as_str(), "main" | "solution");
                entries.len() <= detection::FEW
                    && (is_main || self.catalog.is_header(&entry.name) || self.problem_of(entry).is_some())
            }
        };
        self.is_project(folder) || (entries.iter().any(is_part) && !self.holds_students(folder))
    }

    /// The lone folder around the class in `top`, unless it is the folder of the class's only student, and
    /// whether that is certain.
    pub(super) fn wrapper_in(&self, top: &Node) -> Option<(Node, bool)> {
        let [only] = <[Node; 1]>::try_from(self.candidates(top)).ok()?;
        let has_meaning = is_verdict_folder(&only) || sites::is_named(&only) || self.problem_of(&only).is_some();
        if !only.is_folder() || has_meaning || self.is_project(&only) {
            return None;
        }
        let is_certain = self.is_plainly_class(&only) || names::has_word(&only.name, "class submissions students");
        // Zipping a folder wraps it, and unzipping often wraps it again under the same name.
        let is_repeat = names::slug(&only.name) == names::slug(&top.name);
        let is_by_problem = || only.on_disk().is_none() && !self.problem_folders(&self.candidates(&only)).is_empty();
        let is_likely =
            || self.holds_students(&only) || ((is_repeat || is_by_problem()) && !self.is_likely_program(&only));
        (is_certain || (!names::is_one_student(&only.name) && is_likely())).then_some((only, is_certain))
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
                !detection::is_clone(folder) && self.candidates(folder).len() >= others.max(2)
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
