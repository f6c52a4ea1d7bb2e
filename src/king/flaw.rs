//! What can be wrong with a board.

/// How many flaws of one board are reported.
pub(super) const MOST_FLAWS: usize = 20;

/// One reason why something is not a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub place: Place,
    pub cause: String,
}

/// The part of a board's description that a flaw is in. Indices count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Board,
    Row(usize),
    Cell(usize, usize),
    Size,
    King,
    Knight(usize),
}

/// The first flaws found, so that a board of nothing but flaws costs little.
#[derive(Debug, Default)]
pub(super) struct Flaws(Vec<Flaw>);

impl Flaws {
    pub fn add(&mut self, place: Place, cause: std::fmt::Arguments<'_>) {
        if self.0.len() < MOST_FLAWS {
            self.0.push(Flaw { place, cause: cause.to_string() });
        }
    }

    pub fn check(self) -> Result<(), Vec<Flaw>> {
        if self.0.is_empty() { Ok(()) } else { Err(self.0) }
    }
}

pub(super) const CELLS: &str = "use 0 (empty), 1 (knight) or 2 (king)";
