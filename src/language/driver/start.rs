//! What every language's driver is given.

use std::sync::Arc;

use crate::language::toolchain::Toolchain;
use crate::model::{Candidate, Entry, Signature, Type, is_same_name};
use crate::source::{Facts, Function};

/// Part of every name that a driver adds, which keeps it apart from the student's and out of messages.
pub const DRIVER: &str = "adjudge_driver_";

/// The types whose values are made of nodes, each with the name that practice sites give its node.
pub const NODE_TYPES: [(Type, &str); 2] = [(Type::List, "ListNode"), (Type::Tree, "TreeNode")];

pub struct Source {
    pub name: String,
    pub text: String,
    pub facts: Arc<Facts>,
    pub is_header: bool,
    /// The entry is known to lead to it.
    pub is_used: bool,
}

/// The files of one language, and where among them the program starts.
pub struct Start<'a> {
    pub all: &'a [Source],
    pub entry: &'a Source,
    /// The function or constructor to call, unless it is a whole program.
    pub call: Option<(&'a Function, &'a Signature)>,
    /// Whether that may use what practice sites import for it.
    pub has_usual_imports: bool,
    pub candidate: &'a Candidate,
    pub toolchain: &'a Toolchain,
}

impl Start<'_> {
    /// Whether it has no `main` to start from. A function that was not found is built as one all the same, so that
    /// the message is about that, and not about an import that it may leave out.
    pub fn is_library(&self) -> bool {
        self.call.is_some() || !self.entry.facts.has_main
    }

    /// The entry's `main` in the class that the candidate names, or else its first.
    pub fn main_method(&self) -> Option<&Function> {
        let mains = self.entry.facts.main_classes();
        let stated = if let Entry::Main { class, .. } = &self.candidate.entry { class.as_ref() } else { None };
        mains.iter().find(|main| main.owners.last() == stated).or(mains.first()).copied()
    }

    /// The sources besides the entry.
    pub fn others(&self) -> impl Iterator<Item = &Source> {
        self.all.iter().filter(|source| source.name != self.entry.name && !source.is_header)
    }

    /// The entry, and then the sources that it leads to.
    pub fn used(&self) -> impl Iterator<Item = &Source> {
        [self.entry].into_iter().chain(self.all.iter().filter(|it| it.is_used && it.name != self.entry.name))
    }

    /// The source that defines the type of this name.
    pub fn definer(&self, name: &str) -> Option<&Source> {
        self.used().find(|source| source.facts.types.iter().chain(&source.facts.structs).any(|own| own == name))
    }

    /// The names of the node types that the signature needs or the student mentions.
    pub fn wanted_nodes(&self) -> impl Iterator<Item = &'static str> {
        let is_wanted = |(kind, name): &(Type, &str)| {
            self.call.is_some_and(|(_, signature)| signature.uses(kind))
                || self.used().any(|source| source.facts.names.contains(*name))
        };
        NODE_TYPES.into_iter().filter(is_wanted).map(|(_, name)| name)
    }

    /// Those of them that the student does not define.
    pub fn missing_nodes(&self) -> impl Iterator<Item = &'static str> {
        self.wanted_nodes().filter(|name| self.definer(name).is_none())
    }

    /// A method's name as the student spells it. If it is nowhere, the compiler or the runtime will say so.
    pub fn method_name<'s>(&'s self, method: &'s Signature) -> &'s str {
        let class = self.call.map(|(constructor, _)| &constructor.name);
        let functions = self.used().flat_map(|source| &source.facts.functions);
        let defined = functions.filter(|it| it.is_called(&method.name)).min_by_key(|it| {
            (it.owners.last() != class, it.parameters.len() != method.parameters.len(), it.name != method.name)
        });
        let names = || self.used().flat_map(|source| &source.facts.names).map(|name| &**name);
        let mentioned =
            || names().filter(|name| is_same_name(name, &method.name)).min_by_key(|name| **name != method.name);
        defined.map(|function| &*function.name).or_else(mentioned).unwrap_or(&method.name)
    }

    /// The function, or the constructor and the methods, as the interpreted drivers take them on their command line.
    ///
    /// Each is one argument of several words: its name on stdin, the student's name for it, and the shapes of its
    /// result and of its parameters.
    pub fn routine_arguments(&self) -> Vec<String> {
        let Some((function, signature)) = self.call else { return Vec::new() };
        let names = [&*function.name].into_iter().chain(signature.methods.iter().map(|it| self.method_name(it)));
        let describe = |(routine, own): (&Signature, &str)| {
            let parameters = routine.parameters.iter().map(|it| format!(" {}", shape(&it.kind, it.square)));
            format!("{} {own} {}{}", routine.name, shape(&routine.returns, false), parameters.collect::<String>())
        };
        signature.routines().zip(names).map(describe).collect()
    }
}

/// Such as `int:2:square`. These drivers take a char for a string.
fn shape(kind: &Type, is_square: bool) -> String {
    let leaf = if *kind.leaf() == Type::Char { &Type::String } else { kind.leaf() };
    format!("{leaf}:{}:{}", kind.depth(), if is_square { "square" } else { "ragged" })
}
