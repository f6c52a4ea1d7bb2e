//! A Go class from an empty cache, beside one build that has to compile its own standard library.

use crate::bench::{Bench, at_most, in_checkout};
use crate::plain;

const STUDENTS: usize = 30;

pub fn run() {
    if which::which("go").is_err() {
        return println!("go: skipped, since `go` is not installed");
    }
    let bench = Bench::new();
    plain::write_boards(&bench, 10);
    let model = std::fs::read_to_string(in_checkout("benches/ratios/submissions/queue.go")).expect("a model solution");
    for number in 0..STUDENTS {
        bench.write(&format!("class/student{number}.go"), model.replace("SIZE", &format!("size{number}")));
    }
    let empty_cache = format!("GOCACHE={}", bench.path("go-cache").display());
    let alone = bench.measure(&["env", &empty_cache, "go", "build", "-a", "-o", "alone", "class/student0.go"]).cpu;
    let each = bench.adjudge("grade boards.yaml class -j2 --sandbox require").cpu / STUDENTS as f64;
    println!(
        "go: each of {STUDENTS} students takes {each:.2} s of CPU; a build with its own library takes {alone:.1} s"
    );
    at_most("CPU time for a student, over that build's", each / alone, 0.125);
}
