//! Which values a type has, and how a printed result is read.

use serde_json::Value;

use super::tree::{Tree, is_int};
use crate::model::Type;

/// The most nodes of one list or tree. Drivers have the same number, and follow a result no further.
pub const MOST_NODES: usize = 1_000_000;
/// The string that drivers print in place of a list or tree with more, as one with a cycle has.
pub const ENDLESS: &str = "endless";
/// The string that they print in place of one in which something lacks the fields of a node.
pub const NO_NODE: &str = "no node";

/// Reads one value of a type that is no array.
pub fn parse_leaf(kind: &Type, text: &str) -> Result<Value, String> {
    let word = text.trim();
    let (value, wanted) = match kind {
        Type::Int if word.parse::<i64>().is_ok() => {
            (word.parse::<i32>().ok().map(Value::from), "an int of 32 bits; use `long`")
        }
        Type::Int | Type::Long => (word.parse::<i64>().ok().map(Value::from), "a whole number of at most 64 bits"),
        Type::Float => (word.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from), "a number"),
        Type::Bool => (word.to_ascii_lowercase().parse::<bool>().ok().map(Value::from), "true or false"),
        Type::String => (Some(text.into()), "text"),
        Type::Char => (is_char(text).then(|| text.into()), "one ASCII character"),
        Type::Void => (None, "`null`, which stands for no result"),
        Type::Array(_) | Type::List | Type::Tree => (None, "a list"),
    };
    value.ok_or_else(|| format!("`{text}` is not {wanted}"))
}

fn is_char(text: &str) -> bool {
    text.len() == 1 && text != "\0"
}

/// A printed result: JSON, as drivers print it, or else plain words with a row or a string to a line.
///
/// `Void` stands for the results of a sequence of calls, which are any JSON list.
pub fn parse_result(kind: &Type, output: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(output).ok()?;
    match serde_json::from_str(text) {
        Ok(Value::Null) => None,
        Ok(json) if fits_result(kind, &json) => Some(without_trailing_nulls(kind, json)),
        Ok(Value::Array(_)) if *kind != Type::String => None,
        _ => parse_plain(kind, text.trim_end_matches(['\r', '\n'])),
    }
}

pub fn is_json_of(kind: &Type, output: &[u8]) -> bool {
    serde_json::from_slice(output).is_ok_and(|json| fits_result(kind, &json))
}

fn fits_result(kind: &Type, value: &Value) -> bool {
    if *kind == Type::Void { value.is_array() } else { fits(kind, value) }
}

fn without_trailing_nulls(kind: &Type, value: Value) -> Value {
    match (kind, value) {
        (Type::Array(item), Value::Array(items)) if *item.leaf() == Type::Tree => {
            items.into_iter().map(|value| without_trailing_nulls(item, value)).collect()
        }
        (Type::Tree, value) => Tree::of(&value).map_or(value, |tree| tree.level_order()),
        (_, value) => value,
    }
}

pub fn fits(kind: &Type, value: &Value) -> bool {
    match kind {
        Type::Int | Type::Long => value.is_i64(),
        Type::Float => value.is_number(),
        Type::Bool => value.is_boolean(),
        Type::Char => value.as_str().is_some_and(is_char),
        Type::String => value.is_string(),
        Type::List => value.as_array().is_some_and(|items| items.len() <= MOST_NODES && items.iter().all(is_int)),
        Type::Tree => Tree::of(value).is_some_and(|tree| tree.nodes.len() <= MOST_NODES),
        Type::Void => value.is_null(),
        Type::Array(item) => value.as_array().is_some_and(|items| items.iter().all(|value| fits(item, value))),
    }
}

fn parse_plain(kind: &Type, text: &str) -> Option<Value> {
    match kind {
        // Printing nothing must not pass for an empty list or tree.
        _ if kind.has_nodes() => None,
        Type::Array(item) if matches!(**item, Type::Array(_) | Type::String) => {
            text.lines().map(|line| parse_plain(item, line)).collect()
        }
        Type::Array(item) => text.split_ascii_whitespace().map(|word| parse_plain(item, word)).collect(),
        leaf => parse_leaf(leaf, text).ok(),
    }
}
