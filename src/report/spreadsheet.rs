//! Writes CSV that spreadsheets open safely.

use std::io::{self, Write};

use crate::text;

pub fn write_rows(rows: impl Iterator<Item = Vec<String>>, separator: u8, out: &mut dyn Write) -> io::Result<()> {
    let mut table =
        csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(vec![]);
    for row in rows {
        table.write_record(row)?;
    }
    out.write_all(&table.into_inner().map_err(|failure| failure.into_error())?)
}

/// Text that a spreadsheet will not run as a formula.
pub fn safe_cell(text: &str) -> String {
    let spaced: String = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    let text = text::one_line(spaced.as_bytes());
    let formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if formula { format!("'{text}") } else { text }
}
