//! The comparisons of VPL, Moodle's Virtual Programming Lab, where the form of an answer picks the rule.

use std::sync::Arc;

use regex::bytes::Regex;

use super::partial::{in_order, whole};
use super::pieces::Piece;
use super::{Difference, lines, pattern, quote};

const RELATIVE_ERROR: f64 = 1e-4;

pub(super) enum Form<'a> {
    /// The text between quotes, and whether a `*` lets anything come before it.
    Exact(&'a str, bool),
    Pattern(Result<Arc<Regex>, String>),
    /// With whether a `*` lets other numbers come before them.
    Numbers(bool),
    Words,
}

impl<'a> Form<'a> {
    pub fn of(answer: &'a str) -> Self {
        let answer = answer.trim_ascii();
        let (has_star, rest) = answer.strip_prefix('*').map_or((false, answer), |rest| (true, rest));
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let slashed = answer.strip_prefix('/').filter(|_| answer.len() > 2).and_then(|rest| rest.rsplit_once('/'));
        let mut words = answer.split(|c: char| c.is_ascii_whitespace() || c == '*').filter(|word| !word.is_empty());
        match (quoted, slashed) {
            (Some(text), _) => Self::Exact(text, has_star),
            (_, Some((pattern, flags))) => Self::Pattern(posix(pattern, flags)),
            _ if words.all(|word| value(word.as_bytes()).is_some()) => Self::Numbers(has_star),
            _ => Self::Words,
        }
    }

    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        match *self {
            Self::Exact(text, has_star) => {
                let forgives = !text.is_empty() && !text.ends_with('\n');
                let output = output.strip_suffix(b"\n").filter(|_| forgives).unwrap_or(output);
                let skipped = if has_star { output.len().saturating_sub(text.len()) } else { 0 };
                let difference = lines::compare_bytes(text.as_bytes(), &output[skipped..])?;
                Some(Difference { output_at: difference.output_at + skipped, ..difference })
            }
            Self::Pattern(Ok(ref regex)) if regex.is_match(output) => None,
            Self::Pattern(Ok(_)) => whole(format!("nothing in the output matches {}", quote(answer.trim_ascii()))),
            Self::Pattern(Err(ref cause)) => whole(cause.clone()),
            Self::Numbers(has_star) => {
                let (wanted, printed) = (numbers(answer), numbers(output));
                let printed = &printed[if has_star { printed.len().saturating_sub(wanted.len()) } else { 0 }..];
                in_order("number", (&wanted, answer), (printed, output), is_same_number)
            }
            Self::Words => {
                let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
                let [wanted, printed] = [answer, output].map(|text| runs(text, is_letter, is_letter));
                let printed = &printed[printed.len().saturating_sub(wanted.len())..];
                in_order("word", (&wanted, answer), (printed, output), |a, b| a.bytes.eq_ignore_ascii_case(b.bytes))
            }
        }
    }
}

/// The stretches of `text` that begin with a byte that `starts` one, and go on while bytes `continue` it.
fn runs(text: &[u8], starts: impl Fn(u8) -> bool, continues: impl Fn(u8) -> bool) -> Vec<Piece<'_>> {
    let (mut found, mut end) = (Vec::new(), 0);
    while let Some(at) = text[end..].iter().position(|&byte| starts(byte)).map(|offset| end + offset) {
        end = at + text[at..].iter().take_while(|&&byte| continues(byte)).count();
        found.push(Piece { bytes: &text[at..end], at, is_number: false, is_joined: false });
    }
    found
}

fn numbers(text: &[u8]) -> Vec<Piece<'_>> {
    let starts = |byte: u8| byte.is_ascii_digit() || b"+-.".contains(&byte);
    let mut found = runs(text, starts, |byte| starts(byte) || b"eE".contains(&byte));
    found.retain(|piece| value(piece.bytes).is_some());
    found
}

/// A number, and the same as an integer if it is written as one.
fn value(word: &[u8]) -> Option<(f64, Option<i128>)> {
    let word = str::from_utf8(word).ok().filter(|word| word.contains(|c: char| c.is_ascii_digit()))?;
    Some((word.parse().ok()?, word.parse().ok()))
}

fn is_same_number(want: &Piece, got: &Piece) -> bool {
    match (value(want.bytes), value(got.bytes)) {
        (Some((_, Some(want))), Some((_, got))) => got == Some(want),
        (Some((0.0, None)), Some((got, _))) => got.abs() < RELATIVE_ERROR,
        (Some((want, None)), Some((got, _))) => ((want - got) / want).abs() < RELATIVE_ERROR,
        _ => false,
    }
}

/// A POSIX extended pattern, as the GNU C library reads it.
fn posix(pattern: &str, flags: &str) -> Result<Arc<Regex>, String> {
    if let Some(flag) = flags.chars().find(|flag| !"im ".contains(*flag)) {
        return Err(format!("`{flag}` is not a flag of a pattern; VPL has `i` and `m`"));
    }
    let is_by_line = flags.contains('m');
    let (mut translated, mut rest) = (String::new(), pattern);
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match (next, rest.chars().next()) {
            ('[', _) => rest = bracket(rest, is_by_line, &mut translated),
            ('\\', Some('1'..='9')) => return Err("a pattern cannot refer back to a group, as with `\\1`".into()),
            ('\\', Some(escaped)) => {
                rest = &rest[escaped.len_utf8()..];
                match escaped {
                    'w' | 'W' | 's' | 'S' | 'b' | 'B' | '<' | '>' => translated.extend(['\\', escaped]),
                    // Even `\d` and `\n` are only those letters.
                    _ => translated += &regex::escape(&escaped.to_string()),
                }
            }
            ('{', Some(',')) => translated += "{0",
            _ => translated.push(next),
        }
    }
    // Without `m`, a dot matches a line break too.
    pattern::compile(&translated, &format!("{flags}{}", if is_by_line { "" } else { "s" }))
}

/// Translates what follows a `[`, and gives the rest. In POSIX a backslash or a second `[` is no special character
/// there.
fn bracket<'a>(rest: &'a str, is_by_line: bool, translated: &mut String) -> &'a str {
    let (is_negated, mut rest) = rest.strip_prefix('^').map_or((false, rest), |rest| (true, rest));
    *translated += if is_negated { "[^" } else { "[" };
    let mut is_first = true;
    while let Some(next) = rest.chars().next() {
        if let Some(end) = rest.find(":]").filter(|_| rest.starts_with("[:")) {
            *translated += &rest[..end + 2];
            rest = &rest[end + 2..];
        } else {
            rest = &rest[next.len_utf8()..];
            match next {
                ']' if !is_first => {
                    *translated += if is_negated && is_by_line { "\\n]" } else { "]" };
                    break;
                }
                '-' if !is_first && !rest.starts_with(']') => translated.push('-'),
                _ => *translated += &regex::escape(&next.to_string()),
            }
        }
        is_first = false;
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_has_its_own_rule() {
        let table: [(&str, &[&str], &[&str]); 11] = [
            ("\"a b\"", &["a b", "a b\n"], &["a b\n\n", "A b", "> a b", "\"a b\""]),
            ("\"3\n\"", &["3\n"], &["3", "3\n\n"]),
            ("*\"a b\"", &["> a b\n", "a b"], &["a b.", "b"]),
            ("3 4.0", &["x=3, y=4\n", "+3 4.0001"], &["3.0 4", "3 4.001", "1 3 4", "3. 4"]),
            ("* 3", &["1 2 3"], &["3 1", ""]),
            ("Sum is: 3", &["The SUM is 3!", "sum is -3"], &["sum is 3 ok", "is 3"]),
            ("/^a.b$/", &["a\nb"], &["a\nb\n", "A b"]),
            ("/^a.b$/im", &["x\nA b\n"], &["a\nb"]),
            (r"/\d[\.[]/", &[r"d\", "d["], &["1."]),
            ("/[[:digit:]-]{,2}x$/", &["-1x"], &["y"]),
            ("/a[^b]c/m", &["axc"], &["a\nc"]),
        ];
        for (answer, right, wrong) in table {
            let passes = |output: &&str| Form::of(answer).compare(answer.as_bytes(), output.as_bytes()).is_none();
            assert!(right.iter().all(passes) && !wrong.iter().any(passes), "{answer}");
        }
    }
}
