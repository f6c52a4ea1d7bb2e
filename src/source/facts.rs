//! What is known about a source file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::{Signature, is_same_name};

/// Whose grammar, entry points and drivers a language uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// It has no grammar here.
    Plain,
    C,
    Cpp,
    CSharp,
    Go,
    Java,
    JavaScript,
    Python,
    Rust,
    TypeScript,
}

impl Dialect {
    /// As the table of languages and a saved run write it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn called(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    pub fn has_preprocessor(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether it makes an executable, whose linker has the last word on whether there is a `main`.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust)
    }

    /// Whether a file needs no `main`, since its top level runs.
    pub fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::TypeScript)
    }

    /// Whether it runs from its source, so that a build only checks the syntax.
    pub fn is_interpreted(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript)
    }

    /// Whether a program starts from a class, of which one file may have several.
    pub fn has_main_classes(self) -> bool {
        matches!(self, Self::Java | Self::CSharp)
    }
}

#[derive(Debug, Default)]
pub struct Facts {
    /// A digest of the text.
    pub digest: [u8; 32],
    /// Some of it did not parse, so the other facts may be incomplete. Only its compiler can say that it is wrong.
    pub has_errors: bool,
    /// It has a `main`, or in a script language, code that runs by itself.
    pub has_main: bool,
    /// That `main` may be none: it lies under `#if`, it is only calls in assignments, or the parser lost track.
    pub may_be_library: bool,
    pub reads_input: bool,
    pub imports: Vec<Import>,
    /// Those that a driver could reach: none that lies inside another function.
    pub functions: Vec<Function>,
    /// Its outermost types, a public one first.
    pub types: Vec<String>,
    /// The types that C or C++ defines outside functions. They are no `types`, since nothing imports them by name.
    pub structs: Vec<String>,
    /// The macros that it defines.
    pub macros: Vec<String>,
    /// What other files can use without importing it: each as a scope and a name.
    pub exports: Vec<(String, String)>,
    /// In Go and C#, the full names that no other file of the same program may declare.
    pub declared: BTreeSet<String>,
    /// Go's generic functions and types, each with its number of type parameters.
    pub generics: BTreeMap<String, usize>,
    /// The names of Go's usual packages that it has before a dot, where they are no local variables.
    pub qualifiers: BTreeSet<String>,
    /// Every identifier in it.
    pub names: BTreeSet<Box<str>>,
    /// The string literals that could be paths.
    pub paths: BTreeSet<Box<str>>,
    /// Java's package with a dot after it, the name of Go's, or nothing.
    pub package: String,
    /// Where a driver may add code: after the imports of Java and C#, the name of Go's package, or JavaScript's
    /// `"use strict"`.
    pub body_start: usize,
    /// The namespaces that C# is sure to have a `using` for.
    pub usings: Vec<String>,
    /// Where C# allows one more `using`.
    pub usings_start: usize,
    /// It has a `global using` of C#, which counts for every file of a program.
    pub has_global_using: bool,
    /// C#'s statements outside any class.
    pub statements: Vec<(Range<usize>, Statement)>,
    /// It is an ES module.
    pub is_module: bool,
    /// The modules that Python imports before any other statement.
    pub first_imports: Vec<String>,
    /// Some character outside its comments is not ASCII, so its encoding can change what it does.
    pub depends_on_encoding: bool,
    /// Each character outside strings and comments that is not ASCII, with the first line that has it.
    pub unusual_characters: Vec<(char, usize)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Statement {
    /// A function or a variable that could stand in a class as it is.
    Member,
    Return,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// With `/` between its parts. Only a path that was written with an extension has one.
    pub path: String,
    /// How many dots lead a relative import in Python.
    pub dots: usize,
    /// It is written `<like.h>` or starts as Go's standard packages do, and so is most likely the system's.
    pub is_system: bool,
    /// The name that Go gives it in place of its own.
    pub alias: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Function {
    pub name: String,
    /// The byte at which the name starts.
    pub name_at: usize,
    /// In C and C++, the byte after its closing brace, if the parser found that.
    pub end: Option<usize>,
    /// The modules and classes around it, outermost first.
    pub owners: Vec<String>,
    /// Its innermost owner is a class.
    pub is_method: bool,
    /// The tokens of each parameter, `self` aside.
    pub parameters: Vec<Vec<String>>,
    pub has_self: bool,
    pub returns_void: bool,
    /// In Go, how many results it has.
    pub result_count: usize,
    /// Java or C# can start from it.
    pub is_main: bool,
}

impl Function {
    /// Whether it has this name, in snake case or camel case.
    pub fn is_called(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    fn takes(&self, arguments: usize, dialect: Dialect) -> bool {
        let takes_any = |tokens: &&Vec<String>| matches!(&*tokens[0], "*" | "**" | "..." | "/");
        let is_optional =
            |tokens: &[String]| dialect == Dialect::TypeScript && tokens.get(1).is_some_and(|it| it == "?");
        let has_default = |tokens: &&Vec<String>| tokens.iter().any(|token| token == "=") || is_optional(tokens);
        let required = self.parameters.iter().filter(|tokens| !takes_any(tokens) && !has_default(tokens)).count();
        let has_room = arguments <= self.parameters.len() || self.parameters.iter().any(|tokens| takes_any(&tokens));
        // In C an array comes with further parameters for its lengths.
        has_room && (required <= arguments || dialect == Dialect::C)
    }
}

impl Facts {
    /// The `main` methods of Java or C#, that of the file's own class first.
    pub fn main_classes(&self) -> Vec<&Function> {
        let mut mains: Vec<_> = self.functions.iter().filter(|function| function.is_main).collect();
        mains.sort_by_key(|main| main.owners.first().is_some_and(|class| Some(class) != self.types.first()));
        mains
    }

    /// Whether Java or C# can start from the class of this name.
    pub fn has_main_in(&self, class: &str) -> bool {
        self.functions.iter().any(|it| it.is_main && it.owners.last().is_some_and(|owner| owner == class))
    }

    /// Whether the two declare the same name, and so are different programs.
    pub fn clashes_with(&self, other: &Self) -> bool {
        !self.declared.is_disjoint(&other.declared)
    }

    /// The function that a driver would call for `signature`, or for a class what makes an object of it.
    pub fn function_for(&self, signature: &Signature, dialect: Dialect) -> Option<Function> {
        if signature.is_class() {
            return self.constructor_for(&signature.name, dialect);
        }
        let named = || self.functions.iter().filter(|function| function.is_called(&signature.name));
        let fitting = named().filter(|function| {
            function.owners.last() != Some(&function.name) && function.takes(signature.parameters.len(), dialect)
        });
        let best = fitting.min_by_key(|function| {
            let is_in_solution = function.owners.last().is_some_and(|owner| owner == "Solution");
            (!is_in_solution, function.name != signature.name, function.owners.len())
        });
        // Where the parser lost the function, the compiler gets the chance to find it in its usual place.
        let assumed = || {
            let name = self.names.iter().find(|name| is_same_name(name, &signature.name))?;
            let is_method = self.names.contains("Solution");
            let owners = is_method.then(|| "Solution".to_owned()).into_iter().collect();
            let has_self = is_method && dialect == Dialect::Python;
            Some(Function { name: name.to_string(), owners, is_method, has_self, ..Function::default() })
        };
        best.cloned().or_else(|| (self.has_errors && named().next().is_none()).then(assumed).flatten())
    }

    /// A class need not spell out a constructor, so it is known by any function in it, and is its own innermost owner.
    /// In C the constructor is a function such as `counterCreate`, and in Go and JavaScript it may be one too.
    fn constructor_for(&self, class: &str, dialect: Dialect) -> Option<Function> {
        let of_class = |owners: &[String]| {
            let name = owners.last().filter(|name| is_same_name(name, class))?.clone();
            Some(Function { name, owners: owners.to_vec(), is_method: true, ..Function::default() })
        };
        let by_method = self.functions.iter().filter(|it| it.is_method).filter_map(|it| of_class(&it.owners));
        let by_name = || match dialect {
            Dialect::C => self.c_method(class, "create").cloned(),
            Dialect::Go => self.functions.iter().find(|it| it.is_called(&format!("new_{class}"))).cloned(),
            Dialect::JavaScript | Dialect::TypeScript => {
                self.functions.iter().find(|it| it.name == class && it.owners.is_empty()).cloned()
            }
            _ => None,
        };
        // Where the parser lost the class, the compiler gets the chance to find it.
        let assumed = || of_class(&[class.to_owned()]).filter(|_| self.has_errors && self.names.contains(class));
        by_method.min_by_key(|it| (it.name != class, it.owners.len())).or_else(by_name).or_else(assumed)
    }

    /// The function that stands for a method in C, such as `counterAdd`.
    pub fn c_method(&self, class: &str, method: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.is_called(&format!("{class}_{method}")))
    }
}
