//! The baseline for a class: a loop that compiles and runs each program with no judge.

use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use crate::bench::Bench;
use crate::boards::{self, Sample};
use crate::peers;

/// Writes this many small boards, as `boards.yaml` and as files, and gives each one's input and answer.
pub fn write_boards(bench: &Bench, count: usize) -> Vec<(String, String)> {
    let samples = || (0..count).map(|number| Sample::new(6 + number % 7, number));
    bench.write("boards.yaml", boards::problem(samples()));
    let cases: Vec<_> = samples().map(|sample| (sample.input(), format!("{}\n", sample.answer()))).collect();
    peers::write_cases(bench, &cases);
    cases
}

/// Builds a student's file in the plainest way, and gives the command that runs it.
pub fn build(bench: &Bench, source: &str, python: &str) -> Vec<String> {
    let out = bench.path(&format!("built/{}", source.replace('/', "-"))).display().to_string();
    std::fs::create_dir_all(bench.path("built")).expect("a writable folder");
    let class = source.rsplit('/').next().unwrap_or_default().trim_end_matches(".java");
    let (build, run): (&[&str], &[&str]) = match source.rsplit_once('.').map(|(_, extension)| extension) {
        Some("cpp") => (&["g++", "-O2", "-o", &out], &[&out]),
        // The benchmark of one case leaves out the dynamic loader's time.
        _ if source == "trivial.c" => (&["cc", "-O2", "-static", "-o", &out], &[&out]),
        Some("c") => (&["cc", "-O2", "-o", &out], &[&out]),
        Some("rs") => (&["rustc", "--edition", "2021", "-O", "-o", &out], &[&out]),
        Some("java") => (&["javac", "-d", &out], &["java", "-cp", &out, class]),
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

/// The seconds that two jobs take to build and run all these programs, with no limits.
pub fn plain_loop(bench: &Bench, students: &[String], cases: &[(String, String)]) -> f64 {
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
