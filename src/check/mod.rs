//! Compares an output with its answer, and says how they differ.

mod diff;
mod follower;
mod lines;
pub mod protocol;
mod tokens;
mod value;

pub use follower::Follower;

use crate::model::Checker;
use crate::text;

/// Why an output is wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    pub diff: String,
}

/// The first difference: its cause, and the byte of each side at which it lies.
struct Difference {
    message: String,
    expected_at: usize,
    output_at: usize,
}

/// How `output` differs from `expected`, if it does. For a checker program this compares tokens, which is only a hint.
pub fn compare(checker: &Checker, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    if std::ptr::eq(expected, output) || expected == output {
        return None;
    }
    let expected = &*text::as_unix_text(expected);
    let (difference, blanks) = match checker {
        Checker::Tokens(rules) => {
            let blanks = if rules.exact_spaces { diff::Blanks::All } else { diff::Blanks::None };
            (tokens::compare(rules, expected, output), blanks)
        }
        Checker::Lines => (lines::compare(expected, output), diff::Blanks::Inner),
        Checker::Exact => (lines::compare_bytes(expected, output), diff::Blanks::All),
        Checker::Value(kind, tolerance) => (value::compare(kind, *tolerance, expected, output), diff::Blanks::None),
        Checker::Program(_) | Checker::Interactor(_) => {
            (tokens::compare(&Default::default(), expected, output), diff::Blanks::None)
        }
    };
    let Difference { message, expected_at, output_at } = difference?;
    Some(Mismatch { message, diff: diff::around((expected, expected_at), (output, output_at), blanks) })
}

/// A piece of an output or an answer, short and safe to show in a message.
fn quote(bytes: &[u8]) -> String {
    format!("`{}`", text::clip(&text::one_line(&bytes[..bytes.len().min(200)]), 40))
}

/// `line 3: ` for a place in an output, or nothing if that has only one line.
fn place(output: &[u8], at: usize) -> String {
    if !output.trim_ascii_end().contains(&b'\n') {
        return String::new();
    }
    format!("line {}: ", 1 + memchr::memchr_iter(b'\n', &output[..at]).count())
}
