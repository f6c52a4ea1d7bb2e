//! Capture the King, the built-in problem.
//!
//! A square board holds one king, which stays still, and some knights. The answer is the fewest knight
//! moves that put a knight on the king's square.
//!
//! ```
//! use adjudge::king::{Algorithm, Board, solve};
//!
//! let board: Board = "012\n010\n000".parse()?;
//! assert_eq!(solve(&board, Algorithm::default()), Some(3));
//! # Ok::<(), adjudge::king::ParseBoardError>(())
//! ```

mod bitboard;
mod board;
mod builtin;
mod draw;
mod explore;
mod flaw;
mod generate;
mod parse;
mod queue;
mod random;
mod shrink;
mod stdin;

pub use board::Board;
pub(crate) use builtin::{CAPTURE_THE_KING, signature};
pub(crate) use draw::explain;
pub(crate) use flaw::{Flaw, Place};
pub use parse::ParseBoardError;
pub(crate) use parse::digit_row;

/// A row and a column, from 0.
type Square = [usize; 2];

/// A way to search. All give the same answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth first from the king, 64 squares to a word operation.
    #[default]
    Bitboard,
    /// Breadth first from all the knights at once, with a queue.
    Knights,
    /// Breadth first from the king to the nearest knight, with a queue.
    King,
}

/// The fewest moves that capture the king, or `None` if no knight can reach it.
pub fn solve(board: &Board, algorithm: Algorithm) -> Option<u32> {
    match algorithm {
        Algorithm::Bitboard => bitboard::search(board),
        Algorithm::Knights => queue::from_knights(board),
        Algorithm::King => queue::from_king(board),
    }
}

/// The line that a right program prints.
pub(crate) fn answer(board: &Board, algorithm: Algorithm) -> String {
    format!("{}\n", solve(board, algorithm).map_or(-1, i64::from))
}
