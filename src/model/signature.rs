//! The typed signature of a function problem.
//!
//! Arguments reach a program on stdin, in order, each ending in a line break. A number is decimal, a
//! boolean is `true` or `false`, and a string is its length in bytes, a space, and its UTF-8 bytes. An
//! array is its length on a line, then its items. The result is printed as JSON.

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
    String,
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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// An n x n array, whose rows do not repeat the length on stdin.
    pub square: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(item) => write!(f, "{item}[]"),
            leaf => f.write_str(&format!("{leaf:?}").to_lowercase()),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(|one| format!("{}: {}", one.name, one.kind)).collect();
        write!(f, "{}({}) -> {}", self.name, parameters.join(", "), self.returns)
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
            "string" | "str" => Self::String,
            _ => {
                return Err(format!(
                    "`{text}` is not a type; use int, long, float, bool or string, with [] for an array"
                ));
            }
        };
        Ok((0..depth).fold(leaf, |item, _| Self::Array(Box::new(item))))
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || "write a signature like `best(prices: int[], k: int) -> int`".to_owned();
        let (name, rest) = text.split_once('(').ok_or_else(malformed)?;
        let (list, rest) = rest.split_once(')').ok_or_else(malformed)?;
        let returns = rest.trim().strip_prefix("->").ok_or_else(malformed)?.parse()?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for parameter in list.split(',').filter(|parameter| !parameter.trim().is_empty()) {
            let (name, kind) = parameter.split_once(':').ok_or_else(malformed)?;
            let name = identifier(name)?;
            if parameters.iter().any(|earlier| earlier.name == name) {
                return Err(format!("the parameter `{name}` is repeated"));
            }
            parameters.push(Parameter { name, kind: kind.parse()?, square: false });
        }
        Ok(Self { name: identifier(name)?, parameters, returns })
    }
}

fn identifier(text: &str) -> Result<String, String> {
    let name = text.trim();
    let valid =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if valid { Ok(name.to_owned()) } else { Err(format!("`{name}` is not a name; use letters, digits and `_`")) }
}
