//! Moodle's grading worksheet, which is for one assignment. Its titles are translated, so columns are known by their
//! contents.

use std::collections::HashSet;

use super::layout::{Layout, Place, Table};
use crate::model::Site;
use crate::report::gradebook::cells::{Row, number, same_title, without_decimals};

#[derive(Debug)]
pub struct Worksheet;

impl Layout for Worksheet {
    fn site(&self) -> Site {
        Site::Moodle
    }

    fn find(&self, top: &[Row]) -> Option<Place> {
        in_english(top).or_else(|| translated(top))
    }

    /// The digits after a word such as `Participant`.
    fn id_in<'a>(&self, cell: &'a str) -> Option<&'a str> {
        let cell = without_decimals(cell);
        let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        let fits = !word.is_empty() && !word.contains(|c: char| c.is_ascii_digit() || ",;\t|".contains(c));
        Some(&cell[word.len()..]).filter(|digits| fits && !digits.is_empty())
    }

    /// In any language, the grade is followed by its maximum, which is the same in every row.
    fn assignments(&self, table: &Table) -> Vec<usize> {
        let is_before_maximum = |column: usize, _: &str| {
            let is_grade = |row: &Row| row.text(column).is_empty() || number(row.text(column)).is_some();
            table.students.iter().all(is_grade) && has_one_number(table, column + 1)
        };
        table.header.column("Grade").map_or_else(|| table.columns(is_before_maximum), |column| vec![column])
    }

    fn short_titles<'a>(&self, _: &'a str) -> Vec<&'a str> {
        Vec::new()
    }

    fn maximum<'a>(&self, table: &'a Table, grade: usize) -> Result<Option<(usize, &'a str)>, String> {
        let titled = table.header.column("Maximum Grade");
        let column = titled.unwrap_or(grade + 1);
        let first = &table.students[0];
        if same_title(table.header.text(column), "Scale") || first.text(column).contains('\n') {
            return Err("is graded on a scale of words; set the assignment's grade type to points".into());
        }
        let differs = table.students.iter().find(|row| number(row.text(column)) != number(first.text(column)));
        if let Some(row) = differs.filter(|_| titled.is_some()) {
            return Err(format!("line {}: the maximum grade differs from that on line {}", row.line, first.line));
        }
        Ok((titled.is_some() || has_one_number(table, column)).then(|| (first.line, first.text(column))))
    }

    /// Under blind marking the status stands in the name's place, and most of its texts repeat.
    fn name_columns(&self, table: &Table) -> Vec<usize> {
        let next = table.id + 1;
        let texts: HashSet<_> = table.students.iter().map(|row| row.text(next)).collect();
        let repeats = 2 * texts.len() <= table.students.len() && texts.iter().any(|text| !text.is_empty());
        let is_status = same_title(table.header.text(next), "Status") || repeats;
        table.header.column("Full name").or((!is_status).then_some(next)).into_iter().collect()
    }
}

pub fn in_english(top: &[Row]) -> Option<Place> {
    Place::of(top, |row| row.column("Identifier"))
}

pub fn translated(top: &[Row]) -> Option<Place> {
    let has_titles = |row: &Row| row.cells.iter().filter(|cell| !cell.text.is_empty()).count() >= 3;
    top.iter().enumerate().find_map(|(place, row)| {
        let id = row.cells.iter().position(|cell| !cell.text.is_empty())?;
        Worksheet.id_in(row.text(id))?;
        Some(Place { header: top[..place].iter().rposition(has_titles)?, id })
    })
}

fn has_one_number(table: &Table, column: usize) -> bool {
    let first = number(table.students[0].text(column));
    first.is_some() && table.students.iter().all(|row| number(row.text(column)) == first)
}
