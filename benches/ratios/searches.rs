//! The three searches, side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

use adjudge::king::{Algorithm, Board, solve};

use crate::bench::at_least;

const SIZE: usize = 500;
const ROUNDS: usize = 30;

pub fn run() {
    println!("searches: {SIZE} x {SIZE} boards, best of {ROUNDS}, and time over the bitboard's");
    let sparse = text(|row, column| (row, column) == (0, 0));
    let lead = compare("sparse, corner to corner", &sparse);
    compare("crowded, far from the king", &text(|row, column| row + column < SIZE && (row * 7 + column * 3) % 5 < 2));
    compare("crowded, up to the king", &text(|row, column| (row * 7 + column * 3) % 5 < 2));
    println!("  reading one such board: {:.1?}", best(|| black_box(&sparse).parse::<Board>()));
    at_least("the bitboard's speed over the faster queue's, on the sparse board", lead, 3.0);
}

/// A board as programs read it, with the king in the last corner.
fn text(has_knight: impl Fn(usize, usize) -> bool) -> String {
    let cell = |row, column| match has_knight(row, column) {
        _ if (row, column) == (SIZE - 1, SIZE - 1) => "2",
        true => "1",
        false => "0",
    };
    let line = |row| (0..SIZE).map(|column| cell(row, column)).collect::<Vec<_>>().join(" ") + "\n";
    format!("{SIZE}\n{}", (0..SIZE).map(line).collect::<String>())
}

/// Prints a row, and gives the bitboard's lead over the faster queue.
fn compare(name: &str, text: &str) -> f64 {
    let board: Board = text.parse().expect("a valid board");
    let [bitboard, knights, king] = [Algorithm::Bitboard, Algorithm::Knights, Algorithm::King]
        .map(|algorithm| best(|| solve(black_box(&board), algorithm)));
    let [over_knights, over_king] = [knights, king].map(|time| time.div_duration_f64(bitboard));
    println!(
        "  {name:<27} bitboard {bitboard:>8.1?}  knights {knights:>8.1?} {over_knights:>5.1}x  king {king:>8.1?} {over_king:>5.1}x"
    );
    over_knights.min(over_king)
}

fn best<T>(work: impl Fn() -> T) -> Duration {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..ROUNDS).map(once).min().unwrap_or_default()
}
