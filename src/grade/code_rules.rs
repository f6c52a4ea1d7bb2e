//! Holds a candidate's own source to the problem's rules.
//!
//! A syntax tree has no types. Where a rule's outcome would depend on them, nothing is taken off and the row is flagged.

use std::collections::HashMap;

use crate::model::{BrokenRule, Candidate, CodeRules, Construct, Entry, Review, ReviewKind, SourceLine};
use crate::source::{self, Catalog, Definition, Dialect, NameKind, Usage, Use, UseKind};
use crate::{files, names, text};

struct Source {
    name: String,
    text: String,
    dialect: Dialect,
    usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    No,
    /// It depends on the type of an object.
    Perhaps,
    Yes,
}

/// A use, and the index of its source.
type Place<'a> = (usize, &'a Use);
/// The indices of a source and of a definition in it.
type Function = (usize, usize);

struct Code<'a> {
    sources: &'a [Source],
    by_name: HashMap<&'a str, Vec<Function>>,
    uses: Vec<Place<'a>>,
}

/// The rules that it breaks, and the doubts about others.
pub(super) fn check(rules: &CodeRules, candidate: &Candidate, catalog: &Catalog) -> (Vec<BrokenRule>, Vec<Review>) {
    let (sources, unread) = read(candidate, catalog);
    let is_program =
        matches!(candidate.entry, Entry::Main { .. } | Entry::Project { .. }) && !candidate.has_provided_main();
    let code = Code::new(&sources, is_program);
    let (mut broken, mut doubts) = (Vec::new(), Vec::new());
    doubts.extend(unread.iter().map(|name| format!("the rules could not be checked in `{name}`")));
    for construct in &rules.forbid {
        match code.find(construct) {
            Some((Certainty::Yes, place)) => {
                broken.push(BrokenRule { rule: format!("{construct} is forbidden"), line: Some(code.line(place)) });
            }
            Some((_, place)) => {
                doubts.push(format!("{construct} is forbidden, and may be used at {}", code.line(place).place))
            }
            None => {}
        }
    }
    let is_whole = sources.iter().all(|source| !source.usage.has_errors);
    for construct in rules.require.iter().filter(|construct| unread.is_empty() && code.find(construct).is_none()) {
        match is_whole {
            true => broken.push(BrokenRule { rule: format!("{construct} is required, and was not found"), line: None }),
            false => {
                doubts.push(format!("{construct} is required, and was not found in the code that could be parsed"))
            }
        }
    }
    (broken, doubts.into_iter().map(|doubt| Review::new(ReviewKind::Rule, doubt)).collect())
}

/// The student's own source that the program uses, and the names of any that has no syntax tree.
fn read(candidate: &Candidate, catalog: &Catalog) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut unread) = (Vec::new(), Vec::new());
    let tested = candidate.tested.iter().take(candidate.asked_for).map(|(_, name)| name);
    let used: Vec<_> = candidate.used.iter().chain(tested).filter(|name| !candidate.provided.contains(name)).collect();
    for file in candidate.files.iter().filter(|file| used.contains(&&file.name)) {
        let is_entry = file.name == candidate.entry.file() && !matches!(candidate.entry, Entry::Project { .. });
        let of_entry = catalog.called(&candidate.language).filter(|_| is_entry).map(|language| language.dialect);
        if !is_entry && !catalog.is_source(&file.name) && catalog.dialect_of(&file.name).is_none() {
            continue;
        }
        let source = || {
            let dialect = catalog.dialect_of(&file.name).or(of_entry)?;
            let bytes = files::read(&file.path, source::LARGEST_SOURCE).ok()?;
            let text = source::decode(bytes, candidate.encoding.as_deref()).ok()?.text;
            Some(Source { name: file.name.clone(), usage: source::usage(dialect, &text)?, text, dialect })
        };
        source().map_or_else(|| unread.push(file.name.clone()), |source| sources.push(source));
    }
    (sources, unread)
}

impl<'a> Code<'a> {
    fn new(sources: &'a [Source], is_program: bool) -> Self {
        let (mut by_name, mut uses) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (index, Source { usage, .. }) in sources.iter().enumerate() {
            for (number, definition) in usage.definitions.iter().enumerate() {
                by_name.entry(&*definition.name).or_default().push((index, number));
            }
            uses.extend(usage.uses.iter().filter(|it| is_program || !it.is_for_program).map(|it| (index, it)));
        }
        Self { sources, by_name, uses }
    }

    fn line(&self, (index, used): Place) -> SourceLine {
        let Source { name, text, .. } = &self.sources[index];
        let line = text.lines().nth(used.line - 1).unwrap_or_default().trim();
        SourceLine { place: format!("{name}:{}", used.line), text: text::excerpt(line.as_bytes(), 1, 200) }
    }

    /// The first of its likeliest uses.
    fn find(&self, construct: &Construct) -> Option<(Certainty, Place<'a>)> {
        if *construct == Construct::Recursion {
            return [Certainty::Yes, Certainty::Perhaps]
                .into_iter()
                .find_map(|least| Some((least, self.cycle(least)?)));
        }
        let certainty = |place: Place| match (construct, &place.1.kind) {
            (Construct::Loops | Construct::For, UseKind::For)
            | (Construct::Loops | Construct::While, UseKind::While) => Certainty::Yes,
            (Construct::Call(name), UseKind::Call { path, arguments }) => {
                self.calls_library(place, path, *arguments, name)
            }
            (Construct::Import(module), _) if self.imports(place, module) => Certainty::Yes,
            _ => Certainty::No,
        };
        let found = self.uses.iter().rev().map(|&place| (certainty(place), place));
        found.filter(|(certainty, _)| *certainty > Certainty::No).max_by_key(|(certainty, _)| *certainty)
    }

    fn definition(&self, (index, number): Function) -> &'a Definition {
        &self.sources[index].usage.definitions[number]
    }

    /// Whether a name is that of a class, a module or a file of the student's.
    fn is_own(&self, name: &str) -> bool {
        let has_type =
            |source: &Source| source.usage.names.iter().any(|(own, kind)| own == name && *kind == NameKind::Type);
        self.sources
            .iter()
            .any(|source| has_type(source) || names::title(&source.name) == name && self.sources.len() > 1)
    }

    fn is_variable(&self, index: usize, name: &str) -> bool {
        self.sources[index].usage.names.iter().any(|(own, kind)| own == name && *kind == NameKind::Variable)
    }

    /// The path that an import gave this name to.
    fn imported(&self, index: usize, name: &str) -> Option<&'a [String]> {
        self.sources[index].usage.uses.iter().find_map(|it| match &it.kind {
            UseKind::Import { path, local } if local == name && !self.sources[index].dialect.has_preprocessor() => {
                Some(&path[..])
            }
            _ => None,
        })
    }

    fn imports(&self, (index, used): Place, module: &[String]) -> bool {
        let dialect = self.sources[index].dialect;
        // A Java or Rust name is also known without the packages before it.
        let has = |path: &[String]| {
            let is_within =
                matches!(dialect, Dialect::Java | Dialect::Rust) && path.windows(module.len()).any(|it| it == module);
            (path.starts_with(module) || is_within) && !path.first().is_some_and(|first| self.is_own(first))
        };
        let by_wildcard = |path: &[String]| {
            let packages = self.sources[index].usage.uses.iter().filter_map(|it| match &it.kind {
                UseKind::Import { path, local } if local == "*" => Some(path),
                _ => None,
            });
            packages.into_iter().any(|package| !self.is_own(&path[0]) && has(&[package, path].concat()))
        };
        match &used.kind {
            UseKind::Import { path, .. } => has(path),
            // A full name needs no import.
            UseKind::Call { path, arguments: Some(_) }
                if path.first().is_some_and(|it| !self.is_variable(index, it)) =>
            {
                path.len() > 1 && has(path) || by_wildcard(path)
            }
            _ => false,
        }
    }

    /// Whether a call is of `name`, and not of a function of the student's own.
    fn calls_library(&self, place: Place, path: &[String], arguments: Option<usize>, name: &[String]) -> Certainty {
        let Some((first, rest)) = path.split_first() else { return Certainty::No };
        let name = name.strip_prefix(&["std".to_owned()]).filter(|rest| !rest.is_empty()).unwrap_or(name);
        let full = [self.imported(place.0, first).unwrap_or(&path[..1]), rest].concat();
        // Only in Python are variables commonly known well enough to tell a function that is passed on.
        let is_passed = arguments.is_none() && rest.is_empty();
        let is_value = rest.is_empty() && self.is_variable(place.0, first)
            || is_passed && self.sources[place.0].dialect != Dialect::Python;
        if !full.ends_with(name) && !path.ends_with(name) || is_value || self.is_own(&path[path.len() - 1]) {
            return Certainty::No;
        }
        let own = self.callees(place, path, arguments);
        // A method that calls its own name on another object may go on to a node of its own, or hand over to a list.
        let is_in_namesake = own.iter().any(|&((index, number), _)| index == place.0 && Some(number) == place.1.inside);
        match own.iter().map(|&(_, certainty)| certainty).max() {
            None => Certainty::Yes,
            Some(Certainty::Perhaps) if is_in_namesake => Certainty::Perhaps,
            Some(_) => Certainty::No,
        }
    }

    /// The student's functions that a call may be of.
    fn callees(&self, (index, used): Place, path: &[String], arguments: Option<usize>) -> Vec<(Function, Certainty)> {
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
            is_imported || name == "std" || name.starts_with(char::is_uppercase) && !self.is_variable(index, name)
        };
        let (found, is_certain) = match before.last().map(String::as_str) {
            None if arguments.is_none() && self.is_variable(index, name) && dialect == Dialect::Python => {
                (Vec::new(), true)
            }
            None if matches!(dialect, Dialect::Cpp | Dialect::Java) => {
                let inherited = if around.is_some() || dialect == Dialect::Java { methods() } else { Vec::new() };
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

    /// A call by which a function comes back to itself, among calls that are at least this certain.
    fn cycle(&self, least: Certainty) -> Option<Place<'a>> {
        let mut calls: HashMap<Function, Vec<(Function, Place<'a>)>> = HashMap::new();
        for &place in &self.uses {
            let (UseKind::Call { path, arguments }, Some(inside)) = (&place.1.kind, place.1.inside) else { continue };
            let callees =
                self.callees(place, path, *arguments).into_iter().filter(|&(_, certainty)| certainty >= least);
            calls.entry((place.0, inside)).or_default().extend(callees.map(|(callee, _)| (callee, place)));
        }
        // A depth-first search with a stack of its own. A function is open while what it calls is being searched.
        let mut is_open: HashMap<Function, bool> = HashMap::new();
        for root in self.uses.iter().filter_map(|(index, used)| Some((*index, used.inside?))) {
            let mut stack = Vec::from_iter((!is_open.contains_key(&root)).then_some((root, 0)));
            while let Some((function, done)) = stack.pop() {
                let next = calls.get(&function).and_then(|calls| calls.get(done));
                is_open.insert(function, next.is_some());
                let Some(&(callee, place)) = next else { continue };
                stack.push((function, done + 1));
                match is_open.get(&callee) {
                    Some(true) => return Some(place),
                    Some(false) => {}
                    None => stack.push((callee, 0)),
                }
            }
        }
        None
    }
}
