//! Collects one student's files, unpacking zips, within the limits and from inside the student's own folder.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use super::author::Author;
use super::tree::{Node, Place, Shape};
use super::versions::{self, Version};
use super::{Search, kinds, limits, names, sniff};
use crate::archive::{Budget, Fault, join};
use crate::files;
use crate::model::units::show_size;

pub enum Content {
    /// Source code, a script, an executable or a build file.
    Code(PathBuf),
    /// Another file that a program might need.
    Data(PathBuf),
    /// Something that is plainly no program, and what it is.
    Document(&'static str),
    /// Something that may have held a program but was not read, and why.
    Refused(String),
}

pub struct Item {
    /// Its path in the student's work, where a zip is a folder.
    pub name: String,
    pub content: Content,
    /// The student's outermost zip around it.
    pub zip: Option<String>,
    /// The course site's number for the upload that it came in, or zero.
    pub upload: u64,
}

impl Item {
    pub fn is_code(&self) -> bool {
        matches!(self.content, Content::Code(_))
    }

    pub fn is_build_file(&self) -> bool {
        self.is_code() && kinds::is_build_file(names::base(&self.name))
    }

    /// Nothing for a large file, or for one that cannot be read, which its build reports.
    pub fn text(&self) -> String {
        let bytes = self.path().and_then(|path| files::read(path, limits::GLANCE).ok());
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match &self.content {
            Content::Code(path) | Content::Data(path) => Some(path),
            Content::Document(_) | Content::Refused(_) => None,
        }
    }
}

#[derive(Default)]
pub struct HandedIn {
    pub items: Vec<Item>,
    pub notes: Vec<String>,
}

impl HandedIn {
    /// Where no file is named as source code, takes the text files that plainly hold some.
    fn recognise_code(&mut self, search: &Search) {
        if self.items.iter().any(Item::is_code) {
            return;
        }
        for item in &mut self.items {
            let Content::Data(path) = &item.content else { continue };
            if !kinds::among(&names::extension(&item.name), "txt text ") || kinds::is_paperwork(names::base(&item.name))
            {
                continue;
            }
            let name = sniff::extension_for(&item.text()).map(|kind| format!("{}.{kind}", names::stem(&item.name)));
            if let Some(name) = name.filter(|name| (search.is_source)(name)) {
                self.notes.push(format!("`{}` was read as `{name}`", item.name));
                (item.name, item.content) = (name, Content::Code(path.clone()));
            }
        }
    }
}

/// Unpacks files under numbers, so that no name from an archive is ever used as a path.
pub struct Unpacker<'a> {
    search: &'a Search<'a>,
    folder: Option<PathBuf>,
    count: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        Self { search, folder: None, count: 0 }
    }

    /// What an author handed in, and how many bytes of it now lie unpacked.
    pub fn gather(&mut self, author: &Author) -> (Result<HandedIn, Fault>, u64) {
        let mut walk = Walk {
            unpacker: self,
            budget: limits::STUDENT,
            found: HandedIn::default(),
            unpacked: Vec::new(),
            passed_over: Vec::new(),
        };
        match walk.author(author) {
            Ok(()) => {
                if walk.found.items.is_empty() {
                    walk.found.items = walk.passed_over;
                }
                walk.found.recognise_code(walk.unpacker.search);
                let mut names = HashSet::new();
                walk.found.items.retain(|item| item.path().is_none() || names.insert(item.name.clone()));
                (Ok(walk.found), walk.unpacked.iter().map(|(_, bytes)| bytes).sum())
            }
            Err(fault) => {
                walk.discard_from(0);
                // A student's own broken zip is an item. This is the class's, and no fault of theirs.
                let blameless = |cause| Fault::Machine(format!("these files cannot be taken from the class: {cause}"));
                (Err(if let Fault::Broken(cause) = fault { blameless(cause) } else { fault }), 0)
            }
        }
    }

    fn next_path(&mut self) -> Result<PathBuf, Fault> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => {
                let parent = self.search.unpack_into;
                let made = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
                self.folder.insert(made.map_err(Fault::unwritable)?.keep())
            }
        };
        self.count += 1;
        Ok(folder.join(self.count.to_string()))
    }
}

/// Zips are read last, so that one which exhausts the budget does not take the other files with it.
fn is_zip(entry: &Node) -> bool {
    names::extension(&entry.name) == "zip"
}

/// Where in a student's work the walk is.
#[derive(Clone, Copy)]
struct Position<'a> {
    folder: &'a str,
    /// The folder that links may not leave.
    root: &'a Node,
    zip: Option<&'a str>,
    zips_deep: usize,
    /// Whether a build file above names files, which must then keep their names.
    in_project: bool,
    upload: u64,
}

impl Position<'_> {
    fn item(&self, name: &str, content: Content) -> Item {
        Item { name: join(self.folder, name), content, zip: self.zip.map(str::to_owned), upload: self.upload }
    }
}

struct Walk<'a, 'b> {
    unpacker: &'a mut Unpacker<'b>,
    budget: Budget,
    found: HandedIn,
    unpacked: Vec<(PathBuf, u64)>,
    /// Litter that is worth naming if there is nothing else.
    passed_over: Vec<Item>,
}

impl Walk<'_, '_> {
    fn author(&mut self, author: &Author) -> Result<(), Fault> {
        let search = self.unpacker.search;
        let typed_in = author.typed_in.iter().cloned();
        self.found.items.extend(typed_in.map(|(name, kind)| Item {
            name,
            content: Content::Document(kind),
            zip: None,
            upload: 0,
        }));
        // The number in a plain class's `student-1.py` is no version.
        let is_plain = author.student.is_none() && author.entries.iter().all(|entry| !entry.node.name.contains('('));
        let all = author.entries.clone();
        let mut entries = if is_plain { all } else { versions::newest(all, search, &mut self.found.notes) };
        entries.sort_by_key(|entry| is_zip(&entry.node));
        for Version { node, serial } in &entries {
            let top = Position { folder: "", root: node, zip: None, zips_deep: 0, in_project: false, upload: *serial };
            match node.shape {
                Shape::Folder if entries.len() == 1 || node.name.is_empty() => self.entries(node.children()?, top)?,
                _ => self.entry(node, top)?,
            }
        }
        Ok(())
    }

    fn entries(&mut self, mut entries: Vec<Node>, mut at: Position) -> Result<(), Fault> {
        self.budget.allow_depth(at.folder.split_terminator('/').count())?;
        let is_tools =
            |entry: &Node| matches!(entry.shape, Shape::Folder | Shape::Link) && kinds::is_tool_folder(&entry.name);
        let litter = entries.extract_if(.., |entry| kinds::is_litter(entry) || is_tools(entry));
        let named = |entry: Node| Some(at.item(&entry.name, Content::Document(kinds::mistaken_litter(&entry)?)));
        self.passed_over.extend(litter.filter_map(named));
        at.in_project |= kinds::has_build_file(&entries);
        if !at.in_project {
            let all = entries.into_iter().map(|node| Version { node, serial: 0 }).collect();
            let newest = versions::newest(all, self.unpacker.search, &mut self.found.notes);
            entries = newest.into_iter().map(|version| version.node).collect();
        }
        entries.sort_by_key(is_zip);
        entries.iter().try_for_each(|entry| self.entry(entry, at))
    }

    fn entry(&mut self, node: &Node, at: Position) -> Result<(), Fault> {
        self.budget.spend_file(&node.name)?;
        let name = join(at.folder, &node.name);
        let content = match node.shape {
            Shape::File(size) => self.file(node, size, at)?,
            Shape::Folder => {
                let entries = node.children()?;
                // A virtual environment is sometimes made in the very folder that holds the work.
                let has_source = entries.iter().any(|entry| (self.unpacker.search.is_source)(&entry.name));
                if has_source || !kinds::is_generated(&entries) {
                    let (inside, before) = (Position { folder: &name, ..at }, self.found.items.len());
                    self.entries(entries, inside)?;
                    if at.in_project && self.found.items[before..].iter().all(|item| item.path().is_none()) {
                        self.keep_folder(inside)?;
                    }
                }
                None
            }
            Shape::Link => match node.target_within(at.root) {
                Some(target @ Node { shape: Shape::File(size), .. }) => self.file(&target, size, at)?,
                Some(_) => Some(Content::Refused("a link to something other than a file".into())),
                None => Some(Content::Refused("a link that leads to nothing inside the submission".into())),
            },
            Shape::Special => Some(Content::Refused("a pipe, a socket or a device".into())),
        };
        self.found.items.extend(content.map(|content| at.item(&node.name, content)));
        Ok(())
    }

    /// A build may write into an empty folder, and a program is a list of files, so the folder gets an empty one.
    fn keep_folder(&mut self, at: Position) -> Result<(), Fault> {
        let path = self.unpacker.next_path()?;
        fs::write(&path, "").map_err(Fault::unwritable)?;
        self.unpacked.push((path.clone(), 0));
        self.found.items.push(at.item(".gitkeep", Content::Data(path)));
        Ok(())
    }

    /// What a file is, unless it is a zip whose files have been added in its place.
    fn file(&mut self, node: &Node, size: u64, at: Position) -> Result<Option<Content>, Fault> {
        let is_code = (self.unpacker.search.is_source)(&node.name) || kinds::is_build_file(&node.name);
        let extension = names::extension(&node.name);
        let may_run = matches!(extension.as_str(), "" | "out" | "bin" | "exe") || kinds::is_script(&node.name);
        if !is_code {
            if let Some(kind) = kinds::document(&node.name) {
                return Ok(Some(Content::Document(kind)));
            } else if kinds::is_other_archive(&node.name) {
                return Ok(Some(Content::Refused("an archive that cannot be opened, as it is not a zip".into())));
            } else if extension == "zip" {
                return self.zip(node, at);
            } else if size > limits::DATA_FILE && !may_run {
                return Ok(Some(Content::Refused(format!("over the limit of {}", show_size(limits::DATA_FILE)))));
            }
        }
        let path = self.on_disk(node)?;
        let unreadable = |cause| Fault::Machine(format!("`{}` cannot be read: {cause}", join(at.folder, &node.name)));
        let is_runnable = kinds::is_runnable(&path).map_err(unreadable)?;
        if !is_code && kinds::is_zip(&node.name, &path) {
            return self.zip(&Node { place: Place::Disk(path), ..node.clone() }, at);
        }
        if extension == "exe" && !is_runnable {
            return Ok(Some(Content::Document("a Windows program")));
        }
        if node.on_disk().is_some() {
            self.budget.spend_bytes(size)?;
        }
        Ok(Some(if is_code || is_runnable { Content::Code(path) } else { Content::Data(path) }))
    }

    fn zip(&mut self, node: &Node, at: Position) -> Result<Option<Content>, Fault> {
        if at.zips_deep == limits::ZIP_NESTING {
            return Ok(Some(Content::Refused(format!("zips are nested over the limit of {} deep", at.zips_deep))));
        }
        let before = (self.found.items.len(), self.found.notes.len(), self.unpacked.len());
        let litter = self.passed_over.len();
        let outcome = match self.on_disk(node) {
            Err(fault @ Fault::Broken(_)) => return Err(fault),
            path => path.and_then(|path| {
                let top = Node::top_of_zip(&path, names::stem(&node.name), limits::ZIP_ENTRIES)?;
                self.found.notes.extend(top.zip_warning().map(|warning| format!("`{}`: {warning}", node.name)));
                let (zip, folder) = (join(at.folder, &node.name), join(at.folder, &top.name));
                let zip = at.zip.or(Some(&zip));
                let inside =
                    Position { folder: &folder, root: &top, zip, zips_deep: at.zips_deep + 1, in_project: false, ..at };
                self.entries(top.children()?, inside)
            }),
        };
        match outcome {
            Ok(()) if self.found.items.len() == before.0 => {
                self.found.items.extend(self.passed_over.drain(litter..));
                Ok((self.found.items.len() == before.0)
                    .then_some(Content::Document("an empty archive, hidden files aside")))
            }
            Ok(()) => Ok(None),
            Err(fault @ Fault::Machine(_)) => Err(fault),
            Err(fault) => {
                self.found.items.truncate(before.0);
                self.found.notes.truncate(before.1);
                self.discard_from(before.2);
                Ok(Some(Content::Refused(fault.to_string())))
            }
        }
    }

    fn on_disk(&mut self, node: &Node) -> Result<PathBuf, Fault> {
        match &node.place {
            Place::Disk(path) => Ok(path.clone()),
            Place::Zip(archive, member) => {
                let (path, spent) = (self.unpacker.next_path()?, self.budget.bytes_spent());
                let outcome = archive.unpack(member, &path, &mut self.budget);
                self.unpacked.push((path.clone(), self.budget.bytes_spent() - spent));
                outcome.map(|()| path)
            }
        }
    }

    fn discard_from(&mut self, first: usize) {
        for (path, _) in self.unpacked.drain(first..) {
            // A file that stays behind goes with the private folder at the end of the run.
            let _ = fs::remove_file(path);
        }
    }
}
