//! `adjudge similar` on a large class, and on ten times as many. Each has 200 lines of C, Java or Python.

#[path = "../../tests/similar/programs.rs"]
mod programs;

use self::programs::{Disguise, EVERY_DISGUISE, WITH_GRAMMAR, own};
use crate::bench::{Bench, at_most, median, show};

/// Each student has two functions that everyone has, one of twenty from the lectures, and seven of their own. One in
/// fifty has a copy of an earlier one's in disguise.
fn write_class(bench: &Bench, students: u64) {
    for student in 1..=students {
        let is_copy = student % 50 == 0;
        let (author, syntax) = (if is_copy { student - 3 } else { student }, &WITH_GRAMMAR[student as usize % 3]);
        let seeds = [0, 1, 2 + author % 20].into_iter().chain(own(author, 7));
        let program = syntax.program(seeds, if is_copy { EVERY_DISGUISE } else { Disguise::default() });
        bench.write(&format!("class-{students}/student-{student}/main.{}", syntax.extension), program);
    }
}

pub fn run() {
    let bench = Bench::new();
    bench.write("p.yaml", "cases: [{input: 1, expected: 1}]");
    let [few, many] = [1000, 10_000].map(|students| {
        write_class(&bench, students);
        let costs: Vec<_> =
            (0..3).map(|_| bench.adjudge(&format!("similar class-{students} --html r.html --json r.json"))).collect();
        let found: serde_json::Value =
            serde_json::from_slice(&std::fs::read(bench.path("r.json")).expect("a report")).expect("JSON");
        assert_eq!(found["standing_out"], students / 50, "exactly the copies stand out");
        let (wall, memory) = (median(costs.iter().map(|cost| cost.wall)), median(costs.iter().map(|cost| cost.memory)));
        println!("similar: {students} submissions in {wall:.2} s and {memory:.0} MiB");
        (wall, memory)
    });
    let planning = median((0..3).map(|_| bench.adjudge("plan p.yaml class-1000").wall));
    show("time for 1,000, over that of `plan`, which parses each file once", few.0 / planning);
    at_most("time for 1,000, over 5 s", few.0 / 5.0, 1.0);
    at_most("memory for 1,000, over 500 MiB", few.1 / 500.0, 1.0);
    at_most("time for 10,000, over that for 1,000", many.0 / few.0, 12.0);
}
