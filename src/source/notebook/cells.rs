//! Which cell a line of a notebook's text is in.

use crate::source::Dialect;

const HEADING: [&str; 2] = ["# ── cell ", " ──"];

pub fn heading(number: usize) -> String {
    format!("{}{number}{}", HEADING[0], HEADING[1])
}

/// Each cell's number, with the line of its heading. Lines count from 1, and cells too, those with text included.
#[derive(Debug, Clone, Default)]
pub struct Cells(Vec<(usize, usize)>);

impl Cells {
    /// There are none in a text that was not made of a notebook.
    pub fn of(text: &str) -> Self {
        if !text.contains(HEADING[0]) {
            return Self::default();
        }
        let number = |line: &str| line.trim_start().strip_prefix(HEADING[0])?.strip_suffix(HEADING[1])?.parse().ok();
        Self(text.lines().zip(1..).filter_map(|(text, line)| Some((number(text)?, line))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_heading(&self, line: usize) -> bool {
        self.0.binary_search_by_key(&line, |&(_, heading)| heading).is_ok()
    }

    /// Such as `cell 3, line 2`. `None` above the first cell.
    pub fn place_of(&self, line: usize) -> Option<String> {
        let (cell, heading) = self.0[..self.0.partition_point(|&(_, heading)| heading < line)].last()?;
        Some(format!("cell {cell}, line {}", line - heading))
    }

    /// The line of the whole text that is this line of this cell.
    pub fn line_of(&self, cell: usize, line: usize) -> Option<usize> {
        self.0.iter().find(|&&(number, _)| number == cell).map(|(_, heading)| heading + line)
    }
}

/// How messages name a line of a file with this code: `a.py:12`, or `a.ipynb, cell 3, line 2`.
pub fn place(name: &str, dialect: Dialect, code: &str, line: usize) -> String {
    let in_cell = (dialect == Dialect::Python).then(|| Cells::of(code).place_of(line)).flatten();
    in_cell.map_or_else(|| format!("{name}:{line}"), |place| format!("{name}, {place}"))
}
