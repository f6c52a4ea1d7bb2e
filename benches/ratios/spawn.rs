//! What a case costs: the whole `grade` command, sandbox on, beside a C loop of `posix_spawn` and `waitpid`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const CASES: usize = 3000;
const LARGE_CASES: usize = 20;
const ROUNDS: usize = 5;
const TARGET: f64 = 1.5;

pub fn run() {
    if !cfg!(target_os = "linux") {
        return println!("spawn: skipped, since the sandbox needs Linux");
    }
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    prepare(folder);
    println!("spawn: {CASES} tiny cases of a static C program over bare posix_spawn, median of {ROUNDS} paired rounds");
    let ratio = compare_tiny(folder, "require");
    compare_tiny(folder, "landlock");
    compare_large(folder);
    assert!(ratio <= TARGET, "a case costs {ratio:.2} times a bare posix_spawn");
}

fn prepare(folder: &Path) {
    for name in ["baseline", "trivial"] {
        let source = format!("{}/benches/ratios/spawn/{name}.c", env!("CARGO_MANIFEST_DIR"));
        let flags = ["-O2", "-static", "-Wall", "-Wextra", "-Werror", "-o", name, &source];
        measure(Command::new("cc").args(flags).current_dir(folder));
    }
    let tiny: String = (0..CASES).map(|case| format!("- {{input: {case}, expected: 1}}\n")).collect();
    let large: String =
        (0..LARGE_CASES).map(|case| format!("- {{input_file: large.txt, expected: 1, name: n{case}}}\n")).collect();
    for (name, text) in [
        ("tiny.yaml", format!("cases:\n{tiny}")),
        ("large.yaml", format!("cases:\n{large}")),
        ("tiny.txt", "1\n".to_owned()),
        ("large.txt", "123456789\n".repeat(1_000_000)),
    ] {
        fs::write(folder.join(name), text).expect("a writable folder");
    }
}

/// Prints a row, and gives the ratio of wall times.
fn compare_tiny(folder: &Path, sandbox: &str) -> f64 {
    let round =
        |_| (measure(&mut baseline(folder, CASES, "tiny.txt")), measure(&mut grade(folder, "tiny.yaml", sandbox)));
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let wall = median(rounds.iter().map(|(bare, graded)| graded.wall / bare.wall));
    let cpu = median(rounds.iter().map(|(bare, graded)| graded.cpu / bare.cpu));
    let bare = median(rounds.iter().map(|(bare, _)| bare.wall * 1e6 / CASES as f64));
    println!("  --sandbox {sandbox:<9} wall {wall:.2}x  cpu {cpu:.2}x  (a bare spawn takes {bare:.0} us)");
    wall
}

/// The time charged for reading a large input should be no more than reading it from a file.
fn compare_large(folder: &Path) {
    let bare = measure(&mut baseline(folder, LARGE_CASES, "large.txt")).wall * 1e3 / LARGE_CASES as f64;
    measure(grade(folder, "large.yaml", "require").args(["--json", "large.json"]));
    let report = fs::read(folder.join("large.json")).expect("a report");
    let report: adjudge::Run = serde_json::from_slice(&report).expect("a valid report");
    let charged = median(report.results[0].cases.iter().map(|case| case.wall_ms));
    println!("  a 10 MB input: charged {charged:.1} ms, {:.2}x a bare run that reads it from a file", charged / bare);
}

fn baseline(folder: &Path, count: usize, input: &str) -> Command {
    let mut command = Command::new(folder.join("baseline"));
    command.arg(count.to_string()).arg(folder.join("trivial")).stdin(File::open(folder.join(input)).expect("an input"));
    command
}

fn grade(folder: &Path, problem: &str, sandbox: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adjudge"));
    command.args(["grade", problem, "./trivial", "-j1", "--no-cache", "--sandbox", sandbox]);
    command.current_dir(folder).env("ADJUDGE_CACHE_DIR", folder.join("cache"));
    command
}

struct Cost {
    /// In seconds.
    wall: f64,
    /// In clock ticks, for the command and all that it started.
    cpu: f64,
}

fn measure(command: &mut Command) -> Cost {
    let (started, ticks) = (Instant::now(), ticks_of_children());
    let output = command.stdout(Stdio::null()).output().expect("the command starts");
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Cost { wall: started.elapsed().as_secs_f64(), cpu: ticks_of_children() - ticks }
}

fn ticks_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("/proc is mounted");
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    after_name.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<f64>().expect("a number")).sum()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
