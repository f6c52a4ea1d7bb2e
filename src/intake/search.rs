//! What to look for, and how to look into a file before it is unpacked.

use std::path::Path;
use std::sync::Arc;

use super::tree::{Node, Place, Shape};
use super::{kinds, limits};
use crate::archive::Budget;
use crate::source::{self, Catalog, Dialect, Facts};
use crate::{files, names};

pub struct Search<'a> {
    /// The ids of the problems being graded.
    pub problems: &'a [&'a str],
    pub catalog: &'a Catalog,
    /// A private folder that outlives the run.
    pub unpack_into: &'a Path,
}

impl Search<'_> {
    /// Whether a name is that of source code, or of a script that needs only its `#!` line to run.
    pub(super) fn is_code(&self, name: &str) -> bool {
        self.catalog.is_source(name) || kinds::is_script(name)
    }

    pub(super) fn problem_of(&self, node: &Node) -> Option<usize> {
        names::problem_called(node.title(), self.problems)
    }

    /// A small regular file's bytes, or none. One that cannot be read is reported when it is gathered.
    pub(super) fn bytes_of(&self, node: &Node) -> Vec<u8> {
        let most = limits::LARGEST_INSPECTED;
        let bytes = match &node.place {
            _ if !matches!(node.shape, Shape::File(size) if size <= most) => None,
            Place::Disk(path) => files::read(path, most).ok(),
            Place::Zip(archive, member) => tempfile::tempdir_in(self.unpack_into).ok().and_then(|folder| {
                let path = folder.path().join("file");
                archive.unpack(member, &path, &mut Budget::new(most, 1, 0)).ok()?;
                files::read(&path, most).ok()
            }),
        };
        bytes.unwrap_or_default()
    }

    pub(super) fn text_of(&self, node: &Node) -> String {
        source::decode(self.bytes_of(node), None).map(|decoded| decoded.text).unwrap_or_default()
    }

    pub(super) fn facts_of(&self, node: &Node) -> Arc<Facts> {
        source::facts(self.catalog.dialect_of(&node.name).unwrap_or(Dialect::Plain), &self.text_of(node))
    }
}
