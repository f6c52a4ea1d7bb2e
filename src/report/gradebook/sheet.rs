//! A gradebook downloaded from a course site, and the column of it that gets the grades.

use std::path::Path;

use super::cells::{self, Row, number, same_title};
use super::sites::{LAYOUTS, Layout, Place, Table};
use crate::error::{Error, Result};
use crate::files;
use crate::model::Site;
use crate::model::units::MIB;
use crate::text::Decoded;
use crate::text::list;

const LARGEST: u64 = 32 * MIB;
/// The header is looked for among this many rows.
const TOP_ROWS: usize = 20;

#[derive(Debug)]
pub struct Sheet {
    pub(super) file: Decoded,
    pub(super) separator: char,
    layout: &'static dyn Layout,
    pub(super) table: Table,
    /// None under blind marking.
    pub(super) name_columns: Vec<usize>,
    pub(super) grade: usize,
    pub(super) maximum: Option<f64>,
    pub(super) decimal_comma: bool,
}

impl Sheet {
    /// `column` is the title of the one to fill in, where the sheet has several.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let bytes = files::read(path, LARGEST)?;
        Self::parse(bytes, column).map_err(|cause| Error::input(cause).at(path))
    }

    fn parse(bytes: Vec<u8>, column: Option<&str>) -> Result<Self, String> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err("is a workbook or a zip; give the CSV file that the course site exports".into());
        }
        let file = Decoded::new(bytes)?;
        let (separator, layout, table) = find_table(&file.text)?;
        let Table { header, students, id, .. } = &table;
        if students.is_empty() {
            return Err(format!("lists no students: no row has an id under `{}`", header.text(*id)));
        }
        let is_too_long = |row: &&Row| row.cells.iter().skip(header.cells.len()).any(|cell| !cell.text.is_empty());
        if let Some(row) = students.iter().find(is_too_long) {
            return Err(format!("line {}: the row has more cells than the header; is a quote missing?", row.line));
        }
        let grade = grade_column(layout, &table, column)?;
        let stated = layout.maximum(&table, grade)?;
        let maximum = stated.map(|(line, text)| read_maximum(text).map_err(|cause| format!("line {line}: {cause}")));
        let maximum = maximum.transpose()?;
        let figures = stated.map(|(_, text)| text).into_iter().chain(students.iter().map(|row| row.text(grade)));
        let mark = figures.filter(|text| number(text).is_some()).find_map(|text| text.rmatches([',', '.']).next());
        let decimal_comma = mark.map_or(separator == ';', |mark| mark == ",");
        let name_columns = layout.name_columns(&table);
        Ok(Self { file, separator, layout, table, name_columns, grade, maximum, decimal_comma })
    }

    pub(super) fn site(&self) -> Site {
        self.layout.site()
    }

    pub(super) fn id_in<'a>(&self, row: &'a Row) -> &'a str {
        self.layout.id_in(row.text(self.table.id)).unwrap_or_default()
    }

    pub(super) fn name_in(&self, row: &Row) -> String {
        let parts = self.name_columns.iter().map(|&column| row.text(column));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// What to call a row in a message.
    pub(super) fn label(&self, row: &Row) -> String {
        Some(self.name_in(row)).filter(|name| !name.is_empty()).unwrap_or_else(|| row.text(self.table.id).to_owned())
    }
}

fn find_table(text: &str) -> Result<(char, &'static dyn Layout, Table), String> {
    let mut damage = None;
    for separator in [',', ';', '\t', '|'] {
        let Ok(mut rows) = cells::split(text, separator).map_err(|cause| _ = damage.get_or_insert(cause)) else {
            continue;
        };
        let top = &rows[..rows.len().min(TOP_ROWS)];
        if top.iter().any(|row| row.column("SID").and(row.column("Max Points")).is_some()) {
            return Err(
                "is Gradescope's export of grades, which it cannot import; give your course site's sheet".into()
            );
        }
        if let Some((layout, Place { header, id })) = LAYOUTS.into_iter().find_map(|it| Some((it, it.find(top)?))) {
            let below = rows.split_off(header + 1);
            let (students, others) = below.into_iter().partition(|row| layout.id_in(row.text(id)).is_some());
            return Ok((separator, layout, Table { header: rows.swap_remove(header), students, others, id }));
        }
    }
    Err(damage.unwrap_or_else(|| {
        "is neither a Canvas gradebook, which has the columns `Student` and `ID`, \
         nor a Moodle grading worksheet, whose rows start like `Participant 12`, \
         nor a Blackboard sheet, which has titles like `Homework [Total Pts: 10 Score] |4711`, \
         nor a Brightspace sheet, which has `Username` or `OrgDefinedId` and titles like `Homework Points Grade`"
            .into()
    }))
}

fn grade_column(layout: &dyn Layout, table: &Table, wanted: Option<&str>) -> Result<usize, String> {
    let assignments = layout.assignments(table);
    let Some(wanted) = wanted else {
        let ask =
            || format!("say which column gets the grades with --gradebook-column: {}", titles(table, &assignments));
        return if let [only] = assignments[..] { Ok(only) } else { Err(ask()) };
    };
    let is_called = |title| layout.short_titles(title).into_iter().chain([title]).any(|it| same_title(it, wanted));
    let named = table.columns(|column, _| is_called(table.header.text(column)));
    match named[..] {
        [column] => Ok(column),
        [] => Err(format!("has no column `{wanted}`; it has {}", titles(table, &assignments))),
        _ => Err(format!("has several columns `{wanted}`: {}", titles(table, &named))),
    }
}

/// Those of all columns, if none is given.
fn titles(table: &Table, columns: &[usize]) -> String {
    let columns = if columns.is_empty() { &table.columns(|_, _| true) } else { columns };
    let quoted: Vec<_> = columns.iter().map(|&column| format!("`{}`", table.header.text(column))).collect();
    list(quoted.iter().map(String::as_str), 40)
}

fn read_maximum(text: &str) -> Result<f64, String> {
    if matches!(text.split([',', '.']).collect::<Vec<_>>()[..], [whole, part] if whole.len() <= 3 && part.len() == 3) {
        return Err(format!("the maximum `{text}` could be thousands or decimals; write it with two decimals"));
    }
    number(text).filter(|&max| max > 0.0).ok_or_else(|| format!("the maximum `{text}` is not a number above 0"))
}
