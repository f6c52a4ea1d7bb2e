//! Arguments on stdin.
//!
//! They come in order, each ending in a line break. A number is decimal, a boolean is `true` or `false`, and a string
//! or a char is its length in bytes, a space, and its UTF-8 bytes. An array is its length on a line, then its items.
//! A list is an array of numbers, and so is a tree, in level order and with `null` among them.

use std::io::Write;

use serde_json::Value;

use super::value::{fits, parse_leaf};
use crate::model::{Signature, Type};

/// The stdin that gives a program these arguments.
pub fn encode(signature: &Signature, arguments: &[Value]) -> Vec<u8> {
    let mut out = Vec::new();
    for (parameter, argument) in signature.parameters.iter().zip(arguments) {
        write_value(&parameter.kind, argument, true, !parameter.square, &mut out);
    }
    out
}

fn write_value(kind: &Type, value: &Value, own_length: bool, item_lengths: bool, out: &mut Vec<u8>) {
    let _ = match value {
        Value::String(text) => writeln!(out, "{} {text}", text.len()),
        Value::Array(items) => {
            if own_length {
                let _ = writeln!(out, "{}", items.len());
            }
            if let Type::Array(kind) = kind
                && !matches!(**kind, Type::Int | Type::Long | Type::Float | Type::Bool)
            {
                return items.iter().for_each(|item| write_value(kind, item, item_lengths, true, out));
            }
            writeln!(out, "{}", items.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
        }
        word => writeln!(out, "{word}"),
    };
}

/// The arguments that [`encode`] wrote, or `None` if this is not such text.
pub fn decode(signature: &Signature, input: &[u8]) -> Option<Vec<Value>> {
    let mut rest = std::str::from_utf8(input).ok()?;
    let arguments = read_arguments(signature, &mut rest)?;
    rest.trim().is_empty().then_some(arguments)
}

pub(super) fn read_arguments(signature: &Signature, rest: &mut &str) -> Option<Vec<Value>> {
    signature.parameters.iter().map(|parameter| read_value(&parameter.kind, None, parameter.square, rest)).collect()
}

pub(super) fn word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_ascii_start();
    let (word, after) = text.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((text, ""));
    *rest = after;
    word
}

fn read_value(kind: &Type, length: Option<usize>, square: bool, rest: &mut &str) -> Option<Value> {
    match kind {
        Type::String | Type::Char => {
            let length = word(rest).parse().ok()?;
            let (text, after) = rest.split_at_checked(length)?;
            *rest = after;
            parse_leaf(kind, text).ok()
        }
        Type::List | Type::Tree => {
            let item = |word| if word == "null" { Some(Value::Null) } else { parse_leaf(&Type::Int, word).ok() };
            let items: Option<Value> = (0..word(rest).parse::<usize>().ok()?).map(|_| item(word(rest))).collect();
            items.filter(|items| fits(kind, items))
        }
        Type::Array(item) => {
            let length = length.or_else(|| word(rest).parse().ok())?;
            (0..length).map(|_| read_value(item, square.then_some(length), false, rest)).collect()
        }
        leaf => parse_leaf(leaf, word(rest)).ok(),
    }
}
