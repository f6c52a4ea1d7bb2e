//! A program's files, with its source made into the UTF-8 that every compiler reads.

mod notebook;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::BuildError;
use crate::error::Error;
use crate::model::units::{GIB, show_size};
use crate::model::{Candidate, ProgramFile};
use crate::source::{self, Catalog, LARGEST_SOURCE, Notebook};
use crate::{names, text};

const MOST_SOURCES: usize = 1000;
const LARGEST_PROGRAM: u64 = GIB;

#[derive(Debug, Clone)]
pub enum Content {
    Text(String),
    /// Data or machine code, which stays on disk until the build.
    Stored {
        path: PathBuf,
        size: u64,
        hash: blake3::Hash,
        is_machine_code: bool,
    },
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub content: Content,
}

impl File {
    pub fn of_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), content: Content::Text(text.into()) }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            Content::Stored { .. } => None,
        }
    }

    pub fn is_machine_code(&self) -> bool {
        matches!(self.content, Content::Stored { is_machine_code: true, .. })
    }

    pub fn is_script(&self) -> bool {
        self.text().is_some_and(|text| text.starts_with("#!"))
    }

    pub fn size(&self) -> u64 {
        match &self.content {
            Content::Text(text) => text.len() as u64,
            Content::Stored { size, .. } => *size,
        }
    }

    pub fn hash(&self) -> blake3::Hash {
        match &self.content {
            Content::Text(text) => blake3::hash(text.as_bytes()),
            Content::Stored { hash, .. } => *hash,
        }
    }

    pub fn write_below(&self, root: &Path) -> io::Result<()> {
        let path = root.join(&self.name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        match &self.content {
            Content::Text(text) => fs::write(&path, text)?,
            Content::Stored { path: from, .. } => {
                io::copy(&mut fs::File::open(from)?, &mut fs::File::create(&path)?).map(drop)?;
            }
        }
        if self.is_script() || self.is_machine_code() { make_executable(&path) } else { Ok(()) }
    }
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    #[cfg(not(unix))]
    let permissions = fs::metadata(path)?.permissions();
    fs::set_permissions(path, permissions)
}

/// A file that the entry does not lead to can fail nothing: past a limit, or if it cannot be decoded, it is left as it is.
pub fn read(catalog: &Catalog, candidate: &Candidate) -> Result<Vec<File>, BuildError> {
    // A candidate may have come over the queue, so no name in it is trusted to stay inside the build.
    let pairs = candidate.aliases.iter().chain(&candidate.data_files).flat_map(|(a, b)| [a, b]);
    for name in candidate.files.iter().map(|file| &file.name).chain(pairs) {
        if !names::stays_inside(name) {
            return Err(Error::judge(format!("`{name}` is not a name inside a program's folder")).into());
        }
    }
    let (used, others): (Vec<_>, Vec<_>) = candidate.files.iter().partition(|file| candidate.used.contains(&file.name));
    let (mut total, mut source_size, mut source_count) = (0, 0, 0);
    let mut files = Vec::new();
    for (index, ProgramFile { name, path }) in used.iter().chain(&others).enumerate() {
        let unreadable = |cause| Error::judge(format!("cannot be read: {cause}")).at(path);
        // A notebook that the program does not use is mostly pictures, which would only slow the build.
        if index >= used.len() && source::has_notebook_name(name) && !candidate.provided.contains(name) {
            continue;
        }
        let of_entry = catalog.called(&candidate.language).filter(|_| name == candidate.entry.file());
        let dialect = catalog.dialect_of(name).or(of_entry.map(|it| it.dialect)).filter(|_| index < used.len());
        let as_notebook = dialect.map(|it| Notebook::at(name, path, it)).transpose().map_err(unreadable)?.flatten();
        let script = as_notebook.transpose().map_err(|fault| Error::judge(format!("`{name}` is {fault}")))?;
        let script = script.map(|it| notebook::script(it, candidate.variant.as_ref()));
        let size = match &script {
            Some(script) => script.len() as u64,
            None => fs::metadata(path).map_err(unreadable)?.len(),
        };
        total += size;
        if total > LARGEST_PROGRAM {
            return Err(BuildError::rejected(format!(
                "its files are over the limit of {}",
                show_size(LARGEST_PROGRAM)
            )));
        }
        let head = source::head_of(path).map_err(unreadable)?;
        let is_machine_code = source::is_machine_code(&head);
        let is_data =
            catalog.is_auxiliary_to(name, &candidate.language) || source::has_notebook_name(name) && script.is_none();
        let is_source = catalog.dialect_of(name).is_some() && !is_data;
        let is_code = is_source || source::builder_of(name).is_some() || source::is_runnable(&head);
        let is_settings = names::among(names::base(name), "package.json go.mod");
        let is_text = (is_code || is_settings || name == candidate.entry.file()) && !is_machine_code;
        let decoded = if !is_text {
            None
        } else if source_size + size > LARGEST_SOURCE || source_count == MOST_SOURCES {
            Some(Err(format!(
                "takes the source over the limit of {} in {MOST_SOURCES} files",
                show_size(LARGEST_SOURCE)
            )))
        } else {
            (source_size, source_count) = (source_size + size, source_count + 1);
            let decode = |bytes| source::decode(bytes, candidate.encoding.as_deref()).map(|decoded| decoded.text);
            Some(match script {
                Some(script) => Ok(script),
                None => decode(fs::read(path).map_err(unreadable)?),
            })
        };
        let content = match decoded {
            Some(Ok(text)) => Content::Text(text),
            Some(Err(cause)) if index < used.len() => {
                return Err(BuildError::rejected(format!("{} {cause}", text::one_line(name.as_bytes()))));
            }
            _ => {
                let mut hasher = blake3::Hasher::new();
                let hashed = fs::File::open(path).and_then(|file| hasher.update_reader(file.take(size)).map(drop));
                hashed.map_err(unreadable)?;
                Content::Stored { path: path.clone(), size, hash: hasher.finalize(), is_machine_code }
            }
        };
        files.push(File { name: name.clone(), content });
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
