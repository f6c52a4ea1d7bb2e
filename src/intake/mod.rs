//! Who handed in which files. It never chooses among a student's sources: `resolve` decides what the program is.
//!
//! `layout` decides whose each entry of a class is, and `gather` collects one student's files. Both read folders and
//! archives alike, through `tree`.

mod author;
mod detection;
mod folders;
mod gather;
mod kinds;
mod layout;
mod limits;
mod loose;
mod reports;
mod search;
mod sites;
mod tree;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use self::author::{Author, Class, Handed};
use self::gather::Unpacker;
pub use self::kinds::is_tool_folder;
pub use self::reports::{FEEDBACK_ZIP_COMMENT, is_feedback_zip, is_report};
pub use self::search::Search;
use self::tree::{Node, Shape};
use crate::archive::Fault;
use crate::error::{Error, Result};
use crate::model::{Expectation, HandedFile, Program, ProgramFile, Student};
use crate::{files, names};

/// What one student or example solution handed in, in one argument.
pub struct HandIn {
    pub name: String,
    /// The same for one person in the folders of several problems.
    pub identity: String,
    /// The argument that it came in, as it was typed.
    pub argument: String,
    /// Whether it is that argument itself.
    pub is_direct: bool,
    /// Whether it stands for a program rather than a person, so that nothing is missed for other problems.
    pub is_sample: bool,
    /// The one problem that it is for, where its place says so.
    pub problem: Option<usize>,
    pub student: Option<Student>,
    /// How a feedback file's path starts in the zip that the course site takes back.
    pub feedback_prefix: Option<String>,
    pub expectation: Option<Expectation>,
    /// The course site's number for its latest upload, or zero.
    pub serial: u64,
    pub files: Result<Vec<HandedFile>, Fault>,
    pub notes: Vec<String>,
    /// Why these may not be one student's files, or not all of them.
    pub doubts: Vec<String>,
}

#[derive(Default)]
pub struct Intake {
    pub hand_ins: Vec<HandIn>,
    /// What was skipped, and why.
    pub notes: Vec<String>,
}

/// Reads `paths`, each a file or a class, and `programs`, each one program.
pub fn read(paths: &[PathBuf], programs: &[PathBuf], search: &Search) -> Result<Intake> {
    let mut unpacker = Unpacker::new(search);
    let mut intake = Intake::default();
    let mut seen = HashSet::new();
    for (path, is_program) in paths.iter().map(|path| (path, false)).chain(programs.iter().map(|path| (path, true))) {
        let node = Node::given(path)?;
        let typed = names::decode(path.components().as_path().as_os_str());
        if !seen.insert((path.components().as_path(), is_program)) {
            continue;
        }
        let class = match is_program {
            true => Ok(Class::of_one(Author::direct(node, &typed, search))),
            false => read_argument(node, path, &typed, search),
        };
        let class = class.map_err(|cause| Error::input(cause).at(path))?;
        intake.notes.extend(class.notes.iter().chain(&class.doubts).map(|note| format!("{typed}: {note}")));
        let mut budget = limits::CLASS;
        let other_reading = class.other_reading.filter(|_| class.authors.len() == 1);
        for author in class.authors {
            let (handed_in, unpacked) = unpacker.gather(&author);
            budget.spend_bytes(unpacked).map_err(|fault| fault.into_error().at(path))?;
            let items = handed_in.iter().flat_map(|handed_in| &handed_in.items);
            let sources = items.filter(|item| search.catalog.is_source(&item.name)).count();
            if let Some(hint) = other_reading.as_ref().filter(|_| sources > 1) {
                intake.notes.push(format!("{typed}: its {sources} source files were graded as one submission; {hint}"));
            }
            let Author { name, identity, entries, student, feedback_prefix, mut notes, doubts, .. } = author;
            notes.extend(handed_in.iter().flat_map(|handed_in| handed_in.notes.clone()));
            let doubts = class.doubts.iter().map(String::as_str).chain(doubts);
            intake.hand_ins.push(HandIn {
                name,
                identity,
                argument: typed.clone(),
                is_direct: author.is_direct,
                is_sample: author.is_sample,
                problem: author.problem,
                student,
                feedback_prefix,
                expectation: author.expectation,
                serial: entries.iter().map(Handed::serial).max().unwrap_or(0),
                files: handed_in.map(|handed_in| handed_in.items),
                notes,
                doubts: doubts.map(|doubt| format!("{typed}: {doubt}")).collect(),
            });
        }
    }
    Ok(intake)
}

fn read_argument(node: Node, path: &Path, typed: &str, search: &Search) -> Result<Class, Fault> {
    let top = match node.shape {
        Shape::Folder => node.clone(),
        // A pattern such as `*.zip` takes it in along with the class.
        _ if is_feedback_zip(path) => {
            return Ok(Class {
                notes: vec!["skipped, as it is feedback that adjudge wrote".into()],
                ..Class::default()
            });
        }
        _ if !search.catalog.is_source(&node.name) && kinds::is_archive(&node.name, path) => {
            Node::top_of_archive(path, node.title(), limits::CLASS.files())?
        }
        _ => return Ok(Class::of_one(Author::direct(node, typed, search))),
    };
    layout::read(top, typed, search)
}

/// One file, or a folder's files without litter, as one program. It is the problem setter's, so links are followed.
pub fn program_at(path: &Path) -> Result<Program> {
    if Node::given(path)?.shape != Shape::Folder {
        return Ok(Program::of_file(path));
    }
    let mut budget = limits::STUDENT;
    let mut program = Program::default();
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !(files::is_litter(&name) || (entry.file_type().is_dir() && kinds::is_tool_folder(&name)))
    });
    for entry in walk {
        let entry = entry.map_err(|cause| Error::unreadable(path, cause))?;
        let size = fs::metadata(entry.path()).map_err(|cause| Error::unreadable(entry.path(), cause))?.len();
        let is_file = entry.file_type().is_file();
        budget
            .spend_file(&entry.file_name().to_string_lossy())
            .and_then(|()| budget.allow_depth(entry.depth() - 1))
            .and_then(|()| budget.spend_bytes(if is_file { size } else { 0 }))
            .map_err(|fault| fault.into_error().at(path))?;
        if is_file {
            program.files.push(ProgramFile { name: files::name_below(path, entry.path()), path: entry.into_path() });
        }
    }
    if program.files.is_empty() {
        return Err(Error::input("holds no files").at(path));
    }
    program.files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(program)
}
