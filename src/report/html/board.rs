//! A board and a shortest path, as SVG in which a square is one unit.

use askama::Template;

use crate::model::Picture;
use crate::text::count;

/// Up to this many squares a side, each is drawn. Beyond it, pieces are dots on a plain map.
const DETAILED: usize = 24;
const MARGIN: usize = 2;

type Square = [usize; 2];

#[derive(Template)]
#[template(path = "board.html")]
pub struct Board {
    /// The top left square of the part that is drawn.
    corner: Square,
    side: usize,
    /// These squares count from the corner.
    pieces: Vec<Square>,
    path: Vec<Square>,
    target: Square,
    caption: String,
}

impl Board {
    /// `None` for a picture whose target or path is off its board.
    pub fn new(picture: &Picture) -> Option<Self> {
        let Picture { size, target, ref pieces, pieces_left_out, ref path } = *picture;
        let route = || path.iter().chain([&target]);
        if size > 1 << 20 || route().flatten().any(|&at| at >= size) {
            return None;
        }
        let span = |axis: usize| route().fold((size, 0), |(low, high), at| (low.min(at[axis]), high.max(at[axis])));
        let spans = [span(0), span(1)];
        let needed = spans.iter().map(|(low, high)| high - low + 1 + 2 * MARGIN).fold(9, usize::max);
        let side = if size <= 16 || needed > DETAILED { size } else { needed.min(size) };
        let corner = spans.map(|(low, high)| (low + high + 1).saturating_sub(side).div_ceil(2).min(size - side));
        let inside = |square: &Square| {
            let [row, column] = [0, 1].map(|axis| square[axis].checked_sub(corner[axis]).filter(|&at| at < side));
            Some([row?, column?])
        };

        let mut caption = match path.len() {
            0 => "No path reaches the king.".to_owned(),
            squares => format!("A shortest path has {}.", count(squares - 1, "move")),
        };
        if side < size {
            caption += " Part of the board is shown.";
        }
        if pieces_left_out > 0 {
            caption += &format!(" Left out: {}.", count(pieces_left_out, "farther knight"));
        }
        let (pieces, path) = (pieces.iter().filter_map(inside).collect(), path.iter().filter_map(inside).collect());
        Some(Self { corner, side, pieces, path, target: inside(&target)?, caption })
    }

    fn is_detailed(&self) -> bool {
        self.side <= DETAILED
    }

    /// The dark squares, as path data.
    fn chequers(&self) -> String {
        let squares = (0..self.side).flat_map(|row| (0..self.side).map(move |column| (row, column)));
        let dark = squares.filter(|(row, column)| (row + column + self.corner[0] + self.corner[1]) % 2 == 1);
        dark.map(|(row, column)| format!("M{column} {row}h1v1h-1z")).collect()
    }

    /// The squares between the path's ends, each with its move's number.
    fn steps(&self) -> Vec<(usize, Square)> {
        self.path.iter().copied().enumerate().take(self.path.len().saturating_sub(1)).skip(1).collect()
    }

    /// On a map, the size of a mark that is as large as on a board of a few squares.
    fn scale(&self) -> f64 {
        self.side as f64 / 14.0
    }
}
