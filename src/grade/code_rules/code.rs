//! A student's sources together, and which of their own functions a call may be of.

use std::collections::HashMap;

use crate::model::SourceLine;
use crate::source::{self, Definition, Dialect, NameKind, Usage, Use, UseKind};
use crate::{names, text};

pub struct Source {
    pub name: String,
    pub text: String,
    pub dialect: Dialect,
    pub usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    No,
    /// It depends on the type of an object.
    Perhaps,
    Yes,
}

/// A use, and the index of its source.
pub type Place<'a> = (usize, &'a Use);
/// The indices of a source and of a definition in it.
pub type Function = (usize, usize);

pub struct Code<'a> {
    pub sources: &'a [Source],
    by_name: HashMap<&'a str, Vec<Function>>,
    pub uses: Vec<Place<'a>>,
}

impl<'a> Code<'a> {
    pub fn new(sources: &'a [Source], is_program: bool) -> Self {
        let (mut by_name, mut uses) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (index, Source { usage, .. }) in sources.iter().enumerate() {
            for (number, definition) in usage.definitions.iter().enumerate() {
                by_name.entry(&*definition.name).or_default().push((index, number));
            }
            uses.extend(usage.uses.iter().filter(|it| is_program || !it.is_for_program).map(|it| (index, it)));
        }
        Self { sources, by_name, uses }
    }

    pub fn line(&self, (index, used): Place) -> SourceLine {
        let Source { name, text, dialect, .. } = &self.sources[index];
        let line = text.lines().nth(used.line - 1).unwrap_or_default().trim();
        SourceLine {
            place: source::place(name, *dialect, text, used.line),
            text: text::excerpt(line.as_bytes(), 1, 200),
        }
    }

    pub fn definition(&self, (index, number): Function) -> &'a Definition {
        &self.sources[index].usage.definitions[number]
    }

    /// Whether a name is that of a class, a module or a file of the student's.
    pub fn is_own(&self, name: &str) -> bool {
        let has_type =
            |source: &Source| source.usage.names.iter().any(|(own, kind)| own == name && *kind == NameKind::Type);
        // Go and C# do not know a file by its name.
        let is_module = |source: &Source| {
            names::title(&source.name) == name && !matches!(source.dialect, Dialect::Go | Dialect::CSharp)
        };
        self.sources.iter().any(|source| has_type(source) || is_module(source) && self.sources.len() > 1)
    }

    pub fn is_variable(&self, index: usize, name: &str) -> bool {
        self.sources[index].usage.names.iter().any(|(own, kind)| own == name && *kind == NameKind::Variable)
    }

    /// The path that an import gave this name to.
    pub fn imported(&self, index: usize, name: &str) -> Option<&'a [String]> {
        self.sources[index].usage.uses.iter().find_map(|it| match &it.kind {
            UseKind::Import { path, local } if local == name && !self.sources[index].dialect.has_preprocessor() => {
                Some(&path[..])
            }
            _ => None,
        })
    }

    /// The student's functions that a call may be of.
    pub fn callees(
        &self,
        (index, used): Place,
        path: &[String],
        arguments: Option<usize>,
    ) -> Vec<(Function, Certainty)> {
        let Some((name, before)) = path.split_last() else { return Vec::new() };
        let dialect = self.sources[index].dialect;
        let around = used.inside.and_then(|number| self.definition((index, number)).owner.as_deref());
        let takes = |it: &&Function| {
            arguments
                .is_none_or(|count| (self.definition(**it).arity.0..=self.definition(**it).arity.1).contains(&count))
        };
        let named: Vec<_> = self.by_name.get(&**name).into_iter().flatten().filter(takes).copied().collect();
        let owned_by = |owner: Option<&str>| -> Vec<_> {
            named.iter().copied().filter(|&it| self.definition(it).owner.as_deref() == owner).collect()
        };
        let methods = || named.iter().copied().filter(|&it| self.definition(it).owner.is_some()).collect::<Vec<_>>();
        let first_of = |sets: Vec<Vec<Function>>| sets.into_iter().find(|set| !set.is_empty()).unwrap_or_default();
        let is_library = |name: &str| {
            let is_imported = self.imported(index, name).is_some_and(|path| !path.iter().any(|part| self.is_own(part)));
            // Go and C# write their fields with a capital too, and another file may declare them.
            let may_be_class = match dialect {
                Dialect::Go => false,
                Dialect::CSharp => (0..self.sources.len()).all(|other| !self.is_variable(other, name)),
                _ => !self.is_variable(index, name),
            };
            is_imported || name == "std" || name.starts_with(char::is_uppercase) && may_be_class
        };
        let (found, is_certain) = match before.last().map(String::as_str) {
            None if arguments.is_none() && self.is_variable(index, name) && dialect == Dialect::Python => {
                (Vec::new(), true)
            }
            None if matches!(dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java) => {
                let inherited = if around.is_some() || dialect != Dialect::Cpp { methods() } else { Vec::new() };
                (first_of(vec![owned_by(around), owned_by(None), inherited]), arguments.is_some())
            }
            None => (owned_by(None), arguments.is_some()),
            Some("self" | "this" | "Self" | "cls") => (first_of(vec![owned_by(around), methods()]), true),
            Some("super") => {
                (methods().into_iter().filter(|&it| self.definition(it).owner.as_deref() != around).collect(), false)
            }
            Some(holder) if self.is_own(holder) || holder == "crate" => {
                (first_of(vec![owned_by(Some(holder)), owned_by(None), methods()]), true)
            }
            Some(holder) if is_library(holder) => (Vec::new(), true),
            Some(_) => (methods(), false),
        };
        // Overloads that take as many arguments differ by their types.
        let certainty = if is_certain && found.len() == 1 { Certainty::Yes } else { Certainty::Perhaps };
        let certainty = if is_certain && dialect.is_script() { Certainty::Yes } else { certainty };
        found.into_iter().map(|function| (function, certainty)).collect()
    }
}
