//! The values of function problems, and their form on stdin and stdout.

use std::io::Write;

use serde_json::Value;

use crate::model::{Signature, Type};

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
        Type::Array(_) => (None, "a list"),
    };
    value.ok_or_else(|| format!("`{text}` is not {wanted}"))
}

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
                && matches!(**kind, Type::Array(_) | Type::String)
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
    let arguments =
        signature.parameters.iter().map(|parameter| read_value(&parameter.kind, None, parameter.square, &mut rest));
    let arguments = arguments.collect::<Option<_>>()?;
    rest.trim().is_empty().then_some(arguments)
}

fn read_value(kind: &Type, length: Option<usize>, square: bool, rest: &mut &str) -> Option<Value> {
    fn word<'a>(rest: &mut &'a str) -> &'a str {
        let text = rest.trim_ascii_start();
        let (word, after) = text.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((text, ""));
        *rest = after;
        word
    }
    match kind {
        Type::String => {
            let length = word(rest).parse().ok()?;
            let (text, after) = rest.split_at_checked(length)?;
            *rest = after;
            Some(text.into())
        }
        Type::Array(item) => {
            let length = length.or_else(|| word(rest).parse().ok())?;
            (0..length).map(|_| read_value(item, square.then_some(length), false, rest)).collect()
        }
        leaf => parse_leaf(leaf, word(rest)).ok(),
    }
}

/// The stdin for what a generator printed: a JSON object of arguments by name, or that stdin itself.
pub fn from_generator(signature: &Signature, printed: Vec<u8>) -> Result<Vec<u8>, String> {
    if decode(signature, &printed).is_some() {
        return Ok(printed);
    }
    let object: Value = serde_json::from_slice(&printed).map_err(|cause| format!("it is no JSON object ({cause})"))?;
    let arguments = signature.parameters.iter().map(|parameter| {
        let value = object.get(&parameter.name).filter(|value| fits(&parameter.kind, value));
        value.cloned().ok_or_else(|| format!("`{}` is missing or of another type", parameter.name))
    });
    Ok(encode(signature, &arguments.collect::<Result<Vec<_>, _>>()?))
}

/// A printed result: JSON, as drivers print it, or else plain words with a row or a string to a line.
pub fn parse_result(kind: &Type, output: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(output).ok()?;
    match serde_json::from_str(text) {
        Ok(Value::Null) => None,
        Ok(json) if fits(kind, &json) => Some(json),
        Ok(Value::Array(_)) if *kind != Type::String => None,
        _ => parse_plain(kind, text.trim_end_matches(['\r', '\n'])),
    }
}

pub fn is_json_of(kind: &Type, output: &[u8]) -> bool {
    serde_json::from_slice(output).is_ok_and(|json| fits(kind, &json))
}

fn fits(kind: &Type, value: &Value) -> bool {
    match kind {
        Type::Int | Type::Long => value.is_i64(),
        Type::Float => value.is_number(),
        Type::Bool => value.is_boolean(),
        Type::String => value.is_string(),
        Type::Array(item) => value.as_array().is_some_and(|items| items.iter().all(|value| fits(item, value))),
    }
}

fn parse_plain(kind: &Type, text: &str) -> Option<Value> {
    match kind {
        Type::Array(item) if matches!(**item, Type::Array(_) | Type::String) => {
            text.lines().map(|line| parse_plain(item, line)).collect()
        }
        Type::Array(item) => text.split_ascii_whitespace().map(|word| parse_plain(item, word)).collect(),
        leaf => parse_leaf(leaf, text).ok(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn arguments_survive_their_form_on_stdin() {
        let signature = "f(a: int[][], b: string[], c: bool, d: float) -> int".parse().unwrap();
        let arguments = [json!([[1, -2], []]), json!(["é \n", ""]), json!(true), json!(0.5)];
        let input = encode(&signature, &arguments);
        assert_eq!(String::from_utf8_lossy(&input), "2\n2\n1 -2\n0\n\n2\n4 é \n\n0 \ntrue\n0.5\n");
        assert_eq!(decode(&signature, &input).unwrap(), arguments);
        let empty = [json!([]), json!([]), json!(false), json!(1.5)];
        assert_eq!(String::from_utf8_lossy(&encode(&signature, &empty)), "0\n0\nfalse\n1.5\n");
    }

    #[test]
    fn a_result_is_json_or_plain_and_a_stubs_null_is_neither() {
        let rows = "int[][]".parse().unwrap();
        assert_eq!(parse_result(&rows, b"[[1, 2], [3]]\n"), Some(json!([[1, 2], [3]])));
        assert_eq!(parse_result(&rows, b"1 2\n3\n"), Some(json!([[1, 2], [3]])));
        assert_eq!(parse_result(&Type::String, b"12\n"), Some(json!("12")));
        assert_eq!(parse_result(&Type::String, b"null\n"), None);
    }
}
