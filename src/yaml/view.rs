//! The text that the parser is shown: the file's own, with some stretches replaced, and a way back.

use std::borrow::Cow;
use std::ops::Range;

const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{202F}', '\u{2007}'];

pub type Replacement = (Range<usize>, Cow<'static, str>);

pub struct View<'a> {
    pub text: Cow<'a, str>,
    /// Where each replacement ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

impl<'a> View<'a> {
    /// The replacements must not overlap.
    pub fn new(original: &'a str, mut replacements: Vec<Replacement>) -> Self {
        if replacements.is_empty() {
            return Self { text: original.into(), ends: Vec::new() };
        }
        replacements.sort_by_key(|(range, _)| range.start);
        let (mut text, mut ends, mut done) = (String::new(), Vec::new(), 0);
        for (range, replacement) in replacements {
            text.push_str(&original[done..range.start]);
            text.push_str(&replacement);
            ends.push((text.len(), range.end));
            done = range.end;
        }
        text.push_str(&original[done..]);
        Self { text: text.into(), ends }
    }

    /// The byte offset in the original of one in this text.
    pub fn original(&self, offset: usize) -> usize {
        let passed = self.ends.partition_point(|&(end, _)| end <= offset);
        self.ends[..passed].last().map_or(offset, |&(end, original_end)| original_end + offset - end)
    }
}

/// Turns the parser's character offsets into bytes. They come nearly in order, so it walks from the last one.
pub struct ByteOffsets<'a> {
    text: &'a str,
    ascii: bool,
    character: usize,
    byte: usize,
}

impl<'a> ByteOffsets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ascii: text.is_ascii(), character: 0, byte: 0 }
    }

    pub fn of(&mut self, character: usize) -> usize {
        if self.ascii {
            return character.min(self.text.len());
        }
        while self.character < character
            && let Some(next) = self.text[self.byte..].chars().next()
        {
            (self.character, self.byte) = (self.character + 1, self.byte + next.len_utf8());
        }
        while self.character > character
            && let Some(previous) = self.text[..self.byte].chars().next_back()
        {
            (self.character, self.byte) = (self.character - 1, self.byte - previous.len_utf8());
        }
        self.byte
    }
}

/// Plain spaces for all the no-break ones, if any stands where YAML needs a space, as in text copied from a page.
/// Otherwise they are data, and stay.
pub fn plain_spaces(text: &str) -> Vec<Replacement> {
    if text.is_ascii() {
        return Vec::new();
    }
    let is_structural = |at: usize| {
        let before = text[..at].trim_end_matches(' ');
        let line = &before[before.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let is_quoted = || line.matches('"').count() % 2 == 1 || line.matches('\'').count() % 2 == 1;
        let is_comment = || line.trim_start().starts_with('#') || line.contains(" #");
        let starts_comment = text[at..].trim_start().starts_with('#');
        (line.is_empty() || line.ends_with([':', '-', ',', '[', '{', ']', '}', '|', '"', '\'']) || starts_comment)
            && !is_quoted()
            && !is_comment()
    };
    let found = || text.match_indices(NO_BREAK_SPACES);
    // Each test reads a whole line, so a file of one long line gets only so many.
    if !found().take(200).any(|(at, _)| is_structural(at)) {
        return Vec::new();
    }
    found().map(|(at, space)| (at..at + space.len(), " ".into())).collect()
}

/// YAML's escape for each of JSON's surrogate pairs.
pub fn whole_escapes(text: &str) -> Vec<Replacement> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let pair = |at: usize| {
        let whole = char::decode_utf16([unit(at)?, unit(at + 6)?]).next()?.ok().filter(|c| c.len_utf16() == 2)?;
        Some((at..at + 12, format!("\\U{:08X}", whole as u32).into()))
    };
    text.match_indices("\\u").filter_map(|(at, _)| pair(at)).collect()
}
