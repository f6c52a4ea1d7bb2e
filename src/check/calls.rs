//! Comparison of the results of a sequence of calls, which finds the first call that goes wrong.

use serde_json::Value;

use super::{Mismatch, quote, value};
use crate::function::{self, MethodCall};
use crate::model::{Signature, Tolerance, Type};
use crate::text::{self, count};

const EARLIER_CALLS: usize = 6;
const WIDEST_RESULT: usize = 80;

pub fn compare_calls(
    class: &Signature,
    calls: &[MethodCall],
    tolerance: Tolerance,
    expected: &[u8],
    output: &[u8],
) -> Option<Mismatch> {
    let printed = serde_json::from_slice::<Vec<Value>>(output).ok().filter(|results| results.len() == calls.len());
    let Some((want, got)) = function::answer_to_calls(class, calls, expected).zip(printed) else {
        let message =
            format!("expected a list of {}, got {}", count(calls.len(), "result"), quote(output.trim_ascii()));
        return Some(Mismatch { message, diff: String::new() });
    };
    let returns = |index: usize| &class.routine(calls[index].routine).returns;
    let (index, fault) = (0..calls.len()).find_map(|index| {
        let (kind, want, got) = (returns(index), &want[index], &got[index]);
        let fault = match function::fits(kind, got) {
            true => value::first_difference(kind.leaf(), tolerance, want, got, kind.depth())?,
            false => value::of_other_type(kind, want.to_string().as_bytes(), got.to_string().as_bytes()),
        };
        Some((index, fault))
    })?;
    let line = |sign: char, index: usize, result: &Value| {
        let call = calls[index].shown(class);
        match (returns(index), result) {
            (Type::Void, Value::Null) => format!("{sign}{call}"),
            _ => format!("{sign}{call} -> {}", text::excerpt(result.to_string().as_bytes(), 1, WIDEST_RESULT)),
        }
    };
    let first = index.saturating_sub(EARLIER_CALLS);
    let mut lines = Vec::from_iter((first > 0).then(|| format!("@@ from call {} @@", first + 1)));
    lines.extend((first..index).map(|earlier| line(' ', earlier, &want[earlier])));
    lines.extend([line('-', index, &want[index]), line('+', index, &got[index])]);
    let message = format!("call {}, `{}`: {}", index + 1, calls[index].shown(class), fault.message());
    Some(Mismatch { message, diff: lines.join("\n") + &fault.drawings })
}
