//! Compares an output with its answer, and says how they differ.

mod calls;
mod classroom;
mod diff;
mod follower;
mod lines;
mod literal;
mod partial;
mod pattern;
mod pieces;
pub mod protocol;
mod python;
mod tokens;
mod value;
mod vpl;

pub use calls::compare_calls;
pub use follower::Follower;
pub use literal::Literal;
pub use partial::ending_like;
pub use python::RAISES;

use crate::model::{Checker, ClassroomComparison, Part, Search, Tolerance};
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
    // Printing a pattern is no match for it.
    if !checker.is_partial() && (std::ptr::eq(expected, output) || expected == output) {
        return None;
    }
    let (written, expected) = (expected, &*text::as_unix_text(expected));
    let (difference, blanks) = match checker {
        Checker::Tokens(rules) => {
            let blanks = if rules.exact_spaces { diff::Blanks::All } else { diff::Blanks::None };
            (tokens::compare(rules, expected, output), blanks)
        }
        Checker::Lines => (lines::compare(expected, output), diff::Blanks::Inner),
        Checker::Exact => (lines::compare_bytes(expected, output), diff::Blanks::All),
        Checker::Partial(search, rules) => (partial::compare(search, rules, expected, output), diff::Blanks::None),
        Checker::Vpl(others) => return compare_vpl(expected, others, output),
        Checker::Classroom(comparison) => return compare_classroom(*comparison, written, output),
        Checker::Value(kind, tolerance) => return value::compare(kind, *tolerance, expected, output),
        Checker::Python(tolerance) => return compare_python(*tolerance, expected, output),
        Checker::Program(_) | Checker::Interactor(_) => {
            (tokens::compare(&Default::default(), expected, output), diff::Blanks::None)
        }
    };
    Some(difference?.with_diff(expected, output, blanks))
}

impl Difference {
    fn with_diff(self, expected: &[u8], output: &[u8], blanks: diff::Blanks) -> Mismatch {
        let diff = diff::around((expected, self.expected_at), (output, self.output_at), blanks);
        Mismatch { message: self.message, diff }
    }
}

/// If no answer passes, the output is shown beside the first.
fn compare_vpl(first: &[u8], others: &[String], output: &[u8]) -> Option<Mismatch> {
    let output = &output.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>();
    if others.iter().any(|other| vpl::Form::of(other).compare(other.as_bytes(), output).is_none()) {
        return None;
    }
    let answer = String::from_utf8_lossy(first);
    let form = vpl::Form::of(&answer);
    let difference = form.compare(first, output)?;
    Some(match form {
        vpl::Form::Exact(text, _) => difference.with_diff(text.as_bytes(), output, diff::Blanks::All),
        _ => difference.with_diff(first, output, diff::Blanks::None),
    })
}

/// An exception has no diff, since the driver's line for it is no text of the student's.
fn compare_python(tolerance: Tolerance, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    let mismatch = python::compare(tolerance, expected, output)?.with_diff(expected, output, diff::Blanks::None);
    let has_values = ![expected, output].iter().any(|text| text.starts_with(RAISES.as_bytes()) || text.is_empty());
    Some(Mismatch { diff: if has_values { mismatch.diff } else { String::new() }, ..mismatch })
}

fn compare_classroom(comparison: ClassroomComparison, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    let output = classroom::normalised(output);
    let expected = match comparison {
        ClassroomComparison::Regex => String::from_utf8_lossy(expected).into_owned(),
        _ => classroom::normalised(expected),
    };
    let blanks = if comparison == ClassroomComparison::Regex { diff::Blanks::None } else { diff::Blanks::All };
    Some(classroom::compare(comparison, &expected, &output)?.with_diff(expected.as_bytes(), output.as_bytes(), blanks))
}

/// What is wrong with the checker's own pattern, or with an answer that it takes for one.
pub fn pattern_fault(checker: &Checker, answer: &str) -> Option<String> {
    match checker {
        Checker::Partial(Search::Regex, rules) => partial::regex(answer, rules).err(),
        Checker::Partial(Search::Extract(pattern), rules) => partial::regex(pattern, rules).err(),
        Checker::Classroom(ClassroomComparison::Regex) => pattern::compile(answer, "").err(),
        Checker::Vpl(_) => match vpl::Form::of(answer) {
            vpl::Form::Pattern(compiled) => compiled.err(),
            _ => None,
        },
        _ => None,
    }
}

/// The comparison for an output other than stdout, where `checker` is the case's.
///
/// A program talks on stderr too, but a file has no prompts. No checker program ever sees either.
pub fn for_part(checker: &Checker, part: &Part, expected: &[u8]) -> Checker {
    match (checker, part) {
        (_, Part::Stdout) => checker.clone(),
        _ if expected.contains(&0) && text::as_unix_text(expected).contains(&0) => Checker::Exact,
        (Checker::Tokens(_) | Checker::Lines | Checker::Exact, _) => checker.clone(),
        // An answer such as `""` means that nothing else is printed.
        (Checker::Partial(..), Part::Stderr) if compare(checker, expected, b"").is_some() => checker.clone(),
        (Checker::Partial(Search::Regex, _), Part::Stderr) if !expected.trim_ascii().is_empty() => checker.clone(),
        (Checker::Partial(_, rules), _) => Checker::Tokens(*rules),
        _ => Checker::default(),
    }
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
