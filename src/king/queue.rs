//! The breadth-first searches that take a square at a time.
//!
//! No search has to go around a knight: a path through one is longer than that knight's own.

use std::collections::VecDeque;

use super::{Board, Square};

const MOVES: [[isize; 2]; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
const UNREACHED: u16 = u16::MAX;
const GOAL: u16 = u16::MAX - 1;
const WALL: u16 = u16::MAX - 2;

/// How many moves each square that a search reached is from where it began.
pub(super) struct Distances {
    size: usize,
    /// The rows, inside a wall two squares thick that saves testing for the edges.
    moves: Vec<u16>,
}

impl Distances {
    /// The distance of every square of an empty board from one of them.
    pub fn from(size: usize, start: Square) -> Self {
        Self::search(size, [start], []).0
    }

    pub fn to(&self, square: Square) -> Option<u32> {
        Some(self.moves[index(self.size, square)]).filter(|&moves| moves < WALL).map(u32::from)
    }

    /// Spreads from `starts`, and stops at the first goal that a move lands on.
    fn search(
        size: usize,
        starts: impl IntoIterator<Item = Square>,
        goals: impl IntoIterator<Item = Square>,
    ) -> (Self, Option<Square>) {
        let width = size + 4;
        let mut moves = vec![WALL; width * width];
        for row in 0..size {
            moves[index(size, [row, 0])..][..size].fill(UNREACHED);
        }
        goals.into_iter().for_each(|goal| moves[index(size, goal)] = GOAL);
        let mut queue: VecDeque<_> = starts.into_iter().map(|start| index(size, start)).collect();
        queue.iter().for_each(|&start| moves[start] = 0);
        let offsets = MOVES.map(|[down, right]| down * width as isize + right);
        while let Some(from) = queue.pop_front() {
            let distance = moves[from] + 1;
            for &offset in &offsets {
                let to = from.wrapping_add_signed(offset);
                if moves[to] >= GOAL {
                    if std::mem::replace(&mut moves[to], distance) == GOAL {
                        return (Self { size, moves }, Some([to / width - 2, to % width - 2]));
                    }
                    queue.push_back(to);
                }
            }
        }
        (Self { size, moves }, None)
    }
}

fn index(size: usize, [row, column]: Square) -> usize {
    (row + 2) * (size + 4) + column + 2
}

fn land(size: usize, [row, column]: Square, [down, right]: [isize; 2]) -> Option<Square> {
    let to = [row.wrapping_add_signed(down), column.wrapping_add_signed(right)];
    (to[0] < size && to[1] < size).then_some(to)
}

pub(super) fn from_knights(board: &Board) -> Option<u32> {
    let (distances, king) = Distances::search(board.size(), board.knights(), [board.king()]);
    distances.to(king?)
}

pub(super) fn from_king(board: &Board) -> Option<u32> {
    let (distances, knight) = nearest_knight(board);
    distances.to(knight?)
}

fn nearest_knight(board: &Board) -> (Distances, Option<Square>) {
    Distances::search(board.size(), [board.king()], board.knights())
}

/// The squares from a nearest knight to the king, both included. Empty if no knight can reach it.
pub(super) fn shortest_path(board: &Board) -> Vec<Square> {
    let (distances, knight) = nearest_knight(board);
    let mut last_jump = MOVES[0];
    let closer = |&from: &Square| {
        let left = distances.to(from)?.checked_sub(1)?;
        // Repeating a move for as long as it helps gives a path of a few straight legs.
        let mut landings =
            [last_jump].into_iter().chain(MOVES).filter_map(|jump| Some((jump, land(board.size(), from, jump)?)));
        let (jump, to) = landings.find(|&(_, to)| distances.to(to) == Some(left))?;
        last_jump = jump;
        Some(to)
    };
    std::iter::successors(knight, closer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::generate::generate;

    #[test]
    fn a_shortest_path_is_legal_and_as_long_as_the_answer() {
        for seed in 0..500 {
            let board = generate(&["size=2..30".into(), "knights=1..6".into()], seed).unwrap();
            let path = shortest_path(&board);
            assert_eq!(path.len(), from_knights(&board).map_or(0, |moves| moves as usize + 1), "{board:?}");
            assert!(path.last().is_none_or(|&end| end == board.king() && board.has_knight(path[0])), "{board:?}");
            for step in path.windows(2) {
                assert_eq!(step[0][0].abs_diff(step[1][0]) * step[0][1].abs_diff(step[1][1]), 2, "{board:?}");
                assert!(!board.has_knight(step[1]), "{board:?}");
            }
        }
    }
}
