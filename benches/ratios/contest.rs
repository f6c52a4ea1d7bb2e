//! Contest programs from an empty cache, beside the plain loop and other judges.

use crate::bench::{Bench, at_least, at_most, in_checkout, median, show};
use crate::peers;
use crate::plain::{self, plain_loop};

const CASES: usize = 30;
const ROUNDS: usize = 3;

pub fn run() {
    let bench = Bench::new();
    let cases = plain::write_boards(&bench, CASES);

    let students = [enrol(&bench, "mixed", "cpp", 24), enrol(&bench, "mixed", "py", 24)].concat();
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| (plain_loop(&bench, &students, &cases), grade_anew(&bench, "mixed"))).collect();
    let (plain, first) = (median(rounds.iter().map(|round| round.0)), median(rounds.iter().map(|round| round.1)));
    let again = median((0..5).map(|_| bench.adjudge("grade boards.yaml mixed -j2 --sandbox require").wall));
    println!(
        "contest: 24 C++ and 24 Python students on {CASES} small boards, in {first:.1} s; the plain loop takes {plain:.1} s"
    );
    at_least("speed over the plain loop", median(rounds.iter().map(|(plain, first)| plain / first)), 3.0);
    at_most("time of an unchanged second run over the first", again / first, 0.03);
    for (peer, time) in peers::grade(&bench, &students, 2) {
        show(&format!("{peer}'s time over adjudge's"), time / first);
    }
    let plain = plain_loop(&bench, &enrol(&bench, "rust", "rs", 8), &cases);
    show("speed over the plain loop, for 8 Rust students", plain / grade_anew(&bench, "rust"));
}

fn grade_anew(bench: &Bench, class: &str) -> f64 {
    bench.empty_cache();
    bench.adjudge(&format!("grade boards.yaml {class} -j2 --sandbox require")).wall
}

/// Writes right solutions that all differ, so that none is spared by another's cached result, and gives their paths.
fn enrol(bench: &Bench, class: &str, extension: &str, count: usize) -> Vec<String> {
    let (model, comment) = match extension {
        "cpp" => ("benches/ratios/submissions/queue.cpp", "//"),
        "py" => ("benches/ratios/submissions/queue.py", "#"),
        _ => ("submissions/capture-the-king/accepted/from_the_king.rs", "//"),
    };
    let source = std::fs::read_to_string(in_checkout(model)).expect("a shipped solution");
    let source = source.replace("#include <iostream>", "#include <bits/stdc++.h>");
    let write = |number| {
        let path = format!("{class}/{extension}{number}.{extension}");
        bench.write(&path, format!("{source}{comment} {number}\n"));
        path
    };
    (0..count).map(write).collect()
}
