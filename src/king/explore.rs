//! Boards for stress testing: of every size, crowded and empty, with knights near and far.

use super::Board;
use super::generate::generate;
use super::random::Random;

/// The largest size at each stage. Most stages are small, where runs are cheap and edges are near.
const STAGES: [usize; 25] = [2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12, 14, 16, 20, 24, 32, 48, 70, 130, 260, 500];
const STEPS_PER_STAGE: usize = 20;

pub(super) fn board(step: usize, seed: u64) -> Board {
    let mut random = Random::new(seed);
    let largest = STAGES[step / STEPS_PER_STAGE % STAGES.len()];
    let size = if random.within(0..=2) == 0 { largest } else { random.within(largest * 2 / 3 + 1..=largest) };
    let king = ["random", "random", "corner", "corner", "edge"][random.within(0..=4)];
    let knights = match random.within(0..=9) {
        0..=3 => "knights=1".into(),
        4..=5 => "knights=2".into(),
        6..=7 => format!("knights=2..{}", size + 1),
        8 => format!("density=0.{}", random.within(1..=9)),
        _ => "density=1".into(),
    };
    // A little more than the moves between opposite corners.
    let farthest = size * 2 / 3 + 3;
    let mut distance = [1, random.within(1..=farthest), farthest][random.within(0..=2)];
    loop {
        let arguments =
            [format!("size={size}"), format!("king={king}"), knights.clone(), format!("distance={distance}")];
        // Every board has room for two knights at a distance of 1, so this ends.
        match generate(&arguments, seed.rotate_left(32)) {
            Ok(board) => return board,
            Err(_) => distance -= distance.div_ceil(5),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::{Algorithm, solve};

    #[test]
    fn one_round_has_boards_of_every_kind() {
        let boards: Vec<_> = (0..STAGES.len() * STEPS_PER_STAGE).map(|step| board(step, step as u64)).collect();
        let any = |is: &dyn Fn(&Board, Option<u32>) -> bool| {
            boards.iter().any(|board| is(board, solve(board, Algorithm::default())))
        };
        assert!(any(&|board, _| board.size() == 2) && any(&|board, _| board.size() == 500));
        assert!(any(&|board, moves| board.size() == 3 && moves.is_none()));
        assert!(any(&|board, moves| board.knight_count() > 10_000 && moves > Some(20)));
        assert!(any(&|board, moves| board.knight_count() == 1 && moves > Some(100)));
    }
}
