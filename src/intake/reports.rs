//! Knows adjudge's own reports by their text, since teachers keep them in the class's folder under any name.

/// Whether a file that starts with this text is a report that adjudge wrote.
pub fn is_report(text: &str) -> bool {
    let head: String = text.trim_start_matches('\u{FEFF}').chars().take(1000).collect();
    let forms = [
        ("## ", "\n- Verdicts: "),
        ("<!doctype html>", " - adjudge</title>"),
        ("<!doctype html>", "<title>Feedback for "),
        ("<?xml", "<testsuites"),
        ("{", "\"schema\":"),
        ("Student", "Out of"),
        ("Student,ID,", "Points Possible"),
    ];
    forms.iter().any(|(start, mark)| head.starts_with(start) && head.contains(mark))
}
