//! A binary tree, and its notation in level order. Nothing here recurses, since a tree may be one long chain.

use serde_json::Value;

#[derive(Debug, Clone, Default)]
pub struct Tree {
    pub root: Option<usize>,
    pub nodes: Vec<TreeNode>,
}

#[derive(Debug, Clone, Copy)]
pub struct TreeNode {
    pub value: i64,
    /// The left and the right one, as indices of nodes.
    pub children: [Option<usize>; 2],
}

pub(super) fn is_int(value: &Value) -> bool {
    value.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
}

impl Tree {
    /// Reads notation such as `[1, null, 2]`. The nodes are then in level order.
    pub fn of(notation: &Value) -> Option<Self> {
        let mut tree = Self::default();
        for (place, item) in notation.as_array()?.iter().enumerate().filter(|(_, item)| !item.is_null()) {
            let index = Some(tree.nodes.len());
            match place.checked_sub(1) {
                None => tree.root = index,
                Some(slot) => tree.nodes.get_mut(slot / 2)?.children[slot % 2] = index,
            }
            tree.nodes.push(TreeNode { value: item.as_i64().filter(|_| is_int(item))?, children: [None; 2] });
        }
        Some(tree)
    }

    /// The notation of what the root leads to.
    pub fn level_order(&self) -> Value {
        let (mut places, mut done) = (vec![self.root], 0);
        while let Some(&place) = places.get(done) {
            places.extend(place.into_iter().flat_map(|index| self.nodes[index].children));
            done += 1;
        }
        while places.pop_if(|place| place.is_none()).is_some() {}
        places.into_iter().map(|place| place.map(|index| self.nodes[index].value)).collect()
    }

    /// The index and depth of each node, from left to right.
    pub fn in_order(&self) -> Vec<(usize, usize)> {
        let (mut order, mut waiting, mut next) = (Vec::new(), Vec::new(), (self.root, 0));
        loop {
            while let (Some(index), depth) = next {
                waiting.push((index, depth));
                next = (self.nodes[index].children[0], depth + 1);
            }
            let Some((index, depth)) = waiting.pop() else { return order };
            order.push((index, depth));
            next = (self.nodes[index].children[1], depth + 1);
        }
    }
}
