//! Finds where a student's code uses what a rule names.

use std::collections::HashMap;

use super::code::{Certainty, Code, Function, Place};
use crate::model::Construct;
use crate::names::among;
use crate::source::{Dialect, UseKind, libraries};

impl<'a> Code<'a> {
    /// The first of its likeliest uses.
    pub fn find(&self, construct: &Construct) -> Option<(Certainty, Place<'a>)> {
        if *construct == Construct::Recursion {
            return [Certainty::Yes, Certainty::Perhaps]
                .into_iter()
                .find_map(|least| Some((least, self.cycle(least)?)));
        }
        let certainty = |place: Place| match (construct, &place.1.kind) {
            (Construct::Loops | Construct::For, UseKind::For)
            | (Construct::Loops | Construct::While, UseKind::While) => Certainty::Yes,
            (Construct::Call(name), UseKind::Call { path, arguments }) => {
                self.calls_library(place, path, *arguments, name).max(self.calls_alike(place, path, *arguments, name))
            }
            (Construct::Import(module), _) if self.imports(place, module) => Certainty::Yes,
            (Construct::Import(module), _) if self.may_use_namespace(place, module) => Certainty::Perhaps,
            _ => Certainty::No,
        };
        let found = self.uses.iter().rev().map(|&place| (certainty(place), place));
        found.filter(|(certainty, _)| *certainty > Certainty::No).max_by_key(|(certainty, _)| *certainty)
    }

    fn imports(&self, (index, used): Place, module: &[String]) -> bool {
        let dialect = self.sources[index].dialect;
        // In some languages a name is also known without the packages before it.
        let has = |path: &[String]| {
            let Some(first) = path.first() else { return false };
            let is_within = path.windows(module.len()).any(|it| it == module);
            match dialect {
                Dialect::Go => path.starts_with(module) || is_within && libraries::is_go_standard(first),
                Dialect::CSharp | Dialect::Java | Dialect::Rust => is_within && !self.is_own(first),
                _ => path.starts_with(module) && !self.is_own(first),
            }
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
            // Go reaches a package only by importing it, and the student's own may have a library's name.
            UseKind::Call { path, .. }
                if dialect == Dialect::Go
                    && path.first().is_some_and(|it| self.imported(index, it).is_some() || self.is_own(it)) =>
            {
                false
            }
            // A full name needs no import.
            UseKind::Call { path, arguments: Some(_) }
                if path.first().is_some_and(|it| !self.is_variable(index, it)) =>
            {
                path.len() > 1 && has(path) || by_wildcard(path)
            }
            _ => false,
        }
    }

    /// Whether a call has a name from a namespace that C# is given without a `using`.
    fn may_use_namespace(&self, place: Place, module: &[String]) -> bool {
        let (UseKind::Call { path, arguments }, Dialect::CSharp) = (&place.1.kind, self.sources[place.0].dialect)
        else {
            return false;
        };
        let is_library = arguments.is_some() && self.callees(place, path, *arguments).is_empty();
        // `Math.Max` is no part of `System.Linq`, so of a class and its method only the class counts.
        let is_class = |name: &&String| name.starts_with(char::is_uppercase) && !self.is_variable(place.0, name);
        let Some(name) = path.first().filter(is_class).or(path.last()).filter(|name| !self.is_own(name)) else {
            return false;
        };
        libraries::CSHARP_NAMESPACES.iter().any(|(namespace, names)| {
            let parts = Construct::parts_of(namespace);
            let has = |full: &[String]| full.windows(module.len()).any(|it| it == module);
            is_library && among(name, names) && has(&[&parts[..], std::slice::from_ref(name)].concat())
        })
    }

    /// A rule such as `sort` may also be meant for C#'s `Array.Sort`, or for Go's `slices.Sort` and `sort.Ints`.
    fn calls_alike(&self, place: Place, path: &[String], arguments: Option<usize>, name: &[String]) -> Certainty {
        let dialect = self.sources[place.0].dialect;
        let Some(start) =
            path.len().checked_sub(name.len()).filter(|_| matches!(dialect, Dialect::Go | Dialect::CSharp))
        else {
            return Certainty::No;
        };
        let is_alike = path[start..].iter().zip(name).all(|(a, b)| a.eq_ignore_ascii_case(b));
        let is_package =
            dialect == Dialect::Go && start == 1 && path[..1] == *name && !self.is_variable(place.0, &path[0]);
        match is_alike || is_package {
            true => self.calls_library(place, path, arguments, path).min(Certainty::Perhaps),
            false => Certainty::No,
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
