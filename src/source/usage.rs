//! What a file calls, imports and loops over, and in which of its functions.

#[derive(Debug, Default)]
pub struct Usage {
    /// Some of it did not parse.
    pub has_errors: bool,
    pub definitions: Vec<Definition>,
    /// The names of its classes, modules and variables.
    pub names: Vec<(String, NameKind)>,
    pub uses: Vec<Use>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Type,
    Variable,
}

/// A function, a method, or a lambda that has a name.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    /// The class of a method.
    pub owner: Option<String>,
    /// The fewest and the most arguments that it takes.
    pub arity: (usize, usize),
}

#[derive(Debug)]
pub struct Use {
    pub kind: UseKind,
    /// From 1.
    pub line: usize,
    /// The innermost definition that it is in.
    pub inside: Option<usize>,
    /// It is in `main`, in a Rust test module, or outside any function, and so runs only in a whole program.
    pub is_for_program: bool,
}

#[derive(Debug, PartialEq)]
pub enum UseKind {
    /// With the parts of the callee, such as `self` and `push`. There are no arguments where it is only passed on.
    Call {
        path: Vec<String>,
        arguments: Option<usize>,
    },
    /// With the name that it then has in the file. That is `*` where it brings in many.
    Import {
        path: Vec<String>,
        local: String,
    },
    For,
    While,
}
