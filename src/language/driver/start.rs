//! What every language's driver is given.

use std::sync::Arc;

use crate::language::toolchain::Toolchain;
use crate::model::{Candidate, Parameter, Signature, Type};
use crate::source::{Facts, Function};

/// Part of every name that a driver adds, which keeps it apart from the student's and out of messages.
pub const DRIVER: &str = "adjudge_driver_";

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
    /// The function to call, unless it is a whole program.
    pub call: Option<(&'a Function, &'a Signature)>,
    pub candidate: &'a Candidate,
    pub toolchain: &'a Toolchain,
}

impl Start<'_> {
    /// The sources besides the entry.
    pub fn others(&self) -> impl Iterator<Item = &Source> {
        self.all.iter().filter(|source| source.name != self.entry.name && !source.is_header)
    }
}

/// How many arrays deep a type is.
pub fn depth(kind: &Type) -> usize {
    match kind {
        Type::Array(item) => 1 + depth(item),
        _ => 0,
    }
}

pub fn leaf_name(kind: &Type) -> &'static str {
    match kind {
        Type::Int => "int",
        Type::Long => "long",
        Type::Float => "float",
        Type::Bool => "bool",
        Type::String => "string",
        Type::Array(item) => leaf_name(item),
    }
}

/// A parameter as the interpreted drivers take it on their command line, such as `int:2:square`.
pub fn shape(parameter: &Parameter) -> String {
    let form = if parameter.square { "square" } else { "ragged" };
    format!("{}:{}:{form}", leaf_name(&parameter.kind), depth(&parameter.kind))
}
