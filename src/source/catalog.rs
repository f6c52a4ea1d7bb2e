//! Which language a name stands for.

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
}

/// The languages of the table, in order of precedence.
#[derive(Debug, Clone)]
pub struct Catalog(pub Vec<LanguageInfo>);

fn has_extension(name: &str, extensions: &[String]) -> bool {
    extensions.iter().any(|known| known.eq_ignore_ascii_case(&names::extension(name)))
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
        exact.or_else(|| self.0.iter().find(|language| has_extension(name, &language.extensions)))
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
