//! Reads the calls of a class, and their results.

use serde_json::Value;

use super::{read_items, read_value};
use crate::function::{self, MethodCall};
use crate::model::{Data, Signature};
use crate::text::count;
use crate::yaml::{Node, Reader};

/// The stdin for a case's `calls`.
pub fn read(reader: &mut Reader<'_>, node: &Node, class: &Signature) -> Option<Vec<u8>> {
    let items = reader.list(node, "`calls`")?;
    if items.is_empty() {
        return reader.accept(node, Err(format!("`calls` starts with the constructor `{}`", class.name)));
    }
    let calls: Vec<_> = items.iter().enumerate().map(|(position, it)| read_call(reader, it, class, position)).collect();
    Some(function::encode_calls(class, &calls.into_iter().collect::<Option<Vec<_>>>()?))
}

fn read_call(reader: &mut Reader<'_>, node: &Node, class: &Signature, position: usize) -> Option<MethodCall> {
    let items = reader.list(node, "a call, such as `[add, 2]`,")?;
    let parts = items.split_first().ok_or_else(|| "a call starts with a name, as in `[add, 2]`".to_owned());
    let (name, arguments) = reader.accept(node, parts)?;
    let name = reader.scalar(name, "the name in a call")?;
    let routine = reader.accept(node, function::find_routine(class, name, position, Some(arguments.len())))?;
    let pairs = class.routine(routine).parameters.iter().zip(arguments);
    let arguments = pairs.map(|(parameter, node)| read_value(reader, node, &parameter.kind)).collect::<Option<_>>()?;
    Some(MethodCall { routine, arguments })
}

/// A case's `expected`, by the types of its calls where those are at hand.
pub fn read_results(reader: &mut Reader<'_>, node: &Node, class: &Signature, input: &Data) -> Option<Value> {
    let calls = if let Data::Bytes(input) = input { function::decode_calls(class, input) } else { None };
    let Some(calls) = calls else { return read_items(reader, node, read_untyped) };
    let results = reader.list(node, "`expected`")?;
    if results.len() != calls.len() {
        let (results, calls) = (count(results.len(), "result"), count(calls.len(), "call"));
        let cause =
            format!("`expected` has {results} for {calls}; write `null` for the constructor and a `void` method");
        return reader.accept(node, Err(cause));
    }
    let pairs = calls.iter().zip(&*results);
    pairs.map(|(call, node)| read_value(reader, node, &class.routine(call.routine).returns)).collect()
}

/// Text becomes a number or a boolean only if it can be had back, in case it turns out to be a string.
fn read_untyped(reader: &mut Reader<'_>, node: &Node) -> Option<Value> {
    let Some(text) = node.text() else { return read_items(reader, node, read_untyped) };
    let word = serde_json::from_str::<Value>(text).ok().filter(|word| word.is_number() || word.is_boolean());
    let word = word.filter(|word| serde_json::to_string(word).is_ok_and(|printed| printed == text));
    Some(if node.is_null() { Value::Null } else { word.unwrap_or_else(|| text.into()) })
}
