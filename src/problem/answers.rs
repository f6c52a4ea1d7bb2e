//! Writes answers back into a problem file.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::{case_io, native};
use crate::error::{Error, Result};
use crate::model::{Case, Checker, Part, Problem};
use crate::yaml::{self, Document, NewValue, Node};
use crate::{function, text};

/// An output of the reference that is to become an answer.
pub struct NewAnswer<'a> {
    pub case: &'a Case,
    /// The case's place in its file.
    pub position: usize,
    /// `None` for the exit code.
    pub part: Option<&'a Part>,
    pub output: &'a [u8],
}

/// The bytes of `file` with these answers.
pub fn with_answers(problem: &Problem, file: &Path, answers: &[NewAnswer]) -> Result<Vec<u8>> {
    let original = Document::open(file)?;
    let cases = native::case_nodes(&original);
    // By whether the key lies in `expected_files`, and by the key.
    let mut edits: BTreeMap<(bool, String), BTreeMap<usize, NewValue>> = BTreeMap::new();
    for answer in answers {
        let position = answer.position;
        let refuse = |cause| Error::input(format!("the answer to case {} of this file {cause}", position + 1)).at(file);
        let key = match answer.part {
            None => (false, "exit_code".to_owned()),
            Some(Part::Stdout) => (false, "expected".to_owned()),
            Some(Part::Stderr) => (false, "expected_stderr".to_owned()),
            Some(Part::File(name)) => {
                let entries = cases.get(position).into_iter().flat_map(|case| case.at("expected_files").entries());
                let mut keys = entries.map(|it| it.key.to_string());
                (true, keys.find(|key| case_io::file_name(key).as_ref() == Ok(name)).unwrap_or_else(|| name.clone()))
            }
        };
        edits.entry(key).or_default().insert(position, value(problem, answer).map_err(refuse)?);
    }
    let (mut edited, mut bytes, count) = (None, Vec::new(), edits.len());
    for (((is_file, key), values), number) in edits.into_iter().zip(1..) {
        let maps = |document: &Document| {
            let inner = |case: Node| if is_file { case.at("expected_files").clone() } else { case };
            native::case_nodes(document).into_iter().map(inner).collect()
        };
        bytes = yaml::set_values(edited.as_ref().unwrap_or(&original), maps, &key, &values)?;
        if is_file || number < count {
            edited = Some(Document::parse(file, bytes.clone())?);
        }
    }
    // An anchor can make an expected file and a given one the same text.
    let keeps_files = |(old, new): (&Node, Node)| {
        old.get("files").zip(new.get("files")).is_none_or(|(old, new)| old.same_data(new, ""))
    };
    if !edited.is_none_or(|edited| cases.iter().zip(native::case_nodes(&edited)).all(keeps_files)) {
        return Err(Error::input(
            "`expected_files` cannot be set without changing `files` through an anchor; the file is as it was",
        )
        .at(file));
    }
    Ok(bytes)
}

fn value(problem: &Problem, &NewAnswer { case, part, output, .. }: &NewAnswer) -> Result<NewValue, String> {
    let is_stdout = part == Some(&Part::Stdout);
    if let Some(signature) = problem.rules.signature.as_ref().filter(|_| is_stdout) {
        let result = function::parse_result(signature.judged(), output);
        return result
            .map(from_json)
            .ok_or_else(|| format!("is `{}`, which is not of the signature's type", text::excerpt(output, 1, 60)));
    }
    let advice = if is_stdout { "give the case an `expected_file`" } else { "write `{from: PATH}` in its place" };
    let text = std::str::from_utf8(output).map_err(|_| format!("is not UTF-8 text; {advice}"))?;
    let checker = problem.rules.output_checker(&case.checker);
    if matches!(checker, Checker::Exact | Checker::Program(_) | Checker::Partial(crate::model::Search::Extract(_), _))
        && part.is_some()
        || matches!(part, Some(Part::File(_) | Part::Stderr))
    {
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
        Value::Null => NewValue::Null,
        word => NewValue::Text(word.to_string()),
    }
}
