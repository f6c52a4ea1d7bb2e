//! Holds the scanner for literal boards to the YAML parser: the same problem, or the same errors at the same places.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::language::Languages;
use crate::model::Data;
use crate::problem::{Answers, native};
use crate::yaml::{Document, Kind};

static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| Languages::load(None).unwrap());

fn load(text: &str, scan_grids: bool) -> Result<Vec<String>, String> {
    let document =
        Document::parse_with(Path::new("p.yaml"), text.into(), scan_grids).map_err(|error| error.to_string())?;
    let problem = native::assemble(&document, &[], Answers::Required, &LANGUAGES, Vec::new())
        .map_err(|error| error.to_string())?;
    let cases = problem.cases.iter().map(|case| match &case.invocation.stdin {
        Data::Rendered(board) => format!("{} {:?} {:?}", case.name, String::from_utf8(board.render()), case.expected),
        other => format!("{} {other:?} {:?}", case.name, case.expected),
    });
    Ok(cases.collect())
}

/// A board as nested lists, for a key at column 2. Most are valid.
fn board() -> impl Strategy<Value = String> {
    let size = prop_oneof![4 => 2..9usize, 1 => 62..67usize];
    (size, any::<u64>(), 0..12u32, prop::sample::select(vec![",", ", ", " , ", ",\n    "]), 0..5u32).prop_map(
        |(size, seed, flaw, comma, layout)| {
            let mut state = seed | 1;
            let mut below = |bound: usize| {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
                (state >> 33) as usize % bound
            };
            let mut rows: Vec<Vec<&str>> =
                (0..size).map(|_| (0..size).map(|_| if below(3) == 0 { "1" } else { "0" }).collect()).collect();
            rows[below(size)][below(size)] = "2";
            match flaw {
                0 => rows[below(size)][below(size)] = ["2", "3", "10", "'1'", "0 # x\n    ", "[]"][below(6)],
                1 => drop(rows[below(size)].pop()),
                2 => rows.push(rows[0].clone()),
                3 => rows.iter_mut().flatten().filter(|cell| **cell == "1").for_each(|cell| *cell = "0"),
                _ => {}
            }
            let rows: Vec<String> = rows.iter().map(|row| format!("[{}]", row.join(comma))).collect();
            match layout {
                0 => format!(" [{}]", rows.join(comma)),
                1 => format!(" [\n    {},\n    ]", rows.join(",\n    ")),
                2 => format!(" &anchor [{}]", rows.join(",\r\n    ")),
                3 => format!("\n  - {}", rows.join("\n  - ")),
                _ => format!("\n   - {}", rows.join(" \n   - ")),
            }
        },
    )
}

fn case() -> impl Strategy<Value = String> {
    (board(), 0..12u32).prop_map(|(board, setting)| {
        let (one_line, indented) = (board.replace(['\r', '\n'], " "), board.replace('\n', "\n    "));
        match setting {
            0 => format!("# board:{one_line}\n"),
            1 => format!("# board:{board}\n"),
            2 => format!("- input: \"é board:{one_line}\"\n  expected: 1\n"),
            3 => format!("- input: |\n    board:{indented}\n  expected: 1\n"),
            4 => format!("- board:{board}x\n  expected: 1\n"),
            5 => format!("- chessboard:{board}\n  expected: 1\n"),
            6 => format!("- board:{board}\n  name: é\n  expectd: 1\n"),
            _ => format!("- board:{board} # board: [[1, 2], [1, 1]]\n  expected: 1\n"),
        }
    })
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_scanner_and_the_parser_agree(cases in prop::collection::vec(case(), 1..4)) {
        let text = format!("cases:\n{}", cases.concat());
        prop_assert_eq!(load(&text, true), load(&text, false), "{}", text);
    }
}

#[test]
fn real_boards_take_the_fast_way_even_beside_text_that_looks_like_one() {
    let text = "# board: [[1, 2], [0, 0]]\ncases:\n- board: [[1, 2], [1, 1]]\n- {\"board\":[[1,2],[1,1]]}\n- board:\n  - [1, 2]\n  - [1, 1]\n";
    let document = Document::parse(Path::new("p.yaml"), text.into()).unwrap();
    let is_grid: Vec<_> =
        native::case_nodes(&document).iter().map(|case| matches!(case.at("board").kind, Kind::Grid(_))).collect();
    assert_eq!(is_grid, [true; 3]);
}
