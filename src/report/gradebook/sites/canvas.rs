//! Canvas's gradebook: a column for each assignment, and their maximums in a row of their own.

use super::layout::{Layout, Place, Table};
use super::moodle;
use crate::model::Site;
use crate::report::gradebook::cells::{Row, number, without_decimals};

#[derive(Debug)]
pub struct Gradebook;

impl Layout for Gradebook {
    fn site(&self) -> Site {
        Site::Canvas
    }

    fn find(&self, top: &[Row]) -> Option<Place> {
        let place = Place::of(top, |row| row.column("ID")).filter(|_| moodle::in_english(top).is_none())?;
        // Moodle's first column is titled `ID` in some languages.
        moodle::translated(top).is_none_or(|moodle| moodle.id != place.id).then_some(place)
    }

    fn id_in<'a>(&self, cell: &'a str) -> Option<&'a str> {
        Some(without_decimals(cell)).filter(|id| !id.is_empty() && id.bytes().all(|c| c.is_ascii_digit()))
    }

    fn assignments(&self, table: &Table) -> Vec<usize> {
        table.columns(|_, title| !self.short_titles(title).is_empty())
    }

    /// A title is like `Homework 1 (4711)`.
    fn short_titles<'a>(&self, title: &'a str) -> Vec<&'a str> {
        let parts = title.strip_suffix(')').and_then(|title| title.rsplit_once('('));
        parts.and_then(|(name, id)| Some(vec![name, self.id_in(id)?])).unwrap_or_default()
    }

    /// It is in the `Points Possible` row, or in another language in the row above the students that has a number.
    fn maximum<'a>(&self, table: &'a Table, grade: usize) -> Result<Option<(usize, &'a str)>, String> {
        let titled = table.others.iter().find(|row| row.column("Points Possible").is_some());
        let has_number = |row: &&Row| row.line < table.students[0].line && number(row.text(grade)).is_some();
        let row = titled.or_else(|| table.others.iter().find(has_number));
        Ok(row.map(|row| (row.line, row.text(grade))).filter(|(_, text)| !text.is_empty()))
    }

    fn name_columns(&self, table: &Table) -> Vec<usize> {
        table.titled_or_first(&["Student"])
    }
}
