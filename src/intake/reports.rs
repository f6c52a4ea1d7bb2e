//! Knows adjudge's own reports by their text, since teachers keep them in the class's folder under any name.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// The comment of a zip of feedback, which is the very end of its file.
pub const FEEDBACK_ZIP_COMMENT: &str = "Feedback written by adjudge";

/// Whether a regular file is a zip of feedback that adjudge wrote.
pub fn is_feedback_zip(path: &Path) -> bool {
    let mut end = [0; FEEDBACK_ZIP_COMMENT.len()];
    let read = File::open(path)
        .and_then(|mut file| file.seek(SeekFrom::End(-(end.len() as i64))).and_then(|_| file.read_exact(&mut end)));
    read.is_ok() && end == FEEDBACK_ZIP_COMMENT.as_bytes()
}

/// Whether a file that starts with this text is a report that adjudge wrote.
pub fn is_report(text: &str) -> bool {
    let head: String = text.trim_start_matches('\u{FEFF}').chars().take(1000).collect();
    let forms = [
        ("## ", "\n- Verdicts: "),
        ("<!doctype html>", " - adjudge</title>"),
        ("<!doctype html>", "<title>Feedback for "),
        ("Feedback for ", "\n====="),
        ("<?xml", "<testsuites"),
        ("{", "\"schema\":"),
        ("Student", "Out of"),
        ("Student,ID,", "Points Possible"),
    ];
    forms.iter().any(|(start, mark)| head.starts_with(start) && head.contains(mark))
}
