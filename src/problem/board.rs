//! Reads a board in any of its three forms, and points each flaw at its place in the file.

use super::spec::{self, SparseSpec};
use crate::king::{self, Board, Flaw, Place};
use crate::yaml::{Kind, Node, Reader};

pub fn read(reader: &mut Reader<'_>, node: &Node) -> Option<Board> {
    if let Kind::Grid(grid) = &node.kind
        && let Some(board) = Board::from_bits(grid.size, grid.two, grid.ones.clone())
    {
        return Some(board);
    }
    match &node.kind {
        Kind::Map { .. } => read_sparse(reader, node),
        Kind::Scalar(text, _) => read_lines(reader, node, text),
        _ => read_rows(reader, node),
    }
}

fn settle(reader: &mut Reader<'_>, board: Result<Board, Vec<Flaw>>, locate: impl Fn(Place) -> usize) -> Option<Board> {
    board.map_err(|flaws| flaws.into_iter().for_each(|flaw| reader.fault_at(locate(flaw.place), flaw.cause))).ok()
}

/// Every item is read, so that each fault is noted, before any of them ends the board.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

fn read_lines(reader: &mut Reader<'_>, node: &Node, text: &str) -> Option<Board> {
    let document = reader.document;
    let mut lines: Vec<(usize, &str)> = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).collect();
    // Without a `|`, YAML folds the rows into one line.
    if let [(number, line)] = lines[..]
        && line.split_whitespace().all(|row| row.len() > 1)
    {
        lines = line.split_whitespace().map(|row| (number, row)).collect();
    }
    let rows = all(lines.iter().map(|&(number, line)| {
        king::digit_row(line).map_err(|cause| reader.fault_at(document.line_of(node, number), cause)).ok()
    }))?;
    settle(reader, Board::from_rows(&rows), |place| match place {
        Place::Row(row) | Place::Cell(row, _) => document.line_of(node, lines[row].0),
        _ => node.span.start,
    })
}

fn read_rows(reader: &mut Reader<'_>, node: &Node) -> Option<Board> {
    let document = reader.document;
    let items = reader.list(node, "`board`")?;
    let rows = all(items.iter().map(|row| match row.text() {
        Some(line) => reader.accept(row, king::digit_row(line)),
        None => all(reader.list(row, "a row")?.iter().map(|cell| read_cell(reader, cell))),
    }))?;
    settle(reader, Board::from_rows(&rows), |place| match place {
        Place::Row(row) => items[row].span.start,
        Place::Cell(row, column) => {
            document.items(&items[row]).map_or(items[row].span.start, |cells| cells[column].span.start)
        }
        _ => node.span.start,
    })
}

fn read_cell(reader: &mut Reader<'_>, cell: &Node) -> Option<u8> {
    let text = reader.scalar(cell, "a cell")?;
    let value = text.parse().ok().or_else(|| spec::parse_whole(text).ok()?.try_into().ok());
    reader.accept(
        cell,
        value.ok_or_else(|| format!("`{text}` is not a cell: a cell is 0 (empty), 1 (knight) or 2 (king)")),
    )
}

fn read_sparse(reader: &mut Reader<'_>, node: &Node) -> Option<Board> {
    let spec: SparseSpec = reader.fields(node, "the board");
    for (key, lack) in [("size", "no `size`"), ("king", "no king"), ("knights", "no knight")] {
        if node.get(key).is_none() {
            reader.fault(
                node,
                format!("the board has {lack}; write it like {{size: 8, king: [7, 7], knights: [[0, 0]]}}"),
            );
        }
    }
    let king = node.get("king").and_then(|square| read_square(reader, square));
    let items = reader.list(node.get("knights")?, "`knights`")?;
    let knights = all(items.iter().map(|square| read_square(reader, square)))?;
    let board = Board::from_squares(spec.size?.0.try_into().unwrap_or(usize::MAX), king?, &knights);
    settle(reader, board, |place| match place {
        Place::Size => node.at("size").span.start,
        Place::King => node.at("king").span.start,
        Place::Knight(index) => items[index].span.start,
        _ => node.span.start,
    })
}

fn read_square(reader: &mut Reader<'_>, node: &Node) -> Option<[usize; 2]> {
    let items = reader.document.items(node);
    let Some([row, column]) = items.as_deref() else {
        return reader.accept(node, Err("a square is [row, column], counted from 0".into()));
    };
    let mut coordinate = |node: &Node| {
        let text = reader.scalar(node, "a coordinate")?;
        reader.accept(node, spec::parse_whole(text)).map(|number| number.try_into().unwrap_or(usize::MAX))
    };
    let (row, column) = (coordinate(row), coordinate(column));
    Some([row?, column?])
}
