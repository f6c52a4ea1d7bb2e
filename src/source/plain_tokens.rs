//! The tokens of a text that has no grammar here, told by the kinds of its characters alone.

use std::ops::Range;

use super::{CodeToken, CodeTokenKind, Token};
use crate::names::among;

/// Words that are keywords or common functions in several languages. Any other word may be a student's own name.
const KEYWORDS: &str = "and begin break case class cond continue data def define do done downto echo elif else elseif elsif \
                        end esac false fi for foreach fun function if in lambda local loop match module my nil not null of \
                        or print printf println puts read rec repeat return sub then to true type unless until val when \
                        where while with yield";

/// Each of `comments` starts a comment to the end of the line, as `#` does, or is a start and an end, as `/* */` is.
pub fn plain_tokens(text: &str, comments: &[String]) -> Vec<CodeToken> {
    let (mut tokens, mut line) = (Vec::new(), 1);
    for (range, piece) in pieces(text, comments) {
        let written = &text[range];
        let is_name = written.starts_with(|c: char| c.is_alphabetic() || c == '_') && !among(written, KEYWORDS);
        tokens.extend(match piece {
            Some(Token::String) => Some(CodeToken::new(CodeToken::STRING, CodeTokenKind::Fixed, line)),
            None if CodeToken::is_layout(written.trim()) => None,
            None => {
                Some(CodeToken::new(written, if is_name { CodeTokenKind::Name } else { CodeTokenKind::Fixed }, line))
            }
            Some(_) => None,
        });
        line += written.matches('\n').count();
    }
    tokens
}

/// The comments and strings in such a text, by their bytes.
pub fn plain_comments_and_strings(text: &str, comments: &[String]) -> Vec<(Range<usize>, Token)> {
    pieces(text, comments).filter_map(|(range, token)| Some((range, token?))).collect()
}

/// Each comment and string, and without a token each word and each other character.
fn pieces(text: &str, comments: &[String]) -> impl Iterator<Item = (Range<usize>, Option<Token>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let rest = &text[done..];
        let first = rest.chars().next()?;
        let word = || rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()).max(first.len_utf8());
        let comment =
            comments.iter().find_map(|marks| comment_length(rest, marks)).map(|length| (length, Some(Token::Comment)));
        let (length, piece) =
            comment.or_else(|| Some((string_length(rest)?, Some(Token::String)))).unwrap_or_else(|| (word(), None));
        done += length;
        Some((done - length..done, piece))
    })
}

fn comment_length(text: &str, marks: &str) -> Option<usize> {
    let (start, end) = marks.split_once(' ').unwrap_or((marks, "\n"));
    let inside = text.strip_prefix(start).filter(|_| !start.is_empty())?;
    Some(inside.find(end).map_or(text.len(), |at| start.len() + at + end.len()))
}

/// A quote that its line does not close soon is no string: Haskell and OCaml have `'` in names.
fn string_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 400;
    let quote = text.bytes().next().filter(|quote| b"\"'".contains(quote))?;
    let mut is_escaped = false;
    let ends = |&byte: &u8| {
        let ends = byte == b'\n' || byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    };
    let end = 1 + text.as_bytes()[1..].iter().take(LONGEST).position(ends)?;
    (text.as_bytes()[end] == quote).then_some(end + 1)
}
