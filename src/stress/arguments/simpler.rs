//! Simpler arguments: shorter lists and strings, smaller trees, and numbers nearer to 0.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::constraints::{Constraint, InferredConstraints, Tie, length};
use super::trees;
use crate::function;
use crate::model::{Type, towards};
use crate::stress::shrink::stretches;

/// Only this many lists, and this many other values, of each argument get a shrinking pass.
const MOST_PLACES: usize = 100;

/// The indices that lead to a value, the first being that of the argument.
type Path = Vec<usize>;
type Edits = Box<dyn Iterator<Item = Value> + Send>;

/// One way to make arguments simpler, and what it gives.
pub type ArgumentPass = Box<dyn Iterator<Item = Vec<Value>> + Send>;

pub fn passes(constraints: &Arc<InferredConstraints>, arguments: Vec<Value>) -> Vec<ArgumentPass> {
    // A generator's input may break an inferred constraint, and must still be able to shrink.
    let allowed = if constraints.are_hints { usize::MAX } else { constraints.breaches(&arguments) };
    let (mut lists, mut leaves) = (Vec::new(), Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        let room = [lists.len(), leaves.len()].map(|length| length + MOST_PLACES);
        collect(argument, vec![index], &mut lists, &mut leaves, room);
    }
    lists.sort_by_key(Vec::len);
    let all = Arc::new(Value::Array(arguments));
    let shorter = lists.into_iter().map(|path| {
        let kind = &constraints.signature.parameters[path[0]].kind;
        match *kind.leaf() == Type::Tree && path.len() > kind.depth() {
            true => pruned(all.clone(), path),
            false => shorter(all.clone(), path, constraints.clone()),
        }
    });
    let plainer = leaves.into_iter().map(|path| plainer(all.clone(), path, constraints));
    let valid = |edits: Edits| {
        let constraints = constraints.clone();
        Box::new(edits.filter_map(move |all| {
            let Value::Array(arguments) = all else { return None };
            // A cut that is meant for a string or a row may also hit a char or a tree.
            let mut pairs = constraints.signature.parameters.iter().zip(&arguments);
            let fits = pairs.all(|(parameter, value)| function::fits(&parameter.kind, value));
            (fits && constraints.breaches(&arguments) <= allowed).then_some(arguments)
        })) as ArgumentPass
    };
    shorter.chain(plainer).map(valid).collect()
}

fn pruned(all: Arc<Value>, path: Path) -> Edits {
    Box::new(trees::smaller(at(&all, &path)).map(move |tree| {
        let mut edited = (*all).clone();
        *at_mut(&mut edited, &path) = tree;
        edited
    }))
}

fn collect(value: &Value, path: Path, lists: &mut Vec<Path>, leaves: &mut Vec<Path>, room: [usize; 2]) {
    if length(value).is_some() && lists.len() < room[0] {
        lists.push(path.clone());
    }
    match value {
        Value::Array(items) => (items.iter().enumerate().take(MOST_PLACES))
            .for_each(|(index, item)| collect(item, [&path[..], &[index]].concat(), lists, leaves, room)),
        _ if leaves.len() < room[1] => leaves.push(path),
        _ => {}
    }
}

fn at<'v>(all: &'v Value, path: &[usize]) -> &'v Value {
    path.iter().fold(all, |value, &index| &value[index])
}

fn at_mut<'v>(all: &'v mut Value, path: &[usize]) -> &'v mut Value {
    path.iter().fold(all, |value, &index| &mut value[index])
}

fn cut(value: &mut Value, gone: &Range<usize>) {
    match value {
        Value::Array(items) => drop(items.drain(gone.start.min(items.len())..gone.end.min(items.len()))),
        Value::String(text) => {
            *text = text.chars().enumerate().filter(|(index, _)| !gone.contains(index)).map(|(_, c)| c).collect();
        }
        _ => {}
    }
}

/// Removes a range from one list. Then also removes it from the other rows of its grid, or from lists of equal length.
fn shorter(all: Arc<Value>, path: Path, constraints: Arc<InferredConstraints>) -> Edits {
    let stretches = stretches(length(at(&all, &path)).unwrap_or_default());
    Box::new(stretches.flat_map(|gone| [(gone.clone(), false), (gone, true)]).filter_map(move |(gone, together)| {
        let mut edited = (*all).clone();
        match (&path[..], together) {
            (_, false) => cut(at_mut(&mut edited, &path), &gone),
            (&[own], true) => {
                cut(&mut edited[own], &gone);
                for tie in &constraints.ties {
                    match *tie {
                        Tie::SameLength(a, b) if a == own => cut(&mut edited[b], &gone),
                        Tie::Within { number, list, margin } if list == own => {
                            let most = length(&edited[own])? as i64 - margin;
                            let least = goal(&constraints.parameters[number], false);
                            edited[number] = edited[number].as_i64()?.min(most.max(least)).into();
                        }
                        _ => {}
                    }
                }
            }
            ([rows @ .., 0], true) => {
                at_mut(&mut edited, rows).as_array_mut()?.iter_mut().for_each(|row| cut(row, &gone))
            }
            _ => return None,
        }
        Some(edited)
    }))
}

/// The plainest number for a parameter. It is 0 only if a case has a 0, or a validator can check it.
fn goal(constraint: &Constraint, is_validated: bool) -> i64 {
    let (low, high) =
        constraint.whole.map(|(low, high)| (low as f64, high as f64)).or(constraint.real).unwrap_or((1.0, 1.0));
    if is_validated { 0 } else { i64::from(low > 0.0) - i64::from(high < 0.0) }
}

/// One value made plainer, alone or with its copies in all arguments, since a fault may need them equal.
fn plainer(all: Arc<Value>, path: Path, constraints: &InferredConstraints) -> Edits {
    let (own, constraint) = (at(&all, &path).clone(), &constraints.parameters[path[0]]);
    let goal = goal(constraint, constraints.are_hints);
    // Each step goes to a number of smaller magnitude, so no two steps undo each other.
    let nearer = |value: i64| {
        let steps =
            [goal, value.signum()].into_iter().chain(towards(if value.signum() == goal { goal } else { 0 }, value));
        steps.filter(move |step| step.unsigned_abs() < value.unsigned_abs() && (*step != 0 || goal == 0))
    };
    let values: Vec<Value> = match &own {
        Value::Bool(true) => vec![false.into()],
        Value::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or_default()) {
            (Some(value), _) => nearer(value).map(Value::from).collect(),
            (None, value) => {
                let rounded = [1.0, 2.0, 10.0, 100.0].map(|parts| (value * parts).trunc() / parts);
                let steps = nearer(value as i64).map(|step| step as f64).chain(rounded);
                steps
                    .filter(|step| step.abs() < value.abs() && (*step != 0.0 || goal == 0))
                    .map(|step| (step + 0.0).into())
                    .collect()
            }
        },
        Value::String(text) => {
            let first = constraint.letters.iter().copied().filter(|c| !c.is_whitespace()).take(2);
            let swaps = first
                .flat_map(|plain| text.chars().take(MOST_PLACES).filter(move |&c| c > plain).map(move |c| (c, plain)));
            let swaps: BTreeSet<_> = swaps.collect();
            swaps.into_iter().map(|(c, plain)| text.replace(c, &plain.to_string()).into()).collect()
        }
        _ => Vec::new(),
    };
    let alike: Vec<usize> = (0..constraints.parameters.len())
        .filter(|&other| self::goal(&constraints.parameters[other], constraints.are_hints) == goal)
        .collect();
    Box::new(values.into_iter().flat_map(|value| [(value.clone(), false), (value, true)]).map(
        move |(value, together)| {
            let mut edited = (*all).clone();
            if together {
                alike.iter().for_each(|&index| replace(&mut edited[index], &own, &value));
            } else {
                *at_mut(&mut edited, &path) = value;
            }
            edited
        },
    ))
}

fn replace(value: &mut Value, old: &Value, new: &Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
        _ if value == old => *value = new.clone(),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::stress::arguments::draw::{Style, draw};
    use crate::stress::rng::Rng;

    fn constraints(signature: &str, cases: &Value) -> Arc<InferredConstraints> {
        let examples = cases.as_array().unwrap().iter().map(|case| case.as_array().unwrap().clone());
        Arc::new(InferredConstraints::of(&signature.parse().unwrap(), examples, false))
    }

    /// What the first case shrinks to.
    fn shrunk(signature: &str, cases: Value, fails: impl Fn(&[Value]) -> bool) -> Value {
        let constraints = constraints(signature, &cases);
        let mut arguments = cases[0].as_array().unwrap().clone();
        while let Some(next) = passes(&constraints, arguments.clone()).into_iter().flatten().find(|next| fails(next)) {
            arguments = next;
        }
        arguments.into()
    }

    fn drawn(constraints: &InferredConstraints, step: usize) -> Vec<Value> {
        let rng = &mut Rng::new(1, step);
        draw(constraints, &Style::new(false, step, rng), rng).unwrap()
    }

    #[test]
    fn search_trees_stay_search_trees_and_chars_stay_chars() {
        let signature = "f(root: tree, marks: char[], lists: list[]) -> int";
        let cases = json!([[[8, 4, 12, 2, 6, null, 14, null, 3], ["y", "x"], [[5, 1], []]], [[], ["z"], [[2]]]]);
        let has_three = |arguments: &[Value]| function::Tree::of(&arguments[0]).unwrap().nodes.len() > 2;
        assert_eq!(shrunk(signature, cases.clone(), has_three), json!([[2, 1, 3], ["x"], [[]]]));
        let constraints = constraints(signature, &cases);
        let mut shapes = BTreeSet::new();
        for arguments in (0..300).map(|step| drawn(&constraints, step)) {
            let tree = function::Tree::of(&arguments[0]).unwrap();
            assert!(tree.in_order().iter().map(|&(index, _)| tree.nodes[index].value).is_sorted_by(|a, b| a < b));
            shapes.insert(tree.nodes.iter().map(|node| node.children).collect::<Vec<_>>());
            let input = function::encode(&constraints.signature, &arguments);
            assert_eq!(function::decode(&constraints.signature, &input), Some(arguments));
        }
        assert!(shapes.len() > 20, "{}", shapes.len());
    }

    #[test]
    fn every_type_shrinks() {
        let cases = json!([[[[4, 9], [-7, 300]], "zebra", 12.625, true], [[[0]], "", -1.0, false]]);
        let signature = "f(grid: long[][], word: string, x: float, flag: bool) -> int";
        assert_eq!(shrunk(signature, cases.clone(), |_| true), json!([[[0]], "", 0.0, false]));
        let fails = |arguments: &[Value]| {
            let mut cells = arguments[0].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
            cells.any(|cell| cell.as_i64() > Some(99))
                && length(&arguments[1]) > Some(1)
                && arguments[2].as_f64() > Some(2.0)
        };
        assert_eq!(shrunk(signature, cases, fails), json!([[[100]], "aa", 3.0, false]));
    }

    #[test]
    fn draws_and_shrinking_keep_what_all_cases_have_in_common() {
        let signature = "f(sorted: int[], weights: int[], k: int) -> int";
        let cases = json!([[[2, 4, 6, 8, 9], [5, 1, 7, 3, 3], 5], [[3, 7], [9, 2], 1]]);
        assert_eq!(shrunk(signature, cases.clone(), |_| true), json!([[1], [1], 1]));
        let constraints = constraints(signature, &cases);
        for step in 0..300 {
            let arguments = Value::from(drawn(&constraints, step));
            let (sorted, weights, k): (Vec<i64>, Vec<i64>, usize) = serde_json::from_value(arguments).unwrap();
            assert!(sorted.is_sorted() && sorted.iter().all(|item| (2..=9).contains(item)), "{sorted:?}");
            assert!(sorted.len() == weights.len() && (1..=sorted.len()).contains(&k));
        }
    }
}
