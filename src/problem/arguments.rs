//! Reads the arguments and results of function problems by their types.

use serde_json::Value;

use crate::model::{Signature, Type};
use crate::yaml::{Node, Reader};
use crate::{function, text};

/// The stdin for a case's `args`.
pub fn read(reader: &mut Reader<'_>, node: &Node, signature: &Signature) -> Option<Vec<u8>> {
    if !node.is_map() {
        return reader.accept(node, Err(format!("`args` should be a map by parameter name, not {}", node.shape())));
    }
    let names = || signature.parameters.iter().map(|parameter| parameter.name.as_str());
    for entry in node.entries().iter().filter(|entry| &*entry.key != "<<" && !names().any(|name| *name == *entry.key)) {
        let advice =
            text::closest(&entry.key, names()).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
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

pub fn read_value(reader: &mut Reader<'_>, node: &Node, kind: &Type) -> Option<Value> {
    let Type::Array(item) = kind else {
        let text = reader.scalar(node, "this")?;
        return reader.accept(node, function::parse_leaf(kind, text));
    };
    let values: Vec<_> = reader.list(node, "this")?.iter().map(|node| read_value(reader, node, item)).collect();
    values.into_iter().collect()
}
