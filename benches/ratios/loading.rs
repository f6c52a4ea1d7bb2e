//! `regen --check` on a large file of literal boards, beside Python's `json.loads` of the same boards.

use crate::bench::{Bench, at_least, at_most, median};
use crate::boards::{self, Sample};

const ROUNDS: usize = 3;
const TIME_LOADS: &str = "
import json, time
text = open('boards.json').read()
start = time.perf_counter()
json.loads(text)
print(time.perf_counter() - start)";

pub fn run() {
    let bench = Bench::new();
    let samples = |count| (0..count).map(|number| Sample::new(500, number));
    let large = boards::problem(samples(100));
    let mebibytes = large.len() as f64 / f64::from(1 << 20);
    bench.write("100.yaml", large);
    bench.write("10.yaml", boards::problem(samples(10)));
    bench
        .write("boards.json", format!("[{}]", samples(100).map(|sample| sample.lists()).collect::<Vec<_>>().join(",")));
    let loads = || {
        let output = bench.command("python3").args(["-c", TIME_LOADS]).output().expect("Python is installed");
        String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().expect("a time")
    };
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| (loads(), bench.adjudge("regen 100.yaml --check"), bench.adjudge("regen 10.yaml --check")))
        .collect();
    let (_, check, _) = rounds[0];
    println!("loading: 100 boards of 500 x 500, {mebibytes:.0} MiB, checked in {:.2} s", check.wall);
    at_least("speed over json.loads alone", median(rounds.iter().map(|(loads, check, _)| loads / check.wall)), 3.0);
    at_most("peak memory over the file's size", check.memory / mebibytes, 3.0);
    at_most(
        "time over that for 10 boards",
        median(rounds.iter().map(|(_, large, small)| large.wall / small.wall)),
        11.0,
    );
}
