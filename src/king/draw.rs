//! A board and its shortest path, drawn for people.

use super::queue::shortest_path;
use super::{Board, Square};
use crate::model::{Picture, Preview};
use crate::text::count;

/// The largest board that a report draws in text.
const PREVIEW_SIZE: usize = 16;
/// The most rows and columns that fit 80 characters.
const WINDOW_SIZE: usize = 25;
const MOST_PIECES: usize = 400;
/// A longer path is described by its straight runs, not square by square.
const MOST_LISTED_MOVES: usize = 6;

const LEGEND: &str = "K king, N knight";

pub(super) fn preview(board: &Board) -> Preview {
    let path = shortest_path(board);
    let (mut summary, mut text) = (summary(board), String::new());
    if board.size() <= PREVIEW_SIZE {
        text = drawing(board, &path);
    } else if let Some(&knight) = path.first() {
        summary += &format!(", nearest knight at {}", name(knight));
    }
    Preview { summary, text, picture: Some(picture(board, path)), ..Preview::default() }
}

/// The board and a shortest path, in about a screenful whatever the size.
pub(crate) fn explain(board: &Board) -> String {
    format!("{}\n{}\n", summary(board), drawing(board, &shortest_path(board)))
}

fn summary(board: &Board) -> String {
    let size = board.size();
    format!("{size} x {size} board, {}, king at {}", count(board.knight_count(), "knight"), name(board.king()))
}

fn name([row, column]: Square) -> String {
    format!("({row}, {column})")
}

fn picture(board: &Board, path: Vec<Square>) -> Picture {
    let (size, target, mut pieces) = board.sparse();
    let pieces_left_out = pieces.len().saturating_sub(MOST_PIECES);
    if pieces_left_out > 0 {
        // The knight that captures stays, even where others are nearer in a straight line.
        pieces.select_nth_unstable_by_key(MOST_PIECES, |&piece| {
            let [down, across] = [0, 1].map(|axis| piece[axis].abs_diff(target[axis]));
            (Some(&piece) != path.first(), down * down + across * across, piece)
        });
        pieces.truncate(MOST_PIECES);
        pieces.shrink_to_fit();
        pieces.sort_unstable();
    }
    Picture { size, target, pieces, pieces_left_out, path }
}

fn drawing(board: &Board, path: &[Square]) -> String {
    let mut lines = match window(board, path) {
        Some((corner, side)) => squares(board, path, corner, side),
        None => map(board, path),
    };
    lines.extend(route(path));
    lines.join("\n")
}

/// The top left square and the side of a part of the board that holds the whole path, if one fits.
fn window(board: &Board, path: &[Square]) -> Option<(Square, usize)> {
    if board.size() <= WINDOW_SIZE {
        return Some(([0, 0], board.size()));
    }
    let along = |axis: usize| path.iter().map(move |square| square[axis]);
    let spans = [(along(0).min()?, along(0).max()?), (along(1).min()?, along(1).max()?)];
    // Three-digit column numbers take more room.
    let most = if board.size() > 100 { WINDOW_SIZE * 3 / 4 } else { WINDOW_SIZE };
    let needed = spans.iter().map(|(low, high)| high - low + 1).max()?;
    let side = (needed + 4).min(most);
    let start =
        |(low, high): (usize, usize)| (low + high + 1).saturating_sub(side).div_ceil(2).min(board.size() - side);
    (needed <= most).then(|| (spans.map(start), side))
}

/// A character or a move's number for each square, under and beside the squares' own numbers.
fn squares(board: &Board, path: &[Square], [top, left]: Square, side: usize) -> Vec<String> {
    let width = (top.max(left) + side - 1).to_string().len();
    let line = |label: String, cell: &dyn Fn(usize) -> String| {
        (left..left + side)
            .fold(format!("{label:>width$} "), |line, column| line + &format!(" {:>width$}", cell(column)))
    };
    let mark = |square| match path.iter().position(|&step| step == square) {
        _ if square == board.king() => "K".to_owned(),
        _ if board.has_knight(square) => "N".to_owned(),
        Some(moves) => moves.to_string(),
        None => ".".to_owned(),
    };
    let mut lines = vec![line(String::new(), &|column| column.to_string())];
    lines.extend((top..top + side).map(|row| line(row.to_string(), &|column| mark([row, column]))));
    let numbers = if path.len() > 2 { ", numbers count the moves" } else { "" };
    let part = if side < board.size() { "; only the squares around the path are shown" } else { "" };
    lines.push(format!("{LEGEND}{numbers}{part}"));
    lines
}

/// The whole board, with a character for each block of squares.
fn map(board: &Board, path: &[Square]) -> Vec<String> {
    let scale = board.size().div_ceil(WINDOW_SIZE);
    let side = board.size().div_ceil(scale);
    let mut blocks = vec![vec![" ."; side]; side];
    let marks = (board.knights().map(|knight| (knight, " n")))
        .chain(path.iter().map(|&step| (step, " *")))
        .chain(path.first().map(|&knight| (knight, " N")))
        .chain([(board.king(), " K")]);
    for ([row, column], mark) in marks {
        blocks[row / scale][column / scale] = mark;
    }
    let columns: String = (0..side).step_by(5).map(|block| format!("{:<10}", block * scale)).collect();
    let mut lines = vec![format!("     {}", columns.trim_end())];
    lines.extend(blocks.iter().enumerate().map(|(block, row)| format!("{:>3} {}", block * scale, row.concat())));
    lines.push(format!("{LEGEND}, * its path, n other knights; a mark is {scale} x {scale} squares"));
    lines
}

fn route(path: &[Square]) -> Vec<String> {
    let Some(&knight) = path.first() else { return vec!["No knight can reach the king.".into()] };
    let moves = count(path.len() - 1, "move");
    if path.len() - 1 <= MOST_LISTED_MOVES {
        return vec![format!("{moves}: {}", path.iter().copied().map(name).collect::<Vec<_>>().join(" > "))];
    }
    let steps: Vec<_> = path.windows(2).map(|step| (direction(step[0], step[1]), step[1])).collect();
    let legs = steps.chunk_by(|a, b| a.0 == b.0).map(|leg| {
        let (direction, end) = &leg[leg.len() - 1];
        format!("{:>5} x {direction} to {}", leg.len(), name(*end))
    });
    [format!("{moves} from {}:", name(knight))].into_iter().chain(legs).collect()
}

fn direction(from: Square, to: Square) -> String {
    let vertical = if to[0] > from[0] { "down" } else { "up" };
    let horizontal = if to[1] > from[1] { "right" } else { "left" };
    format!("({} {vertical}, {} {horizontal})", from[0].abs_diff(to[0]), from[1].abs_diff(to[1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::generate::generate;

    #[test]
    fn a_small_board_is_previewed_with_its_path() {
        let preview = preview(&"100\n000\n102".parse().unwrap());
        assert_eq!(preview.summary, "3 x 3 board, 2 knights, king at (2, 2)");
        assert_eq!(
            preview.text,
            "   0 1 2\n0  N 1 .\n1  . . .\n2  N . K\nK king, N knight, numbers count the moves\n2 moves: (2, 0) > (0, 1) > (2, 2)"
        );
        assert_eq!(preview.picture.unwrap().pieces, [[0, 0], [2, 0]]);
    }

    #[test]
    fn a_crowded_board_is_summarised_and_keeps_the_knight_that_captures() {
        let arguments = ["size=500", "knights=60000", "king=0,0", "distance=150"].map(String::from);
        let Preview { summary, text, picture, .. } = preview(&generate(&arguments, 0).unwrap());
        let picture = picture.unwrap();
        assert!(summary.starts_with("500 x 500 board, 60000 knights, king at (0, 0), nearest knight at"), "{summary}");
        assert_eq!((text.len(), picture.pieces.len(), picture.pieces_left_out), (0, 400, 59600));
        assert_eq!(picture.path.len(), 151);
        assert!(picture.pieces.contains(&picture.path[0]));
    }

    #[test]
    fn an_explanation_fits_a_screen_and_shows_both_ends_of_the_path() {
        for seed in 0..300 {
            let board = generate(&["size=4..130".into(), format!("knights=1..{}", 1 + seed % 50)], seed).unwrap();
            let text = explain(&board);
            assert!(text.lines().count() <= 45 && text.lines().all(|line| line.len() <= 100), "{text}");
            let drawn = text.split(LEGEND).next().unwrap();
            assert!(drawn.contains('K') && drawn.contains('N'), "{text}");
        }
    }
}
