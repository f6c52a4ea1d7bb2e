//! Sets one key in some maps of a document, and changes no other byte.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use saphyr_parser::ScalarStyle;

use super::document::Document;
use super::node::{Kind, MapEntry, Node};
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq)]
pub enum NewValue {
    Text(String),
    /// Only as an item of a list.
    Null,
    /// A list, written on one line.
    List(Vec<NewValue>),
}

type Edit = (Range<usize>, String);

/// The file's new bytes, with `key` set in the maps that `maps` lists, by their position in that list.
///
/// The result is parsed again and compared, so it holds the new values and otherwise the same data, or it is refused.
pub fn set_values(
    document: &Document,
    maps: impl Fn(&Document) -> Vec<Node>,
    key: &str,
    values: &BTreeMap<usize, NewValue>,
) -> Result<Vec<u8>> {
    // Values that stay the same are listed too, because one may be an alias of a value that changes.
    let old = |map: &Node| NewValue::of(document, &map.entry(key)?.value);
    let wanted: Vec<_> =
        maps(document).iter().enumerate().map(|(at, map)| values.get(&at).cloned().or_else(|| old(map))).collect();
    let edits = |document: &Document, aliases_too: bool| {
        let mut edits: Vec<Edit> = Vec::new();
        for (map, value) in maps(document).iter().zip(&wanted) {
            let (Some(value), entry) = (value, map.entry(key)) else { continue };
            let is_right = entry.and_then(|entry| NewValue::of(document, &entry.value)).as_ref() == Some(value);
            let is_borrowed = entry.is_some_and(|entry| entry.inherited || entry.value.is_alias);
            if !is_right && (aliases_too || !is_borrowed) {
                edits.extend(Editor { document, map }.set(key, value));
            }
        }
        // A whole map that is an alias gives its anchor's edit again.
        edits.sort_by_key(|(range, _)| range.start);
        edits.dedup_by_key(|(range, _)| range.start);
        edits
    };
    let edited = || {
        // Anchors are edited first, so that an alias whose anchor now has the right value can stay an alias.
        let mut bytes = document.source.splice(&edits(document, false));
        for _ in 0..3 {
            let edited = Document::parse(&document.path, bytes).ok()?;
            let remaining = edits(&edited, true);
            bytes = edited.source.splice(&remaining);
            if remaining.is_empty() {
                return (edited.faults.is_empty() && edited.root.same_data(&document.root, key)).then_some(bytes);
            }
        }
        None
    };
    edited().ok_or_else(|| {
        let cause = "cannot be set without changing other data, perhaps through an anchor; the file is as it was";
        Error::input(format!("`{key}` {cause}")).at(&document.path)
    })
}

impl NewValue {
    fn of(document: &Document, node: &Node) -> Option<Self> {
        match node.text() {
            Some(text) => Some(Self::Text(text.to_owned())),
            None => {
                let item = |item: &Node| if item.is_null() { Some(Self::Null) } else { Self::of(document, item) };
                document.items(node)?.iter().map(item).collect::<Option<_>>().map(Self::List)
            }
        }
    }
}

struct Editor<'a> {
    document: &'a Document,
    map: &'a Node,
}

impl Editor<'_> {
    fn text(&self) -> &str {
        &self.document.source.text
    }

    fn is_flow(&self) -> bool {
        matches!(self.map.kind, Kind::Map { flow: true, .. })
    }

    fn line_break(&self) -> &'static str {
        match self.text().find(['\r', '\n']).map(|at| &self.text()[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    fn line_end(&self, at: usize) -> usize {
        self.text()[at..].find(['\r', '\n']).map_or(self.text().len(), |length| at + length)
    }

    /// A line break and the indentation of this entry's key.
    fn new_line(&self, entry: &MapEntry) -> String {
        let before = &self.text()[..entry.key_span.start];
        let line = &before[before.rfind(['\r', '\n']).map_or(0, |end| end + 1)..];
        self.line_break().chars().chain(line.chars().map(|c| if c.is_whitespace() { c } else { ' ' })).collect()
    }

    fn set(&self, key: &str, value: &NewValue) -> Option<Edit> {
        match self.map.entry(key).filter(|entry| !entry.inherited) {
            Some(entry) => Some(self.replace(entry, value)),
            None => Some(self.insert(self.map.entries().iter().rfind(|entry| !entry.inherited)?, key, value)),
        }
    }

    fn replace(&self, entry: &MapEntry, value: &NewValue) -> Edit {
        let (text, old) = (self.text(), &entry.value);
        let after_key = text[entry.key_span.end..].trim_start_matches(' ');
        let after_colon = after_key.strip_prefix(':').map(|rest| text.len() - rest.len());
        let is_block_list =
            matches!(old.kind, Kind::List(_)) && text[entry.key_span.end..old.span.start].trim_end().ends_with('-');
        let (range, lead) = match (&old.kind, after_colon) {
            (Kind::Empty, None) => (entry.key_span.end..entry.key_span.end, ": "),
            (Kind::Empty, Some(colon)) if !old.is_alias => (self.after_anchor(colon)..self.after_anchor(colon), " "),
            (_, Some(colon)) if is_block_list => (self.after_anchor(colon)..old.span.end, " "),
            _ => (old.span.clone(), ""),
        };
        let style = match old.kind {
            Kind::Scalar(_, style) if !old.is_alias => style,
            _ => ScalarStyle::Plain,
        };
        // A comment after the old value would fall inside a block, and one in its header belongs to it.
        let ends_line = self.line_end(range.end) == range.end;
        let written = match self.block(entry, range.end, value, style).filter(|_| ends_line) {
            Some((header, body)) => format!("{header}{}{body}", self.header_comment(old)),
            None => format!("{}{}", self.inline(entry, value, style), self.header_comment(old)),
        };
        let comments = self
            .comments_in(old, range.start)
            .into_iter()
            .map(|comment| format!("{}  {comment}", self.new_line(entry)));
        (range, format!("{lead}{written}{}", comments.collect::<String>()))
    }

    /// The comments among a list's items from `start` on, which must outlive it.
    fn comments_in(&self, node: &Node, mut start: usize) -> Vec<&str> {
        let (Kind::List(items), false) = (&node.kind, node.is_alias) else { return Vec::new() };
        let between =
            |from: usize, to: usize| self.text()[from..to].lines().filter_map(|line| Some(&line[line.find('#')?..]));
        let mut comments = Vec::new();
        for item in items.iter() {
            comments.extend(between(start, item.span.start).chain(self.comments_in(item, item.span.start)));
            start = item.span.end;
        }
        comments.extend(between(start, node.span.end));
        comments
    }

    fn after_anchor(&self, colon: usize) -> usize {
        let rest = self.text()[colon..].trim_start_matches(' ');
        if !rest.starts_with('&') {
            return colon;
        }
        self.text().len() - rest.trim_start_matches(|c: char| !c.is_whitespace() && !",]}".contains(c)).len()
    }

    fn header_comment(&self, old: &Node) -> &str {
        match old.kind {
            Kind::Scalar(_, ScalarStyle::Literal | ScalarStyle::Folded) if !old.is_alias => self.text()
                [old.span.start..self.line_end(old.span.start)]
                .trim_start_matches(|c: char| !c.is_whitespace()),
            _ => "",
        }
    }

    fn insert(&self, last: &MapEntry, key: &str, value: &NewValue) -> Edit {
        let quote = if self.is_json(last) { "\"" } else { "" };
        let inline = format!("{quote}{key}{quote}: {}", self.inline(last, value, ScalarStyle::Plain));
        let (at, written) = if self.is_flow() {
            let starts_line = self.text()[..last.key_span.start].trim_end_matches([' ', '\t']).ends_with(['\r', '\n']);
            let gap = if starts_line { self.new_line(last) } else { " ".into() };
            match last.value.kind {
                Kind::Empty => (last.key_span.start, format!("{inline},{gap}")),
                _ => (last.value.span.end, format!(",{gap}{inline}")),
            }
        } else if self.is_open_ended(&last.value) {
            (last.key_span.start, inline + &self.new_line(last))
        } else {
            let block = self
                .block(last, last.value.span.end, value, ScalarStyle::Plain)
                .map(|(header, body)| format!("{key}: {header}{body}"));
            (self.line_end(last.value.span.end), self.new_line(last) + &block.unwrap_or(inline))
        };
        (at..at, written)
    }

    /// Whether a line added after this value would change it, as it can a block scalar's line breaks.
    fn is_open_ended(&self, value: &Node) -> bool {
        match &value.kind {
            _ if value.is_alias => false,
            Kind::Scalar(text, ScalarStyle::Literal | ScalarStyle::Folded) => {
                let tail = &text[text.trim_end().len()..];
                value.span.end == self.text().len() || tail.matches('\n').count() > 1 || tail.len() == text.len()
            }
            Kind::List(items) => items.last().is_some_and(|last| self.is_open_ended(last)),
            _ => value
                .entries()
                .iter()
                .rfind(|entry| !entry.inherited)
                .is_some_and(|last| self.is_open_ended(&last.value)),
        }
    }

    /// Whether what follows the line of `at` would stay outside a block that ended there.
    fn ends_block(&self, entry: &MapEntry, at: usize) -> bool {
        let rest = &self.text()[self.line_end(at)..];
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let indentation = self.new_line(entry).len() - self.line_break().len();
        !rest.is_empty() && gap.split(['\r', '\n']).all(|blanks| blanks.len() <= indentation)
    }

    fn is_json(&self, entry: &MapEntry) -> bool {
        self.is_flow() && self.text()[entry.key_span.start..].starts_with('"')
    }

    /// The header and lines of a literal block, for text of several lines that one can hold on the line of `at`.
    fn block(
        &self,
        entry: &MapEntry,
        at: usize,
        value: &NewValue,
        style: ScalarStyle,
    ) -> Option<(&'static str, String)> {
        let NewValue::Text(text) = value else { return None };
        let lines = text.strip_suffix('\n').unwrap_or(text);
        let suits = !self.is_flow()
            && self.ends_block(entry, at)
            && (style == ScalarStyle::Literal || lines.contains('\n') && style != ScalarStyle::DoubleQuoted)
            && lines.starts_with(|c: char| !c.is_whitespace())
            && !lines.ends_with(char::is_whitespace)
            && lines.chars().all(|c| c == '\n' || self.is_writable(c));
        let indented = |line: &str| {
            if line.is_empty() { self.line_break().into() } else { format!("{}  {line}", self.new_line(entry)) }
        };
        suits.then(|| (if lines.len() < text.len() { "|" } else { "|-" }, lines.split('\n').map(indented).collect()))
    }

    fn inline(&self, entry: &MapEntry, value: &NewValue, style: ScalarStyle) -> String {
        let text = match value {
            NewValue::Text(text) => text,
            NewValue::Null => return "null".into(),
            NewValue::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.inline(entry, item, ScalarStyle::Plain)).collect();
                return format!("[{}]", items.join(", "));
            }
        };
        let is_json_word =
            serde_json::from_str(text).is_ok_and(|json: serde_json::Value| json.is_number() || json.is_boolean());
        let is_word = text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphanumeric())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " .-+_/".contains(c))
            && !text.eq_ignore_ascii_case("null");
        let can_be_plain = text.trim() == text && (is_json_word || is_word && !self.is_json(entry));
        match style {
            ScalarStyle::SingleQuoted if text.chars().all(|c| self.is_writable(c)) => {
                format!("'{}'", text.replace('\'', "''"))
            }
            ScalarStyle::Plain | ScalarStyle::Literal | ScalarStyle::Folded if can_be_plain => text.clone(),
            _ => self.double_quoted(text),
        }
    }

    fn is_writable(&self, c: char) -> bool {
        matches!(c, ' '..='~') || c.is_alphanumeric() && !self.document.source.is_legacy()
    }

    fn double_quoted(&self, text: &str) -> String {
        let mut quoted = String::from('"');
        for c in text.chars() {
            let _ = match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(quoted, "{}", c.escape_default()),
                _ if self.is_writable(c) => quoted.write_char(c),
                '\0'..='\u{FFFF}' => write!(quoted, "\\u{:04X}", c as u32),
                _ => write!(quoted, "\\U{:08X}", c as u32),
            };
        }
        quoted + "\""
    }
}
