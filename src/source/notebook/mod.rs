//! A Jupyter notebook as the Python in its code cells. `docs/notebooks.md` gives the rules to users.
//!
//! Every text made of a notebook has a heading above each cell, from which [`Cells`] tells a line's place.

mod cells;
mod ipython;
mod json;

use std::fs;
use std::io::{self, Read};
use std::path::Path;

pub use self::cells::{Cells, place};
use self::ipython::Line;

use crate::model::Content;
use crate::model::units::{MIB, show_size};
use crate::names;
use crate::source::{Dialect, decode, syntax};

/// Nearly all of a large notebook is pictures, which are skipped.
pub const LARGEST_NOTEBOOK: u64 = 64 * MIB;
const NO_CODE: &str = "a notebook without code";

pub struct Notebook {
    /// Its code cells as the student wrote them.
    pub written: String,
    /// Each cell's number, and its lines as plain Python.
    cells: Vec<(usize, Vec<Line>)>,
    /// Its `from __future__` imports, which Python takes only at the top of a file.
    pub future_imports: Vec<String>,
    /// What is not run and could change what it does, such as "`%run a.py` (cell 2, line 1)".
    pub left_out: Vec<String>,
}

/// What may keep a notebook from doing here what it did for its author.
#[derive(Debug, Clone)]
pub struct NotebookFacts {
    /// See [`Notebook::left_out`].
    pub left_out: Vec<String>,
    /// See [`Notebook::broken_cells`].
    pub broken_cells: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NotebookFault {
    /// With the place and the cause.
    Damaged(String),
    TooLarge,
    NoCode,
    /// With the language of its kernel.
    OtherKernel(String),
}

impl std::fmt::Display for NotebookFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Damaged(cause) => write!(f, "a damaged notebook: {cause}"),
            Self::TooLarge => {
                write!(f, "a notebook over the limit of {}; clear its outputs", show_size(LARGEST_NOTEBOOK))
            }
            Self::NoCode => f.write_str(NO_CODE),
            Self::OtherKernel(language) => write!(f, "a notebook in {language}; only Python notebooks can be graded"),
        }
    }
}

impl NotebookFault {
    /// What a hand-in has in the place of such a notebook.
    pub fn content(&self) -> Content {
        match self {
            Self::NoCode => Content::Document(NO_CODE, None),
            Self::TooLarge => Content::OverLimit(self.to_string()),
            Self::Damaged(_) | Self::OtherKernel(_) => Content::Unreadable(self.to_string()),
        }
    }
}

pub fn has_notebook_name(name: &str) -> bool {
    names::extension(names::without_txt(name)) == "ipynb"
}

/// The name under which Python could import a notebook. Any other name stays as it is.
pub fn module_name(name: &str) -> String {
    if has_notebook_name(name) { format!("{}.py", names::stem(names::without_txt(name))) } else { name.to_owned() }
}

impl Notebook {
    /// `None` unless the file is meant as a notebook. Students also rename one to `.py`.
    pub fn at(name: &str, path: &Path, dialect: Dialect) -> io::Result<Option<Result<Self, NotebookFault>>> {
        if dialect != Dialect::Python {
            return Ok(None);
        }
        let (mut file, mut bytes) = (fs::File::open(path)?, Vec::new());
        file.by_ref().take(256).read_to_end(&mut bytes)?;
        if !has_notebook_name(name) && !json::starts_like_notebook(&bytes) {
            return Ok(None);
        } else if file.metadata()?.len() > LARGEST_NOTEBOOK {
            return Ok(Some(Err(NotebookFault::TooLarge)));
        }
        file.read_to_end(&mut bytes)?;
        Ok(Some(Self::parse(bytes)))
    }

    fn parse(bytes: Vec<u8>) -> Result<Self, NotebookFault> {
        let text = decode(bytes, None).map_err(|cause| NotebookFault::Damaged(format!("it {cause}")))?.text;
        let mut notebook =
            Self { written: String::new(), cells: Vec::new(), future_imports: Vec::new(), left_out: Vec::new() };
        for (number, source) in json::code_cells(&text)? {
            let source = source.replace("\r\n", "\n").replace('\r', "\n");
            let (source, heading) = (source.trim_end(), cells::heading(number));
            if source.is_empty() {
                continue;
            }
            let cell = ipython::translate(source);
            notebook.written += &format!("{heading}\n{source}\n");
            notebook.cells.push((number, cell.lines));
            notebook.future_imports.extend(cell.future_imports);
            let described = |(line, text): (usize, String)| format!("`{text}` (cell {number}, line {line})");
            notebook.left_out.extend(cell.left_out.into_iter().map(described));
        }
        if notebook.cells.is_empty() { Err(NotebookFault::NoCode) } else { Ok(notebook) }
    }

    /// Its cells as one script, with `indent` before each line that is not inside a string.
    pub fn python(&self, indent: &str) -> String {
        let cell =
            |(number, lines): &(usize, Vec<Line>)| format!("{}\n{}", cells::heading(*number), joined(lines, indent));
        self.cells.iter().map(cell).collect()
    }

    /// The numbers of the cells that do not parse.
    pub fn broken_cells(&self) -> Vec<usize> {
        let is_broken =
            |(_, lines): &&(usize, Vec<Line>)| syntax::facts(Dialect::Python, &joined(lines, "")).has_errors;
        self.cells.iter().filter(is_broken).map(|&(number, _)| number).collect()
    }

    pub fn remove_cells(&mut self, numbers: &[usize]) {
        self.cells.retain(|(number, _)| !numbers.contains(number));
    }
}

fn joined(lines: &[Line], indent: &str) -> String {
    lines.iter().flat_map(|line| [if line.is_in_string { "" } else { indent }, &line.text, "\n"]).collect()
}
