//! The breadth-first search that advances a whole frontier from the king by word operations.
//!
//! The board is cut into strips of 64 columns, each a word to a row. A move up or down is then an offset
//! and a move sideways a shift, in a loop that the compiler vectorises. Each strip remembers which rows
//! the frontier is in, so a step costs about the frontier's length and not the board's area.

use std::ops::Range;

use super::Board;

/// Empty rows above and below each strip, so that no move needs a test for the edge.
const MARGIN: usize = 2;

/// A bit for each square, strip after strip, with an empty strip on either side.
struct Strips {
    height: usize,
    words: Vec<u64>,
}

impl Strips {
    fn empty(board: &Board) -> Self {
        let height = board.size() + 2 * MARGIN;
        Self { height, words: vec![0; height * (board.words_per_row() + 2)] }
    }

    fn get(&self, strip: usize, rows: Range<usize>) -> &[u64] {
        &self.words[strip * self.height..][rows]
    }

    fn get_mut(&mut self, strip: usize, rows: Range<usize>) -> &mut [u64] {
        &mut self.words[strip * self.height..][rows]
    }
}

/// The rows of a strip that the frontier is in, and those from which it can jump into the next strip.
#[derive(Clone, Default)]
struct Live {
    anywhere: Option<Range<usize>>,
    at_left_edge: Option<Range<usize>>,
    at_right_edge: Option<Range<usize>>,
}

impl Live {
    fn of(words: &[u64], first_row: usize) -> Self {
        let occupied = words.iter().fold(0, |columns, word| columns | word);
        let rows_in = |columns: u64| {
            if occupied & columns == 0 {
                return None;
            }
            let first = words.iter().position(|word| word & columns != 0)?;
            let last = words.iter().rposition(|word| word & columns != 0)?;
            Some(first_row + first..first_row + last + 1)
        };
        Self { anywhere: rows_in(u64::MAX), at_left_edge: rows_in(0b11), at_right_edge: rows_in(0b11 << 62) }
    }
}

pub(super) fn search(board: &Board) -> Option<u32> {
    let (strips, all_rows) = (board.words_per_row(), MARGIN..MARGIN + board.size());
    let [mut knights, mut unseen, mut frontier, mut next] = [(); 4].map(|()| Strips::empty(board));
    for strip in 1..=strips {
        unseen.get_mut(strip, all_rows.clone()).fill(board.columns_in_word(strip - 1));
        for (word, row) in knights.get_mut(strip, all_rows.clone()).iter_mut().zip(board.rows()) {
            *word = row[strip - 1];
        }
    }
    let [row, column] = board.king();
    let (strip, rows) = (column / 64 + 1, MARGIN + row..MARGIN + row + 1);
    frontier.get_mut(strip, rows.clone())[0] = 1 << (column % 64);
    unseen.get_mut(strip, rows.clone())[0] ^= 1 << (column % 64);
    let mut live = vec![Live::default(); strips + 2];
    let mut next_live = live.clone();
    live[strip] = Live::of(frontier.get(strip, rows.clone()), rows.start);

    let mut moves = 0;
    while live.iter().any(|strip| strip.anywhere.is_some()) {
        moves += 1;
        for strip in 1..=strips {
            next_live[strip] = Live::default();
            let sources = [&live[strip - 1].at_right_edge, &live[strip].anywhere, &live[strip + 1].at_left_edge];
            let Some(rows) = within_a_move(sources, &all_rows) else { continue };
            // Outside these rows `next` keeps older frontiers. They are harmless: all they reach has been seen.
            let landed = next.get_mut(strip, rows.clone());
            advance(&frontier, strip, rows.clone(), unseen.get_mut(strip, rows.clone()), landed);
            let pairs = landed.iter().zip(knights.get(strip, rows.clone()));
            if pairs.fold(0, |met, (landed, knights)| met | landed & knights) != 0 {
                return Some(moves);
            }
            next_live[strip] = Live::of(landed, rows.start);
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut live, &mut next_live);
    }
    None
}

/// The rows that one move can reach from any of these.
fn within_a_move(sources: [&Option<Range<usize>>; 3], all_rows: &Range<usize>) -> Option<Range<usize>> {
    let rows = sources.into_iter().flatten().cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
    Some((rows.start - 2).max(all_rows.start)..(rows.end + 2).min(all_rows.end))
}

/// Moves the unseen squares of these rows that are one move from the frontier into `landed`.
fn advance(frontier: &Strips, strip: usize, rows: Range<usize>, unseen: &mut [u64], landed: &mut [u64]) {
    let count = rows.len();
    let around = |strip| &frontier.get(strip, rows.start - 2..rows.end + 2)[..count + 4];
    let (left, middle, right) = (around(strip - 1), around(strip), around(strip + 1));
    let (unseen, landed) = (&mut unseen[..count], &mut landed[..count]);
    for row in 0..count {
        let sideways = |by: u32, above: usize, below: usize| {
            let both = |words: &[u64]| words[above] | words[below];
            both(middle) << by | both(middle) >> by | both(left) >> (64 - by) | both(right) << (64 - by)
        };
        landed[row] = (sideways(1, row, row + 4) | sideways(2, row + 1, row + 3)) & unseen[row];
        unseen[row] ^= landed[row];
    }
}
