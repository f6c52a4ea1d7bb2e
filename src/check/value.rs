//! Comparison of a function's result as a value of its type.

use serde_json::Value;

use super::{Difference, quote, tokens};
use crate::function;
use crate::model::{Tolerance, Type};
use crate::text::count;

pub(super) fn compare(kind: &Type, tolerance: Tolerance, expected: &[u8], output: &[u8]) -> Option<Difference> {
    let message = match (function::parse_result(kind, expected), function::parse_result(kind, output)) {
        (Some(want), Some(got)) => match first_difference(kind.leaf(), tolerance, &want, &got)? {
            (path, cause) if path.is_empty() => cause,
            (path, cause) => format!("at {path}: {cause}"),
        },
        _ if output.trim_ascii() == b"null" => {
            format!("expected {}, but nothing was returned", quote(expected.trim_ascii()))
        }
        _ => format!("expected {}, got {}", quote(expected.trim_ascii()), quote(output.trim_ascii())),
    };
    Some(Difference { message, expected_at: 0, output_at: 0 })
}

/// The indices that lead to it, and what it is.
fn first_difference(leaf: &Type, tolerance: Tolerance, want: &Value, got: &Value) -> Option<(String, String)> {
    if let (Value::Array(want), Value::Array(got)) = (want, got) {
        if want.len() != got.len() {
            return Some((String::new(), format!("expected {}, got {}", count(want.len(), "item"), got.len())));
        }
        return want.iter().zip(got).enumerate().find_map(|(index, (want, got))| {
            first_difference(leaf, tolerance, want, got).map(|(path, cause)| (format!("[{index}]{path}"), cause))
        });
    }
    let detail = match (leaf, want.as_f64(), got.as_f64()) {
        (Type::Float, Some(want), Some(got)) => tokens::within(tolerance, want, got).err()?,
        _ => (want != got).then(String::new)?,
    };
    let show = |value: &Value| quote(value.to_string().as_bytes());
    Some((String::new(), format!("expected {}, got {}{detail}", show(want), show(got))))
}
