//! A CSV file's cells and where each lies, so that one can be replaced and every other byte kept.
//! The `csv` crate gives the places of records only.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

#[derive(Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    /// Never empty.
    pub cells: Vec<Cell>,
}

#[derive(Debug)]
pub struct Cell {
    /// Unquoted and trimmed, with full-width characters as ordinary ones.
    pub text: String,
    pub span: Range<usize>,
    pub quoted: bool,
}

impl Row {
    /// Empty past the row's end.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// The first column with this title, whatever its case and spacing.
    pub fn column(&self, title: &str) -> Option<usize> {
        self.cells.iter().position(|cell| same_title(&cell.text, title))
    }
}

pub fn same_title(a: &str, b: &str) -> bool {
    let plain = |title: &str| {
        title.nfkc().collect::<String>().to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "")
    };
    plain(a) == plain(b)
}

/// Reads `1,234.50` and `1.234,50` alike: the last mark is the decimal one.
pub fn number(text: &str) -> Option<f64> {
    let (whole, decimals) = text.rsplit_once([',', '.']).unwrap_or((text, ""));
    let whole = whole.replace(|c: char| c.is_whitespace() || ",.'".contains(c), "");
    format!("{whole}.{decimals}").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Some tools save a column of ids that has gaps as decimals.
pub fn without_decimals(id: &str) -> &str {
    id.strip_suffix(".0").unwrap_or(id)
}

/// A sheet with more cells than this is refused.
const MOST_CELLS: usize = 2_000_000;

/// The rows that are not blank.
pub fn split(text: &str, separator: char) -> Result<Vec<Row>, String> {
    let (mut rows, mut cells, mut at, mut all) = (Vec::new(), Vec::new(), 0, 0);
    let (mut line, mut first_line) = (1, 1);
    loop {
        let cell = read_cell(text, at, separator).ok_or_else(|| format!("line {line}: a quote is never closed"))?;
        line += text[cell.span.clone()].matches('\n').count();
        at = cell.span.end;
        cells.push(cell);
        all += 1;
        if all > MOST_CELLS {
            return Err(format!("has more than {MOST_CELLS} cells"));
        }
        if text[at..].starts_with(separator) {
            at += 1;
            continue;
        }
        let row = Row { line: first_line, cells: std::mem::take(&mut cells) };
        rows.extend(row.cells.iter().any(|cell| !cell.text.is_empty()).then_some(row));
        if at == text.len() {
            return Ok(rows);
        }
        at += if text[at..].starts_with("\r\n") { 2 } else { 1 };
        line += 1;
        first_line = line;
    }
}

fn read_cell(text: &str, start: usize, separator: char) -> Option<Cell> {
    let mut rest = &text[start..];
    let mut value = String::new();
    let opened = rest.trim_start_matches(' ').strip_prefix('"');
    if let Some(mut inside) = opened {
        loop {
            let (piece, after) = inside.split_once('"')?;
            value += piece;
            rest = after;
            let Some(more) = after.strip_prefix('"') else { break };
            value.push('"');
            inside = more;
        }
    }
    let length = rest.find([separator, '\r', '\n']).unwrap_or(rest.len());
    value += &rest[..length];
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}' | '\x1A');
    let span = start..text.len() - rest.len() + length;
    Some(Cell { text: value.trim_matches(blank).nfkc().collect(), span, quoted: opened.is_some() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn reads_what_the_csv_crate_writes(table in prop::collection::vec(prop::collection::vec("a[a;,\"\n\ré ]{0,6}a", 3), 1..4)) {
            let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(vec![]);
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            let rows = split(&String::from_utf8(writer.into_inner().unwrap()).unwrap(), ';').unwrap();
            let read: Vec<Vec<_>> = rows.into_iter().map(|row| row.cells.into_iter().map(|c| c.text).collect()).collect();
            prop_assert_eq!(read, table);
        }
    }
}
