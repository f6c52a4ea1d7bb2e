//! What one handed-in file is.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::detect::{Shebang, language_of_text};
use super::{Catalog, Dialect, Facts, LanguageInfo, Notebook, NotebookFacts, NotebookFault, decode, syntax};
use crate::model::split_entry;
use crate::model::units::{KIB, MIB};
use crate::model::{Builder, Content, EXECUTABLE, HandedFile, Program, Upload};
use crate::{files, names};

pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// The most source that a program may have. A larger file is refused by the build, so nothing else reads it.
pub const LARGEST_SOURCE: u64 = 8 * MIB;
const LARGEST_MISNAMED_SOURCE: u64 = 64 * KIB;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    /// With the id of its language.
    Source(String),
    /// With the ids of the languages that it can belong to.
    Header(Vec<String>),
    /// A `#!` script that is run as that line says.
    Script,
    MachineCode,
    /// Anything else, including what was not read.
    Other,
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub content: Content,
    pub upload: Option<Upload>,
    pub size: u64,
    pub kind: Kind,
    pub dialect: Dialect,
    /// See [`LanguageInfo::has_entry`].
    pub has_entry: bool,
    /// See [`LanguageInfo::has_recipe`]. A `#!` script has its own.
    pub has_recipe: bool,
    /// See [`LanguageInfo::is_auxiliary`].
    pub is_auxiliary: bool,
    pub has_shebang: bool,
    /// Its text does not have its language's [`LanguageInfo::main`].
    pub lacks_main: bool,
    /// The ids of further languages that it could be run as.
    pub other_languages: Vec<String>,
    /// For a notebook, what is known of it, or why it is no program.
    pub notebook: Option<Result<NotebookFacts, NotebookFault>>,
    /// The extension that it should have had, where it is source only by its text.
    pub missing_extension: Option<String>,
    /// Empty for Unicode. Otherwise those that it could be in, the likeliest first.
    pub encodings: Vec<&'static str>,
    pub facts: Arc<Facts>,
    /// It is the teacher's, and was laid over the hand-in.
    pub is_provided: bool,
    /// The problem asks for it by name.
    pub is_required: bool,
}

/// The tool that a file of this name is for, also where a course site has numbered it.
pub fn builder_of(name: &str) -> Option<Builder> {
    match &*names::original(names::base(name)).0 {
        "build" | "run" => Some(Builder::Scripts),
        "Cargo.toml" => Some(Builder::Cargo),
        name => MAKEFILES.contains(&name).then_some(Builder::Make),
    }
}

/// The code in a source file: for a notebook the Python that runs, and for any other file its text.
pub fn code_of(name: &str, path: &Path, dialect: Dialect, encoding: Option<&str>) -> Option<String> {
    match Notebook::at(name, path, dialect).ok()? {
        Some(notebook) => Some(notebook.ok()?.python("")),
        None => Some(decode(files::read(path, LARGEST_SOURCE).ok()?, encoding).ok()?.text),
    }
}

/// For `dist/a.js` it is `a.ts`, which `tsc` would make it of.
pub fn compiled_from(name: &str) -> Option<String> {
    let prefix = names::extension(name).strip_suffix("js")?.to_owned();
    Some(format!("{}.{prefix}ts", names::title(name)))
}

pub fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    fs::File::open(path)?.take(256).read_to_end(&mut head).map(|_| head)
}

/// ELF, Mach-O or a Windows executable.
pub fn is_machine_code(head: &[u8]) -> bool {
    let is_windows = head.starts_with(b"MZ") && head.contains(&0);
    is_windows || matches!(head.first_chunk(), Some(b"\x7FELF" | b"\xCF\xFA\xED\xFE" | b"\xCA\xFE\xBA\xBE"))
}

/// Whether a file that starts with these bytes is a `#!` script or a program for this system. Uploads lose the
/// executable bit.
pub fn is_runnable(head: &[u8]) -> bool {
    match head {
        [b'#', b'!', ..] | [0xEF, 0xBB, 0xBF, b'#', b'!', ..] => true,
        [0x7F, b'E', b'L', b'F', ..] => cfg!(all(unix, not(target_os = "macos"))),
        [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..] => cfg!(target_os = "macos"),
        [b'M', b'Z', ..] => cfg!(windows),
        _ => false,
    }
}

impl File {
    /// `language` is stated for a lone file or for the one that `entry` names, and is told from the file for any other.
    pub fn read_all(
        files: Vec<HandedFile>,
        catalog: &Catalog,
        language: Option<&str>,
        entry: Option<&str>,
    ) -> Result<Vec<Self>, String> {
        let (language, is_lone) = (language.and_then(|name| catalog.called(name)), files.len() == 1);
        let entry = entry.map(|entry| names::base(split_entry(entry).0));
        let read = |file: HandedFile| {
            let name = file.name.clone();
            let is_stated =
                is_lone || entry.is_some_and(|entry| [names::base(&name), names::title(&name)].contains(&entry));
            Self::read(file, catalog, language.filter(|_| is_stated))
                .map_err(|cause| format!("`{name}` cannot be read: {cause}"))
        };
        files.into_iter().map(read).collect()
    }

    pub fn of_program(program: &Program, catalog: &Catalog) -> Result<Vec<Self>, String> {
        let files = program.files.iter().map(HandedFile::from).collect();
        Self::read_all(files, catalog, program.language.as_deref(), program.entry.as_deref())
    }

    fn read(handed: HandedFile, catalog: &Catalog, stated: Option<&LanguageInfo>) -> io::Result<Self> {
        let HandedFile { name, content, upload } = handed;
        let (kind, dialect, encodings, facts) = (Kind::Other, Dialect::Plain, Vec::new(), Arc::default());
        let mut file = Self {
            name,
            content,
            upload,
            size: 0,
            kind,
            dialect,
            has_entry: true,
            has_recipe: true,
            is_auxiliary: false,
            has_shebang: false,
            lacks_main: false,
            other_languages: Vec::new(),
            notebook: None,
            missing_extension: None,
            encodings,
            facts,
            is_provided: false,
            is_required: false,
        };
        let Content::File(path) = file.content.clone() else { return Ok(file) };
        file.size = fs::metadata(&path)?.len();
        let (head, extension) = (head_of(&path)?, names::extension(&file.name));
        if is_machine_code(&head) {
            let is_library = names::among(&extension, "o obj so dll dylib class");
            file.kind = if is_runnable(&head) && !is_library { Kind::MachineCode } else { Kind::Other };
            return Ok(file);
        }
        file.tell_language(&head, catalog, stated);
        if let Some(notebook) = Notebook::at(&file.name, &path, file.dialect)? {
            return Ok(file.with_notebook(notebook));
        }
        let is_text = file.kind != Kind::Other || builder_of(&file.name).is_some();
        let may_be_source = names::among(&extension, "txt text ") && !names::is_paperwork(&file.name);
        if file.size > if is_text { LARGEST_SOURCE } else { LARGEST_MISNAMED_SOURCE } || !(is_text || may_be_source) {
            return Ok(file);
        }
        // What cannot be decoded has no facts, and its build says why.
        let Ok(decoded) = decode(fs::read(&path)?, None) else { return Ok(file) };
        if !is_text {
            let Some(language) = language_of_text(&decoded.text, catalog) else { return Ok(file) };
            (file.kind, file.dialect) = (Kind::Source(language.id.clone()), language.dialect);
            file.other_languages = catalog.alike(language).map(|other| other.id.clone()).collect();
            file.missing_extension = language.extensions.first().cloned();
        }
        let main = file.language().and_then(|id| catalog.called(id)?.main.as_ref());
        file.lacks_main = main.is_some_and(|main| !main.is_match(&decoded.text));
        file.encodings = decoded.encodings.iter().map(|encoding| encoding.name()).collect();
        file.facts = syntax::facts(file.dialect, &decoded.text);
        Ok(file)
    }

    fn tell_language(&mut self, head: &[u8], catalog: &Catalog, stated: Option<&LanguageInfo>) {
        self.has_shebang = is_runnable(head);
        let (by_name, shebang) = (catalog.of_file(&self.name), Shebang::of(head, catalog).filter(|_| self.has_shebang));
        // The line picks among the languages of an extension, and `.sh` or `.pl` says less than it does.
        let overrules =
            |line: &LanguageInfo| by_name.is_none_or(|it| it.is_auxiliary) || catalog.is_in(&self.name, &line.id);
        let language = stated.or(shebang.map(|it| it.language).filter(|it| overrules(it))).or(by_name);
        // The table's command would drop the line's arguments, or be another interpreter, as Bash is for `#!/bin/sh`.
        let is_run_by_table = |language: &LanguageInfo| {
            let is_same = shebang.is_some_and(|it| it.language.id == language.id && !it.has_arguments);
            language.has_recipe
                && (stated.is_some() || !language.is_auxiliary || is_same && builder_of(&self.name).is_none())
        };
        let headers: Vec<_> = catalog.of_header(&self.name).map(|language| language.id.clone()).collect();
        self.kind = match language {
            Some(language) if !self.has_shebang || is_run_by_table(language) => Kind::Source(language.id.clone()),
            _ if self.has_shebang => Kind::Script,
            _ if !headers.is_empty() => Kind::Header(headers),
            _ => Kind::Other,
        };
        self.dialect = language.map(|it| it.dialect).or(catalog.dialect_of(&self.name)).unwrap_or(Dialect::Plain);
        if let Kind::Header(_) = self.kind {
            self.is_auxiliary = catalog.of_header(&self.name).all(|it| it.is_auxiliary);
        }
        let Some(language) = language.filter(|it| it.has_recipe || !self.has_shebang) else { return };
        (self.has_recipe, self.is_auxiliary) = (language.has_recipe, language.is_auxiliary);
        self.has_entry = language.has_entry || self.kind == Kind::Script;
        self.other_languages = catalog.alike(language).map(|other| other.id.clone()).collect();
        if self.has_shebang && language.is_auxiliary && builder_of(&self.name).is_none() {
            self.other_languages.push(if self.kind == Kind::Script { &language.id } else { EXECUTABLE }.to_owned());
        }
    }

    fn with_notebook(mut self, notebook: Result<Notebook, NotebookFault>) -> Self {
        match &notebook {
            Ok(notebook) => {
                (self.size, self.facts) =
                    (notebook.written.len() as u64, syntax::facts(self.dialect, &notebook.python("")))
            }
            Err(fault) => {
                (self.kind, self.dialect, self.other_languages) = (Kind::Other, Dialect::Plain, Vec::new());
                self.content = fault.content();
            }
        }
        let facts = notebook.map(|notebook| NotebookFacts {
            broken_cells: if self.facts.has_errors { notebook.broken_cells() } else { Vec::new() },
            left_out: notebook.left_out,
        });
        Self { notebook: Some(facts), ..self }
    }

    /// The same file as one of its [`Self::other_languages`]. Any other id changes nothing.
    pub fn in_language(mut self, id: &str) -> Self {
        let own = self.language().unwrap_or(EXECUTABLE).to_owned();
        if let Some(other) = self.other_languages.iter_mut().find(|other| *other == id) {
            *other = own;
            self.kind = if id == EXECUTABLE { Kind::Script } else { Kind::Source(id.to_owned()) };
        }
        self
    }

    /// Makes it what it would be if the table did not know its language: a `#!` script, or else data.
    pub fn set_aside(&mut self) {
        (self.has_entry, self.other_languages) = (true, Vec::new());
        match self.has_shebang {
            true => self.kind = Kind::Script,
            false => (self.kind, self.facts, self.encodings) = (Kind::Other, Arc::default(), Vec::new()),
        }
    }

    /// Whether it is a `#!` script, or source in an auxiliary language.
    pub fn is_script(&self) -> bool {
        self.kind == Kind::Script || self.is_auxiliary
    }

    pub fn is_notebook(&self) -> bool {
        matches!(self.notebook, Some(Ok(_)))
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match &self.content {
            Content::File(path) | Content::Document(_, Some(path)) => Some(path),
            _ => None,
        }
    }

    /// Whether it has any of the usual ways to open a file. Of a program with no grammar that cannot be told.
    pub fn may_open_files(&self) -> bool {
        const WAYS: &str = "open fopen fopen_s freopen ifstream fstream filesystem opendir File FileReader FileInputStream \
                            Files Path Paths path pathlib glob listdir fs readFileSync numpy pandas sqlite3 \
                            Open OpenFile ReadFile ReadDir StreamReader FileStream Directory FileInfo";
        let is_unknown = self.dialect == Dialect::Plain && self.kind != Kind::Other;
        is_unknown || WAYS.split(' ').any(|way| self.facts.names.contains(way))
    }

    pub fn is_misnamed(&self) -> bool {
        self.missing_extension.is_some()
    }

    pub fn language(&self) -> Option<&str> {
        if let Kind::Source(id) = &self.kind { Some(id) } else { None }
    }
}
