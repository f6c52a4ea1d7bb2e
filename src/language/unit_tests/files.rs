//! The files of one suite's build: the student's under the names that the tests know, with the teacher's laid over them.

use crate::language::BuildError;
use crate::language::file::{self, File};
use crate::language::layout::Layout;
use crate::model::{Candidate, Entry, ProgramFile, Suite};
use crate::names;
use crate::source::{self, Catalog};

pub struct SuiteFiles {
    pub files: Vec<File>,
    /// The names of the suite's own.
    pub tests: Vec<String>,
    /// Those, and the problem's provided files.
    pub teachers: Vec<String>,
    /// The student's files that the tests ask for.
    pub asked_for: Vec<String>,
    /// The student's files that those are known to lead to, and they themselves.
    pub used: Vec<String>,
    /// A name here, and the one that the student gave the file.
    renamed: Vec<(String, String)>,
}

impl SuiteFiles {
    pub fn read(catalog: &Catalog, candidate: &Candidate, suite: &Suite) -> Result<Self, BuildError> {
        let tests: Vec<_> = suite.files.iter().map(|file| file.name.clone()).collect();
        // A folder `test_list/` would be imported in place of `test_list.py`.
        let is_taken = |name: &str| {
            tests.iter().any(|test| {
                test == name || name.strip_prefix(names::stem(test)).is_some_and(|it| it.starts_with("/__init__."))
            })
        };
        let placed: Vec<_> = candidate.tested.iter().filter(|(name, _)| !is_taken(name)).collect();
        let among = |own: &[String]| -> Vec<String> {
            placed.iter().filter(|(_, file)| own.contains(file)).map(|(name, _)| name.clone()).collect()
        };
        let file = |(name, own): &&(String, String)| {
            let path = candidate.files.iter().find(|file| file.name == *own)?.path.clone();
            Some(ProgramFile { name: name.clone(), path })
        };
        let asked_for: Vec<_> = candidate.tested.iter().take(candidate.asked_for).map(|it| it.0.clone()).collect();
        let teachers = [tests.clone(), among(&candidate.provided)].concat();
        let mut used = [asked_for.clone(), among(&candidate.used)].concat();
        used.retain(|name| !teachers.contains(name));
        let together = Candidate {
            files: placed.iter().filter_map(file).chain(suite.files.iter().cloned()).collect(),
            used: [&used[..], &teachers].concat(),
            encoding: candidate.encoding.clone(),
            variant: candidate.variant.clone(),
            ..Candidate::default()
        };
        let renamed = placed.iter().filter(|(name, own)| name != own).map(|&pair| pair.clone()).collect();
        Ok(Self { files: file::read(catalog, &together)?, tests, teachers, asked_for, used, renamed })
    }

    /// A student's settings could change what the framework runs, and their own tests need not even compile.
    pub fn leave_out_students_tests(&mut self, settings_files: &str, signs: &str, catalog: &Catalog) {
        let is_test = |file: &File| {
            let facts = catalog.dialect_of(&file.name).zip(file.text()).map(|(it, text)| source::facts(it, text));
            facts.is_some_and(|facts| signs.split(' ').any(|sign| facts.names.contains(sign)))
        };
        self.files.retain(|file| {
            let is_unwanted = || file.name.split('/').any(|part| names::among(part, settings_files)) || is_test(file);
            self.teachers.contains(&file.name)
                || self.asked_for.contains(&file.name)
                || !is_unwanted() && !file.is_machine_code()
        });
    }

    pub fn text(&self, name: &str) -> &str {
        self.files.iter().find(|file| file.name == name).and_then(File::text).unwrap_or_default()
    }

    /// Those of the suite's own files that have one of these extensions.
    pub fn tests_with(&self, extensions: &str) -> Vec<String> {
        self.tests.iter().filter(|name| names::among(&names::extension(name), extensions)).cloned().collect()
    }

    /// Whether any of the suite's own files has this text in it.
    pub fn tests_have(&self, text: &str) -> bool {
        self.tests.iter().any(|name| self.text(name).contains(text))
    }

    /// The candidate for a language's own way to build a whole program from `entry`.
    pub fn starting_at(&self, entry: &str, used: Vec<String>) -> Candidate {
        let entry = Entry::Main { file: entry.to_owned(), class: None };
        Candidate { entry, used, provided: self.teachers.clone(), ..Candidate::default() }
    }

    /// Has the working folder hold every file, and messages use the student's own names.
    pub fn complete(&self, layout: &mut Layout) {
        layout.provided.extend_from_slice(&self.teachers);
        layout.data_files = self.files.iter().map(|file| (file.name.clone(), file.name.clone())).collect();
        self.renamed.iter().for_each(|(name, own)| layout.shown_as(name, own));
    }
}
