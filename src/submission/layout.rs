//! Decides whose each entry of a class is.

use std::collections::{HashMap, HashSet};

use super::tree::{Node, Shape};
use super::versions::Version;
use super::{Search, kinds, names, sites};
use crate::archive::{Fault, join};
use crate::model::{Expectation, Site, Student};

/// Whoever handed something in: a student, or an example solution.
#[derive(Default)]
pub struct Author {
    pub name: String,
    /// The same for one person in the folders of several problems.
    pub identity: String,
    pub entries: Vec<Version>,
    /// What was typed into a course site, by name and kind.
    pub typed_in: Vec<(String, &'static str)>,
    pub student: Option<Student>,
    pub expectation: Option<Expectation>,
    /// The one problem that the entries are for, where their place says so.
    pub problem: Option<usize>,
    /// Whether it stands for a program rather than a person, so that nothing is missed for other problems.
    pub is_sample: bool,
    /// Whether it was named on the command line.
    pub is_direct: bool,
    pub notes: Vec<String>,
}

impl Author {
    fn of(node: Node, name: String) -> Self {
        let identity = names::slug(title(&node));
        Self { name, identity, entries: vec![Version { node, serial: 0 }], ..Self::default() }
    }

    /// A file or a program's folder from the command line.
    pub fn direct(node: Node, typed: &str, search: &Search) -> Self {
        let problem = names::problem_within(title(&node), search.problems).filter(|_| !node.is_folder());
        let problem = problem.map(|(problem, _)| problem).or(names::problem_called(&node.name, search.problems));
        Self { problem, is_sample: problem.is_some(), is_direct: true, ..Self::of(node, typed.to_owned()) }
    }
}

#[derive(Default)]
pub struct Class {
    pub authors: Vec<Author>,
    pub notes: Vec<String>,
}

impl Class {
    pub fn of_one(author: Author) -> Self {
        Self { authors: vec![author], notes: Vec::new() }
    }
}

/// Reads a folder or the top of a zip, which the command line calls `typed`.
pub fn read(top: Node, typed: &str, search: &Search) -> Result<Class, Fault> {
    if kinds::has_build_file(&top.children()?) {
        return Ok(Class::of_one(Author::direct(top, typed, search)));
    }
    let mut reader = Reader { search, class: Class::default(), skipped: Vec::new() };
    reader.class.notes.extend(top.zip_warning());
    let problem = names::problem_called(&top.name, search.problems);
    reader.class_folder(&reader.unwrap(top), "", problem)?;
    if !reader.skipped.is_empty() {
        let skipped = names::list(reader.skipped.iter().map(|name| format!("`{name}`")));
        reader.class.notes.push(format!("skipped what is not a submission: {skipped}"));
    }
    Ok(reader.class)
}

/// An entry's name without a file's extension.
pub fn title(node: &Node) -> &str {
    if node.is_folder() { &node.name } else { names::stem(&node.name) }
}

fn is_verdict_folder(node: &Node) -> bool {
    node.is_folder() && Expectation::of_folder(&node.name).is_some()
}

/// Whether a folder is a problem package's own, in which only the verdict folders count.
fn is_in_package(folder: &Node) -> bool {
    let beside = |name| folder.on_disk().is_some_and(|path| path.join("..").join(name).exists());
    folder.name == "submissions" && beside("problem.yaml") && beside("data")
}

struct Reader<'a> {
    search: &'a Search<'a>,
    class: Class,
    skipped: Vec<String>,
}

impl Reader<'_> {
    /// Whether an entry of a class is a README, a gradebook or the like, and nobody's work.
    fn is_stray(&self, node: &Node) -> bool {
        let name = &node.name;
        if node.is_folder() {
            return kinds::is_tool_folder(name);
        }
        let is_statement =
            kinds::document(name).is_some() && names::problem_called(title(node), self.search.problems).is_some();
        let is_runnable = || self.is_runnable(node) == Some(true);
        (kinds::is_paperwork(name) || kinds::is_bookkeeping(name) || is_statement)
            && !((self.search.is_source)(name) || sites::parse(name).is_some() || is_runnable())
    }

    /// Unknown for a file in a zip.
    fn is_runnable(&self, node: &Node) -> Option<bool> {
        let is_file = matches!(node.shape, Shape::File(_));
        node.on_disk().map(|path| is_file && kinds::is_runnable(path).unwrap_or(false))
    }

    /// A folder's entries that could be someone's work. One that cannot be read is reported when it is gathered.
    fn candidates(&self, folder: &Node) -> Vec<Node> {
        let mut entries = folder.children().unwrap_or_default();
        entries.retain(|entry| !kinds::is_litter(entry) && !self.is_stray(entry));
        entries
    }

    fn is_plainly_class(&self, folder: &Node) -> bool {
        self.candidates(folder).iter().any(|entry| is_verdict_folder(entry) || sites::parse(&entry.name).is_some())
    }

    fn is_plainly_program(&self, folder: &Node) -> bool {
        let entries = folder.children().unwrap_or_default();
        let is_part = |entry: &Node| {
            matches!(names::slug(title(entry)).as_str(), "main" | "solution" | "src")
                || kinds::is_header(&entry.name)
                || (!entry.is_folder()
                    && (self.search.is_source)(&entry.name)
                    && names::problem_called(title(entry), self.search.problems).is_some())
        };
        !self.is_plainly_class(folder) && (kinds::has_build_file(&entries) || entries.iter().any(is_part))
    }

    /// Looks through a lone folder around the class, but not through the folder of a class's only student.
    fn unwrap(&self, mut top: Node) -> Node {
        const DEEPEST: usize = 8;
        for _ in 0..DEEPEST {
            let Ok([only]) = <[Node; 1]>::try_from(self.candidates(&top)) else { break };
            let has_meaning = is_verdict_folder(&only)
                || sites::parse(&only.name).is_some()
                || names::problem_called(&only.name, self.search.problems).is_some();
            if !only.is_folder() || has_meaning || self.is_plainly_program(&only) {
                break;
            }
            let is_student = names::has_word(&only.name, &["student", "team"]);
            let has_several = only.on_disk().is_none() && self.candidates(&only).len() > 1;
            let is_wrapper = self.is_plainly_class(&only)
                || names::has_word(&only.name, &["class", "submissions", "students"])
                || (!is_student && (has_several || names::slug(&only.name) == names::slug(&top.name)));
            if !is_wrapper {
                break;
            }
            top = only;
        }
        top
    }

    /// The entries of a class or of a verdict folder, without litter and strays.
    fn entries(&mut self, folder: &Node, at: &str) -> Result<Vec<Node>, Fault> {
        let mut entries = Vec::new();
        for entry in folder.children()? {
            let is_litter = kinds::is_litter(&entry);
            let is_hidden_work =
                entry.name.starts_with('.') && !entry.name.starts_with("._") && (self.search.is_source)(&entry.name);
            if entry.name == ".gitkeep" || is_hidden_work || (!is_litter && self.is_stray(&entry)) {
                self.skipped.push(join(at, &entry.name));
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
        if is_in_package(folder) {
            self.skipped.extend(entries.iter().map(|entry| join(at, &entry.name)));
        } else {
            let entries = self.take_uploads(entries);
            self.plain_students(folder, entries, at, problem.is_some());
        }
        for author in &mut self.class.authors[first..] {
            author.problem = problem.filter(|_| self.search.problems.len() > 1).or(author.problem);
        }
        Ok(())
    }

    /// Reads a class laid out as `<problem id>/<student>`, and returns the other entries.
    fn take_problem_folders(&mut self, entries: Vec<Node>) -> Result<Vec<Node>, Fault> {
        let problem_of = |entry: &Node| {
            names::problem_called(&entry.name, self.search.problems)
                .filter(|_| entry.is_folder() && !self.is_plainly_program(entry))
        };
        let named: Vec<_> = entries.iter().filter_map(|entry| Some((entry, problem_of(entry)?))).collect();
        let mut others: Vec<_> = entries.iter().filter(|entry| problem_of(entry).is_none()).cloned().collect();
        let titles =
            |folder: &Node| self.candidates(folder).iter().map(|entry| names::slug(title(entry))).collect::<Vec<_>>();
        let inside: HashSet<_> = named.iter().flat_map(|(folder, _)| titles(folder)).collect();
        let is_plain = named.iter().any(|(folder, _)| self.is_plainly_class(folder));
        // Among many students, a folder that is named after the problem is more likely one student's clone.
        if named.is_empty()
            || !(is_plain
                || others.len() <= inside.len().max(named.len() - 1) && (others.is_empty() || inside.len() > 1))
        {
            return Ok(entries);
        }
        let has_examples = named.iter().any(|(folder, _)| self.candidates(folder).iter().any(is_verdict_folder));
        let is_foreign = |other: &Node| match other.is_folder() {
            true => self.is_plainly_class(other) || titles(other).iter().any(|title| inside.contains(title)),
            false => has_examples,
        };
        let foreign: Vec<_> = others.extract_if(.., |other| is_foreign(other)).map(|other| other.name).collect();
        self.skipped.extend(foreign);
        for (folder, problem) in named {
            self.class_folder(folder, &folder.name, Some(problem))?;
        }
        Ok(others)
    }

    fn verdict_folder(&mut self, folder: &Node, at: &str) -> Result<(), Fault> {
        let at = join(at, &folder.name);
        for entry in self.entries(folder, &at)? {
            // Examples are the teacher's, and often link to the reference.
            let entry = if entry.shape == Shape::Link { entry.target_on_disk().unwrap_or(entry) } else { entry };
            let may_be_program = (self.search.is_source)(&entry.name)
                || match (entry.shape, names::extension(&entry.name).as_str()) {
                    (Shape::Folder, _) => !self.candidates(&entry).is_empty(),
                    (_, "zip") => true,
                    (_, extension) => self.is_runnable(&entry).unwrap_or(extension.is_empty()),
                };
            if !may_be_program {
                self.skipped.push(join(&at, &entry.name));
                continue;
            }
            let name = join(&folder.name, &entry.name);
            let problem = names::problem_within(title(&entry), self.search.problems).map(|(problem, _)| problem);
            let expectation = Expectation::of_folder(&folder.name);
            self.class.authors.push(Author { expectation, problem, is_sample: true, ..Author::of(entry, name) });
        }
        Ok(())
    }

    /// Groups the entries that Canvas or Moodle named by student, and returns the other entries.
    fn take_uploads(&mut self, entries: Vec<Node>) -> Vec<Node> {
        // An ordinary name can look like one of Canvas's by chance, but most of a class's will not.
        let is_export = 2 * entries.iter().filter(|entry| sites::parse(&entry.name).is_some()).count() >= entries.len();
        let mut places = HashMap::new();
        let mut others = Vec::new();
        for entry in entries {
            let upload = sites::parse(&entry.name).filter(|upload| is_export || upload.student.site == Site::Moodle);
            let Some(sites::Upload { student, file, serial, typed_in }) = upload else {
                others.push(entry);
                continue;
            };
            let name = sites::row_name(&student);
            let place = *places.entry((name.clone(), student.id.clone())).or_insert(self.class.authors.len());
            if place == self.class.authors.len() {
                // Moodle numbers its participants afresh for each assignment.
                let identity =
                    if student.site == Site::Canvas { format!("{name}/{}", student.id) } else { names::slug(&name) };
                self.class.authors.push(Author { name, identity, ..Author::default() });
            }
            let author = &mut self.class.authors[place];
            let late = student.late || author.student.as_ref().is_some_and(|earlier| earlier.late);
            author.student = Some(Student { late, ..student });
            let node = Node { name: file, ..entry };
            match typed_in {
                Some(kind) => {
                    author.typed_in.push((if node.name.is_empty() { "onlinetext".into() } else { node.name }, kind))
                }
                None if kinds::is_litter(&node) => {}
                None => author.entries.push(Version { node, serial }),
            }
        }
        others
    }

    fn plain_students(&mut self, folder: &Node, entries: Vec<Node>, at: &str, for_one_problem: bool) {
        let is_document = |entry: &Node| !entry.is_folder() && kinds::document(&entry.name).is_some();
        let with_work: HashSet<_> =
            entries.iter().filter(|entry| !is_document(entry)).map(|entry| title(entry).to_owned()).collect();
        let problems = if for_one_problem || self.search.problems.len() < 2 { &[] } else { self.search.problems };
        let mut places = HashMap::new();
        for entry in entries {
            if is_document(&entry) && with_work.contains(title(&entry)) {
                self.skipped.push(join(at, &entry.name));
                continue;
            }
            let mut author = Author::of(entry.clone(), entry.name.clone());
            if entry.shape == Shape::Link {
                follow_class_link(&mut author, folder);
            }
            match names::problem_within(title(&entry), problems) {
                None => {}
                Some((problem, rest)) if rest.is_empty() => (author.problem, author.is_sample) = (Some(problem), true),
                // `student-01_mean.py` and `student-01_median.py` are one person's.
                Some((problem, rest)) => {
                    (author.problem, author.identity) = (Some(problem), names::slug(&rest));
                    author.name = places.entry(author.identity.clone()).or_insert(rest).clone();
                }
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
