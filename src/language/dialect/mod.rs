//! What the table cannot say about a language: where its programs start, and how to call a function.

mod braces;
mod c;
mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::tokens::Code;
use crate::model::{Parameter, Signature, Type};

/// Part of every name that a driver adds, which keeps it apart from the student's and out of messages.
pub const DRIVER: &str = "adjudge_driver_";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Plain,
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
}

/// A function or method that a file defines.
#[derive(Debug, Clone)]
pub struct Function<'a> {
    pub name: &'a str,
    /// The modules and classes around it, outermost first.
    pub owners: Vec<&'a str>,
    /// Its innermost owner is a class.
    pub is_method: bool,
    /// The words of each parameter, `self` aside.
    pub parameters: Vec<Vec<&'a str>>,
    pub has_self: bool,
}

/// What one file offers as a start.
#[derive(Debug, Default)]
pub struct Outline<'a> {
    pub has_main: bool,
    pub reads_input: bool,
    pub functions: Vec<Function<'a>>,
}

/// The files of one language, and where among them the program starts.
pub struct Start<'a> {
    pub all: Vec<(&'a Code<'a>, &'a Outline<'a>)>,
    pub headers: Vec<&'a Code<'a>>,
    pub entry: &'a Code<'a>,
    pub outline: &'a Outline<'a>,
    /// The function to call, unless it is a whole program.
    pub call: Option<(&'a Function<'a>, &'a Signature)>,
    /// The file or class that the problem's author named.
    pub named: Option<&'a str>,
    /// The command that builds it.
    pub flags: &'a [String],
}

impl Dialect {
    pub fn has_preprocessor(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether it makes an executable, whose linker has the last word on whether there is a `main`.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust)
    }

    pub fn outline<'a>(self, code: &Code<'a>) -> Outline<'a> {
        match self {
            Self::Plain => Outline { has_main: true, reads_input: true, functions: Vec::new() },
            Self::C | Self::Cpp => cpp::outline(code),
            Self::Java => java::outline(code),
            Self::JavaScript => javascript::outline(code),
            Self::Python => python::outline(code),
            Self::Rust => rust::outline(code),
        }
    }

    /// Whether a driver can pass the signature's arguments to this function.
    pub fn can_call(self, function: &Function, signature: &Signature) -> bool {
        let is_optional = |words: &&Vec<&str>| words.contains(&"=") || matches!(words[0], "*" | "." | "/");
        let required = function.parameters.iter().filter(|words| !is_optional(words)).count();
        let takes_any = function.parameters.iter().any(|words| matches!(words[0], "*" | "."));
        let given = signature.parameters.len();
        match self {
            Self::C => c::call(function, signature).is_some(),
            _ => required <= given && (given <= function.parameters.len() || takes_any),
        }
    }

    /// A function that is known to be right, and its signature, to show that a compiler can build the driver.
    pub fn sample_function(self) -> (&'static str, &'static str) {
        let source = match self {
            Self::Plain => "",
            Self::C | Self::Cpp => "int same(int n) { return n; }",
            Self::Java => "class Solution { int same(int n) { return n; } }",
            Self::JavaScript => "function same(n) { return n; }",
            Self::Python => "def same(n): return n",
            Self::Rust => "fn same(n: i32) -> i32 { n }",
        };
        (source, "same(n: int) -> int")
    }

    /// Decides what is compiled and run, adding a driver for a function.
    pub fn arrange(self, start: &Start, layout: &mut Layout) {
        match self {
            Self::Plain => layout.attempts = vec![start.all.iter().map(|(code, _)| code.name.to_owned()).collect()],
            Self::C => {
                cpp::arrange(start, layout, c::drivers);
                c::end_void_main_well(start, layout);
            }
            Self::Cpp => cpp::arrange(start, layout, cpp::drivers),
            Self::Java => java::arrange(start, layout),
            Self::JavaScript => javascript::arrange(start, layout),
            Self::Python => python::arrange(start, layout),
            Self::Rust => rust::arrange(start, layout),
        }
    }
}

/// How many arrays deep a type is.
fn depth(kind: &Type) -> usize {
    match kind {
        Type::Array(item) => 1 + depth(item),
        _ => 0,
    }
}

fn leaf_name(kind: &Type) -> &'static str {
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
fn shape(parameter: &Parameter) -> String {
    let form = if parameter.square { "square" } else { "ragged" };
    format!("{}:{}:{form}", leaf_name(&parameter.kind), depth(&parameter.kind))
}
