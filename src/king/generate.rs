//! The board generator. What it makes for a call and a seed must never change.

use std::ops::RangeInclusive;

use super::Square;
use super::board::{Board, SIZES, out_of_range};
use super::queue::Distances;
use super::random::Random;
use crate::text::{closest, count};

const KEYS: [&str; 6] = ["size", "knights", "density", "king", "distance", "seed"];

struct Recipe {
    size: RangeInclusive<usize>,
    knights_wanted: KnightAmount,
    king: KingPlacement,
    /// No knight captures in fewer moves.
    distance: u32,
    seed: u64,
}

enum KnightAmount {
    Count(RangeInclusive<usize>),
    /// A share of the squares on which a knight may stand.
    Density(f64),
}

enum KingPlacement {
    Random,
    Corner,
    Edge,
    Centre,
    At(Square),
}

/// The board for these `key=value` arguments.
pub(super) fn generate(arguments: &[String], seed: u64) -> Result<Board, String> {
    let recipe = Recipe::parse(arguments, seed)?;
    let mut random = Random::new(recipe.seed);
    let size = random.within(recipe.size);
    let king = recipe.king.place(size, &mut random)?;
    let mut squares: Vec<Square> = (0..size).flat_map(|row| (0..size).map(move |column| [row, column])).collect();
    squares.remove(king[0] * size + king[1]);
    if recipe.distance > 1 {
        let distances = Distances::from(size, king);
        squares.retain(|&square| distances.to(square).is_none_or(|moves| moves >= recipe.distance));
    }
    let room = squares.len();
    let wanted = match recipe.knights_wanted {
        KnightAmount::Count(range) => range,
        KnightAmount::Density(share) => {
            let knights = ((share * room as f64).round() as usize).max(1);
            knights..=knights
        }
    };
    if *wanted.start() > room {
        let far = if recipe.distance > 1 { format!(" at {} moves or more", recipe.distance) } else { String::new() };
        let ([row, column], room) = (king, count(room, "knight"));
        return Err(format!(
            "a board of size {size} with the king at ({row}, {column}) has room for {room}{far}, not {}",
            wanted.start()
        ));
    }
    let knights = random.within(*wanted.start()..=room.min(*wanted.end()));
    random.keep(&mut squares, knights);
    Board::from_squares(size, king, &squares).map_err(|mut flaws| flaws.remove(0).cause)
}

impl Recipe {
    fn parse(arguments: &[String], seed: u64) -> Result<Self, String> {
        let mut recipe = Self {
            size: 8..=8,
            knights_wanted: KnightAmount::Count(1..=1),
            king: KingPlacement::Random,
            distance: 1,
            seed,
        };
        let mut given = Vec::new();
        for argument in arguments {
            let (key, value) = argument
                .split_once('=')
                .ok_or_else(|| format!("`{argument}` is not an argument; write it like `size=8`"))?;
            if given.contains(&key) {
                return Err(format!("`{key}` is given twice"));
            }
            given.push(key);
            recipe.set(key, value).map_err(|cause| format!("`{argument}`: {cause}"))?;
        }
        if given.contains(&"knights") && given.contains(&"density") {
            return Err("give `knights` or `density`, not both".into());
        }
        Ok(recipe)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "size" => {
                self.size = range(value)?;
                if !SIZES.contains(self.size.start()) || !SIZES.contains(self.size.end()) {
                    return Err(out_of_range(value));
                }
            }
            "knights" => {
                let knights = Some(range(value)?).filter(|range| *range.start() > 0);
                self.knights_wanted = KnightAmount::Count(knights.ok_or("a board has at least one knight")?);
            }
            "density" => {
                let share = value.parse().ok().filter(|&share| share > 0.0 && share <= 1.0);
                self.knights_wanted = KnightAmount::Density(share.ok_or("write a number above 0 and at most 1")?);
            }
            "king" => {
                self.king = KingPlacement::parse(value).ok_or("write random, corner, edge, centre or ROW,COLUMN")?
            }
            "distance" => self.distance = value.parse().map_err(|_| "write a whole number of moves")?,
            "seed" => self.seed = value.parse().map_err(|_| "write a whole number")?,
            _ => {
                return Err(match closest(key, KEYS) {
                    Some(meant) => format!("there is no such key; did you mean `{meant}`?"),
                    None => format!("there is no such key; use {}", KEYS.join(", ")),
                });
            }
        }
        Ok(())
    }
}

/// Reads `7`, or `2..9` with both ends included.
fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write a whole number, or a rising range like 2..9"),
    }
}

impl KingPlacement {
    fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "random" => Self::Random,
            "corner" => Self::Corner,
            "edge" => Self::Edge,
            "centre" | "center" => Self::Centre,
            _ => {
                let (row, column) = text.split_once(',')?;
                Self::At([row.parse().ok()?, column.parse().ok()?])
            }
        })
    }

    fn place(self, size: usize, random: &mut Random) -> Result<Square, String> {
        let last = size - 1;
        Ok(match self {
            Self::Random => [random.within(0..=last), random.within(0..=last)],
            Self::Corner => [last * random.within(0..=1), last * random.within(0..=1)],
            Self::Edge => {
                let along = random.within(0..=last);
                [[0, along], [last, along], [along, 0], [along, last]][random.within(0..=3)]
            }
            Self::Centre => [size / 2, size / 2],
            Self::At([row, column]) if row < size && column < size => [row, column],
            Self::At([row, column]) => {
                return Err(format!("the king at ({row}, {column}) is off a board of size {size}"));
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::king::{Algorithm, solve};
    use crate::model::Render;

    fn call(arguments: &str, seed: u64) -> Result<Board, String> {
        generate(&arguments.split_whitespace().map(String::from).collect::<Vec<_>>(), seed)
    }

    /// Problem files store the answers to generated cases, so a change here breaks them.
    #[test]
    fn known_calls_give_known_boards() {
        let pieces = |arguments, seed| call(arguments, seed).unwrap().sparse();
        assert_eq!(pieces("", 0), (8, [5, 1], vec![[2, 0]]));
        assert_eq!(pieces("size=5..9 knights=2..4 king=edge", 1), (6, [1, 5], vec![[0, 5], [4, 3], [4, 5], [5, 0]]));
        assert_eq!(pieces("size=6 density=0.1 king=corner distance=3", u64::MAX), (6, [0, 5], vec![[3, 3], [3, 5]]));
        let crowded = call("size=500 knights=60000", 7).unwrap().render();
        assert_eq!(&blake3::hash(&crowded).to_hex()[..16], "4069075617bc7011");
    }

    #[test]
    fn a_board_is_what_was_asked_for() {
        for seed in 0..50 {
            let board = call("size=20..25 knights=3..40 king=corner distance=9", seed).unwrap();
            assert!((20..=25).contains(&board.size()) && (3..=40).contains(&board.knight_count()));
            assert!(board.king().iter().all(|index| index % (board.size() - 1) == 0));
            assert!(solve(&board, Algorithm::Knights) >= Some(9));
            assert!(call("size=9 king=edge", seed).unwrap().king().iter().any(|index| index % 8 == 0));
        }
        assert_eq!(call("size=9 density=0.25 king=centre", 0).map(|b| (b.king(), b.knight_count())), Ok(([4, 4], 20)));
        assert_eq!(call("size=2 knights=3..99 king=1,0", 0).unwrap().sparse().2, [[0, 0], [0, 1], [1, 1]]);
        assert_eq!(call("seed=5", 0), call("", 5));
        assert_ne!(call("", 0), call("", 5));
    }

    #[test]
    fn a_call_that_cannot_be_met_says_why() {
        for (arguments, cause) in [
            ("500", "write it like `size=8`"),
            ("sise=5", "did you mean `size`?"),
            ("size=501", "out of range"),
            ("size=9..2", "rising range"),
            ("size=4 size=5", "given twice"),
            ("knights=0", "at least one knight"),
            ("density=nan", "above 0"),
            ("knights=2 density=1", "not both"),
            ("king=8,0", "off a board of size 8"),
            ("size=3 knights=9", "room for 8 knights, not 9"),
            ("distance=7", "room for 0 knights at 7 moves or more"),
        ] {
            let said = call(arguments, 0).unwrap_err();
            assert!(said.contains(cause), "{arguments}: {said}");
        }
    }
}
