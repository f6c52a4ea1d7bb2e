//! What each site's sheet provides.

use std::fmt::Debug;

use crate::model::Site;
use crate::report::gradebook::cells::Row;

pub trait Layout: Debug + Sync {
    fn site(&self) -> Site;

    /// Where the table is, if the first rows of a file are this site's.
    fn find(&self, top: &[Row]) -> Option<Place>;

    /// The id in a cell of the id column. `None` for a row that is no student's.
    fn id_in<'a>(&self, cell: &'a str) -> Option<&'a str>;

    /// The columns that can take grades.
    fn assignments(&self, table: &Table) -> Vec<usize>;

    /// The parts of an assignment's title by which the teacher may name it.
    fn short_titles<'a>(&self, title: &'a str) -> Vec<&'a str>;

    /// The maximum as written, and its line. It is an error if the column does not take points.
    fn maximum<'a>(&self, table: &'a Table, grade: usize) -> Result<Option<(usize, &'a str)>, String>;

    /// The columns that make up a student's name, the last name first.
    fn name_columns(&self, table: &Table) -> Vec<usize>;
}

/// The header's place among the rows, and the column of ids.
#[derive(Clone, Copy)]
pub struct Place {
    pub header: usize,
    pub id: usize,
}

impl Place {
    /// The first row in which `id_column` finds one.
    pub fn of(rows: &[Row], id_column: impl Fn(&Row) -> Option<usize>) -> Option<Self> {
        rows.iter().enumerate().find_map(|(header, row)| Some(Self { header, id: id_column(row)? }))
    }
}

#[derive(Debug)]
pub struct Table {
    pub header: Row,
    /// Never empty.
    pub students: Vec<Row>,
    /// The rows below the header that have no id.
    pub others: Vec<Row>,
    pub id: usize,
}

impl Table {
    /// The columns whose place and title fit.
    pub fn columns(&self, fits: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        (0..self.header.cells.len()).filter(|&column| fits(column, self.header.text(column))).collect()
    }

    pub fn titled(&self, titles: &[&str]) -> Vec<usize> {
        titles.iter().filter_map(|title| self.header.column(title)).collect()
    }

    /// The columns with these titles, or in another language those before the ids.
    pub fn titled_or_first(&self, titles: &[&str]) -> Vec<usize> {
        Some(self.titled(titles)).filter(|columns| !columns.is_empty()).unwrap_or_else(|| (0..self.id).collect())
    }
}
