//! The shipped cases catch each mistake that `mutant.c` can make.

use crate::need;
use crate::support::{Desk, shipped};

/// A macro of `mutant.c` with its value, for mistakes that a search can make in either direction.
const IN_THE_SEARCH: &[&str] = &[
    // An edge one too near.
    "INSIDE r > 0 && r < n && c >= 0 && c < n",
    "INSIDE r >= 0 && r < n - 1 && c >= 0 && c < n",
    "INSIDE r >= 0 && r < n && c > 0 && c < n",
    "INSIDE r >= 0 && r < n && c >= 0 && c < n - 1",
    "GO_ON r > 0",
    "GO_ON r < n - 1",
    "GO_ON c > 0",
    "GO_ON c < n - 1",
    // An edge one too far.
    "INSIDE r >= -1 && r < n && c >= 0 && c < n",
    "INSIDE r >= 0 && r <= n && c >= 0 && c < n",
    "INSIDE r >= 0 && r < n && c >= -1 && c < n",
    "INSIDE r >= 0 && r < n && c >= 0 && c <= n",
    // Negative indices, remainders, and a flat array whose rows run into each other.
    "WRAP if (r < 0) r += n",
    "WRAP if (c < 0) c += n",
    "WRAP r %= n",
    "WRAP c %= n",
    "WRAP if (c < 0) c += n, r--",
    "WRAP if (c >= n) c -= n, r++",
    "DEPTH_FIRST 1",
    // Too little room.
    "COUNTER signed char",
    "COUNTER unsigned char",
    "COORDINATE unsigned char",
    "WRAP if (c >= 0 && c < n) { unsigned short square = r * n + c; r = square / n, c = square % n; }",
    "INSIDE r >= 0 && r < n && r < 499 && c >= 0 && c < n && c < 499",
    "INSIDE r >= 0 && r < n && c >= 0 && c < n && c < 64",
    "GO_ON moves < n",
    "GO_ON moves < 333",
    "CAPACITY 10000",
    "CAPACITY 65536",
    "CAPACITY 200000",
    "RING 1024",
];

const ELSEWHERE: &[&str] = &[
    // Only some of the knights.
    "USED i == 0",
    "USED i == count - 1",
    "USED i > 0 || count == 1",
    "USED i < count - 1 || count == 1",
    "USED i == 0 || i == count - 1",
    "USED i == 0 || knights[i - 1].r != knights[i].r",
    "USED i == count - 1 || knights[i + 1].r != knights[i].r",
    "USED i < 100",
    "USED i < 65536",
    "USED i >= count - 1000",
    "GUESS down + across",
    "GUESS down * down + across * across",
    "GUESS down > across ? down : across",
    "RING 16384",
    "RING 65536",
    // Kings that cannot be reached.
    "ANSWER best == -1 ? 0 : best",
    "ANSWER best == -1 ? NEVER : best",
    "ANSWER best == -1 && n == 2 ? 2 : best",
    "ANSWER n == 3 && king.r == 1 && king.c == 1 ? 4 : best",
    "ANSWER best == -1 && n == 3 && king.r != 1 ? 4 : best",
    "ANSWER n <= 3 ? -1 : best",
    "ANSWER n == 3 && AT(cells, 1, 1) == '1' ? -1 : best",
];

/// Grades a mutant for each list of macros, and asserts that all get this verdict.
fn assert_all_get(verdict: &str, mutants: &[Vec<String>]) {
    let desk = Desk::new();
    let name = |index: usize| format!("{index}.c");
    for (index, macros) in mutants.iter().enumerate() {
        let defines: String = macros.iter().map(|definition| format!("#define {definition}\n")).collect();
        desk.write(&format!("class/{}", name(index)), defines + include_str!("mutant.c"));
    }
    let run = desk.grade(&[&shipped("problems/capture-the-king"), "class", "--fail-fast"]);
    let verdicts =
        mutants.iter().enumerate().map(|(index, macros)| (macros, run.result(&name(index))["verdict"].clone()));
    let others: Vec<_> = verdicts.filter(|(_, got)| got != verdict).collect();
    assert!(others.is_empty(), "not {verdict}: {others:#?}");
}

fn in_both_directions(definition: String) -> [Vec<String>; 2] {
    [vec![definition.clone()], vec![definition, "FROM_KING 1".into()]]
}

#[test]
fn the_program_is_right_until_it_is_mutated() {
    need!("gcc");
    assert_all_get("AC", &[vec![], vec!["FROM_KING 1".into()]]);
}

#[test]
fn every_mistake_gets_a_wrong_answer() {
    need!("gcc");
    let moves = (0..8).map(|index| format!("MISSING_MOVE {index}"));
    let searches = moves.chain(IN_THE_SEARCH.iter().map(ToString::to_string)).flat_map(in_both_directions);
    let mutants: Vec<_> = searches.chain(ELSEWHERE.iter().map(|definition| vec![definition.to_string()])).collect();
    assert_all_get("WA", &mutants);
}

#[test]
fn a_search_for_each_knight_is_too_slow_however_early_it_stops() {
    need!("gcc");
    assert_all_get("TLE", &[1, 2, 3].map(|variant| vec![format!("EACH_KNIGHT {variant}")]));
}
