//! Comparison of a Python expression's value, or of the exception that it raises.
//!
//! The driver prints a value as a literal, and an exception as `raises` with the names of its class and its bases.

use std::collections::{BTreeMap, BTreeSet};

use super::literal::Literal;
use super::{Difference, quote, tokens};
use crate::model::Tolerance;
use crate::text::count;

/// An answer that starts so names an exception.
pub const RAISES: &str = "raises ";

pub(super) fn compare(tolerance: Tolerance, expected: &[u8], output: &[u8]) -> Option<Difference> {
    let (expected, output) = (String::from_utf8_lossy(expected), String::from_utf8_lossy(output));
    let (expected, output) = (expected.trim(), output.trim());
    let shown = |text: &str| quote(text.as_bytes());
    let message = match (expected.strip_prefix(RAISES), output.strip_prefix(RAISES)) {
        (Some(wanted), Some(classes)) if classes.split(' ').any(|class| class == wanted) => return None,
        (Some(wanted), Some(classes)) => {
            format!("it should raise {wanted}, and raised {}", shown(classes.split(' ').next().unwrap_or_default()))
        }
        _ if output.is_empty() => "it ended before the expression had a value".to_owned(),
        (Some(wanted), None) => format!("it should raise {wanted}, and gave {}", shown(output)),
        _ => match (Literal::parse(expected), Literal::parse(output)) {
            (Ok(want), Ok(got)) => match first_difference(tolerance, &want, &got)? {
                (path, cause) if path.is_empty() => cause,
                (path, cause) => format!("at {path}: {cause}"),
            },
            _ => format!("expected {}, got {}", shown(expected), shown(output)),
        },
    };
    Some(Difference { message, expected_at: 0, output_at: 0 })
}

/// The indices and keys that lead to it, and what it is.
fn first_difference(tolerance: Tolerance, want: &Literal, got: &Literal) -> Option<(String, String)> {
    let show = |value: &Literal| quote(value.to_string().as_bytes());
    let within = |step: String, want, got| {
        first_difference(tolerance, want, got).map(|(path, cause)| (format!("[{step}]{path}"), cause))
    };
    let cause = match (want, got) {
        (Literal::List(want), Literal::List(got)) | (Literal::Tuple(want), Literal::Tuple(got)) => {
            if want.len() == got.len() {
                return want
                    .iter()
                    .zip(got)
                    .enumerate()
                    .find_map(|(at, (want, got))| within(at.to_string(), want, got));
            }
            format!("expected {}, got {}", count(want.len(), "item"), got.len())
        }
        (Literal::Set(want), Literal::Set(got)) => unshared("item", want.iter(), got.iter())?,
        (Literal::Dict(want), Literal::Dict(got)) => {
            match unshared("key", want.iter().map(|it| &it.0), got.iter().map(|it| &it.0)) {
                Some(cause) => cause,
                None => {
                    let got: BTreeMap<_, _> = got.iter().map(|(key, value)| (key.key(), value)).collect();
                    let step = |key: &Literal| crate::text::excerpt(key.to_string().as_bytes(), 1, 40);
                    return want.iter().find_map(|(key, want)| within(step(key), want, got[&key.key()]));
                }
            }
        }
        _ if want.key() == got.key() && want.as_number().is_some() == got.as_number().is_some() => return None,
        (Literal::Float(number), _) if got.as_number().is_some() => {
            let detail = tokens::within(tolerance, *number, got.as_number()?).err()?;
            format!("expected {}, got {}{detail}", show(want), show(got))
        }
        (_, Literal::None) => format!("expected {}, but nothing was returned", show(want)),
        _ if want.kind() != got.kind() && *want != Literal::None => {
            format!("expected {} {}, got {} {}", want.kind(), show(want), got.kind(), show(got))
        }
        _ => format!("expected {}, got {}", show(want), show(got)),
    };
    Some((String::new(), cause))
}

/// Says what only one side has.
fn unshared<'a>(
    noun: &str,
    want: impl Iterator<Item = &'a Literal> + Clone,
    got: impl Iterator<Item = &'a Literal> + Clone,
) -> Option<String> {
    let wanted: BTreeSet<_> = want.clone().map(Literal::key).collect();
    let given: BTreeSet<_> = got.clone().map(Literal::key).collect();
    let missing = want.filter(|it| !given.contains(&it.key())).map(|it| (it, "is missing"));
    let (value, fault) =
        missing.chain(got.filter(|it| !wanted.contains(&it.key())).map(|it| (it, "should not be there"))).next()?;
    Some(format!("the {noun} {} {fault}", quote(value.to_string().as_bytes())))
}
