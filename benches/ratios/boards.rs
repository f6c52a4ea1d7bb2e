//! Boards for the benchmarks to grade.

use adjudge::king::{Algorithm, Board, solve};

pub struct Sample {
    rows: Vec<Vec<&'static str>>,
}

impl Sample {
    /// The king in the last corner, and a few knights, placed by `number`, in the upper half.
    pub fn new(size: usize, number: usize) -> Self {
        let mut rows = vec![vec!["0"; size]; size];
        for knight in 0..=number % 4 {
            rows[(number * 7 + knight * 3) % (size / 2)][(number * 5 + knight * 11) % size] = "1";
        }
        rows[size - 1][size - 1] = "2";
        Self { rows }
    }

    /// As a program reads it.
    pub fn input(&self) -> String {
        format!("{}\n{}", self.rows.len(), self.rows.iter().map(|row| row.join(" ") + "\n").collect::<String>())
    }

    pub fn answer(&self) -> i64 {
        let board: Board = self.input().parse().expect("a valid board");
        solve(&board, Algorithm::Knights).map_or(-1, i64::from)
    }

    /// As nested lists, a row a line.
    pub fn lists(&self) -> String {
        let rows: Vec<_> = self.rows.iter().map(|row| format!("    [{}]", row.join(", "))).collect();
        format!("[\n{}\n  ]", rows.join(",\n"))
    }
}

/// A problem file of these boards.
pub fn problem(samples: impl IntoIterator<Item = Sample>) -> String {
    let cases =
        samples.into_iter().map(|sample| format!("- board: {}\n  expected: {}\n", sample.lists(), sample.answer()));
    format!("cases:\n{}", cases.collect::<String>())
}
