//! Turns the files of a program into something that runs.
//!
//! [`Languages::plan`] reads the sources and gives a [`Recipe`]. The recipe builds, confined, into a
//! folder, and for that folder or a copy of it gives a [`Runnable`].

mod build;
mod dialect;
mod layout;
mod message;
mod plan;
mod precompiled;
mod project;
mod recipe;
mod script;
mod source;
mod start;
mod table;
mod template;
mod tokens;
mod toolchain;
mod warm;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use etcetera::BaseStrategy;

pub use recipe::{Recipe, Runnable};

use self::dialect::Dialect;
use self::source::File;
use self::table::{LanguageSpec, extension};
use self::toolchain::Toolchain;
use crate::error::{Error, Result};
use crate::model::{Program, Signature};
use crate::text;

/// Why a program did not become something that runs.
#[derive(Debug, Clone)]
pub enum BuildError {
    /// The program's own fault, as printable text of bounded length.
    Rejected(String),
    /// What to install.
    MissingTool(String),
    /// The judge failed or was interrupted.
    Fault(Error),
}

impl BuildError {
    fn rejected(cause: impl AsRef<str>) -> Self {
        Self::Rejected(text::excerpt(cause.as_ref().as_bytes(), 60, 240))
    }

    fn missing(cause: impl AsRef<str>) -> Self {
        Self::MissingTool(text::clip(&text::one_line(cause.as_ref().as_bytes()), 400))
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

#[derive(Debug)]
struct Language {
    id: String,
    entry: LanguageSpec,
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// Its compiler has built a right program, and a right function, so a failure to build is the student's own.
    is_proven: [AtomicBool; 2],
    header: precompiled::SharedHeader,
    /// Whether its interpreter can be made to wait for warm starts.
    takes_hook: OnceLock<bool>,
}

impl Language {
    fn new(id: &str, entry: LanguageSpec) -> Arc<Self> {
        Arc::new(Self {
            id: id.to_owned(),
            entry,
            toolchain: OnceLock::new(),
            is_proven: Default::default(),
            header: Default::default(),
            takes_hook: OnceLock::new(),
        })
    }

    fn toolchain(&self) -> Result<&Toolchain, &str> {
        self.toolchain.get_or_init(|| Toolchain::find(&self.entry)).as_ref().map_err(String::as_str)
    }

    fn has_extension(&self, file_name: &str) -> bool {
        self.entry.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension(file_name)))
    }

    fn has_header(&self, file_name: &str) -> bool {
        self.entry.headers.iter().any(|known| known.eq_ignore_ascii_case(extension(file_name)))
    }

    fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.id].into_iter().chain(&self.entry.aliases).chain(&self.entry.tool);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }

    fn self_test(&self) -> Option<SelfTest> {
        let file_name = format!("hello.{}", self.entry.extensions.first()?);
        (!self.entry.self_test.is_empty()).then(|| SelfTest { file_name, source: self.entry.self_test.clone() })
    }
}

/// How long a program's build is likely to take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Slight,
    Compiles,
    MayShareHeader,
}

/// A program that prints `ok`.
#[derive(Debug, Clone)]
pub struct SelfTest {
    pub file_name: String,
    pub source: String,
}

/// One language as this machine has it.
#[derive(Debug, Clone)]
pub struct Finding {
    pub id: String,
    pub name: String,
    /// The tool and its version, or what to install.
    pub toolchain: Result<String, String>,
    pub self_test: Option<SelfTest>,
}

/// The language table, and the tools that have been found for it.
#[derive(Debug)]
pub struct Languages {
    all: Vec<Arc<Language>>,
}

impl Languages {
    /// The built-in table under `extra`, or else under the user's own `languages.yaml` if there is one.
    pub fn load(extra: Option<&Path>) -> Result<Self> {
        let own =
            etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir().join("adjudge/languages.yaml"));
        Self::of(extra.or(own.as_deref().filter(|path| path.exists())))
    }

    fn of(extra: Option<&Path>) -> Result<Self> {
        Ok(Self { all: table::load(extra)?.into_iter().map(|(id, entry)| Language::new(&id, entry)).collect() })
    }

    /// Whether the name is that of source, even in a language that the table has no recipe for.
    pub fn is_source(&self, file_name: &str) -> bool {
        self.of_file(source::without_txt(file_name)).is_some() || table::well_known(file_name).is_some()
    }

    /// The ids of the languages whose tools are found.
    pub fn installed(&self) -> Vec<String> {
        self.survey().into_iter().filter(|finding| finding.toolchain.is_ok()).map(|finding| finding.id).collect()
    }

    /// Every language, by id.
    pub fn survey(&self) -> Vec<Finding> {
        std::thread::scope(|scope| {
            for language in &self.all {
                scope.spawn(|| language.toolchain().is_ok());
            }
        });
        let finding = |language: &Arc<Language>| Finding {
            id: language.id.clone(),
            name: language.entry.name.clone(),
            toolchain: language.toolchain().map(|found| found.label.clone()).map_err(str::to_owned),
            self_test: language.self_test(),
        };
        let mut findings: Vec<_> = self.all.iter().map(finding).collect();
        findings.sort_by(|a, b| a.id.cmp(&b.id));
        findings
    }

    /// The id of a program's language, whether or not its tools are installed.
    pub fn identify(&self, program: &Program) -> Option<String> {
        plan::identify(self, program)
    }

    /// A guess from the names of its files alone.
    pub fn effort(&self, program: &Program) -> Effort {
        let effort = |entry: &LanguageSpec| match entry.dialect {
            _ if !entry.precompile.is_empty() => Effort::MayShareHeader,
            Dialect::Python | Dialect::JavaScript => Effort::Slight,
            _ => Effort::Compiles,
        };
        let languages = program.files.iter().filter_map(|file| self.of_file(&file.name));
        languages.map(|language| effort(&language.entry)).max().unwrap_or(Effort::Slight)
    }

    /// Decides how to build and run a program. It runs no compiler.
    pub fn plan(&self, program: &Program, signature: Option<&Signature>) -> Result<Recipe, BuildError> {
        plan::plan(self, program, signature)
    }

    fn of_file(&self, file_name: &str) -> Option<&Arc<Language>> {
        // `.C` is C++ and `.c` is C, but `.PY` is still Python.
        let is_exact =
            |language: &&Arc<Language>| language.entry.extensions.iter().any(|known| known == extension(file_name));
        self.all.iter().find(is_exact).or_else(|| self.all.iter().find(|language| language.has_extension(file_name)))
    }

    /// The language whose tool a `#!` line names, with or without a minor version.
    fn of_script(&self, file: &File) -> Option<&Arc<Language>> {
        let line = script::Shebang::of(file)?;
        let name = line.name().split('.').next()?;
        self.all.iter().find(|language| !language.entry.dialect.is_native() && language.is_called(name))
    }

    /// Whether the name is that of a source or a header.
    fn is_code(&self, file_name: &str) -> bool {
        self.all.iter().any(|language| language.has_extension(file_name) || language.has_header(file_name))
    }
}

impl Languages {
    /// The id of the language with this id, alias or tool.
    pub fn id_of(&self, name: &str) -> Option<&str> {
        let called = self.all.iter().find(|language| language.is_called(name)).map(|language| language.id.as_str());
        called.or_else(|| ["executable", "go", "kotlin", "python2"].into_iter().find(|id| *id == name))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|language| language.id.as_str())
    }
}
