//! Comparison of a function's result as a value of its type.

use serde_json::Value;

use super::{Difference, Mismatch, diff, quote, tokens};
use crate::function::{self, ENDLESS, MOST_NODES, NO_NODE, Tree};
use crate::model::{Tolerance, Type};
use crate::text::count;

/// A longer way down a tree is given only by its depth.
const LONGEST_PATH: usize = 8;

/// Where two values first differ.
pub(super) struct Fault {
    /// The indices or links that lead there.
    path: String,
    cause: String,
    /// Lines of a diff that draw the two trees in which it lies, if it lies in trees.
    pub drawings: String,
}

impl Fault {
    fn new(cause: String) -> Self {
        Self { path: String::new(), cause, drawings: String::new() }
    }

    pub fn message(&self) -> String {
        if self.path.is_empty() { self.cause.clone() } else { format!("at {}: {}", self.path, self.cause) }
    }
}

pub(super) fn compare(kind: &Type, tolerance: Tolerance, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    let fault = match (function::parse_result(kind, expected), function::parse_result(kind, output)) {
        (Some(want), Some(got)) => first_difference(kind.leaf(), tolerance, &want, &got, kind.depth())?,
        _ => of_other_type(kind, expected, output),
    };
    let difference = Difference { message: fault.message(), expected_at: 0, output_at: 0 };
    let mismatch = difference.with_diff(expected, output, diff::Blanks::None);
    Some(Mismatch { diff: mismatch.diff + &fault.drawings, ..mismatch })
}

/// The fault of an output that is no value of the type.
pub(super) fn of_other_type(kind: &Type, expected: &[u8], output: &[u8]) -> Fault {
    let (expected, output) = (quote(expected.trim_ascii()), output.trim_ascii());
    let has = |word: &str| kind.has_nodes() && memchr::memmem::find(output, format!("\"{word}\"").as_bytes()).is_some();
    Fault::new(if output == b"null" {
        format!("expected {expected}, but nothing was returned")
    } else if has(ENDLESS) {
        format!("expected {expected}, got a {} that has a cycle or more than {MOST_NODES} nodes", kind.leaf())
    } else if has(NO_NODE) {
        let links = if *kind.leaf() == Type::List { "`next`" } else { "`left` and `right`" };
        format!("expected {expected}, got something other than nodes with a number `val`, and {links}")
    } else {
        format!("expected {expected}, got {}", quote(output))
    })
}

/// Both values are `depth` arrays around values of the type `leaf`.
pub(super) fn first_difference(
    leaf: &Type,
    tolerance: Tolerance,
    want: &Value,
    got: &Value,
    depth: usize,
) -> Option<Fault> {
    if (leaf, depth) == (&Type::Tree, 0) {
        return in_trees(&Tree::of(want)?, &Tree::of(got)?);
    }
    if let (Value::Array(want), Value::Array(got)) = (want, got) {
        if want.len() != got.len() {
            let noun = if (leaf, depth) == (&Type::List, 0) { "node" } else { "item" };
            return Some(Fault::new(format!("expected {}, got {}", count(want.len(), noun), got.len())));
        }
        return want.iter().zip(got).enumerate().find_map(|(index, (want, got))| {
            let fault = first_difference(leaf, tolerance, want, got, depth.saturating_sub(1))?;
            let dot = if fault.path.starts_with(char::is_alphabetic) { ", " } else { "" };
            Some(Fault { path: format!("[{index}]{dot}{}", fault.path), ..fault })
        });
    }
    let detail = match (leaf, want.as_f64(), got.as_f64()) {
        (Type::Float, Some(want), Some(got)) => tokens::within(tolerance, want, got).err()?,
        _ => (want != got).then(String::new)?,
    };
    let show = |value: &Value| quote(value.to_string().as_bytes());
    Some(Fault::new(format!("expected {}, got {}{detail}", show(want), show(got))))
}

/// Up to their first difference, both trees have the same nodes at the same indices.
fn in_trees(want: &Tree, got: &Tree) -> Option<Fault> {
    let values = |slot: Option<(usize, usize)>| {
        [want, got].map(|tree| {
            let place = slot.map_or(tree.root, |(parent, side)| tree.nodes[parent].children[side]);
            place.map(|index| tree.nodes[index].value)
        })
    };
    let mut slots = [None].into_iter().chain((0..want.nodes.len()).flat_map(|it| [Some((it, 0)), Some((it, 1))]));
    let slot = slots.find(|&slot| values(slot)[0] != values(slot)[1])?;
    let mut parents = vec![None; want.nodes.len()];
    for (parent, node) in want.nodes.iter().enumerate() {
        (0..2).for_each(|side| node.children[side].into_iter().for_each(|it| parents[it] = Some((parent, side))));
    }
    let steps: Vec<_> = std::iter::successors(slot, |&(node, _)| parents[node]).collect();
    let path = match steps.len() {
        0..=LONGEST_PATH => steps.iter().rev().fold("root".to_owned(), |path, it| path + [".left", ".right"][it.1]),
        depth => format!("depth {depth}"),
    };
    let [wanted, found] = values(slot).map(|value| value.map_or("no node".into(), |value| format!("`{value}`")));
    let drawn = |sign, tree| function::drawing(tree).into_iter().map(move |line| format!("\n{sign}{line}"));
    let drawings: String = drawn('-', want).chain(drawn('+', got)).collect();
    let is_worth_drawing = want.nodes.len().max(got.nodes.len()) > 1;
    let drawings = if is_worth_drawing { format!("\n@@ as trees @@{drawings}") } else { String::new() };
    Some(Fault { path, cause: format!("expected {wanted}, got {found}"), drawings })
}
