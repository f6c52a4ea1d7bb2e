//! A tree as text, a line for each level.

use super::tree::Tree;
use crate::text;

const WIDTH: usize = 64;
const LEVELS: usize = 8;

/// Draws as many nodes as fit, from the top. The tree's nodes must be in level order.
pub fn drawing(tree: &Tree) -> Vec<String> {
    let labels = tree.nodes.iter().map(|node| node.value.to_string());
    let mut room = WIDTH;
    let labels: Vec<_> =
        labels.map_while(|label| room.checked_sub(label.len() + 1).map(|left| room = left).map(|()| label)).collect();
    let mut shown = tree.in_order();
    shown.retain(|&(index, depth)| index < labels.len() && depth < LEVELS);
    // Every node has columns of its own, so no two lines cross.
    let (mut columns, mut next) = (vec![None; labels.len()], 0);
    for &(index, _) in &shown {
        columns[index] = Some(next);
        next += labels[index].len() + 1;
    }
    let mut lines = vec![String::new(); shown.iter().map(|&(_, depth)| depth + 1).max().unwrap_or_default()];
    for &(index, depth) in &shown {
        let (line, label, own) = (&mut lines[depth], &labels[index], columns[index].unwrap_or_default());
        let [left, right] = tree.nodes[index].children.map(|child| *columns.get(child?)?);
        *line += &" ".repeat(left.unwrap_or(own) - line.chars().count());
        line.extend(left.map(|column| format!("┌{}", "─".repeat(own - column - 1))));
        *line += label;
        line.extend(right.map(|column| format!("{}┐", "─".repeat(column - own - label.len()))));
    }
    let left_out = tree.nodes.len() - shown.len();
    lines.extend((left_out > 0).then(|| format!("… and {}", text::count(left_out, "more node"))));
    lines
}
