//! Reads the kinds of value that several parts of a problem file have: paths, programs and arguments.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::spec::HelperSpec;
use super::split;
use crate::model::units::show_size;
use crate::model::{Data, Helper, Program, StatedLimits};
use crate::submission;
use crate::yaml::{Node, Reader};

pub fn pairs(reader: &mut Reader<'_>, parent: &Node, key: &str) -> Vec<(String, Node)> {
    reader.by_name(parent, key).into_iter().map(|entry| (entry.key.to_string(), entry.value.clone())).collect()
}

/// The items of a list, or the one value that stands in its place.
pub fn one_or_many(reader: &mut Reader<'_>, parent: &Node, key: &str) -> Vec<Node> {
    match parent.get(key) {
        None => Vec::new(),
        Some(node) if node.text().is_some() => vec![node.clone()],
        Some(node) => reader.list(node, &format!("`{key}`")).map(|items| items.to_vec()).unwrap_or_default(),
    }
}

/// Where a path in this file leads. A path written on Windows works elsewhere.
pub fn resolve(reader: &Reader<'_>, written: &str) -> PathBuf {
    let folder = reader.document.path.parent().unwrap_or(Path::new(""));
    let path = folder.join(written.trim());
    if path.exists() { path } else { folder.join(written.trim().replace('\\', "/")) }
}

pub fn existing(reader: &mut Reader<'_>, node: &Node) -> Option<PathBuf> {
    let written = reader.scalar(node, "a path")?;
    let path = resolve(reader, written);
    let found = path.metadata().map_err(|cause| format!("{} cannot be read: {cause}", path.display()));
    reader.accept(node, found).map(|_| path)
}

pub fn program(reader: &mut Reader<'_>, node: &Node) -> Option<Program> {
    let path = existing(reader, node)?;
    reader.accept(node, submission::program_at(&path).map_err(|error| error.to_string()))
}

pub fn helper(reader: &mut Reader<'_>, node: &Node, spec: HelperSpec) -> Option<Helper> {
    if node.is_map() && node.get("protocol").is_none() {
        reader.fault(
            node,
            "`protocol: kattis` or `protocol: testlib` is needed: they give exit code 0 opposite meanings",
        );
    }
    if node.is_map() && node.get("program").is_none() {
        reader.fault(node, "`program` is missing: the path of its source");
    }
    let program = program(reader, node.get("program")?)?;
    let arguments = node.get("arguments").map_or(Some(Vec::new()), |node| read_arguments(reader, node, "arguments"))?;
    let limits = StatedLimits { time: spec.time.map(|time| time.0), ..StatedLimits::default() };
    Some(Helper { program, protocol: spec.protocol?, arguments, limits })
}

/// A list, whose items are taken as they are, or one line to be split.
pub fn read_arguments(reader: &mut Reader<'_>, node: &Node, key: &str) -> Option<Vec<String>> {
    if let Some(line) = node.text() {
        return split::words(reader, node, line, &format!(r"to keep it, write a list, as in `{key}: ['\d+']`"));
    }
    let items = reader.list(node, &format!("`{key}`"))?;
    let words: Vec<_> = items.iter().map(|item| reader.scalar(item, "each argument").map(str::to_owned)).collect();
    words.into_iter().collect()
}

/// The first bytes of a case's file, which also shows that it can be read and is not too large.
pub fn start_of(path: &Path) -> Result<Vec<u8>, String> {
    let mut start = Vec::new();
    let read = std::fs::metadata(path).and_then(|metadata| {
        if !metadata.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        if metadata.len() > Data::LARGEST_FILE {
            return Err(std::io::Error::other(format!("it is over the limit of {}", show_size(Data::LARGEST_FILE))));
        }
        std::fs::File::open(path)?.take(8192).read_to_end(&mut start)
    });
    read.map(|_| start).map_err(|cause| format!("{} cannot be read: {cause}", path.display()))
}

pub fn warn_of_folding(reader: &mut Reader<'_>, node: &Node) {
    if reader.document.is_folded(node) {
        reader.warn(
            node,
            "YAML joins these lines into one; to keep them apart, put `|` after the key and the lines below it",
        );
    }
}
