//! Writes answers back into a problem file.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::native;
use crate::error::{Error, Result};
use crate::model::{Checker, Problem};
use crate::yaml::{self, Document, NewValue};
use crate::{function, text};

/// The bytes of `file` with these outputs of the reference as answers, by the position of their case.
pub fn with_answers(problem: &Problem, file: &Path, outputs: &BTreeMap<usize, &[u8]>) -> Result<Vec<u8>> {
    let mut values = BTreeMap::new();
    for (&position, output) in outputs {
        let refuse = |cause| Error::input(format!("the answer to case {} of this file {cause}", position + 1)).at(file);
        values.insert(position, value(problem, output).map_err(refuse)?);
    }
    yaml::set_values(&Document::open(file)?, native::case_nodes, "expected", &values)
}

fn value(problem: &Problem, output: &[u8]) -> Result<NewValue, String> {
    if let Some(signature) = &problem.rules.signature {
        let result = function::parse_result(&signature.returns, output);
        return result
            .map(from_json)
            .ok_or_else(|| format!("is `{}`, which is not of the signature's type", text::excerpt(output, 1, 60)));
    }
    let text = std::str::from_utf8(output).map_err(|_| "is not UTF-8 text; give the case an `expected_file`")?;
    if matches!(problem.rules.checker, Checker::Exact | Checker::Program(_)) {
        return Ok(NewValue::Text(text.to_owned()));
    }
    // The other checkers do not mind blanks at the ends of lines, and without them the file is easier to read.
    let lines: Vec<&str> = text.trim_ascii_end().lines().map(str::trim_ascii_end).collect();
    Ok(NewValue::Text(lines.join("\n") + if lines.len() > 1 { "\n" } else { "" }))
}

fn from_json(value: Value) -> NewValue {
    match value {
        Value::Array(items) => NewValue::List(items.into_iter().map(from_json).collect()),
        Value::String(text) => NewValue::Text(text),
        word => NewValue::Text(word.to_string()),
    }
}
