//! The comparisons of GitHub Classroom's `autograding.json`.

use super::partial::whole;
use super::{Difference, lines, pattern, quote};
use crate::model::ClassroomComparison;

/// Text as Classroom compares it: trimmed, with LF for CR LF.
pub(super) fn normalised(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace("\r\n", "\n").trim().to_owned()
}

/// `output` is normalised already, and so is `expected` unless it is a pattern.
pub(super) fn compare(comparison: ClassroomComparison, expected: &str, output: &str) -> Option<Difference> {
    let shown = quote(expected.as_bytes());
    match comparison {
        ClassroomComparison::Exact => lines::compare_bytes(expected.as_bytes(), output.as_bytes()),
        ClassroomComparison::Included if output.contains(expected) => None,
        ClassroomComparison::Included => whole(format!("the output does not contain {shown}")),
        ClassroomComparison::Regex => match pattern::compile(expected, "") {
            Ok(regex) if regex.is_match(output.as_bytes()) => None,
            Ok(_) => whole(format!("nothing in the output matches the pattern {shown}")),
            Err(cause) => whole(cause),
        },
    }
}
