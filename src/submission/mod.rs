//! Finds the submissions in files, folders and archives.
//!
//! `layout` decides whose each entry of a class is, `gather` collects one student's files, `choose` picks those for
//! each problem, and `roster` gives everyone one row a problem under a unique name. All of them read folders and
//! zips alike, through `tree`.

mod author;
mod choose;
mod crowds;
mod gather;
mod kinds;
mod layout;
mod limits;
mod loose;
mod mentions;
mod names;
mod roster;
mod signs;
mod sites;
mod sniff;
mod superseded;
#[cfg(test)]
mod tests;
mod tree;
mod versions;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use self::author::{Author, Class};
use self::gather::Unpacker;
use self::roster::Roster;
pub use self::sniff::is_report;
use self::tree::{Node, Shape};
use crate::archive::Fault;
use crate::error::{Error, Result};
use crate::files;
use crate::model::{Program, ProgramFile, Submission};

/// What to look for.
pub struct Search<'a> {
    /// The ids of the problems being graded.
    pub problems: &'a [&'a str],
    /// Whether a file name is that of source code.
    pub is_source: &'a (dyn Fn(&str) -> bool + Sync),
    /// A private folder that outlives the run.
    pub unpack_into: &'a Path,
}

pub struct Found {
    /// In the order of the problems. Names are unique in each list.
    pub by_problem: Vec<Vec<Submission>>,
    /// What was skipped, and why.
    pub notes: Vec<String>,
}

/// Finds the submissions in `paths`, each a file or a class, and in `programs`, each one program.
pub fn discover(paths: &[PathBuf], programs: &[PathBuf], search: &Search) -> Result<Found> {
    let mut unpacker = Unpacker::new(search);
    let mut roster = Roster::new(search.problems);
    let mut notes = Vec::new();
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
        notes.extend(class.notes.iter().map(|note| format!("{typed}: {note}")));
        let mut budget = limits::CLASS;
        let other_reading = class.other_reading.filter(|_| class.authors.len() == 1);
        for author in class.authors {
            let (handed_in, unpacked) = unpacker.gather(&author);
            let items = handed_in.iter().flat_map(|handed_in| &handed_in.items);
            let sources = items.filter(|item| item.is_code() && !item.is_build_file()).count();
            if let Some(hint) = other_reading.as_ref().filter(|_| sources > 1) {
                notes.push(format!("{typed}: its {sources} source files were graded as one submission; {hint}"));
            }
            budget.spend_bytes(unpacked).map_err(|fault| fault.into_error().at(path))?;
            let submissions = choose::submissions(&author, handed_in, search);
            roster.add(author, &typed, submissions);
        }
    }
    Ok(Found { by_problem: roster.finish(), notes })
}

fn read_argument(node: Node, path: &Path, typed: &str, search: &Search) -> Result<Class, Fault> {
    let top = match node.shape {
        Shape::Folder => node.clone(),
        _ if !(search.is_source)(&node.name) && kinds::is_zip(&node.name, path) => {
            Node::top_of_zip(path, names::stem(&node.name), limits::CLASS.files())?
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
