//! `adjudge plan` on a class in which everyone has a program, a draft in another language, a test and a README.

use crate::bench::{Bench, at_most, in_checkout, median, show};

const FILES: [(&str, &str); 4] = [
    ("main.cpp", "benches/ratios/submissions/queue.cpp"),
    ("old/Knights.java", "submissions/capture-the-king/accepted/Knights.java"),
    ("test_moves.py", "benches/ratios/submissions/queue.py"),
    ("README.md", "problems/capture-the-king/statement.md"),
];

pub fn run() {
    let bench = Bench::new();
    bench.write("p.yaml", "cases: [{input: 1, expected: 1}]");
    let [few, many] = [30, 300].map(|count| {
        for (name, model) in FILES {
            let source = std::fs::read_to_string(in_checkout(model)).expect("a shipped file");
            // Equal files would be parsed only once.
            for student in 0..count {
                bench.write(&format!("class-{count}/student-{student}/{name}"), source.clone() + &"\n".repeat(student));
            }
        }
        median((0..5).map(|_| bench.adjudge(&format!("plan p.yaml class-{count} --json plan.json")).wall))
    });
    let reading = median((0..5).map(|_| bench.measure(&["/bin/grep", "-rc", "main", "class-300"]).wall));
    println!("plan: 300 students with {} files each, in {many:.2} s", FILES.len());
    at_most("time over that for 30", many / few, 11.0);
    show("time over that of `grep -r`", many / reading);
}
