//! A valid board, a bit to a square.

use std::ops::RangeInclusive;

use super::Square;
use super::flaw::{CELLS, Flaw, Flaws, Place};
use crate::text::count;

pub(super) const SIZES: RangeInclusive<usize> = 2..=500;

/// A board of 2 x 2 to 500 x 500 squares, with one king and at least one knight.
///
/// It parses from rows of digits, with or without a line for the size before them, or from a nested list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    size: usize,
    king: Square,
    /// Whole words to a row, with column `c` in bit `c % 64` of word `c / 64`.
    knights: Vec<u64>,
}

impl Board {
    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A board from its cells: 0 is empty, 1 a knight and 2 the king.
    pub(crate) fn from_rows(rows: &[Vec<u8>]) -> Result<Self, Vec<Flaw>> {
        let size = rows.len();
        let mut flaws = Flaws::default();
        check_shape(rows, &mut flaws);
        let mut king: Option<Square> = None;
        for (row, cells) in rows.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell > 1) {
                let place = Place::Cell(row, column);
                match (cell, king) {
                    (2, None) => king = Some([row, column]),
                    (2, Some([r, c])) => flaws.add(
                        place,
                        format_args!("two kings, at ({r}, {c}) and ({row}, {column}); a board has exactly one"),
                    ),
                    _ => flaws.add(place, format_args!("`{cell}` at ({row}, {column}) is not a cell; {CELLS}")),
                }
            }
        }
        if size > 0 && king.is_none() {
            flaws.add(Place::Board, format_args!("the board has no king; exactly one cell must be 2"));
        }
        if size > 0 && !rows.iter().any(|cells| cells.contains(&1)) {
            flaws.add(Place::Board, format_args!("the board has no knight; at least one cell must be 1"));
        }
        flaws.check()?;
        let pack = |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell & 1));
        let knights = rows.iter().flat_map(|cells| cells.chunks(64).map(pack)).collect();
        Ok(Self { size, king: king.unwrap_or_default(), knights })
    }

    /// A board from where its pieces stand.
    pub(crate) fn from_squares(size: usize, king: Square, knights: &[Square]) -> Result<Self, Vec<Flaw>> {
        if !SIZES.contains(&size) {
            return Err(vec![Flaw { place: Place::Size, cause: out_of_range(size) }]);
        }
        let mut board = Self { size, king, knights: vec![0; size * size.div_ceil(64)] };
        let mut flaws = Flaws::default();
        let off = format!("is off the board; rows and columns go from 0 to {}", size - 1);
        if king.iter().any(|&index| index >= size) {
            flaws.add(Place::King, format_args!("the king at ({}, {}) {off}", king[0], king[1]));
        }
        for (index, &[row, column]) in knights.iter().enumerate() {
            let fault = if row >= size || column >= size {
                &off
            } else if [row, column] == king {
                "is on the king's square"
            } else if board.has_knight([row, column]) {
                "is repeated"
            } else {
                board.knights[row * size.div_ceil(64) + column / 64] |= 1 << (column % 64);
                continue;
            };
            flaws.add(Place::Knight(index), format_args!("the knight at ({row}, {column}) {fault}"));
        }
        if knights.is_empty() {
            flaws.add(Place::Board, format_args!("the board has no knight; list at least one"));
        }
        flaws.check().map(|()| board)
    }

    /// A board from `size.div_ceil(64)` words a row, with column `c` in bit `c % 64` of word `c / 64`.
    pub(crate) fn from_bits(size: usize, king: Square, knights: Vec<u64>) -> Option<Self> {
        let board = Self { size, king, knights };
        let words = board.words_per_row();
        let valid = SIZES.contains(&size)
            && board.knights.len() == size * words
            && king.iter().all(|&index| index < size)
            && !board.has_knight(king)
            && board.knights.iter().any(|&word| word != 0)
            && board.rows().all(|row| row[words - 1] & !board.columns_in_word(words - 1) == 0);
        valid.then_some(board)
    }

    /// The size, the king, and the knights in reading order.
    pub(crate) fn sparse(&self) -> (usize, Square, Vec<Square>) {
        (self.size, self.king, self.knights().collect())
    }

    pub(super) fn king(&self) -> Square {
        self.king
    }

    pub(super) fn has_knight(&self, [row, column]: Square) -> bool {
        self.knights[row * self.words_per_row() + column / 64] >> (column % 64) & 1 == 1
    }

    pub(super) fn knight_count(&self) -> usize {
        self.knights.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn knights(&self) -> impl Iterator<Item = Square> {
        let words = self.words_per_row();
        self.knights.iter().enumerate().filter(|&(_, &word)| word != 0).flat_map(move |(index, &word)| {
            let (row, first_column) = (index / words, index % words * 64);
            std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| [row, first_column + rest.trailing_zeros() as usize])
        })
    }

    pub(super) fn words_per_row(&self) -> usize {
        self.size.div_ceil(64)
    }

    /// The knights of each row, as words.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.knights.chunks_exact(self.words_per_row())
    }

    /// The bits of a row's word that stand for squares of the board.
    pub(super) fn columns_in_word(&self, word: usize) -> u64 {
        u64::MAX >> (64 * (word + 1)).saturating_sub(self.size)
    }
}

fn check_shape(rows: &[Vec<u8>], flaws: &mut Flaws) {
    let size = rows.len();
    let width = rows.first().map_or(0, Vec::len);
    if width != size && rows.iter().all(|cells| cells.len() == width) {
        let (rows, cells) = (count(size, "row"), count(width, "cell"));
        flaws.add(Place::Board, format_args!("the board has {rows} of {cells}; it must be square"));
    } else if !SIZES.contains(&size) {
        flaws.add(Place::Board, format_args!("{}", out_of_range(size)));
    } else {
        for (row, cells) in rows.iter().enumerate().filter(|(_, cells)| cells.len() != size) {
            let cells = count(cells.len(), "cell");
            flaws.add(Place::Row(row), format_args!("this row has {cells}, but the board has {size} rows"));
        }
    }
}

pub(super) fn out_of_range(size: impl std::fmt::Display) -> String {
    format!("the size {size} is out of range: a board has from {} to {} rows", SIZES.start(), SIZES.end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::flaw::MOST_FLAWS;

    fn places(board: Result<Board, Vec<Flaw>>) -> Vec<Place> {
        board.unwrap_err().iter().map(|flaw| flaw.place).collect()
    }

    #[test]
    fn rows_squares_and_bits_give_the_same_board() {
        let mut rows = vec![vec![0; 65]; 65];
        (rows[0][64], rows[1][0], rows[1][63], rows[64][3]) = (1, 1, 1, 2);
        let mut bits = vec![0; 130];
        (bits[1], bits[2]) = (1, 1 | 1 << 63);
        let board = Board::from_rows(&rows).unwrap();
        let (size, king, knights) = board.sparse();
        assert_eq!((size, king, &knights[..]), (65, [64, 3], &[[0, 64], [1, 0], [1, 63]][..]));
        assert_eq!(Board::from_squares(size, king, &knights).as_ref(), Ok(&board));
        assert_eq!(Board::from_bits(size, king, bits), Some(board));
    }

    #[test]
    fn every_flaw_of_some_rows_is_found_at_once() {
        assert_eq!(
            places(Board::from_rows(&[vec![2, 0, 7], vec![0, 0], vec![0, 2, 0]])),
            [Place::Row(1), Place::Cell(0, 2), Place::Cell(2, 1), Place::Board]
        );
        assert_eq!(places(Board::from_rows(&[])), [Place::Board]);
        assert_eq!(places(Board::from_rows(&[vec![1, 2, 0], vec![0, 0, 0]])), [Place::Board]);
        assert_eq!(places(Board::from_rows(&vec![vec![9; 500]; 500])).len(), MOST_FLAWS);
    }

    #[test]
    fn every_flaw_of_some_squares_is_found_at_once() {
        assert_eq!(
            places(Board::from_squares(3, [0, 0], &[[1, 1], [0, 3], [1, 1], [0, 0]])),
            [Place::Knight(1), Place::Knight(2), Place::Knight(3)]
        );
        assert_eq!(places(Board::from_squares(3, [3, 0], &[])), [Place::King, Place::Board]);
        assert_eq!(places(Board::from_squares(usize::MAX, [0, 0], &[[1, 1]])), [Place::Size]);
    }

    #[test]
    fn bits_that_are_no_board_are_refused() {
        assert!(Board::from_bits(2, [0, 0], vec![2, 0]).is_some());
        for (size, king, bits) in [
            (0, [0, 0], vec![]),
            (2, [0, 0], vec![2]),
            (2, [0, 2], vec![2, 0]),
            (2, [0, 1], vec![2, 0]),
            (2, [0, 0], vec![0, 0]),
            (2, [0, 0], vec![2, 4]),
        ] {
            assert_eq!(Board::from_bits(size, king, bits), None);
        }
    }
}
