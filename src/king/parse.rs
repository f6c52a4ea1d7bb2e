//! Boards as people write them: rows of digits, with or without the size first, or a nested list.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, SIZES, out_of_range};
use super::flaw::{CELLS, MOST_FLAWS};
use super::{Flaw, Place, stdin};
use crate::text::{clip, count, one_line};

/// Why a text is not a board. It displays as a line for each fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseBoardError {
    faults: Vec<(usize, String)>,
}

impl ParseBoardError {
    fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { faults: vec![(line, cause.into())] }
    }

    /// Each fault's line, from 1, and cause.
    pub(crate) fn faults(&self) -> &[(usize, String)] {
        &self.faults
    }
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.faults.iter().map(|(line, cause)| format!("line {line}: {cause}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for ParseBoardError {}

/// The text of a row, and the line on which it starts.
type Row<'a> = (usize, &'a str);

impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        if let Some(board) = stdin::scan(text.as_bytes()) {
            return Ok(board);
        }
        // Left as they are, the lone CRs of old Mac files would be blanks inside one long row.
        let text = text.trim_start_matches('\u{FEFF}').replace(if text.contains('\n') { "\r\n" } else { "\r" }, "\n");
        let rows = if text.trim_start().starts_with('[') { listed_rows(&text)? } else { plain_rows(&text)? };
        match rows.get(*SIZES.end()) {
            Some(&(line, _)) => Err(ParseBoardError::at(line, format!("a board has at most {} rows", SIZES.end()))),
            None if rows.is_empty() => {
                Err(ParseBoardError::at(1, "there is no board; write a row of digits on each line"))
            }
            None => assemble(&rows),
        }
    }
}

fn assemble(rows: &[Row<'_>]) -> Result<Board, ParseBoardError> {
    let (mut cells, mut faults) = (Vec::new(), Vec::new());
    for &(line, text) in rows {
        match digit_row(text) {
            Ok(row) => cells.push(row),
            Err(cause) => faults.push((line, cause)),
        }
    }
    if !faults.is_empty() {
        faults.truncate(MOST_FLAWS);
        return Err(ParseBoardError { faults });
    }
    let locate = |Flaw { place, cause }| match place {
        Place::Row(row) => (rows[row].0, cause),
        Place::Cell(row, column) => (line_of_cell(rows[row], column), cause),
        _ => (rows[0].0, cause),
    };
    Board::from_rows(&cells).map_err(|flaws| {
        let mut faults: Vec<_> = flaws.into_iter().map(locate).collect();
        faults.sort_by_key(|&(line, _)| line);
        ParseBoardError { faults }
    })
}

/// A row of a nested list may run over many lines.
fn line_of_cell((line, text): Row<'_>, column: usize) -> usize {
    let offset = text.match_indices(|c: char| c.is_ascii_digit()).nth(column).map_or(0, |(offset, _)| offset);
    line + text[..offset].matches('\n').count()
}

/// The digits of a row such as `012`, `0 1 2` or `0, 1, 2`.
pub(crate) fn digit_row(line: &str) -> Result<Vec<u8>, String> {
    let bad = |cell: &str| format!("`{}` is not a cell; {CELLS}", one_line(clip(cell, 20).as_bytes()));
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    if let (Some(word), None) = (words.clone().next(), words.clone().nth(1)) {
        let digit = |c: char| if c.is_ascii_digit() { Ok(c as u8 - b'0') } else { Err(bad(&c.to_string())) };
        return word.chars().map(digit).collect();
    }
    let digit = |word: &str| match word.as_bytes() {
        [digit @ b'0'..=b'9'] => Ok(digit - b'0'),
        _ => Err(bad(word)),
    };
    words.map(digit).collect()
}

/// The lines that hold rows, without the one that states the size. It stops soon after the most there can be.
fn plain_rows(text: &str) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let filled = (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty());
    let mut rows: Vec<_> = filled.take(SIZES.end() + 2).collect();
    let Some(size) = stated_size(&rows) else { return Ok(rows) };
    let (line, _) = rows.remove(0);
    if !SIZES.contains(&size) {
        Err(ParseBoardError::at(line, out_of_range(size)))
    } else if rows.len() < size {
        Err(ParseBoardError::at(line, format!("the size is {size}, but the board has {}", count(rows.len(), "row"))))
    } else if let Some(&(line, _)) = rows.get(size) {
        Err(ParseBoardError::at(line, format!("the size is {size}, so the board should have ended before this line")))
    } else {
        Ok(rows)
    }
}

/// A first line such as `12` is a size or a row. The shape of what follows tells which.
fn stated_size(lines: &[Row<'_>]) -> Option<usize> {
    let (_, first) = lines.first()?;
    let size = first.parse().ok().filter(|size: &usize| size.to_string() == *first)?;
    let width = lines.get(1).map_or(0, |(_, text)| text.bytes().filter(u8::is_ascii_digit).count());
    let fits_as_row = first.len() > 1 && (first.len() == width || first.len() == lines.len());
    (size == width || !fits_as_row).then_some(size)
}

/// What stands between the brackets of each inner list. It stops soon after the most there can be.
fn listed_rows(text: &str) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let mut rows = Vec::new();
    let (mut line, mut depth, mut start, mut closed) = (1, 0, (0, 0), false);
    for (offset, c) in text.char_indices() {
        match (c, depth) {
            ('\n', _) => line += 1,
            ('[', 0) if !closed => depth = 1,
            ('[', 1) => (depth, start) = (2, (line, offset + 1)),
            ('[', 2) => return Err(ParseBoardError::at(line, "a row holds cells, not lists; is a `]` missing?")),
            (']', 1) => (depth, closed) = (0, true),
            (']', 2) => {
                depth = 1;
                rows.push((start.0, &text[start.1..offset]));
                if rows.len() > *SIZES.end() {
                    return Ok(rows);
                }
            }
            (_, 2) | (',', 1) => {}
            _ if c.is_whitespace() => {}
            _ => {
                let place = if closed { "after the end of the board" } else { "outside a row" };
                let c = one_line(c.to_string().as_bytes());
                return Err(ParseBoardError::at(line, format!("`{c}` is {place}; write a list like [[1, 2], [1, 1]]")));
            }
        }
    }
    if closed {
        Ok(rows)
    } else {
        Err(ParseBoardError::at(text.trim_end().lines().count(), "a closing `]` is missing"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_reads_the_same_with_any_separator() {
        for line in ["012", " 0 1\t2 ", "0, 1, 2,", "0\u{A0}1\u{3000}2\r"] {
            assert_eq!(digit_row(line), Ok(vec![0, 1, 2]), "{line:?}");
        }
    }

    #[test]
    fn a_bad_cell_is_named() {
        for (line, cell) in [("0K1", "`K`"), ("0 10 2", "`10`"), ("0 -1", "`-1`"), ("0\u{200B}1", "`\\u{200B}`")] {
            assert!(digit_row(line).unwrap_err().starts_with(cell), "{line:?}");
        }
    }

    #[test]
    fn a_first_line_that_could_be_a_size_or_a_row_is_told_by_the_rest() {
        let size = |text: &str| text.parse::<Board>().map(|board| board.size());
        assert_eq!(size("10\n02"), Ok(2));
        assert_eq!(size("100\n000\n002"), Ok(3));
        assert_eq!(size(&format!("10\n1000000002\n{}", "0000000000\n".repeat(9))), Ok(10));
    }
}
