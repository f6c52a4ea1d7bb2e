//! What to look for, and how to look into a file before it is unpacked.

use std::path::Path;
use std::sync::Arc;

use super::limits;
use super::tree::{Node, Place, Shape};
use crate::archive::{Budget, Fault};
use crate::model::OutputNames;
use crate::model::units::show_size;
use crate::source::{self, Catalog, Dialect, Facts};
use crate::{files, names};

pub struct Search<'a> {
    /// The ids of the problems being graded.
    pub problems: &'a [&'a str],
    pub output_names: &'a OutputNames,
    pub catalog: &'a Catalog,
    /// A private folder that outlives the run.
    pub unpack_into: &'a Path,
}

impl Search<'_> {
    pub(super) fn problem_of(&self, node: &Node) -> Option<usize> {
        names::problem_called(node.title(), self.problems)
    }

    /// A small regular file's bytes, or none. One that cannot be read is reported when it is gathered.
    pub(super) fn bytes_of(&self, node: &Node) -> Vec<u8> {
        self.read(node, limits::LARGEST_INSPECTED).unwrap_or_default()
    }

    /// The bytes of a regular file that has no more than `most`.
    pub(super) fn read(&self, node: &Node, most: u64) -> Result<Vec<u8>, Fault> {
        let read = |path: &Path| files::read(path, most).map_err(|error| Fault::Machine(error.to_string()));
        match (node.shape, &node.place) {
            (Shape::File(size), _) if size > most => {
                Err(Fault::TooLarge(format!("it is over the limit of {}", show_size(most))))
            }
            (Shape::File(_), Place::Disk(path)) => read(path),
            (Shape::File(_), Place::Zip(archive, member)) => {
                let folder = tempfile::tempdir_in(self.unpack_into).map_err(Fault::unwritable)?;
                let path = folder.path().join("file");
                archive.unpack(member, &path, &mut Budget::new(most, 1, 0))?;
                read(&path)
            }
            _ => Err(Fault::Broken("it is not a regular file".into())),
        }
    }

    pub(super) fn text_of(&self, node: &Node) -> String {
        source::decode(self.bytes_of(node), None).map(|decoded| decoded.text).unwrap_or_default()
    }

    pub(super) fn facts_of(&self, node: &Node) -> Arc<Facts> {
        source::facts(self.catalog.dialect_of(&node.name).unwrap_or(Dialect::Plain), &self.text_of(node))
    }
}
