//! Decides whose each entry of a class is.

use std::collections::{HashMap, HashSet};

use super::author::{Author, Class, Handed};
use super::folders::{self, is_verdict_folder};
use super::search::Search;
use super::tree::{Node, Shape};
use super::{detection, kinds, limits, loose, sites};
use crate::archive::Fault;
use crate::model::Expectation;
use crate::names;
use crate::text;

/// Reads a folder or the top of a zip, which the command line calls `typed`.
pub fn read(top: Node, typed: &str, search: &Search) -> Result<Class, Fault> {
    if search.is_project(&top) {
        let build_files =
            top.children()?.into_iter().filter(|entry| kinds::has_build_file(std::slice::from_ref(entry)));
        let build_files = text::short_list(build_files.map(|entry| format!("`{}`", entry.name)));
        let other_reading =
            (!build_files.is_empty()).then(|| format!("if it is a class, move {build_files} out of it"));
        return Ok(Class { other_reading, ..Class::of_one(Author::direct(top, typed, search)) });
    }
    let mut reader = Reader { search, class: Class::default(), skipped: Vec::new() };
    reader.class.notes.extend(top.zip_warning());
    let problem = names::problem_called(&top.name, search.problems);
    let top = reader.look_through(top, "")?;
    reader.class_folder(&top, "", problem)?;
    if let [only @ Author { student: None, is_sample: false, .. }] = &reader.class.authors[..] {
        let hint = format!("if `{}` is a class, name it as the argument, or else each of its entries", only.name);
        reader.class.other_reading = Some(hint);
    }
    if !reader.skipped.is_empty() {
        let skipped = text::short_list(reader.skipped.iter().map(|name| format!("`{name}`")));
        reader.class.notes.push(format!("skipped what is not a submission: {skipped}"));
    }
    Ok(reader.class)
}

struct Reader<'a> {
    search: &'a Search<'a>,
    class: Class,
    skipped: Vec<String>,
}

impl Reader<'_> {
    /// The class in `top`, without the lone folders around it.
    fn look_through(&mut self, mut top: Node, at: &str) -> Result<Node, Fault> {
        let mut is_guess = false;
        for _ in 0..limits::WRAPPERS {
            let Some((wrapper, is_certain)) = self.search.wrapper_in(&top) else { break };
            // This notes the strays beside the wrapper.
            self.entries(&top, at)?;
            (top, is_guess) = (wrapper, !is_certain);
        }
        if is_guess && (2..=detection::FEW).contains(&self.search.candidates(&top).len()) {
            let name = &top.name;
            self.class.notes.push(format!("`{name}` was read as a class; if it is one program, use --program"));
        }
        Ok(top)
    }

    /// Reads the entries that are sections of the class, and returns the other entries.
    fn take_sections(&mut self, mut entries: Vec<Node>, at: &str, problem: Option<usize>) -> Result<Vec<Node>, Fault> {
        if at.split_terminator('/').count() >= limits::SECTIONS {
            return Ok(entries);
        }
        let sections = self.search.sections(&entries);
        if sections.is_doubtful {
            let names = text::short_list(entries.iter().map(|entry| format!("`{}`", names::join(at, &entry.name))));
            self.class.doubts.push(format!(
                "each of {names} holds several programs, but was graded as one student; \
                 if they are sections, name each as an argument"
            ));
        }
        entries.retain(|entry| sections.found.iter().all(|(name, _)| *name != entry.name));
        for (name, folder) in sections.found {
            let (first, at) = (self.class.authors.len(), names::join(at, &name));
            let folder = self.look_through(folder, &at)?;
            self.class_folder(&folder, &at, problem)?;
            self.class.notes.push(format!("`{at}` was read as a section; if it is one program, use --program"));
            for author in self.class.authors[first..].iter_mut().filter(|author| author.student.is_none()) {
                (author.name, author.identity) =
                    (names::join(&name, &author.name), names::join(&name, &author.identity));
            }
        }
        Ok(entries)
    }

    /// The entries of a class or of a verdict folder, without litter and strays.
    fn entries(&mut self, folder: &Node, at: &str) -> Result<Vec<Node>, Fault> {
        let mut entries = Vec::new();
        for entry in folder.children()? {
            let is_litter = kinds::is_litter(&entry);
            let is_hidden_work = entry.name.starts_with('.')
                && !entry.name.starts_with("._")
                && self.search.catalog.is_source(&entry.name);
            if entry.name == ".gitkeep" || is_hidden_work || (!is_litter && self.search.is_stray(&entry)) {
                self.skipped.push(names::join(at, &entry.name));
            } else if !is_litter {
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    fn class_folder(&mut self, folder: &Node, at: &str, problem: Option<usize>) -> Result<(), Fault> {
        let first = self.class.authors.len();
        let mut entries = self.entries(folder, at)?;
        if at.is_empty() {
            entries = self.take_problem_folders(entries)?;
        }
        let (examples, entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_verdict_folder);
        for folder in &examples {
            self.verdict_folder(folder, at)?;
        }
        if folders::is_in_package(folder) {
            self.skipped.extend(entries.iter().map(|entry| names::join(at, &entry.name)));
        } else {
            let entries = self.take_uploads(entries)?;
            let entries = self.take_sections(entries, at, problem)?;
            self.plain_students(folder, entries, at, problem.is_some());
        }
        for author in &mut self.class.authors[first..] {
            author.problem = problem.filter(|_| self.search.problems.len() > 1).or(author.problem);
        }
        Ok(())
    }

    /// Reads a class laid out as `<problem id>/<student>`, and returns the other entries.
    fn take_problem_folders(&mut self, mut entries: Vec<Node>) -> Result<Vec<Node>, Fault> {
        let search = self.search;
        let folders = search.problem_folders(&entries);
        if folders.is_empty() {
            return Ok(entries);
        }
        entries.retain(|entry| folders.iter().all(|(folder, _)| folder.name != entry.name));
        let people: HashSet<_> = folders.iter().flat_map(|(folder, _)| search.people_in(folder)).collect();
        let has_examples = folders.iter().any(|(folder, _)| search.candidates(folder).iter().any(is_verdict_folder));
        let is_for_other_problem =
            |folder: &Node| search.is_plainly_class(folder) || !search.people_in(folder).is_disjoint(&people);
        let is_foreign = |entry: &mut Node| if entry.is_folder() { is_for_other_problem(entry) } else { has_examples };
        self.skipped.extend(entries.extract_if(.., is_foreign).map(|entry| entry.name));
        for (folder, problem) in &folders {
            self.class_folder(folder, &folder.name, Some(*problem))?;
        }
        Ok(entries)
    }

    fn verdict_folder(&mut self, folder: &Node, at: &str) -> Result<(), Fault> {
        let at = names::join(at, &folder.name);
        for entry in self.entries(folder, &at)? {
            // Examples are the teacher's, and often link to the reference.
            let entry = if entry.shape == Shape::Link { entry.target_on_disk().unwrap_or(entry) } else { entry };
            let may_be_program = self.search.catalog.is_source(&entry.name)
                || self.search.output_names.may_be_output(&entry.name)
                || match (entry.shape, names::extension(&entry.name).as_str()) {
                    (Shape::Folder, _) => !self.search.candidates(&entry).is_empty(),
                    _ if kinds::has_archive_name(&entry.name) => true,
                    (_, extension) => folders::is_runnable(&entry).unwrap_or(extension.is_empty()),
                };
            if !may_be_program {
                self.skipped.push(names::join(&at, &entry.name));
                continue;
            }
            let name = names::join(&folder.name, &entry.name);
            let problem = names::problem_within(entry.title(), self.search.problems).map(|(problem, _)| problem);
            let expectation = Expectation::of_folder(&folder.name);
            self.class.authors.push(Author { expectation, problem, is_sample: true, ..Author::of(entry, name) });
        }
        Ok(())
    }

    /// Groups the entries that a course site named by student, and returns the other entries.
    fn take_uploads(&mut self, mut entries: Vec<Node>) -> Result<Vec<Node>, Fault> {
        let (authors, notes) = sites::take(&mut entries, self.search)?;
        self.class.doubts.extend(sites::doubt(&entries).filter(|_| authors.is_empty()));
        self.class.authors.extend(authors);
        self.class.notes.extend(notes);
        Ok(entries)
    }

    fn plain_students(&mut self, folder: &Node, mut entries: Vec<Node>, at: &str, for_one_problem: bool) {
        let is_script = |entry: &Node| self.search.is_teachers_script(entry);
        // Where most are named so, as in `test1_student-01.R`, they are the class.
        if 2 * entries.iter().filter(|entry| is_script(entry)).count() <= entries.len() + self.class.authors.len() {
            self.skipped
                .extend(entries.extract_if(.., |entry| is_script(entry)).map(|entry| names::join(at, &entry.name)));
        }
        let (entries, mut companions, spare) = loose::sort_out(entries, self.search);
        self.skipped.extend(spare.iter().map(|name| names::join(at, name)));
        let problems = if for_one_problem || self.search.problems.len() < 2 { &[] } else { self.search.problems };
        // In one name alone, a problem's id is more likely a part of the student's own name.
        let is_custom =
            entries.iter().filter(|entry| names::problem_within(entry.title(), problems).is_some()).count() > 1;
        let mut places = HashMap::new();
        for entry in entries {
            let mut author = Author::of(entry.clone(), entry.name.clone());
            let companions = companions.remove(&entry.name).unwrap_or_default();
            let is_other_form = |it: &&Node| {
                self.search.catalog.is_source(&it.name) && names::extension(&it.name) != names::extension(&entry.name)
            };
            let note =
                |it: &Node| format!("`{}` was taken as another form of `{}`, and has no row", it.name, entry.name);
            author.notes.extend(companions.iter().filter(is_other_form).map(note));
            author.entries.extend(companions.into_iter().map(|node| Handed { node, upload: None }));
            if entry.shape == Shape::Link {
                follow_class_link(&mut author, folder);
            }
            match names::problem_within(entry.title(), problems) {
                Some((problem, rest)) if rest.is_empty() => (author.problem, author.is_sample) = (Some(problem), true),
                // `student-01_mean.py` and `student-01_median.py` are one person's.
                Some((problem, rest)) if is_custom || !entry.is_folder() => {
                    (author.problem, author.identity) = (Some(problem), names::slug(&rest));
                    author.name = places.entry(author.identity.clone()).or_insert(rest).clone();
                }
                _ => {}
            }
            self.class.authors.push(author);
        }
    }
}

/// Follows a link that stands in the class itself, to a folder elsewhere or to a file of the class.
fn follow_class_link(author: &mut Author, class: &Node) {
    let link = &mut author.entries[0].node;
    if let Some(target) = link.target_within(class).or_else(|| link.target_on_disk().filter(Node::is_folder)) {
        let place = target.on_disk().map_or("another entry".into(), |path| format!("`{}`", path.display()));
        author.notes.push(format!("`{}` is a link to {place}", link.name));
        *link = target;
    }
}
