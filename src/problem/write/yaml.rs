//! Single values as YAML.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::model::units::{GIB, KIB, MIB, show_size};
use crate::yaml::{Document, Node, Reader};

/// A value on one line. JSON is YAML, but for some characters that only YAML needs escaped.
pub fn flow(value: &Value) -> String {
    let escape = |c: char| match c {
        '\u{7F}'..='\u{A0}'
        | '\u{2007}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{202F}'
        | '\u{FEFF}'
        | '\u{FFFE}'
        | '\u{FFFF}' => {
            format!("\\u{:04X}", u32::from(c))
        }
        _ => c.to_string(),
    };
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(name, value)| format!("{}: {}", key(name), flow(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        _ => value.to_string().chars().map(escape).collect(),
    }
}

pub fn quoted(text: &str) -> String {
    flow(&text.into())
}

fn key(name: &str) -> String {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    if is_word { name.to_owned() } else { quoted(name) }
}

/// `None` if it is empty.
pub fn list(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| flow(&items.into()))
}

/// Those of the entries that have a value, each as `key: value`.
pub fn entries<K: AsRef<str>>(all: impl IntoIterator<Item = (K, Option<String>)>) -> Vec<String> {
    all.into_iter().filter_map(|(key, value)| Some(format!("{}: {}", key.as_ref(), value?))).collect()
}

/// `None` if no entry has a value.
pub fn map<K: AsRef<str>>(all: impl IntoIterator<Item = (K, Option<String>)>) -> Option<String> {
    let entries = entries(all);
    (!entries.is_empty()).then(|| format!("{{{}}}", entries.join(", ")))
}

/// Lines below the key where that keeps the text as it is, and else one line in quotes.
pub fn text(text: &str) -> String {
    let is_plain =
        |line: &str| !line.is_empty() && line.trim() == line && line.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    match text.strip_suffix('\n').is_some_and(|lines| lines.split('\n').all(is_plain)) && !text.contains(r"\u") {
        true => text.lines().fold("|".to_owned(), |block, line| block + "\n  " + line),
        false => quoted(text),
    }
}

pub fn time(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

pub fn size(bytes: u64) -> String {
    let is_exact = bytes.is_multiple_of(GIB)
        || bytes < GIB && bytes.is_multiple_of(MIB)
        || bytes < MIB && bytes.is_multiple_of(KIB);
    if is_exact { show_size(bytes).replace(' ', "") } else { format!("{bytes}B") }
}

/// The name of an enum's variant in lower case, as problem files have it.
pub fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// Whether loading an entry such as `args: {n: 1}` gives these very bytes. `read` loads its value.
pub fn reads_back(entry: &str, bytes: &[u8], read: impl FnOnce(&mut Reader<'_>, &Node) -> Option<Vec<u8>>) -> bool {
    let Ok(document) = Document::parse(Path::new(""), format!("{entry}\n").into_bytes()) else { return false };
    let value = document.root.entries().first().map(|entry| &entry.value);
    value.and_then(|value| read(&mut Reader::quiet(&document), value)).is_some_and(|read| read == bytes)
}
