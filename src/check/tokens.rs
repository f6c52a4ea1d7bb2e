//! Comparison word by word, as the problem package format's default validator does it.

use super::{Difference, place, quote};
use crate::model::{TokenRules, Tolerance};

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, blanks: bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(|&byte| is_blank(byte) != blanks).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }
}

pub(super) fn compare(rules: &TokenRules, expected: &[u8], output: &[u8]) -> Option<Difference> {
    let (mut wanted, mut printed) = (Cursor { bytes: expected, at: 0 }, Cursor { bytes: output, at: 0 });
    for blanks in [true, false].into_iter().cycle() {
        let (expected_at, output_at) = (wanted.at, printed.at);
        let (want, got) = (wanted.take(blanks), printed.take(blanks));
        let cause = match (want, got) {
            _ if blanks && (want == got || !rules.exact_spaces) => continue,
            _ if blanks => format!("expected the whitespace {}, got {}", quote(want), quote(got)),
            ([], []) => break,
            (_, []) if output.iter().copied().all(is_blank) => {
                format!("expected {}, but nothing was printed", quote(want))
            }
            (_, []) => format!("the output ends where {} was expected", quote(want)),
            ([], _) => format!("{} is printed after the whole answer", quote(got)),
            _ => match compare_token(rules, want, got) {
                Ok(()) => continue,
                Err(detail) => format!("expected {}, got {}{detail}", quote(want), quote(got)),
            },
        };
        return Some(Difference { message: place(output, output_at) + &cause, expected_at, output_at });
    }
    None
}

/// The error is what to add to "expected this, got that".
fn compare_token(rules: &TokenRules, want: &[u8], got: &[u8]) -> Result<(), String> {
    if want == got || rules.ignore_case && want.eq_ignore_ascii_case(got) {
        return Ok(());
    }
    match number(want).filter(|_| rules.tolerance != Tolerance::default()) {
        Some(want) => within(rules.tolerance, want, number(got).ok_or(", which is not a number")?),
        None if want.eq_ignore_ascii_case(got) => Err(", which differs in upper and lower case".into()),
        None => Err(String::new()),
    }
}

pub(super) fn within(tolerance: Tolerance, want: f64, got: f64) -> Result<(), String> {
    let error = (got - want).abs();
    let allowed = tolerance.absolute.unwrap_or(0.0).max(tolerance.relative.unwrap_or(0.0) * want.abs());
    if error <= allowed { Ok(()) } else { Err(format!(": off by {error:?}, and {allowed:?} is allowed")) }
}

/// Only decimal numbers count. Rust's parser also takes `inf` and `nan`, and turns a huge exponent into infinity.
fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}
