//! The text that programs read: the size on a line, then the rows, with single spaces between digits.

use super::board::{Board, SIZES};
use crate::model::Render;

/// Four cells that are all empty, as one little-endian word.
const FOUR_EMPTY: u64 = u64::from_le_bytes(*b"0 0 0 0 ");
/// The bits in which a knight differs from an empty cell there.
const KNIGHT_BITS: u64 = 0x0001_0001_0001_0001;
/// Multiplying by this moves bits 0, 16, 32 and 48 to bits 48 to 51.
const GATHER: u64 = 1 << 48 | 1 << 33 | 1 << 18 | 1 << 3;
/// Multiplying by this moves bits 0 to 3 to bits 0, 16, 32 and 48.
const SPREAD: u64 = 1 | 1 << 15 | 1 << 30 | 1 << 45;

impl Render for Board {
    fn render(&self) -> Vec<u8> {
        let mut text = format!("{}\n", self.size()).into_bytes();
        let (header, width) = (text.len(), 2 * self.size());
        text.reserve_exact(width * self.size());
        let mut line = vec![[0; 8]; 16 * self.words_per_row()];
        for row in self.rows() {
            for (word, groups) in row.iter().zip(line.chunks_exact_mut(16)) {
                for (index, group) in groups.iter_mut().enumerate() {
                    *group = (FOUR_EMPTY | ((word >> (4 * index) & 15) * SPREAD) & KNIGHT_BITS).to_le_bytes();
                }
            }
            text.extend_from_slice(&line.as_flattened()[..width - 1]);
            text.push(b'\n');
        }
        let [row, column] = self.king();
        text[header + row * width + 2 * column] = b'2';
        text
    }
}

/// The board that renders as exactly these bytes, if there is one.
pub(super) fn scan(text: &[u8]) -> Option<Board> {
    let (header, body) = text.split_at(text.iter().take(4).position(|&byte| byte == b'\n')? + 1);
    let size: usize = str::from_utf8(header).ok()?.trim_end().parse().ok()?;
    if !SIZES.contains(&size) || header != format!("{size}\n").as_bytes() || body.len() != 2 * size * size {
        return None;
    }
    let mut knights = Vec::with_capacity(size * size.div_ceil(64));
    let mut king = None;
    for (row, line) in body.chunks_exact(2 * size).enumerate() {
        for (index, cells) in line.chunks(128).enumerate() {
            let (mut word, done) = scan_plain_cells(cells);
            for (bit, cell) in cells.chunks_exact(2).enumerate().skip(done) {
                let column = 64 * index + bit;
                match cell[0] {
                    _ if cell[1] != if column + 1 == size { b'\n' } else { b' ' } => return None,
                    b'0' | b'1' => word |= u64::from(cell[0] & 1) << bit,
                    b'2' if king.is_none() => king = Some([row, column]),
                    _ => return None,
                }
            }
            knights.push(word);
        }
        if line.last() != Some(&b'\n') {
            return None;
        }
    }
    Board::from_bits(size, king?, knights)
}

/// Reads cells four at a time, up to the king, a line end or a fault. Gives the knights and the cells read.
fn scan_plain_cells(cells: &[u8]) -> (u64, usize) {
    let (mut word, mut done) = (0, 0);
    for &group in cells.as_chunks().0 {
        let group = u64::from_le_bytes(group);
        if group & !KNIGHT_BITS != FOUR_EMPTY {
            break;
        }
        word |= ((group & KNIGHT_BITS).wrapping_mul(GATHER) >> 48) << done;
        done += 4;
    }
    (word, done)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::generate::generate;

    #[test]
    fn a_board_renders_as_its_cells_and_scans_back() {
        for (seed, size) in (2..=9).chain([63, 64, 65, 127, 128, 129, 500]).enumerate() {
            let board = generate(&[format!("size={size}"), "density=0.5".into()], seed as u64).unwrap();
            let cell =
                |square| if square == board.king() { "2" } else { ["0", "1"][usize::from(board.has_knight(square))] };
            let line = |row| (0..size).map(|column| cell([row, column])).collect::<Vec<_>>().join(" ") + "\n";
            let text = format!("{size}\n{}", (0..size).map(line).collect::<String>());
            assert!(board.render() == text.as_bytes(), "size {size}");
            assert!(scan(text.as_bytes()) == Some(board), "size {size}");
        }
    }

    #[test]
    fn whatever_scans_renders_as_the_same_bytes() {
        for size in [3, 4, 8, 9] {
            let clean = generate(&[format!("size={size}"), "knights=3".into()], 1).unwrap().render();
            for (at, byte) in (0..clean.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let mut text = clean.clone();
                text[at] = byte;
                assert!(scan(&text).is_none_or(|board| board.render() == text), "{}", text.escape_ascii());
            }
        }
    }
}
