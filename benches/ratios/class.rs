//! A class from an empty cache, beside a two-job loop that compiles and runs it with no judge.

use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use crate::bench::{Bench, at_least, at_most, in_checkout, median, show};
use crate::boards::{self, Sample};
use crate::peers;

const CASES: usize = 30;
const ROUNDS: usize = 3;

pub fn run() {
    let bench = Bench::new();
    let samples = || (0..CASES).map(|number| Sample::new(6 + number % 7, number));
    bench.write("boards.yaml", boards::problem(samples()));
    let cases: Vec<_> = samples().map(|sample| (sample.input(), format!("{}\n", sample.answer()))).collect();
    peers::write_cases(&bench, &cases);

    let students = [enrol(&bench, "mixed", "cpp", 24), enrol(&bench, "mixed", "py", 24)].concat();
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| (plain_loop(&bench, &students, &cases), grade_anew(&bench, "mixed"))).collect();
    let (plain, first) = (median(rounds.iter().map(|round| round.0)), median(rounds.iter().map(|round| round.1)));
    let again = median((0..5).map(|_| bench.adjudge("grade boards.yaml mixed -j2 --sandbox require").wall));
    println!(
        "class: 24 C++ and 24 Python students on {CASES} small boards, in {first:.1} s; the plain loop takes {plain:.1} s"
    );
    at_least("speed over the plain loop", median(rounds.iter().map(|(plain, first)| plain / first)), 3.0);
    at_most("time of an unchanged second run over the first", again / first, 0.03);
    for (peer, time) in peers::grade(&bench, &students, 2) {
        show(&format!("{peer}'s time over adjudge's"), time / first);
    }
    for (language, extension) in [("Java", "java"), ("Rust", "rs")] {
        let plain = plain_loop(&bench, &enrol(&bench, extension, extension, 8), &cases);
        show(&format!("speed over the plain loop, for 8 {language} students"), plain / grade_anew(&bench, extension));
    }
}

fn grade_anew(bench: &Bench, class: &str) -> f64 {
    bench.empty_cache();
    bench.adjudge(&format!("grade boards.yaml {class} -j2 --sandbox require")).wall
}

/// Writes right solutions that all differ, so that none is spared by another's cached result, and gives their paths.
fn enrol(bench: &Bench, class: &str, extension: &str, count: usize) -> Vec<String> {
    let (model, comment) = match extension {
        "cpp" => ("benches/ratios/programs/student.cpp", "//"),
        "py" => ("benches/ratios/programs/student.py", "#"),
        "java" => ("submissions/capture-the-king/accepted/Knights.java", "//"),
        _ => ("submissions/capture-the-king/accepted/from_the_king.rs", "//"),
    };
    let source = std::fs::read_to_string(in_checkout(model)).expect("a shipped solution");
    let write = |number| {
        let name = format!("{class}/{extension}{number}");
        let path = if extension == "java" { format!("{name}/Knights.java") } else { format!("{name}.{extension}") };
        bench.write(&path, format!("{source}{comment} {number}\n"));
        path
    };
    (0..count).map(write).collect()
}

/// Builds a student's file in the plainest way, and gives the command that runs it.
pub fn build(bench: &Bench, source: &str, python: &str) -> Vec<String> {
    let out = bench.path(&format!("built/{}", source.replace('/', "-"))).display().to_string();
    std::fs::create_dir_all(bench.path("built")).expect("a writable folder");
    let (build, run): (&[&str], &[&str]) = match source.rsplit_once('.').map(|(_, extension)| extension) {
        Some("cpp") => (&["g++", "-O2", "-o", &out], &[&out]),
        Some("c") => (&["cc", "-O2", "-static", "-o", &out], &[&out]),
        Some("rs") => (&["rustc", "--edition", "2021", "-O", "-o", &out], &[&out]),
        Some("java") => (&["javac", "-d", &out], &["java", "-cp", &out, "Knights"]),
        _ => (&[], &[python, source]),
    };
    if let [compiler, flags @ ..] = build {
        assert!(
            bench.command(compiler).args(flags).arg(source).status().is_ok_and(|status| status.success()),
            "{source} does not build"
        );
    }
    run.iter().map(|&word| word.to_owned()).collect()
}

/// The interpreter itself, not a version manager's shim.
pub fn real_python(bench: &Bench) -> String {
    let output = bench
        .command("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .expect("Python is installed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The seconds that `jobs` threads take to do `work` for every student.
pub fn in_parallel(students: &[String], jobs: usize, work: impl Fn(&str) + Sync) -> f64 {
    let (next, started) = (AtomicUsize::new(0), Instant::now());
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                std::iter::from_fn(|| students.get(next.fetch_add(1, Ordering::Relaxed)))
                    .for_each(|student| work(student))
            });
        }
    });
    started.elapsed().as_secs_f64()
}

fn plain_loop(bench: &Bench, students: &[String], cases: &[(String, String)]) -> f64 {
    let python = real_python(bench);
    in_parallel(students, 2, |student| {
        let command = build(bench, student, &python);
        for (number, (_, answer)) in cases.iter().enumerate() {
            let input = std::fs::File::open(bench.path(&peers::input_file(number))).expect("an input");
            let output = bench.command(&command[0]).args(&command[1..]).stdin(input).stderr(Stdio::inherit()).output();
            assert_eq!(output.expect("the program starts").stdout, answer.as_bytes());
        }
    })
}
