//! Simpler boards to try in place of one that a program fails.

use std::sync::Arc;

use super::board::SIZES;
use super::queue::{Distances, shortest_path};
use super::{Algorithm, Board, Square, solve};
use crate::model::towards;

/// Knights are moved one by one only on a board with no more than this.
const FEW: usize = 6;

type Boards = Box<dyn Iterator<Item = Board> + Send>;

struct Position {
    size: usize,
    king: Square,
    knights: Vec<Square>,
    /// From the nearest knight to the king. Empty if there is none.
    path: Vec<Square>,
}

/// Every board in them has less [`weight`] than `board`.
pub(super) fn passes(board: Board) -> Vec<Boards> {
    let (size, king, knights) = board.sparse();
    let position = Arc::new(Position { size, king, knights, path: shortest_path(&board) });
    let at = || position.clone();
    let mut passes = vec![main_knights(at()), around_path(at()), as_far(at()), cropped(at(), false)];
    passes.extend([2, 4, 8, 16, 64].map(|parts| thinned(at(), parts)));
    passes.extend([cropped(at(), true), filled(at()), closer(at()), shifted(at()), tiny(size)]);
    let limit = weight(&board);
    passes.into_iter().map(|boards| Box::new(boards.filter(move |board| weight(board) < limit)) as Boards).collect()
}

/// Size counts first, then the knights, the moves, how far the pieces are apart, and where the king stands.
fn weight(board: &Board) -> (usize, usize, Option<u32>, usize, Square) {
    let king = board.king();
    let spread = board.knights().map(|knight| knight[0].abs_diff(king[0]) + knight[1].abs_diff(king[1])).sum();
    (board.size(), board.knight_count(), solve(board, Algorithm::default()), spread, king)
}

/// The board with those of the knights that are on it and have a square to themselves.
fn place(size: usize, king: Square, knights: impl IntoIterator<Item = Square>) -> Option<Board> {
    let words = size.div_ceil(64);
    let mut bits = vec![0; size * words];
    for [row, column] in knights.into_iter().filter(|&square| square != king && square[0].max(square[1]) < size) {
        bits[row * words + column / 64] |= 1 << (column % 64);
    }
    Board::from_bits(size, king, bits)
}

fn down_to(goal: usize, value: usize) -> impl Iterator<Item = usize> + Clone + Send {
    towards(goal as i64, value as i64).map(|number| number as usize)
}

fn squares(size: usize) -> impl Iterator<Item = Square> + Clone + Send {
    (0..size * size).map(move |index| [index / size, index % size])
}

impl Position {
    fn with(&self, knights: impl IntoIterator<Item = Square>) -> Option<Board> {
        place(self.size, self.king, knights)
    }

    /// The part of the board from `corner`. Pieces outside it are lost, or else pushed in to its edge.
    fn window(&self, corner: Square, size: usize, push: bool) -> Option<Board> {
        let moved = |square: Square| {
            [0, 1].map(|axis| match push {
                true => square[axis].saturating_sub(corner[axis]).min(size - 1),
                false => square[axis].wrapping_sub(corner[axis]),
            })
        };
        place(size, moved(self.king), self.knights.iter().copied().map(moved))
    }
}

/// Only the knight that captures, the first or the last, and pairs of those.
fn main_knights(at: Arc<Position>) -> Boards {
    let [nearest, first, last] = [at.path.first(), at.knights.first(), at.knights.last()].map(|knight| knight.copied());
    let choices = [[nearest, None], [first, None], [last, None], [nearest, first], [nearest, last]];
    Box::new(choices.into_iter().filter_map(move |knights| at.with(knights.into_iter().flatten())))
}

/// The squares that the path needs, with a margin of up to two.
fn around_path(at: Arc<Position>) -> Boards {
    let along = |axis: usize| at.path.iter().chain([&at.king]).map(move |square| square[axis]);
    let low = [0, 1].map(|axis| along(axis).min().unwrap_or_default());
    let side = [0, 1].map(|axis| along(axis).max().unwrap_or_default() - low[axis] + 1).into_iter().fold(2, usize::max);
    Box::new((0..=2).filter_map(move |margin| {
        let size = (side + 2 * margin).min(at.size);
        at.window(low.map(|index| index.saturating_sub(margin).min(at.size - size)), size, false)
    }))
}

/// One knight, as many moves away or fewer, on the smallest board that has so many, turned each way.
fn as_far(at: Arc<Position>) -> Boards {
    let moves = at.path.len().saturating_sub(1);
    let choices = [moves].into_iter().chain(down_to(1, moves.max(1)));
    Box::new(choices.filter_map(|moves| smallest_with(moves as u32)).flat_map(|(size, knight)| {
        [[false, false], [true, true], [false, true], [true, false]].into_iter().filter_map(move |flips| {
            let turn =
                |square: Square| [0, 1].map(|axis| if flips[axis] { size - 1 - square[axis] } else { square[axis] });
            place(size, turn([0, 0]), [turn(knight)])
        })
    }))
}

/// The smallest size at which some square is this many moves from the top left one, and that square.
fn smallest_with(moves: u32) -> Option<(usize, Square)> {
    // A move gains three squares at most, and detours cost a few moves more.
    let least = (moves as usize * 3 / 2).saturating_sub(if moves < 8 { 4 } else { 2 }).max(3);
    (least..=*SIZES.end()).find_map(|size| {
        let distances = Distances::from(size, [0, 0]);
        squares(size).find(|&square| distances.to(square) == Some(moves)).map(|square| (size, square))
    })
}

/// Smaller boards, cut from around the king and from each corner.
fn cropped(at: Arc<Position>, push: bool) -> Boards {
    Box::new(down_to(2, at.size).flat_map(move |size| {
        let (at, cut) = (at.clone(), at.size - size);
        let centred = at.king.map(|index| index.saturating_sub(size / 2).min(cut));
        let corners = [centred, [0, 0], [cut, cut], [0, cut], [cut, 0]];
        corners.into_iter().filter_map(move |corner| at.window(corner, size, push))
    }))
}

/// The knights in reading order, without one of `parts` stretches.
fn thinned(at: Arc<Position>, parts: usize) -> Boards {
    let (all, stretch) = (at.knights.len(), at.knights.len().div_ceil(parts));
    Box::new((0..all).step_by(stretch).filter_map(move |start| {
        at.with(at.knights[..start].iter().chain(&at.knights[all.min(start + stretch)..]).copied())
    }))
}

/// Smaller boards with as many knights as fit, for a fault that comes with their number.
fn filled(at: Arc<Position>) -> Boards {
    let knights = at.knights.len();
    let sizes = down_to(2, at.size).filter(move |_| knights > FEW);
    Box::new(sizes.filter_map(move |size| place(size, [size - 1; 2], squares(size).take(knights))))
}

/// One knight nearer to the king: along the path, a row or a column.
fn closer(at: Arc<Position>) -> Boards {
    let mut moves = Vec::new();
    if at.knights.len() <= FEW {
        if let Some(&nearest) = at.path.first() {
            moves.extend(down_to(at.path.len() - 2, 0).map(|step| (nearest, at.path[step])));
        }
        for &knight @ [row, column] in &at.knights {
            moves.extend(down_to(at.king[0], row).map(|row| (knight, [row, column])));
            moves.extend(down_to(at.king[1], column).map(|column| (knight, [row, column])));
        }
    }
    Box::new(moves.into_iter().filter_map(move |(from, to)| {
        at.with(at.knights.iter().map(|&knight| if knight == from { to } else { knight }))
    }))
}

/// All pieces moved up or left together, which may free the far edges for cropping.
fn shifted(at: Arc<Position>) -> Boards {
    let room = [0, 1].map(|axis| at.knights.iter().fold(at.king[axis], |least, knight| least.min(knight[axis])));
    let corners = down_to(room[0], 0).map(|rows| [rows, 0]).chain(down_to(room[1], 0).map(|columns| [0, columns]));
    Box::new(corners.filter_map(move |corner| at.window(corner, at.size, false)))
}

/// All the smallest boards with few knights. They may show a fault to which no small step leads.
fn tiny(largest: usize) -> Boards {
    let lone = |size| squares(size).flat_map(move |king| squares(size).map(move |knight| (size, king, [knight; 2])));
    let pairs = move |size| {
        lone(size).flat_map(move |(_, king, [first, _])| {
            squares(size).filter(move |&second| second > first).map(move |second| (size, king, [first, second]))
        })
    };
    let all = lone(2).chain(pairs(2)).chain(lone(3)).chain(pairs(3)).chain(lone(4).filter(move |_| largest <= 8));
    Box::new(
        all.filter(move |&(size, ..)| size <= largest).filter_map(|(size, king, knights)| place(size, king, knights)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::generate::generate;

    fn shrunk(arguments: &str, seed: u64, fails: impl Fn(&Board) -> bool) -> Board {
        let mut board = generate(&arguments.split(' ').map(String::from).collect::<Vec<_>>(), seed).unwrap();
        assert!(fails(&board));
        while let Some(simpler) = passes(board.clone()).into_iter().flatten().find(&fails) {
            board = simpler;
        }
        board
    }

    #[test]
    fn the_smallest_board_for_some_moves_is_not_passed_over() {
        let most = |size| {
            let kings = squares(size).filter(|king| king[0] <= king[1] && king[1] <= size / 2);
            let from = kings.map(|king| Distances::from(size, king));
            from.filter_map(|from| squares(size).filter_map(|square| from.to(square)).max()).max().unwrap()
        };
        let most: Vec<u32> = (3..=32).map(most).collect();
        for moves in 1..=21 {
            let smallest = 3 + most.iter().position(|&most| most >= moves).unwrap();
            assert_eq!(smallest_with(moves).unwrap().0, smallest, "{moves} moves");
        }
    }

    #[test]
    fn a_fault_that_comes_with_size_or_numbers_shrinks_to_its_edge() {
        for seed in 0..3 {
            let large = shrunk("size=90 knights=200", seed, |board| board.size() > 64);
            assert_eq!((large.size(), large.knight_count(), solve(&large, Algorithm::King)), (65, 1, Some(1)));
            let crowded = shrunk("size=60 knights=200", seed, |board| board.knight_count() > 30);
            assert_eq!((crowded.size(), crowded.knight_count()), (6, 31));
            let far = shrunk("size=90 knights=9 distance=25", seed, |board| solve(board, Algorithm::King) > Some(20));
            assert_eq!((far.size(), far.knight_count()), (31, 1));
        }
    }
}
