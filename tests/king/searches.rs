//! The three searches against an oracle that shares nothing with them.

use adjudge::king::{Algorithm, Board, solve};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

type Square = (usize, usize);

/// Follows the rules to the letter: one knight at a time, never onto another.
fn oracle(size: usize, king: Square, knights: &[Square]) -> Option<u32> {
    let alone = |&knight: &Square| {
        let mut closed = vec![vec![false; size]; size];
        knights.iter().for_each(|&(row, column)| closed[row][column] = true);
        let (mut reached, mut moves) = (vec![knight], 0);
        while !reached.is_empty() && !reached.contains(&king) {
            moves += 1;
            for (row, column) in std::mem::take(&mut reached) {
                let near = |index: usize| index.saturating_sub(2)..size.min(index + 3);
                for (r, c) in near(row).flat_map(|r| near(column).map(move |c| (r, c))) {
                    if r.abs_diff(row) * c.abs_diff(column) == 2 && !std::mem::replace(&mut closed[r][c], true) {
                        reached.push((r, c));
                    }
                }
            }
        }
        (!reached.is_empty()).then_some(moves)
    };
    knights.iter().filter_map(alone).min()
}

fn answers(size: usize, king: Square, knights: &[Square]) -> [Option<u32>; 3] {
    let mut rows = vec![vec![b'0'; size]; size];
    knights.iter().for_each(|&(row, column)| rows[row][column] = b'1');
    rows[king.0][king.1] = b'2';
    let board: Board = String::from_utf8(rows.join(&b'\n')).unwrap().parse().unwrap();
    [Algorithm::Bitboard, Algorithm::Knights, Algorithm::King].map(|algorithm| solve(&board, algorithm))
}

/// Boards whose pieces favour the edges of the board and of its words.
fn boards(
    sizes: impl Strategy<Value = usize>,
    most_knights: usize,
) -> impl Strategy<Value = (usize, Square, Vec<Square>)> {
    let pieces = move |size: usize| {
        let edges: Vec<_> = (0..size).filter(|index| (index + 2) % 64 < 4 || index + 2 >= size).collect();
        let index = prop_oneof![0..size, prop::sample::select(edges)];
        let squares = prop::collection::vec((index.clone(), index), 2..=most_knights + 1);
        squares.prop_filter_map("no knight", move |mut knights| {
            let king = knights[0];
            knights.retain(|&knight| knight != king);
            (!knights.is_empty()).then_some((size, king, knights))
        })
    };
    sizes.prop_flat_map(pieces)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn searches_agree_with_the_oracle_on_small_boards((size, king, knights) in boards(4..14usize, 20)) {
        prop_assert_eq!(answers(size, king, &knights), [oracle(size, king, &knights); 3]);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn searches_agree_with_the_oracle_around_word_boundaries(
        (size, king, knights) in boards(prop_oneof![62..=67usize, 126..=130usize, 191..=193usize], 3)
    ) {
        prop_assert_eq!(answers(size, king, &knights), [oracle(size, king, &knights); 3]);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn searches_agree_with_each_other_on_large_boards((size, king, knights) in boards(prop_oneof![200..500usize, 500..=500usize], 4)) {
        let [bitboard, from_knights, from_king] = answers(size, king, &knights);
        prop_assert_eq!([from_knights, from_king], [bitboard; 2]);
    }
}

#[test]
fn searches_agree_with_the_oracle_on_every_board_up_to_three_by_three() {
    for size in [2, 3] {
        let square = |index| (index / size, index % size);
        for king in 0..size * size {
            for set in (1..1 << (size * size)).filter(|set| set >> king & 1 == 0) {
                let knights: Vec<_> = (0..size * size).filter(|index| set >> index & 1 == 1).map(square).collect();
                let right = oracle(size, square(king), &knights);
                assert_eq!(answers(size, square(king), &knights), [right; 3], "king {king}, knights {knights:?}");
            }
        }
    }
}

#[test]
fn corner_to_corner_on_the_largest_board_takes_334_moves() {
    for (row, column) in [(0, 0), (0, 499), (499, 0), (499, 499)] {
        assert_eq!(answers(500, (row, column), &[(499 - row, 499 - column)]), [Some(334); 3]);
    }
}
