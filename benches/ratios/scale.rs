//! Ten times the cases, or ten times the submissions, should cost no more than ten times as much.

use crate::bench::{Bench, at_most};
use crate::boards::{self, Sample};
use crate::spawn::tiny_problem;

/// Ten, and a tenth more for noise.
const LINEAR: f64 = 11.0;

pub fn run() {
    let bench = Bench::new();
    let [few, many] = [1000, 10_000].map(|count| {
        bench.write("boards.yaml", boards::problem((0..count).map(|number| Sample::new(8, number))));
        let rounds = (0..5).map(|_| bench.adjudge("grade boards.yaml --json run.json"));
        rounds.min_by(|a, b| a.wall.total_cmp(&b.wall)).expect("five rounds")
    });
    println!("scale: the reference on 10,000 small boards, in {:.2} s and {:.0} MiB", many.wall, many.memory);
    at_most("time over that for 1,000", many.wall / few.wall, LINEAR);
    at_most("memory over that for 1,000", many.memory / few.memory, LINEAR);

    bench.compile("trivial");
    bench.write("tiny.yaml", tiny_problem(100));
    let [few, many] = [100, 1000].map(|count| {
        std::fs::create_dir(bench.path(&format!("class-{count}"))).expect("a new folder");
        for student in 0..count {
            std::fs::hard_link(bench.path("trivial"), bench.path(&format!("class-{count}/student-{student}")))
                .expect("a link");
        }
        bench.adjudge(&format!("grade tiny.yaml class-{count} --no-cache --json run.json"))
    });
    let report = std::fs::metadata(bench.path("run.json")).expect("a report").len() as f64 / f64::from(1 << 20);
    println!("scale: 1,000 submissions x 100 cases, in {:.0} s and {:.0} MiB", many.wall, many.memory);
    at_most("time over that for 100 submissions", many.wall / few.wall, LINEAR);
    at_most("added memory over the size of the added JSON", (many.memory - few.memory) / (report * 0.9), 2.0);
}
