//! What a case costs: the whole `grade` command, sandbox on, beside a C loop of `posix_spawn` and `waitpid`.

use crate::bench::{Bench, Cost, at_least, at_most, in_checkout, median, show};
use crate::peers;

const CASES: usize = 3000;
const LARGE_CASES: usize = 20;
const ROUNDS: usize = 5;

/// Cases that the program `trivial` passes. They differ, so that none is spared by another's cached result.
pub fn tiny_problem(cases: usize) -> String {
    format!("cases:\n{}", (0..cases).map(|case| format!("- {{input: {case}, expected: 1}}\n")).collect::<String>())
}

struct Round {
    bare: Cost,
    confined: Cost,
    landlocked: Cost,
    cached: Cost,
    two_jobs: Cost,
}

pub fn run() {
    let bench = Bench::new();
    bench.compile("baseline");
    bench.compile("trivial");
    bench.write("tiny.yaml", tiny_problem(CASES));
    bench.write("tiny.txt", "1\n");
    let grade = |options: &str| {
        bench.empty_cache();
        bench.adjudge(&format!("grade tiny.yaml ./trivial {options}"))
    };
    let round = |_| Round {
        bare: bare(&bench, CASES, "tiny.txt"),
        confined: grade("-j1 --no-cache --sandbox require"),
        cached: grade("-j1 --sandbox require"),
        two_jobs: grade("-j2 --no-cache --sandbox require"),
        landlocked: grade("-j1 --no-cache --sandbox landlock"),
    };
    let rounds: Vec<Round> = (0..ROUNDS).map(round).collect();
    let typical = |figure: fn(&Round) -> f64| median(rounds.iter().map(figure));
    let bare = typical(|round| round.bare.wall);
    println!("spawn: {CASES} tiny cases of a static C program; a bare spawn takes {:.0} us", bare * 1e6 / CASES as f64);
    at_most("time over the bare loop's", typical(|round| round.confined.wall / round.bare.wall), 1.5);
    show("CPU time over the bare loop's", typical(|round| round.confined.cpu / round.bare.cpu));
    show("time at level landlock over the bare loop's", typical(|round| round.landlocked.wall / round.bare.wall));
    at_most("time with the cache over time without", typical(|round| round.cached.wall / round.confined.wall), 1.1);
    at_least("speed of two jobs over one", typical(|round| round.confined.wall / round.two_jobs.wall), 1.8);
    with_files(&bench);
    large_input(&bench);

    peers::write_cases(&bench, &(0..CASES).map(|case| (format!("{case}\n"), "1\n".into())).collect::<Vec<_>>());
    bench.write("trivial.c", std::fs::read(in_checkout("benches/ratios/programs/trivial.c")).expect("the source"));
    for (peer, time) in peers::grade(&bench, &["trivial.c".into()], 1) {
        show(&format!("{peer}'s time over the bare loop's"), time / bare);
    }
}

fn bare(bench: &Bench, count: usize, input: &str) -> Cost {
    bench.measure(&["sh", "-c", &format!("exec ./baseline {count} ./trivial < {input} > /dev/null")])
}

/// The baseline passes no argument and writes no file, so all that they cost counts against adjudge.
fn with_files(bench: &Bench) {
    let text = "a line of a small file\\n".repeat(8);
    let case =
        |case| format!("- {{argv: [{case}], files: {{a.txt: \"{text}\", b.txt: \"{case}{text}\"}}, expected: 1}}\n");
    bench.write("files.yaml", format!("cases:\n{}", (0..CASES).map(case).collect::<String>()));
    let ratio = |level: &str| {
        let command = format!("grade files.yaml ./trivial -j1 --no-cache --sandbox {level}");
        median((0..ROUNDS).map(|_| bench.adjudge(&command).wall / bare(bench, CASES, "tiny.txt").wall))
    };
    at_most("time with an argument and two small files over the bare loop's", ratio("require"), 2.0);
    show("the same at level landlock", ratio("landlock"));
}

/// The time charged for reading a large input should be no more than reading it from a file takes.
fn large_input(bench: &Bench) {
    bench.write("large.txt", "123456789\n".repeat(1_000_000));
    bench.write("large.yaml", format!("cases:\n{}", "- {input_file: large.txt, expected: 1}\n".repeat(LARGE_CASES)));
    let bare = bare(bench, LARGE_CASES, "large.txt").wall * 1e3 / LARGE_CASES as f64;
    bench.adjudge("grade large.yaml ./trivial -j1 --no-cache --sandbox require --json large.json");
    let run = adjudge::Run::read(bench.path("large.json")).expect("a valid report");
    let charged = median(run.results[0].cases.iter().map(|case| case.wall_ms));
    show("time charged for a 10 MB input over a bare run that reads it from a file", charged / bare);
}
