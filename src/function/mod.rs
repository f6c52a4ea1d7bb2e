//! The values of function problems, and their form on stdin and stdout.

mod calls;
mod drawing;
mod stdin;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use calls::{MethodCall, answer_to_calls, decode_calls, encode_calls, find_routine, unfinished_call};
pub use drawing::drawing;
pub use stdin::{decode, encode};
pub use tree::{Tree, TreeNode};
pub use value::{ENDLESS, MOST_NODES, NO_NODE, fits, is_json_of, parse_leaf, parse_result};

use serde_json::Value;

use crate::model::{Signature, Type};

/// Whether stdin that was not made here must be checked, since a driver would crash on a malformed tree or call.
pub fn needs_checked_input(signature: &Signature) -> bool {
    signature.is_class() || [Type::Char, Type::List, Type::Tree].iter().any(|leaf| signature.uses(leaf))
}

/// The same stdin with the line breaks where drivers expect them, or `None` if it does not suit the signature.
pub fn checked_input(signature: &Signature, input: &[u8]) -> Option<Vec<u8>> {
    match signature.is_class() {
        true => Some(encode_calls(signature, &decode_calls(signature, input)?)),
        false => Some(encode(signature, &decode(signature, input)?)),
    }
}

/// The stdin for what a generator printed: a JSON object of arguments by name or with `calls`, or that stdin itself.
pub fn from_generator(signature: &Signature, printed: Vec<u8>) -> Result<Vec<u8>, String> {
    if let Some(checked) = checked_input(signature, &printed) {
        return Ok(if needs_checked_input(signature) { checked } else { printed });
    }
    let object: Value = serde_json::from_slice(&printed).map_err(|cause| format!("it is no JSON object ({cause})"))?;
    if signature.is_class() {
        return Ok(encode_calls(signature, &calls::from_json(signature, &object["calls"])?));
    }
    let arguments = signature.parameters.iter().map(|parameter| {
        let value = object.get(&parameter.name).filter(|value| fits(&parameter.kind, value));
        value.cloned().ok_or_else(|| format!("`{}` is missing or of another type", parameter.name))
    });
    Ok(encode(signature, &arguments.collect::<Result<Vec<_>, _>>()?))
}
