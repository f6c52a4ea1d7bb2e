//! The shapes of trees. For all else a tree counts as the list of its values from left to right, which is sorted in a
//! search tree.

use std::borrow::Cow;

use serde_json::Value;

use crate::function::{Tree, TreeNode};
use crate::model::{Signature, Type};
use crate::stress::rng::Rng;

fn for_each_tree(kind: &Type, value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    match (kind, value) {
        (Type::Tree, tree) => change(tree),
        (Type::Array(item), Value::Array(items)) if *item.leaf() == Type::Tree => {
            items.iter_mut().for_each(|value| for_each_tree(item, value, change));
        }
        _ => {}
    }
}

fn change_trees(signature: &Signature, arguments: &mut [Value], mut change: impl FnMut(&mut Value)) {
    signature.parameters.iter().zip(arguments).for_each(|(it, value)| for_each_tree(&it.kind, value, &mut change));
}

/// The arguments with each tree as a list.
pub fn flattened<'a>(signature: &Signature, arguments: &'a [Value]) -> Cow<'a, [Value]> {
    let mut arguments = Cow::Borrowed(arguments);
    if signature.uses(&Type::Tree) {
        change_trees(signature, arguments.to_mut(), |value| {
            let tree = Tree::of(value).unwrap_or_default();
            *value = tree.in_order().into_iter().map(|(index, _)| tree.nodes[index].value).collect();
        });
    }
    arguments
}

/// Undoes [`flattened`], with shapes by chance: any shape, a balanced one, or a chain.
pub fn give_shapes(signature: &Signature, arguments: &mut [Value], rng: &mut Rng) {
    change_trees(signature, arguments, |value| {
        let values = value.as_array().into_iter().flatten().filter_map(Value::as_i64);
        let mut tree =
            Tree { root: None, nodes: values.map(|value| TreeNode { value, children: [None; 2] }).collect() };
        let (form, mut waiting) = (rng.below(4), vec![(0..tree.nodes.len(), None::<(usize, usize)>)]);
        while let Some((range, slot)) = waiting.pop() {
            let top = match form {
                _ if range.is_empty() => continue,
                0 => range.start + range.len() / 2,
                1 => [range.start, range.end - 1][rng.below(2)],
                _ => range.start + rng.below(range.len()),
            };
            *slot.map_or(&mut tree.root, |(parent, side)| &mut tree.nodes[parent].children[side]) = Some(top);
            waiting.extend([(range.start..top, Some((top, 0))), (top + 1..range.end, Some((top, 1)))]);
        }
        *value = tree.level_order();
    });
}

/// Trees with fewer nodes: first without the lowest levels, then with a subtree gone or replaced by one of its halves.
/// Each keeps the order from left to right.
pub fn smaller(notation: &Value) -> impl Iterator<Item = Value> + Send + use<> {
    let tree = Tree::of(notation).unwrap_or_default();
    let count = tree.nodes.len();
    let halvings = std::iter::successors(Some(count / 2), |gone| Some(gone / 2)).take_while(|&gone| gone > 1);
    let tops = halvings.map(move |gone| (count - gone..count, None));
    let subtrees = (0..count).flat_map(|index| [None, Some(0), Some(1)].map(|side| (index..index + 1, side)));
    tops.chain(subtrees).filter_map(move |(gone, side)| {
        let heir = side.map_or(Some(None), |side: usize| tree.nodes[gone.start].children[side].map(Some))?;
        let mut edited = tree.clone();
        let places = edited.nodes.iter_mut().flat_map(|node| &mut node.children).chain([&mut edited.root]);
        places.filter(|place| place.is_some_and(|index| gone.contains(&index))).for_each(|place| *place = heir);
        Some(edited.level_order())
    })
}
