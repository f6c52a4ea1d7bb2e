//! Reads a package's YAML files, and the values of their keys.

use std::path::Path;

use super::constants::Constants;
use crate::model::units::MIB;
use crate::problem::findings::Findings;
use crate::yaml::{Document, Node, Reader};
use crate::{files, text};

pub fn read_yaml<T>(
    path: &Path,
    constants: &Constants,
    findings: &mut Findings,
    read: impl FnOnce(&mut Reader<'_>, &Node) -> T,
) -> Option<T> {
    path.symlink_metadata().ok()?;
    let parsed = files::read(path, 16 * MIB).and_then(|bytes| Document::parse(path, constants.replace(bytes)));
    let document = findings.accept(parsed)?;
    let mut reader = Reader::new(&document);
    if !document.root.is_map() && !document.root.is_null() {
        reader.fault(&document.root, format!("this file should be a map, not {}", document.root.shape()));
    }
    let value = read(&mut reader, &document.root);
    let (faults, warnings) = reader.finish();
    findings.faults.extend(faults);
    findings.warnings.extend(warnings);
    Some(value)
}

/// Reports each key that is not among the space-separated `known`, since a typo in one could change verdicts.
pub fn refuse_unknown_keys(reader: &mut Reader<'_>, map: &Node, known: &str) {
    for entry in map.pairs() {
        if !known.split_whitespace().any(|key| *key == *entry.key) {
            let meant = text::closest(&entry.key, known.split_whitespace());
            let advice = text::suggestion(meant);
            reader.fault_at(entry.key_span.start, format!("unknown key `{}`{advice}", entry.key));
        }
    }
}

/// Warns of each of the space-separated `keys` that the map has. `cause` continues a sentence that starts with the key.
pub fn warn_of_keys(reader: &mut Reader<'_>, map: &Node, keys: &str, cause: &str) {
    for (key, node) in keys.split_whitespace().filter_map(|key| Some((key, map.get(key)?))) {
        reader.warn(node, format!("`{key}` {cause}"));
    }
}

/// The value of a key, if it is there and `parse` takes it.
pub fn value<T>(
    reader: &mut Reader<'_>,
    map: &Node,
    key: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Option<T> {
    let node = map.get(key)?;
    let text = reader.scalar(node, &format!("`{key}`"))?;
    reader.accept(node, parse(text).map_err(|cause| format!("`{key}`: {cause}")))
}

/// The items of a list, or the words of a single value.
pub fn words(reader: &mut Reader<'_>, node: &Node) -> Vec<String> {
    match node.text() {
        Some(text) => text.split_whitespace().map(str::to_owned).collect(),
        None => {
            let items = reader.list(node, "this").unwrap_or_default();
            items.iter().filter_map(|item| reader.scalar(item, "each item")).map(str::to_owned).collect()
        }
    }
}
