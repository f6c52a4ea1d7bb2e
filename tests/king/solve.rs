//! `adjudge solve`.

use std::fs::File;

use crate::support::{Desk, Finished};

fn solve(board: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    Desk::new().write("board.txt", board).run(&[&["solve", "board.txt"], flags].concat())
}

/// Rows of digits, with these cells set.
fn rows(size: usize, cells: &[(usize, usize, u8)]) -> Vec<u8> {
    let mut rows = vec![vec![b'0'; size]; size];
    cells.iter().for_each(|&(row, column, cell)| rows[row][column] = cell);
    rows.join(&b'\n')
}

#[test]
fn every_algorithm_prints_only_the_answer() {
    for algorithm in ["bitboard", "knights", "king"] {
        let board = "[[1,0,0,0,0],[0,0,0,0,0],[0,0,0,0,2],[1,0,0,0,0],[0,0,0,0,0]]";
        assert_eq!(solve(board, &["--algorithm", algorithm]).exits(0).stdout, "2\n");
        assert_eq!(solve("[[1,2],[1,1]]", &["--algorithm", algorithm]).exits(0).stdout, "-1\n");
    }
}

#[test]
fn the_board_comes_from_stdin_by_default() {
    let desk = Desk::new();
    desk.write("board.txt", "3\n0 1 2\n0 1 0\n0 0 0\n");
    for args in [&["solve"][..], &["solve", "-"]] {
        let run = Finished::of(desk.command(args).stdin(File::open(desk.path("board.txt")).unwrap()));
        assert_eq!(run.exits(0).stdout, "3\n");
    }
    desk.run(&["solve"]).exits(2).says("stdin:1: there is no board");
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{FEFF}012\r\n010\r\n000\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "012\n010\n000",
        "3\n012\n010\n000\n",
        "\u{FEFF}3\r\n0 1 2 \r\n0 1 0\r\n0 0 0\r\n\r\n",
        "012\r010\r000\r",
        "\n  0\u{A0}1\u{A0}2\n\n0\t1\t0\n0,0,0,\n",
        "[\n  [0, 1, 2],\n  [\n    0,\n    1,\n    0\n  ],\n  [0, 0, 0,],\n]\n",
    ];
    for board in texts.map(str::as_bytes).into_iter().chain([&utf16[..], b"0\xA01\xA02\n010\n000"]) {
        assert_eq!(solve(board, &[]).exits(0).stdout, "3\n", "{}", board.escape_ascii());
    }
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    for (board, message) in [
        ("", "1: there is no board"),
        ("[]", "1: there is no board"),
        ("10\n01", "1: the board has no king"),
        ("20\n00", "1: the board has no knight"),
        ("120\n000\n\n002", "4: two kings, at (0, 1) and (2, 2)"),
        ("100\n00\n002", "2: this row has 2 cells, but the board has 3 rows"),
        ("100\n002", "1: the board has 2 rows of 3 cells"),
        ("2\n1 2\n0 7", "3: `7` at (1, 1) is not a cell"),
        ("12\n0\x1B", "2: `\\x1B` is not a cell"),
        ("1\n2", "1: the size 1 is out of range"),
        ("501\n1 2", "1: the size 501 is out of range"),
        ("3\n0 1 2\n0 0 0", "1: the size is 3, but the board has 2 rows"),
        ("2\n1 2\n0 0\n0 0", "4: the size is 2, so the board should have ended"),
        ("[[1, 2],\n [0,\n  5]]", "3: `5` at (1, 1) is not a cell"),
        ("[[1, 2],\n [0, 0]\n", "2: a closing `]` is missing"),
        ("[[1, 2,\n [0, 0]]", "2: a row holds cells, not lists"),
        ("[1, 2]", "1: `1` is outside a row"),
        ("[[1, 2], [0, 0]]\n[", "2: `[` is after the end of the board"),
    ] {
        assert_eq!(solve(board, &[]).exits(2).says(&format!("board.txt:{message}")).stdout, "");
    }
    Desk::new().run(&["solve", "absent.txt"]).exits(2).says("absent.txt: cannot be read");
}

#[test]
fn all_the_faults_of_a_board_come_at_once() {
    solve("2 0 0\n0 9 0\n0 2\n", &[])
        .exits(2)
        .says(":1: the board has no knight")
        .says(":2: `9`")
        .says(":3: this row")
        .says(":3: two kings");
}

#[test]
fn input_past_a_limit_is_refused() {
    solve(rows(501, &[(0, 0, b'1'), (0, 1, b'2')]), &[]).exits(2).says("board.txt:501: a board has at most 500 rows");
    solve("[".repeat(100_000), &[]).exits(2).says("board.txt:1: a row holds cells");
    solve(vec![b'0'; 17 << 20], &[]).exits(2).says("board.txt: is over the limit of 16 MiB");
}

#[test]
fn a_small_board_is_explained_square_by_square() {
    insta::assert_snapshot!(solve("012\n010\n000", &["--explain"]).exits(0).stdout);
    solve("12\n11", &["--explain"]).exits(0).says("No knight can reach the king.");
}

#[test]
fn a_short_path_on_a_large_board_is_explained_close_up() {
    let board = rows(500, &[(0, 0, b'1'), (493, 246, b'1'), (498, 250, b'2')]);
    insta::assert_snapshot!(solve(board, &["--explain"]).exits(0).stdout);
}

#[test]
fn a_long_path_is_explained_as_a_map_and_a_few_legs() {
    let board = rows(500, &[(0, 0, b'1'), (499, 499, b'2')]);
    insta::assert_snapshot!(solve(board, &["--explain"]).exits(0).stdout);
}
