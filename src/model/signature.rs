//! The typed signature of a function or of a class. `function` has the form of its values on stdin and stdout.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const DEEPEST_ARRAY: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    /// 32 bits, signed.
    Int,
    /// 64 bits, signed.
    Long,
    Float,
    Bool,
    /// One ASCII character, which is what every language's `char` can hold.
    Char,
    String,
    /// A singly linked list of `int`.
    List,
    /// A binary tree of `int`.
    Tree,
    /// No result.
    Void,
    Array(Box<Type>),
}

impl Type {
    /// The type at the bottom of any arrays.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Array(item) => item.leaf(),
            leaf => leaf,
        }
    }

    /// How many arrays deep it is.
    pub fn depth(&self) -> usize {
        match self {
            Self::Array(item) => 1 + item.depth(),
            _ => 0,
        }
    }

    /// Whether it is a list or a tree, or an array of them.
    pub fn has_nodes(&self) -> bool {
        matches!(self.leaf(), Self::List | Self::Tree)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// An n x n array, whose rows do not repeat the length on stdin.
    pub square: bool,
}

/// A function, or a class by the name and parameters of its constructor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    /// Empty unless it is a class.
    pub methods: Vec<Signature>,
}

impl Signature {
    /// The start of a class, from text such as `Counter(start: int)`.
    pub fn constructor(text: &str) -> Result<Self, String> {
        let advice = "a class starts with its constructor, which has no result, as in `Counter(start: int)`";
        if text.trim_end().ends_with(')') { Self::method(&format!("{text} -> void")) } else { Err(advice.into()) }
    }

    pub fn add_method(&mut self, text: &str) -> Result<(), String> {
        let method = Self::method(text)?;
        if self.routines().any(|earlier| is_same_name(&earlier.name, &method.name)) {
            return Err(format!("the name `{}` is repeated", method.name));
        }
        self.methods.push(method);
        Ok(())
    }

    fn method(text: &str) -> Result<Self, String> {
        let malformed = || "write a signature like `best(prices: int[], k: int) -> int`".to_owned();
        let (name, rest) = text.split_once('(').ok_or_else(malformed)?;
        let (list, rest) = rest.split_once(')').ok_or_else(malformed)?;
        let returns = rest.trim().strip_prefix("->").ok_or_else(malformed)?.trim();
        let returns = if returns == "void" { Type::Void } else { returns.parse()? };
        let mut parameters: Vec<Parameter> = Vec::new();
        for parameter in list.split(',').filter(|parameter| !parameter.trim().is_empty()) {
            let (name, kind) = parameter.split_once(':').ok_or_else(malformed)?;
            let name = identifier(name)?;
            if parameters.iter().any(|earlier| earlier.name == name) {
                return Err(format!("the parameter `{name}` is repeated"));
            }
            parameters.push(Parameter { name, kind: kind.parse()?, square: false });
        }
        Ok(Self { name: identifier(name)?, parameters, returns, methods: Vec::new() })
    }

    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// All that can be called: the function, or the constructor and then the methods.
    pub fn routines(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.methods)
    }

    /// The routine at this index of [`Self::routines`].
    pub fn routine(&self, index: usize) -> &Self {
        index.checked_sub(1).map_or(self, |index| &self.methods[index])
    }

    /// The type of what is judged, which for a `void` function is its first argument. For a class it is `Void`, since
    /// the types of the results depend on a case's calls.
    pub fn judged(&self) -> &Type {
        match self.parameters.first() {
            Some(first) if self.returns == Type::Void && !self.is_class() => &first.kind,
            _ => &self.returns,
        }
    }

    /// Whether any parameter or result has this type, alone or in arrays.
    pub fn uses(&self, leaf: &Type) -> bool {
        self.routines().any(|it| it.returns.leaf() == leaf || it.parameters.iter().any(|one| one.kind.leaf() == leaf))
    }

    pub fn has_float_result(&self) -> bool {
        self.methods.iter().map(|it| &it.returns).chain([self.judged()]).any(|kind| *kind.leaf() == Type::Float)
    }
}

/// `max_profit`, `maxProfit` and `MaxProfit` are one name, and `_max_profit` is another.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.starts_with('_') == b.starts_with('_') && a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""))
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(item) => write!(f, "{item}[]"),
            leaf => f.write_str(&format!("{leaf:?}").to_lowercase()),
        }
    }
}

/// Of a class, only the constructor.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(|one| format!("{}: {}", one.name, one.kind)).collect();
        write!(f, "{}({})", self.name, parameters.join(", "))?;
        if self.is_class() { Ok(()) } else { write!(f, " -> {}", self.returns) }
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text: String = text.split_whitespace().collect();
        let leaf = text.trim_end_matches("[]");
        let depth = (text.len() - leaf.len()) / 2;
        if depth > DEEPEST_ARRAY {
            return Err(format!("arrays nest at most {DEEPEST_ARRAY} deep"));
        }
        let leaf = match leaf {
            "int" | "integer" => Self::Int,
            "long" => Self::Long,
            "float" | "double" => Self::Float,
            "bool" | "boolean" => Self::Bool,
            "char" => Self::Char,
            "string" | "str" => Self::String,
            "list" => Self::List,
            "tree" => Self::Tree,
            "void" => return Err("`void` can only be the whole of a result".into()),
            _ => {
                let types = "int, long, float, bool, char, string, list or tree";
                return Err(format!("`{text}` is not a type; use {types}, with [] for an array"));
            }
        };
        Ok((0..depth).fold(leaf, |item, _| Self::Array(Box::new(item))))
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let function = Self::method(text)?;
        if function.returns == Type::Void && !matches!(function.judged(), Type::Array(_) | Type::List | Type::Tree) {
            return Err("a `void` function is judged by its first argument, so that must be one that it can change: \
                        an array, a list or a tree"
                .into());
        }
        Ok(function)
    }
}

fn identifier(text: &str) -> Result<String, String> {
    let name = text.trim();
    let valid =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if valid { Ok(name.to_owned()) } else { Err(format!("`{name}` is not a name; use letters, digits and `_`")) }
}
