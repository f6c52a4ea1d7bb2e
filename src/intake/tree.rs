//! Folders on disk and folders in a zip, behind one type.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;

use super::limits;
use crate::archive::{self, Archive, Fault, Kind};
use crate::error::{Error, Result};
use crate::names;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// With its stated size.
    File(u64),
    Folder,
    Link,
    /// A pipe, a socket or a device, which must never be opened.
    Special,
}

#[derive(Clone)]
pub enum Place {
    Disk(PathBuf),
    Zip(Rc<Archive>, String),
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub shape: Shape,
    pub place: Place,
}

impl Node {
    /// A path from the command line.
    pub fn given(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
        let real = fs::canonicalize(path).unwrap_or_default();
        let name = names::decode(path.file_name().or(real.file_name()).unwrap_or_default());
        match shape_of(&metadata) {
            Shape::Special => Err(Error::input("is neither a file nor a folder").at(path)),
            shape => Ok(Self { name, shape, place: Place::Disk(path.to_owned()) }),
        }
    }

    /// The top of a zip of at most `most` entries, as a folder called `name`.
    pub fn top_of_archive(path: &Path, name: &str, most: usize) -> Result<Self, Fault> {
        let place = Place::Zip(Rc::new(Archive::open(path, most)?), String::new());
        Ok(Self { name: name.to_owned(), shape: Shape::Folder, place })
    }

    pub fn is_folder(&self) -> bool {
        self.shape == Shape::Folder
    }

    /// The name without a file's extension.
    pub fn title(&self) -> &str {
        if self.is_folder() { &self.name } else { archive::stem(&self.name).unwrap_or(names::stem(&self.name)) }
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zip(..) => None,
        }
    }

    /// What the teacher should know about a zip as a whole.
    pub fn zip_warning(&self) -> Option<String> {
        matches!(&self.place, Place::Zip(archive, _) if archive.repeats_names())
            .then(|| "the archive has several files of one name, and only one of them was read".to_owned())
    }

    /// A folder's entries in natural order, litter included. Links are not followed.
    pub fn children(&self) -> Result<Vec<Self>, Fault> {
        let most = limits::FOLDER_ENTRIES;
        let mut children = Vec::new();
        match &self.place {
            Place::Disk(path) => {
                for entry in WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name().into_iter().take(most + 1)
                {
                    let entry = entry.map_err(|cause| self.unreadable(cause))?;
                    // A file that cannot be examined is reported when it is read, and for its owner alone.
                    let shape =
                        fs::symlink_metadata(entry.path()).map_or(Shape::File(0), |metadata| shape_of(&metadata));
                    let name = names::decode(entry.file_name());
                    children.push(Self { name, shape, place: Place::Disk(entry.into_path()) });
                }
            }
            Place::Zip(archive, folder) => {
                let names = archive.children(folder).into_iter().take(most + 1);
                children.extend(names.filter_map(|name| in_zip(archive, crate::names::join(folder, name), name)));
            }
        }
        if children.len() > most {
            return Err(Fault::TooLarge(format!("the entries of `{}` are over the limit of {most}", self.name)));
        }
        children.sort_by(|a, b| text::natural_order(&a.name, &b.name));
        Ok(children)
    }

    fn unreadable(&self, cause: walkdir::Error) -> Fault {
        let cause = cause.io_error().map_or_else(|| cause.to_string(), ToString::to_string);
        Fault::Machine(format!("the folder `{}` cannot be read: {cause}", self.name))
    }

    /// What a link leads to, under the link's own name, if that lies in the folder `root`.
    pub fn target_within(&self, root: &Self) -> Option<Self> {
        match (&self.place, &root.place) {
            _ if !root.is_folder() => None,
            (Place::Disk(_), Place::Disk(root)) => {
                let root = fs::canonicalize(root).ok()?;
                self.target_on_disk().filter(|target| target.on_disk().is_some_and(|path| path.starts_with(root)))
            }
            (Place::Zip(archive, link), Place::Zip(_, root)) => {
                in_zip(archive, archive.resolve(link, root)?, &self.name)
            }
            _ => None,
        }
    }

    /// What a link on disk leads to, wherever that is. Only for links that the teacher made.
    pub fn target_on_disk(&self) -> Option<Self> {
        let target = fs::canonicalize(self.on_disk()?).ok()?;
        Some(Self {
            name: self.name.clone(),
            shape: shape_of(&fs::metadata(&target).ok()?),
            place: Place::Disk(target),
        })
    }
}

fn in_zip(archive: &Rc<Archive>, member: String, name: &str) -> Option<Node> {
    let shape = match archive.kind(&member)? {
        Kind::File(size) => Shape::File(size),
        Kind::Folder => Shape::Folder,
        Kind::Link => Shape::Link,
    };
    Some(Node { name: name.to_owned(), shape, place: Place::Zip(Rc::clone(archive), member) })
}

fn shape_of(metadata: &fs::Metadata) -> Shape {
    match metadata.file_type() {
        kind if kind.is_symlink() => Shape::Link,
        kind if kind.is_dir() => Shape::Folder,
        kind if kind.is_file() => Shape::File(metadata.len()),
        _ => Shape::Special,
    }
}
