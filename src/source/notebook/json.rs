//! The file format of a notebook, in versions 3 and 4.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::NotebookFault;
use crate::{names, text};

#[derive(Deserialize)]
#[serde(expecting = "a notebook")]
struct Document {
    cells: Option<Vec<Cell>>,
    /// Version 3 has its cells in these.
    worksheets: Option<Vec<Worksheet>>,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
#[serde(expecting = "a worksheet")]
struct Worksheet {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell")]
struct Cell {
    cell_type: String,
    source: Option<Source>,
    /// The source of a code cell in version 3.
    input: Option<Source>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell's source is neither text nor a list of lines")]
enum Source {
    Text(String),
    Lines(Vec<String>),
}

#[derive(Deserialize)]
#[serde(expecting = "a notebook's metadata")]
struct Metadata {
    kernelspec: Option<Kernel>,
    language_info: Option<Kernel>,
    /// Version 3 names it here.
    language: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a kernel")]
struct Kernel {
    name: Option<String>,
    language: Option<String>,
}

pub fn starts_like_notebook(head: &[u8]) -> bool {
    let head = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    let keys = ["\"cells\"", "\"metadata\"", "\"nbformat"];
    head.strip_prefix(b"{")
        .is_some_and(|rest| keys.iter().any(|key| rest.trim_ascii_start().starts_with(key.as_bytes())))
}

/// The source of each code cell, with its number among all the cells.
pub fn code_cells(text: &str) -> Result<Vec<(usize, String)>, NotebookFault> {
    let document: Document = serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&without_nan(text)))
        .map_err(|cause| NotebookFault::Damaged(explain(text, &cause)))?;
    if let Some(language) = document.metadata.and_then(other_language) {
        return Err(NotebookFault::OtherKernel(text::clip(&text::one_line(language.as_bytes()), 40)));
    }
    let of_worksheets = document.worksheets.map(|sheets| sheets.into_iter().flat_map(|sheet| sheet.cells).collect());
    let cells = document.cells.or(of_worksheets).ok_or_else(|| NotebookFault::Damaged("it has no `cells`".into()))?;
    let code = (1..).zip(cells).filter(|(_, cell)| cell.cell_type == "code");
    let source = |(number, cell): (usize, Cell)| match cell.source.or(cell.input) {
        Some(Source::Text(text)) => Ok((number, text)),
        Some(Source::Lines(lines)) => Ok((number, lines.concat())),
        None => Err(NotebookFault::Damaged(format!("cell {number} has no `source`"))),
    };
    code.map(source).collect()
}

/// Editors write `plaintext` or nothing until a kernel is chosen.
fn other_language(metadata: Metadata) -> Option<String> {
    let of_version_3 = metadata.language.and_then(|it| it.as_str().map(str::to_owned));
    let stated = [metadata.kernelspec.and_then(|it| it.language), metadata.language_info.and_then(|it| it.name)];
    let mut known = stated.into_iter().chain([of_version_3]).flatten().filter(|it| !names::among(it, "plaintext "));
    known.next().filter(|language| !language.to_lowercase().contains("python"))
}

/// Python writes and reads `NaN` and `Infinity` in a chart's data, although JSON has neither. Every column is kept.
fn without_nan(text: &str) -> String {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|Infinity"#).expect("a valid pattern"));
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.to_owned();
    }
    let replacement = |found: &Captures| match &found[0] {
        string if string.starts_with('"') => string.to_owned(),
        word => format!("{:<1$}", 0, word.len()),
    };
    WORD.replace_all(text, replacement).into_owned()
}

fn explain(text: &str, cause: &serde_json::Error) -> String {
    let line = cause.line();
    match text.lines().nth(line.saturating_sub(1)) {
        _ if text.trim().is_empty() => "the file is empty".to_owned(),
        Some(text) if text.starts_with("<<<<<<<") => format!("line {line} starts a merge conflict"),
        _ if cause.is_eof() => format!("the file is cut off at line {line}, column {}", cause.column()),
        _ if cause.is_syntax() => format!("it is not valid JSON: {cause}"),
        _ => text::clip(&text::one_line(cause.to_string().as_bytes()), 200),
    }
}
