//! What a student's program was decided to be, and why.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Program, ProgramFile};

/// The language of a prebuilt program, a `#!` script, or a folder with a `run` script.
pub const EXECUTABLE: &str = "executable";
/// What stands for a language where the outputs themselves are handed in.
pub const OUTPUTS: &str = "output";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Resolution {
    /// One to four, the likeliest first.
    pub candidates: Vec<Candidate>,
    /// Those that hold whichever candidate is graded.
    pub decisions: Vec<Decision>,
}

/// One way to make a program of a student's files. All names in it are relative to the folder that it is built in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub language: String,
    pub entry: Entry,
    /// Where that folder lies in the hand-in, with a final `/`. Empty at the top.
    pub folder: String,
    /// All that the build can see, sorted by name.
    pub files: Vec<ProgramFile>,
    /// The entry, and then the files that it is known to lead to.
    pub used: Vec<String>,
    /// A further name by which the program asks for a file, and that file.
    pub aliases: Vec<(String, String)>,
    /// The folders that its imports are relative to, each with a final `/` or empty.
    pub search_folders: Vec<String>,
    /// A name in the working folder of each run, and the file that is put there.
    pub data_files: Vec<(String, String)>,
    /// Those of `files` that are the teacher's.
    pub provided: Vec<String>,
    /// The name that unit tests know a file by, and that file. Those that the tests ask for come first.
    pub tested: Vec<(String, String)>,
    /// How many of `tested` the tests ask for.
    pub asked_for: usize,
    /// That of its sources which are not Unicode, where it is not to be detected.
    pub encoding: Option<String>,
    /// How it differs from an earlier candidate with the same entry.
    pub variant: Option<Variant>,
    pub likelihood: Likelihood,
    pub decisions: Vec<Decision>,
}

/// When a candidate is graded, and when that flags its row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Likelihood {
    /// It is graded unless an earlier one earns full marks, and then the row is flagged.
    #[default]
    Plausible,
    /// It is graded likewise, but the row is flagged only if it does best. Another way to run the same source is one.
    Unlikely,
    /// It is graded only if no earlier one passes any case, and the row is flagged only if it does best.
    LastResort,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// A whole program. `class` picks among several Java classes that have a `main`.
    Main { file: String, class: Option<String> },
    /// A function that a driver calls.
    Function { file: String, name: String },
    /// A build file. Of the executables that it makes, the one named like `source` is run.
    Project { file: String, builder: Builder, source: String },
    /// A script or machine code, which runs as it is.
    Executable { file: String },
    /// The cases' own commands build and start it. `file` is the source that stands for it in reports.
    Repository { file: String },
    /// It has no start of its own: unit tests or expressions use what it defines. `file` is the first that they use.
    Library { file: String },
    /// Nothing runs: the files are the outputs, here by the names of their cases. `file` is the first.
    Outputs { file: String, by_case: BTreeMap<String, String> },
}

impl Default for Entry {
    fn default() -> Self {
        Self::Executable { file: String::new() }
    }
}

impl Entry {
    pub fn file(&self) -> &str {
        let (Self::Main { file, .. }
        | Self::Function { file, .. }
        | Self::Project { file, .. }
        | Self::Executable { file }
        | Self::Repository { file }
        | Self::Library { file }
        | Self::Outputs { file, .. }) = self;
        file
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Builder {
    /// `build` and `run` scripts, as in a Kattis package.
    Scripts,
    Cargo,
    Make,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    /// It uses this file where the earlier candidate uses another version.
    Version(String),
    /// It starts from this Java class, of several in the file that have a `main`.
    Class(String),
    Encoding(String),
    WithoutDataFiles,
    /// Its notebook runs without the cells of these numbers, which do not parse.
    WithoutCells(Vec<usize>),
}

/// A rule that was applied, with its evidence. `model::review` words it, and says when it needs the teacher.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    /// The course site shows `later` to be a new upload of `earlier`.
    Replaced { earlier: String, later: String },
    /// The program asks for `name`, and gets `file`.
    Alias { file: String, name: String, is_certain: bool },
    /// A text file is taken for source code, as if it had this `name`.
    ReadAsSource { file: String, name: String },
    /// A source is not Unicode. The encoding is certain if it is stated, or matters only to comments.
    Encoding { file: String, encoding: String, is_certain: bool },
    /// The teacher's file of this name is used, and the student's own differs from it.
    Provided { file: String },
    /// The student's own build file is used.
    BuildFile { file: String, builder: Builder },
    /// Something that may hold a program, and why it was not read.
    NotRead { file: String, cause: String },
    /// Commands in a notebook that are not run and could matter, each with its place.
    LeftOutOfNotebook { file: String, commands: String },
    /// A notebook is a whole program and has no `print`, so its author may count on what Jupyter shows below a cell.
    NotebookPrintsNothing { file: String },
    /// There are several problems, and the program is named after none.
    NotNamedAfterProblem,
    /// These scripts lie beside a program in another language, and were not tried.
    TakenForHelpers { files: Vec<String> },
    /// These could be the program too, but come after the fourth candidate.
    TooManyCandidates { files: Vec<String> },
    /// Some case has no output, and these files are named after none.
    OutputsForNoCase { files: Vec<String> },
    /// Another file could be the case's output as well, or this one's name does not mean this case alone.
    OutputChosen { case: String, file: String },
    /// The problem asks for outputs, and a program that was handed in makes them.
    ProgramForOutputs,
    /// Outputs were handed in, so this program beside them was not run.
    ProgramNotRun { file: String },
}

/// The program that was graded, as a saved run has it. Its names are those of the hand-in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramSummary {
    pub entry: String,
    /// Sorted.
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The build file that makes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    /// Such as `read as GBK`, where it was not the likeliest way to run that entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
}

impl Candidate {
    /// Whether it starts at the teacher's `main`, so that the student's own must not run.
    pub fn has_provided_main(&self) -> bool {
        let start = if let Entry::Project { source, .. } = &self.entry { source } else { self.entry.file() };
        self.provided.iter().any(|name| name == start)
    }

    /// Whether the file of this name is the student's, in a program that starts at the teacher's `main`.
    pub fn is_under_provided_main(&self, name: &str) -> bool {
        self.has_provided_main() && !self.provided.iter().any(|own| own == name)
    }

    /// A program that resolves to this candidate again.
    pub fn as_program(&self) -> Program {
        let entry = match &self.entry {
            Entry::Outputs { .. } => return Program { files: self.files.clone(), ..Program::default() },
            Entry::Main { file, class: Some(class) } => format!("{file}:{class}"),
            entry => entry.file().to_owned(),
        };
        let language = Some(self.language.clone()).filter(|language| language != EXECUTABLE);
        Program { files: self.files.clone(), entry: Some(entry), language }
    }

    pub fn summary(&self) -> ProgramSummary {
        let in_hand_in = |name: &str| format!("{}{name}", self.folder);
        let mut files: Vec<_> = self.used.iter().map(|name| in_hand_in(name)).collect();
        files.sort();
        let (entry, build) = match &self.entry {
            Entry::Project { file, builder: Builder::Make | Builder::Cargo, source } => (&**source, Some(file)),
            entry => (entry.file(), None),
        };
        ProgramSummary {
            entry: in_hand_in(entry),
            build: build.map(|file| in_hand_in(file)),
            files,
            function: if let Entry::Function { name, .. } = &self.entry { Some(name.clone()) } else { None },
            variant: self.variant.as_ref().map(|variant| match variant {
                Variant::Version(file) => format!("with `{}`", in_hand_in(file)),
                Variant::Class(class) => format!("started from `{class}`"),
                Variant::Encoding(encoding) => format!("read as {encoding}"),
                Variant::WithoutDataFiles => "without its data files".to_owned(),
                Variant::WithoutCells(numbers) => {
                    let cells: Vec<_> = numbers.iter().take(20).map(usize::to_string).collect();
                    let more = if cells.len() < numbers.len() { " and more" } else { "" };
                    format!("without {} {}{more}", if cells.len() == 1 { "cell" } else { "cells" }, cells.join(", "))
                }
            }),
        }
    }
}

impl fmt::Display for ProgramSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.function.iter().try_for_each(|name| write!(f, "the function `{name}` in "))?;
        write!(f, "`{}`", self.entry)?;
        self.build.iter().try_for_each(|file| write!(f, " built by `{file}`"))?;
        self.variant.iter().try_for_each(|variant| write!(f, " {variant}"))
    }
}
