//! Collects one student's files, unpacking archives, within the limits and from inside the student's own folder.

use std::fs;
use std::path::PathBuf;

use super::author::{Author, Handed};
use super::search::Search;
use super::tree::{Node, Place, Shape};
use super::{kinds, limits};
use crate::archive::{Budget, Fault};
use crate::model::units::show_size;
use crate::model::{Content, HandedFile, Upload};
use crate::names;
use crate::source::{self, LanguageInfo, NotebookFault};

#[derive(Default)]
pub struct HandedIn {
    pub items: Vec<HandedFile>,
    pub notes: Vec<String>,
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
            documents: limits::DOCUMENTS,
            found: HandedIn::default(),
            unpacked: Vec::new(),
            passed_over: Vec::new(),
        };
        match walk.author(author) {
            Ok(()) => {
                if walk.found.items.is_empty() {
                    walk.found.items = walk.passed_over;
                }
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

/// Archives are read last, so that one which exhausts the budget does not take the other files with it.
fn is_archive(entry: &Node) -> bool {
    kinds::has_archive_name(&entry.name)
}

/// Where in a student's work the walk is.
#[derive(Clone, Copy)]
struct Position<'a> {
    folder: &'a str,
    /// The folder that links may not leave.
    root: &'a Node,
    /// How many of the student's own folders are around it. An archive is none.
    depth: usize,
    archives_deep: usize,
    /// Whether a build file lies above, which may need an empty folder.
    in_project: bool,
    upload: Option<&'a Upload>,
}

impl Position<'_> {
    fn item(&self, name: &str, content: Content) -> HandedFile {
        HandedFile { name: names::join(self.folder, name), content, upload: self.upload.cloned() }
    }
}

struct Walk<'a, 'b> {
    unpacker: &'a mut Unpacker<'b>,
    budget: Budget,
    documents: Budget,
    found: HandedIn,
    unpacked: Vec<(PathBuf, u64)>,
    /// Litter that is worth naming if there is nothing else.
    passed_over: Vec<HandedFile>,
}

impl Walk<'_, '_> {
    fn author(&mut self, author: &Author) -> Result<(), Fault> {
        let typed_in = author.typed_in.iter().cloned();
        let typed_in =
            typed_in.map(|(name, kind)| HandedFile { name, content: Content::Document(kind, None), upload: None });
        self.found.items.extend(typed_in);
        let mut entries = author.entries.clone();
        // The latest upload comes first, so that earlier ones cannot use up its budget.
        entries.sort_by_key(|entry| (is_archive(&entry.node), std::cmp::Reverse(entry.serial())));
        for Handed { node, upload } in &entries {
            let upload = upload.as_ref();
            let top = Position { folder: "", root: node, depth: 0, archives_deep: 0, in_project: false, upload };
            match node.shape {
                Shape::Folder if entries.len() == 1 || node.name.is_empty() => self.entries(node.children()?, top)?,
                _ => self.entry(node, top)?,
            }
        }
        Ok(())
    }

    fn entries(&mut self, mut entries: Vec<Node>, mut at: Position) -> Result<(), Fault> {
        self.budget.allow_depth(at.depth)?;
        let is_dotnet = kinds::is_dotnet_project(&entries);
        let is_tools = |entry: &Node| {
            let is_output = kinds::is_tool_folder(&entry.name) || is_dotnet && names::among(&entry.name, "obj bin");
            matches!(entry.shape, Shape::Folder | Shape::Link) && is_output
        };
        let litter = entries.extract_if(.., |entry| kinds::is_litter(entry) || is_tools(entry));
        let named = |entry: Node| Some(at.item(&entry.name, Content::Document(kinds::mistaken_litter(&entry)?, None)));
        self.passed_over.extend(litter.filter_map(named));
        at.in_project |= kinds::has_build_file(&entries);
        entries.sort_by_key(is_archive);
        entries.iter().try_for_each(|entry| self.entry(entry, at))
    }

    fn entry(&mut self, node: &Node, at: Position) -> Result<(), Fault> {
        self.budget.spend_file(&node.name)?;
        let unnamed = at.upload.filter(|upload| upload.name.is_empty());
        let own = unnamed.map(|upload| Upload { name: node.name.clone(), ..upload.clone() });
        let at = Position { upload: own.as_ref().or(at.upload), ..at };
        let name = names::join(at.folder, &node.name);
        let content = match node.shape {
            Shape::File(size) => self.file(node, size, at)?,
            Shape::Folder => {
                let entries = node.children()?;
                // A virtual environment is sometimes made in the very folder that holds the work.
                let has_source = entries.iter().any(|entry| self.unpacker.search.catalog.is_source(&entry.name));
                if has_source || !kinds::is_generated(&entries) {
                    let (inside, before) =
                        (Position { folder: &name, depth: at.depth + 1, ..at }, self.found.items.len());
                    self.entries(entries, inside)?;
                    if at.in_project
                        && self.found.items[before..].iter().all(|item| !matches!(item.content, Content::File(_)))
                    {
                        self.keep_folder(inside)?;
                    }
                }
                None
            }
            Shape::Link => match node.target_within(at.root) {
                Some(target @ Node { shape: Shape::File(size), .. }) => self.file(&target, size, at)?,
                Some(_) => Some(Content::Unreadable("a link to something other than a file".into())),
                None => Some(Content::Unreadable("a link that leads to nothing inside the submission".into())),
            },
            Shape::Special => Some(Content::Unreadable("a pipe, a socket or a device".into())),
        };
        self.found.items.extend(content.map(|content| at.item(&node.name, content)));
        Ok(())
    }

    /// A build may write into an empty folder, and a program is a list of files, so the folder gets an empty one.
    fn keep_folder(&mut self, at: Position) -> Result<(), Fault> {
        let path = self.unpacker.next_path()?;
        fs::write(&path, "").map_err(Fault::unwritable)?;
        self.unpacked.push((path.clone(), 0));
        self.found.items.push(at.item(".gitkeep", Content::File(path)));
        Ok(())
    }

    /// What a file is, unless it is an archive whose files have been added in its place.
    fn file(&mut self, node: &Node, size: u64, at: Position) -> Result<Option<Content>, Fault> {
        // A large `.s` or `.d` file is a tool's output or data, and must not cost the student the limit.
        let is_source = |it: &LanguageInfo| !it.is_auxiliary || it.has_recipe || size <= limits::DATA_FILE;
        let is_code =
            self.unpacker.search.catalog.of_file(&node.name).is_some_and(is_source) || kinds::is_build_file(&node.name);
        let extension = names::extension(&node.name);
        let may_run = matches!(extension.as_str(), "" | "out" | "bin" | "exe");
        if source::has_notebook_name(&node.name) && size > source::LARGEST_NOTEBOOK {
            return Ok(Some(NotebookFault::TooLarge.content()));
        } else if !is_code {
            if let Some(kind) = kinds::document(&node.name) {
                return Ok(Some(Content::Document(kind, self.document(node, size))));
            } else if kinds::is_other_archive(&node.name) {
                let cause = "an archive that cannot be opened, as it is not a zip or a .tar.gz";
                return Ok(Some(Content::Unreadable(cause.into())));
            } else if is_archive(node) {
                return self.archive(node, at);
            } else if size > limits::DATA_FILE && !may_run {
                return Ok(Some(Content::OverLimit(format!("over the limit of {}", show_size(limits::DATA_FILE)))));
            }
        }
        let path = self.on_disk(node)?;
        let unreadable =
            |cause| Fault::Machine(format!("`{}` cannot be read: {cause}", names::join(at.folder, &node.name)));
        let is_runnable = source::is_runnable(&source::head_of(&path).map_err(unreadable)?);
        if !is_code && kinds::is_archive(&node.name, &path) {
            return self.archive(&Node { place: Place::Disk(path), ..node.clone() }, at);
        }
        if extension == "exe" && !is_runnable {
            return Ok(Some(Content::Document("a Windows program", None)));
        }
        if node.on_disk().is_some() {
            self.budget.spend_bytes(size)?;
        }
        Ok(Some(Content::File(path)))
    }

    /// Where a document is, if a program might open it. One that is large or damaged costs the student nothing.
    fn document(&mut self, node: &Node, size: u64) -> Option<PathBuf> {
        if !kinds::may_be_data(&node.name) || size > limits::DOCUMENT_FILE {
            return None;
        }
        std::mem::swap(&mut self.budget, &mut self.documents);
        let path = self.on_disk(node);
        std::mem::swap(&mut self.budget, &mut self.documents);
        path.ok()
    }

    fn archive(&mut self, node: &Node, at: Position) -> Result<Option<Content>, Fault> {
        if at.archives_deep == limits::ZIP_NESTING {
            let cause = format!("archives are nested over the limit of {} deep", at.archives_deep);
            return Ok(Some(Content::OverLimit(cause)));
        }
        let before = (self.found.items.len(), self.found.notes.len(), self.unpacked.len());
        let litter = self.passed_over.len();
        let outcome = match self.on_disk(node) {
            Err(fault @ Fault::Broken(_)) => return Err(fault),
            path => path.and_then(|path| {
                let top = Node::top_of_archive(&path, node.title(), limits::ZIP_ENTRIES)?;
                self.found.notes.extend(top.zip_warning().map(|warning| format!("`{}`: {warning}", node.name)));
                // A student may hand in a folder and an archive of the same name, and neither may hide the other.
                let mut folder = names::join(at.folder, &top.name);
                let is_in =
                    |name: &str| name.strip_prefix(&folder).is_some_and(|it| it.is_empty() || it.starts_with('/'));
                if self.found.items.iter().any(|item| is_in(&item.name)) {
                    folder = names::join(at.folder, &node.name);
                }
                let archives_deep = at.archives_deep + 1;
                self.entries(
                    top.children()?,
                    Position { folder: &folder, root: &top, archives_deep, in_project: false, ..at },
                )
            }),
        };
        match outcome {
            Ok(()) if self.found.items.len() == before.0 => {
                self.found.items.extend(self.passed_over.drain(litter..));
                let is_empty = self.found.items.len() == before.0;
                Ok(is_empty.then_some(Content::Document("an empty archive, hidden files aside", None)))
            }
            Ok(()) => Ok(None),
            Err(fault @ Fault::Machine(_)) => Err(fault),
            Err(fault) => {
                self.found.items.truncate(before.0);
                self.found.notes.truncate(before.1);
                self.discard_from(before.2);
                Ok(Some(match fault {
                    Fault::TooLarge(cause) => Content::OverLimit(cause),
                    _ => Content::Unreadable(fault.to_string()),
                }))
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
