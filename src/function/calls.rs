//! A sequence of calls of a class.
//!
//! On stdin it is the number of calls on a line, and for each call its name on a line and then its arguments. The
//! results are printed as one JSON list, with `null` for the constructor and for a `void` method.

use serde_json::Value;

use super::stdin::{encode, read_arguments, word};
use super::tree::is_int;
use super::value::{fits, parse_leaf};
use crate::model::{Signature, Type};
use crate::text;

/// Up to this many calls, drivers print each result at once. For more, that would cost too much of the student's time.
const MOST_FLUSHED_CALLS: usize = 1000;
const WIDEST_ARGUMENTS: usize = 60;

#[derive(Debug, Clone, PartialEq)]
pub struct MethodCall {
    /// Its index among the class's routines, so 0 for the constructor.
    pub routine: usize,
    pub arguments: Vec<Value>,
}

impl MethodCall {
    /// Such as `add(2)`: short, and safe to show.
    pub fn shown(&self, class: &Signature) -> String {
        let arguments = text::excerpt(self.arguments_text().as_bytes(), 1, WIDEST_ARGUMENTS);
        format!("{}({arguments})", class.routine(self.routine).name)
    }

    /// The same with nothing left out.
    pub fn in_full(&self, class: &Signature) -> String {
        format!("{}({})", class.routine(self.routine).name, self.arguments_text())
    }

    fn arguments_text(&self) -> String {
        self.arguments.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// The index of the routine that the call at `position` names. `given` is its number of arguments, if that is known.
pub fn find_routine(class: &Signature, name: &str, position: usize, given: Option<usize>) -> Result<usize, String> {
    let Some(index) = class.routines().position(|routine| routine.name == name) else {
        let meant = text::closest(name, class.routines().map(|routine| &*routine.name));
        let advice = text::suggestion(meant);
        return Err(format!("`{}` has no method `{}`{advice}", class.name, text::excerpt(name.as_bytes(), 1, 60)));
    };
    let wanted = class.routine(index).parameters.len();
    match given {
        _ if (index == 0) != (position == 0) => {
            Err(format!("the first call, and no other, is the constructor `{}`", class.name))
        }
        Some(given) if given != wanted => {
            Err(format!("`{name}` takes {}, not {given}", text::count(wanted, "argument")))
        }
        _ => Ok(index),
    }
}

pub fn encode_calls(class: &Signature, calls: &[MethodCall]) -> Vec<u8> {
    let mut out = format!("{}\n", calls.len()).into_bytes();
    for call in calls {
        let routine = class.routine(call.routine);
        out.extend(routine.name.bytes().chain([b'\n']).chain(encode(routine, &call.arguments)));
    }
    out
}

/// The calls that [`encode_calls`] wrote, or `None` if this is not such text.
pub fn decode_calls(class: &Signature, input: &[u8]) -> Option<Vec<MethodCall>> {
    let mut rest = std::str::from_utf8(input).ok()?;
    let count = word(&mut rest).parse().ok().filter(|&count: &usize| count > 0)?;
    let calls = (0..count).map(|position| {
        let routine = find_routine(class, word(&mut rest), position, None).ok()?;
        Some(MethodCall { routine, arguments: read_arguments(class.routine(routine), &mut rest)? })
    });
    calls.collect::<Option<_>>().filter(|_| rest.trim().is_empty())
}

/// Reads a list such as `[["Counter", 5], ["total"]]`.
pub(super) fn from_json(class: &Signature, calls: &Value) -> Result<Vec<MethodCall>, String> {
    let calls = calls.as_array().filter(|calls| !calls.is_empty()).ok_or("`calls` is missing, empty or no list")?;
    let read = |position: usize, call: &Value| -> Result<_, String> {
        let Some((Value::String(name), arguments)) = call.as_array().and_then(|items| items.split_first()) else {
            return Err("it is not a list of a name and arguments".into());
        };
        let routine = find_routine(class, name, position, Some(arguments.len()))?;
        let mut pairs = class.routine(routine).parameters.iter().zip(arguments);
        match pairs.find(|(it, value)| !fits(&it.kind, value) || it.kind == Type::Int && !is_int(value)) {
            Some((parameter, _)) => Err(format!("`{}` is of another type", parameter.name)),
            None => Ok(MethodCall { routine, arguments: arguments.to_vec() }),
        }
    };
    let numbered = |(position, call)| read(position, call).map_err(|cause| format!("call {}: {cause}", position + 1));
    calls.iter().enumerate().map(numbered).collect()
}

/// The expected result of each call, or `None` if the answer does not suit the calls.
pub fn answer_to_calls(class: &Signature, calls: &[MethodCall], answer: &[u8]) -> Option<Vec<Value>> {
    let results = serde_json::from_slice::<Vec<Value>>(answer).ok().filter(|results| results.len() == calls.len())?;
    calls.iter().zip(results).map(|(call, result)| typed(&class.routine(call.routine).returns, result)).collect()
}

/// An answer that was read before its calls were generated may have `12` for the string "12".
fn typed(kind: &Type, value: Value) -> Option<Value> {
    match (kind, value) {
        (_, value) if fits(kind, &value) => Some(value),
        (Type::Array(item), Value::Array(items)) => items.into_iter().map(|value| typed(item, value)).collect(),
        (_, Value::String(text)) => parse_leaf(kind, &text).ok(),
        (_, word @ (Value::Number(_) | Value::Bool(_))) => parse_leaf(kind, &word.to_string()).ok(),
        _ => None,
    }
}

/// How many of `count` calls had ended when a driver stopped with this output, if that can be told.
pub fn unfinished_call(count: usize, output: &[u8]) -> Option<usize> {
    let results = |json: &[u8]| Some(serde_json::from_slice::<Vec<Value>>(json).ok()?.len());
    let so_far = output.strip_suffix(b",").or((output == b"[").then_some(output));
    so_far.map_or_else(|| results(output), |it| results(&[it, b"]"].concat()).filter(|_| count <= MOST_FLUSHED_CALLS))
}
