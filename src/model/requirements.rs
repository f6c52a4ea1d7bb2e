//! What a problem asks of every submission, and the teacher's files that it adds to each.

use std::collections::{BTreeMap, BTreeSet};

use super::{ProgramFile, SolutionForm};

#[derive(Debug, Clone, Default)]
pub struct Requirements {
    /// With any, the ids of the only languages allowed.
    pub languages: Vec<String>,
    /// The most bytes of source.
    pub code_limit: Option<u64>,
    /// The names of the files that must be handed in.
    pub submit: Vec<String>,
    /// By the id of a language, or else under [`Self::ANY_LANGUAGE`].
    pub provided: BTreeMap<String, Provided>,
    /// The cases' own commands build and start the program, so the hand-in is laid out as it is. These are the words in
    /// those commands that could name its files.
    pub repository: Option<Vec<String>>,
    /// The names under which unit tests look for the student's files, which are those of the reference's.
    pub tested: Vec<String>,
    /// That of the first suite which has a framework.
    pub test_language: Option<String>,
    /// No case starts the program itself, so it needs no `main`.
    pub has_only_tests: bool,
    /// Where every case but the unit tests is a Python expression, the names in those.
    pub evaluated: Option<BTreeSet<String>>,
    /// By default either is accepted.
    pub form: Option<SolutionForm>,
}

impl Requirements {
    pub const ANY_LANGUAGE: &str = "default";

    pub fn provided_files(&self) -> impl Iterator<Item = &ProgramFile> {
        self.provided.values().flat_map(|provided| &provided.files)
    }

    pub fn provided_for(&self, language: &str) -> Option<&Provided> {
        self.provided.get(language).or_else(|| self.provided.get(Self::ANY_LANGUAGE))
    }
}

/// Files that are laid over a submission's.
#[derive(Debug, Clone, Default)]
pub struct Provided {
    pub files: Vec<ProgramFile>,
    /// The one among them at which every program starts.
    pub main: Option<String>,
    /// A further name for a file, and that file.
    pub aliases: Vec<(String, String)>,
}
