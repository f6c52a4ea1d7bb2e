//! Reads the arguments and results of function problems by their types.

pub mod calls;

use serde_json::Value;

use crate::function::{self, MOST_NODES, Tree};
use crate::model::{Data, Problem, Signature, Type};
use crate::yaml::{Node, Reader};
use crate::{files, text};

/// The stdin for a case's `args`.
pub fn read(reader: &mut Reader<'_>, node: &Node, signature: &Signature) -> Option<Vec<u8>> {
    if !node.is_map() {
        return reader.accept(node, Err(format!("`args` should be a map by parameter name, not {}", node.shape())));
    }
    let names = || signature.parameters.iter().map(|parameter| parameter.name.as_str());
    for entry in node.pairs().filter(|entry| !names().any(|name| *name == *entry.key)) {
        let advice = text::suggestion(text::closest(&entry.key, names()));
        reader.fault_at(entry.key_span.start, format!("`{}` has no parameter `{}`{advice}", signature.name, entry.key));
    }
    let mut arguments = Vec::new();
    for parameter in &signature.parameters {
        let given = node.entry(&parameter.name).ok_or_else(|| format!("the argument `{}` is missing", parameter.name));
        arguments
            .extend(reader.accept(node, given).and_then(|entry| read_value(reader, &entry.value, &parameter.kind)));
    }
    (arguments.len() == signature.parameters.len()).then(|| function::encode(signature, &arguments))
}

/// Stdin that the teacher wrote out. A fault in it is found here, where it cannot be taken for a student's crash.
pub fn check_stdin(reader: &mut Reader<'_>, node: &Node, data: Data, problem: &Problem) -> Option<Data> {
    let Some(signature) = problem.rules.signature.as_ref().filter(|it| function::needs_checked_input(it)) else {
        return Some(data);
    };
    let written = match &data {
        Data::Bytes(bytes) => bytes.to_vec(),
        data => {
            reader.accept(node, files::read(data.path()?, Data::LARGEST_FILE).map_err(|error| error.to_string()))?
        }
    };
    let key = if signature.is_class() { "calls" } else { "args" };
    let checked = function::checked_input(signature, &written)
        .ok_or_else(|| format!("this is not the stdin of `{}`; `{key}` is the easier way to write it", signature.name));
    reader.accept(node, checked).map(|checked| if checked == written { data } else { Data::Bytes(checked.into()) })
}

pub fn read_value(reader: &mut Reader<'_>, node: &Node, kind: &Type) -> Option<Value> {
    match kind {
        Type::Void if node.is_null() => Some(Value::Null),
        Type::Array(item) => read_items(reader, node, |reader, node| read_value(reader, node, item)),
        Type::List | Type::Tree => read_nodes(reader, node, kind),
        leaf => {
            let text = reader.scalar(node, "this")?;
            reader.accept(node, function::parse_leaf(leaf, text))
        }
    }
}

/// Reads every item, so that each fault is found.
fn read_items(
    reader: &mut Reader<'_>,
    node: &Node,
    read_item: impl Fn(&mut Reader<'_>, &Node) -> Option<Value>,
) -> Option<Value> {
    let values: Vec<_> = reader.list(node, "this")?.iter().map(|node| read_item(reader, node)).collect();
    values.into_iter().collect()
}

fn read_nodes(reader: &mut Reader<'_>, node: &Node, kind: &Type) -> Option<Value> {
    let is_tree = *kind == Type::Tree;
    let mut items = read_items(reader, node, |reader, node| {
        read_value(reader, node, if is_tree && node.is_null() { &Type::Void } else { &Type::Int })
    })?;
    if is_tree {
        let advice = "this tree has a value with no parent; in level order, a `null` has no places for children";
        items = reader.accept(node, Tree::of(&items).ok_or_else(|| advice.to_owned()))?.level_order();
    }
    let too_large = || format!("a {kind} has at most {MOST_NODES} nodes");
    reader.accept(node, function::fits(kind, &items).then_some(items).ok_or_else(too_large))
}
