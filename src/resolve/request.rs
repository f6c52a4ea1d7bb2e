//! What the problem and the teacher say about a student's program.

use std::collections::BTreeMap;

use crate::model::split_entry;
use crate::model::{OutputNames, Program, Requirements, Signature, Stated};
use crate::names;
use crate::source::{self, Catalog, File, Kind};

pub struct Request<'a> {
    /// The ids of the problems that the files may be for.
    pub problems: &'a [&'a str],
    /// The one among them to find a program for.
    pub problem: usize,
    /// Whether the student had to say, by its name, which problem a program is for.
    pub expects_names: bool,
    pub signature: Option<&'a Signature>,
    pub stated: &'a Stated,
    pub coursework: &'a Coursework,
}

/// A problem's [`Requirements`], with what is known of its provided files.
#[derive(Default)]
pub struct Coursework {
    pub requirements: Requirements,
    /// Under the keys of [`Requirements::provided`].
    pub provided: BTreeMap<String, Vec<File>>,
    /// For each of [`Requirements::submit`], the languages that it can be a source or a header of.
    pub submit_languages: Vec<Vec<String>>,
    /// The languages whose compiler flags the problem states.
    pub with_flags: Vec<String>,
    pub output_names: OutputNames,
}

impl Coursework {
    pub fn provided_for(&self, language: &str) -> Option<&[File]> {
        self.provided.get(language).or_else(|| self.provided.get(Requirements::ANY_LANGUAGE)).map(Vec::as_slice)
    }

    /// The teacher's entry point for programs in this language.
    pub fn main_for(&self, language: &str) -> Option<&File> {
        let name = self.requirements.provided_for(language)?.main.as_ref()?;
        self.provided_for(language)?.iter().find(|file| file.name == *name && file.language() == Some(language))
    }
}

impl Stated {
    pub fn of(program: &Program, catalog: &Catalog) -> Self {
        let language = program.language.as_deref().map(|name| catalog.id_of(name).unwrap_or(name).to_owned());
        Self { entry: program.entry.clone(), language, encoding: None }
    }
}

/// The file that a stated entry means: by the end of its path, else by its name without an extension, else by its class.
pub fn find_entry<'a>(files: &'a [File], entry: &str) -> Option<&'a File> {
    let path = split_entry(entry).0.replace('\\', "/");
    let path = path.trim_start_matches("./");
    let class =
        path.rsplit('.').next().filter(|_| files.iter().all(|it| names::extension(&it.name) != names::extension(path)));
    let ends_with = |name: &str| name.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    let has_class = |file: &File| class.is_some_and(|class| file.facts.has_main_in(class));
    let closeness = |file: &File| {
        let ways = [ends_with(&file.name), ends_with(names::stem(&file.name)), has_class(file)];
        ways.into_iter().position(|is_meant| is_meant)
    };
    let meant = files.iter().filter(|file| file.path().is_some()).filter_map(|file| Some((closeness(file)?, file)));
    let depth = |file: &File| file.name.matches('/').count();
    meant.min_by_key(|&(closeness, file)| (closeness, depth(file), std::cmp::Reverse(&file.upload))).map(|(_, it)| it)
}

/// Whether a file is source, a script, an executable or a build file.
pub fn is_code(file: &File) -> bool {
    file.kind != Kind::Other || file.path().is_some() && source::builder_of(&file.name).is_some()
}
