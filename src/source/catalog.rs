//! Which language a name stands for.

use regex_lite::Regex;

use super::Dialect;
use crate::model::EXECUTABLE;
use crate::names;

/// What identifies a language, apart from how it is built.
#[derive(Debug, Clone)]
pub struct LanguageInfo {
    pub id: String,
    pub dialect: Dialect,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    /// Its aliases, and the names of its tools.
    pub other_names: Vec<String>,
    /// Beside source in another language, its files are helper scripts, such as one that runs the tests.
    pub is_auxiliary: bool,
    /// The table says how to run it. Other languages are only known by their extensions.
    pub has_recipe: bool,
    /// Its commands name an entry point. Otherwise all its sources make one program, whichever is the entry.
    pub has_entry: bool,
    /// A source in which this is not found is no entry point.
    pub main: Option<Regex>,
    /// Where it has no grammar, what starts a comment, or what starts and ends one.
    pub comments: Vec<String>,
}

/// The languages of the table, in order of precedence.
#[derive(Debug, Clone)]
pub struct Catalog(pub Vec<LanguageInfo>);

/// An extension may have several parts, as `d.ts` has.
fn has_extension(name: &str, extensions: &[String]) -> bool {
    let is_ending = |known: &String| {
        let split = name.len().checked_sub(known.len()).and_then(|at| name.split_at_checked(at));
        split.is_some_and(|(stem, ending)| stem.len() > 1 && stem.ends_with('.') && ending.eq_ignore_ascii_case(known))
    };
    extensions.iter().any(is_ending)
}

impl Catalog {
    pub fn called(&self, name: &str) -> Option<&LanguageInfo> {
        let by_id = self.0.iter().find(|language| language.id.eq_ignore_ascii_case(name));
        by_id.or_else(|| self.0.iter().find(|it| it.other_names.iter().any(|other| other.eq_ignore_ascii_case(name))))
    }

    /// The id for any name of a language, whether or not there is a recipe for it.
    pub fn id_of(&self, name: &str) -> Option<&str> {
        self.called(name).map(|language| &*language.id).or(name.eq_ignore_ascii_case(EXECUTABLE).then_some(EXECUTABLE))
    }

    pub fn ids(&self) -> Vec<&str> {
        self.0.iter().map(|language| &*language.id).chain([EXECUTABLE]).collect()
    }

    pub fn of_file(&self, name: &str) -> Option<&LanguageInfo> {
        let name = names::without_txt(name);
        // `.C` is C++ and `.c` is C, but `.PY` is still Python.
        let written = name[names::stem(name).len()..].trim_start_matches('.');
        let exact = self.0.iter().find(|language| language.extensions.iter().any(|known| known == written));
        let language = exact.or_else(|| self.0.iter().find(|language| has_extension(name, &language.extensions)))?;
        let is_header = |ending: &String| ending.contains('.') && has_extension(name, std::slice::from_ref(ending));
        (!language.headers.iter().any(is_header)).then_some(language)
    }

    /// The other languages that run the same files, as PyPy runs Python's.
    pub fn alike<'a>(&'a self, language: &'a LanguageInfo) -> impl Iterator<Item = &'a LanguageInfo> {
        let shares_files = |other: &LanguageInfo| other.extensions.iter().any(|it| language.extensions.contains(it));
        let others = self.0.iter().filter(|other| other.id != language.id && other.dialect == language.dialect);
        others.filter(move |other| other.has_recipe && shares_files(other))
    }

    /// Whether the name is that of source in this language, also where another has the first claim to it.
    pub fn is_in(&self, name: &str, id: &str) -> bool {
        self.of_file(name).is_some_and(|first| first.id == id || self.alike(first).any(|other| other.id == id))
    }

    /// Whether the name is that of source in a language whose files often only go with a program in another.
    pub fn is_auxiliary(&self, name: &str) -> bool {
        self.of_file(name).is_some_and(|language| language.is_auxiliary)
    }

    /// Whether a file is a helper script or data to a program in this language, as `plot.R` is to one in C.
    pub fn is_auxiliary_to(&self, name: &str, id: &str) -> bool {
        self.is_auxiliary(name) && !self.is_in(name, id)
    }

    pub fn is_header(&self, name: &str) -> bool {
        self.of_header(name).next().is_some() && !self.is_source(name)
    }

    /// The languages that a file can be a header of.
    pub fn of_header(&self, name: &str) -> impl Iterator<Item = &LanguageInfo> {
        self.0.iter().filter(move |language| has_extension(name, &language.headers))
    }

    /// Whether the name is that of source, even in a language that the table has no recipe for.
    pub fn is_source(&self, name: &str) -> bool {
        self.of_file(name).is_some()
    }

    /// The grammar for a file with this name. C's headers are read as C++, whose grammar holds nearly all of C.
    pub fn dialect_of(&self, name: &str) -> Option<Dialect> {
        let of_header = |it: &LanguageInfo| if it.dialect.has_preprocessor() { Dialect::Cpp } else { it.dialect };
        self.of_file(name).map(|language| language.dialect).or_else(|| self.of_header(name).next().map(of_header))
    }
}
