//! A gradebook downloaded from Canvas or Moodle. Moodle translates its titles, so columns are known by their contents.

use std::path::Path;

use super::cells::{self, Row, same_title};
use crate::error::{Error, Result};
use crate::files;
use crate::model::Site;
use crate::model::units::MIB;
use crate::report::section::list;
use crate::text::Decoded;

const LARGEST: u64 = 32 * MIB;
/// The header is looked for among this many rows.
const TOP_ROWS: usize = 20;

#[derive(Debug)]
pub struct Sheet {
    pub(super) file: Decoded,
    pub(super) separator: char,
    pub(super) site: Site,
    pub(super) header: Row,
    pub(super) students: Vec<Row>,
    pub(super) id: usize,
    pub(super) grade: usize,
    pub(super) maximum: Option<f64>,
    pub(super) decimal_comma: bool,
}

/// Where a table's header and ids are.
#[derive(Clone, Copy)]
struct Shape {
    site: Site,
    header: usize,
    id: usize,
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
        let (separator, mut rows, Shape { site, header, id }) = find_table(&file.text)?;
        let below = rows.split_off(header + 1);
        let header = rows.swap_remove(header);
        let (students, others): (Vec<_>, Vec<_>) =
            below.into_iter().partition(|row| id_in(site, row.text(id)).is_some());
        if students.is_empty() {
            return Err(format!("lists no students: no row has an id under `{}`", header.text(id)));
        }
        if let Some(row) =
            students.iter().find(|row| row.cells.iter().skip(header.cells.len()).any(|c| !c.text.is_empty()))
        {
            return Err(format!("line {}: the row has more cells than the header; is a quote missing?", row.line));
        }
        let grade = match (column, site) {
            (Some(title), _) => named_column(&header, title)?,
            (None, Site::Canvas) => only(&header, assignments(&header))?,
            (None, Site::Moodle) => moodle_grade(&header, &students)?,
        };
        let stated = match site {
            Site::Canvas => canvas_maximum(&others, students[0].line, grade),
            Site::Moodle => moodle_maximum(&header, &students, grade)?,
        };
        let maximum = stated.map(|(line, text)| read_maximum(text).map_err(|cause| format!("line {line}: {cause}")));
        let maximum = maximum.transpose()?;
        let figures = stated.map(|(_, text)| text).into_iter().chain(students.iter().map(|row| row.text(grade)));
        let mark = figures.filter(|text| number(text).is_some()).find_map(|text| text.rmatches([',', '.']).next());
        let decimal_comma = mark.map_or(separator == ';', |mark| mark == ",");
        Ok(Self { file, separator, site, header, students, id, grade, maximum, decimal_comma })
    }
}

fn find_table(text: &str) -> Result<(char, Vec<Row>, Shape), String> {
    let mut damage = None;
    for separator in [',', ';', '\t', '|'] {
        match cells::split(text, separator) {
            Ok(rows) => match shape(&rows) {
                Some(shape) => return Ok((separator, rows, shape)),
                None => continue,
            },
            Err(cause) => damage = damage.or(Some(cause)),
        }
    }
    Err(damage.unwrap_or_else(|| {
        "is neither a Canvas gradebook, which has the columns `Student` and `ID`, \
         nor a Moodle grading worksheet, whose rows start like `Participant 12`"
            .into()
    }))
}

fn shape(rows: &[Row]) -> Option<Shape> {
    let top = || rows.iter().enumerate().take(TOP_ROWS);
    let canvas = top().find_map(|(header, row)| Some(Shape { site: Site::Canvas, header, id: row.column("ID")? }));
    let titled =
        top().find_map(|(header, row)| Some(Shape { site: Site::Moodle, header, id: row.column("Identifier")? }));
    let first_filled = |row: &Row| row.cells.iter().position(|cell| !cell.text.is_empty());
    let has_titles = |row: &Row| row.cells.iter().filter(|cell| !cell.text.is_empty()).count() >= 3;
    let translated = top().find_map(|(place, row)| {
        let id = first_filled(row).filter(|&id| id_in(Site::Moodle, row.text(id)).is_some())?;
        Some(Shape { site: Site::Moodle, header: rows[..place].iter().rposition(has_titles)?, id })
    });
    // Moodle's first column is titled `ID` in some languages.
    let canvas = canvas.filter(|canvas| translated.is_none_or(|moodle| moodle.id != canvas.id));
    titled.or(canvas).or(translated)
}

/// The id in a cell: all of it in Canvas, and the digits after a word such as `Participant` in Moodle.
pub(super) fn id_in(site: Site, cell: &str) -> Option<&str> {
    // Some tools save a column of whole numbers that has gaps as decimals.
    let cell = cell.strip_suffix(".0").unwrap_or(cell);
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let fits = match site {
        Site::Canvas => word.is_empty(),
        Site::Moodle => !word.is_empty() && !word.contains(|c: char| c.is_ascii_digit() || ",;\t|".contains(c)),
    };
    Some(&cell[word.len()..]).filter(|digits| fits && !digits.is_empty())
}

/// A Canvas title such as `Homework 1 (4711)`, as its name and id.
fn assignment(title: &str) -> Option<(&str, &str)> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once('(')?;
    id_in(Site::Canvas, id).map(|id| (name, id))
}

fn columns(header: &Row, fits: impl Fn(usize, &str) -> bool) -> Vec<usize> {
    (0..header.cells.len()).filter(|&column| fits(column, header.text(column))).collect()
}

fn assignments(header: &Row) -> Vec<usize> {
    columns(header, |_, title| assignment(title).is_some())
}

fn titles(header: &Row, columns: &[usize]) -> String {
    let all: Vec<_> = (0..header.cells.len()).collect();
    let columns = if columns.is_empty() { &all } else { columns };
    let quoted: Vec<_> = columns.iter().map(|&column| format!("`{}`", header.text(column))).collect();
    list(quoted.iter().map(String::as_str), 40)
}

fn only(header: &Row, candidates: Vec<usize>) -> Result<usize, String> {
    match candidates[..] {
        [column] => Ok(column),
        _ => Err(format!("say which column gets the grades with --gradebook-column: {}", titles(header, &candidates))),
    }
}

fn named_column(header: &Row, wanted: &str) -> Result<usize, String> {
    let named = columns(header, |_, title| {
        same_title(title, wanted)
            || assignment(title).is_some_and(|(name, id)| same_title(name, wanted) || id == wanted)
    });
    match named[..] {
        [column] => Ok(column),
        [] => Err(format!("has no column `{wanted}`; it has {}", titles(header, &assignments(header)))),
        _ => Err(format!("has several columns `{wanted}`: {}", titles(header, &named))),
    }
}

/// In any language, Moodle's grade is followed by its maximum, which is the same in every row.
fn moodle_grade(header: &Row, students: &[Row]) -> Result<usize, String> {
    let before_maximum = |column: usize, _: &str| {
        let grades = students.iter().all(|row| row.text(column).is_empty() || number(row.text(column)).is_some());
        grades && shared_number(students, column + 1)
    };
    header.column("Grade").map_or_else(|| only(header, columns(header, before_maximum)), Ok)
}

fn shared_number(students: &[Row], column: usize) -> bool {
    let first = number(students[0].text(column));
    first.is_some() && students.iter().all(|row| number(row.text(column)) == first)
}

/// The maximum as written, and its line.
type Stated<'a> = Option<(usize, &'a str)>;

fn moodle_maximum<'a>(header: &Row, students: &'a [Row], grade: usize) -> Result<Stated<'a>, String> {
    let titled = header.column("Maximum Grade");
    let column = titled.unwrap_or(grade + 1);
    let first = &students[0];
    if same_title(header.text(column), "Scale") || first.text(column).contains('\n') {
        return Err("is graded on a scale of words; set the assignment's grade type to points".into());
    }
    let differs = students.iter().find(|row| number(row.text(column)) != number(first.text(column)));
    if let Some(row) = differs.filter(|_| titled.is_some()) {
        return Err(format!("line {}: the maximum grade differs from that on line {}", row.line, first.line));
    }
    Ok((titled.is_some() || shared_number(students, column)).then(|| (first.line, first.text(column))))
}

/// The `Points Possible` row, or in another language the row above the students that has a number.
fn canvas_maximum(others: &[Row], first_student: usize, grade: usize) -> Stated<'_> {
    let titled = others.iter().find(|row| row.column("Points Possible").is_some());
    let row =
        titled.or_else(|| others.iter().find(|row| row.line < first_student && number(row.text(grade)).is_some()));
    row.map(|row| (row.line, row.text(grade))).filter(|(_, text)| !text.is_empty())
}

fn read_maximum(text: &str) -> Result<f64, String> {
    if matches!(text.split([',', '.']).collect::<Vec<_>>()[..], [whole, part] if whole.len() <= 3 && part.len() == 3) {
        return Err(format!("the maximum `{text}` could be thousands or decimals; write it with two decimals"));
    }
    number(text).filter(|&max| max > 0.0).ok_or_else(|| format!("the maximum `{text}` is not a number above 0"))
}

/// Reads `1,234.50` and `1.234,50` alike: the last mark is the decimal one.
pub(super) fn number(text: &str) -> Option<f64> {
    let (whole, decimals) = text.rsplit_once([',', '.']).unwrap_or((text, ""));
    let whole = whole.replace(|c: char| c.is_whitespace() || ",.'".contains(c), "");
    format!("{whole}.{decimals}").parse().ok().filter(|number: &f64| number.is_finite())
}
