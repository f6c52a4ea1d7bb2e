//! The same work done by other judges, where they are installed. They run with no network, since one looks for updates.

use std::fs;

use crate::bench::Bench;
use crate::plain::{build, in_parallel, real_python};

const OFFLINE: [&str; 3] = ["unshare", "--map-current-user", "--net"];

pub fn input_file(number: usize) -> String {
    format!("package/data/secret/{number:04}.in")
}

/// Writes inputs and answers as a problem package, and beside them as oj names them.
pub fn write_cases(bench: &Bench, cases: &[(String, String)]) {
    for (number, (input, answer)) in cases.iter().enumerate() {
        bench.write(&input_file(number), input);
        bench.write(&input_file(number).replace(".in", ".ans"), answer);
        bench.write(&format!("oj/{number:04}.in"), input);
        bench.write(&format!("oj/{number:04}.out"), answer);
    }
    let settings = "name: Bench\nuuid: 00000000-0000-4000-8000-000000000000\nlimits: {time_limit: 2}\n";
    bench.write("package/problem.yaml", format!("problem_format_version: 2025-09\n{settings}"));
    bench.write("package/statement/problem.en.tex", "\\problemname{Bench}\n");
    // BAPCtools would use PyPy, and everyone else here uses CPython.
    let commands = "compile: 'python3 -m py_compile {files}', run: 'python3 {mainfile}'";
    bench.write("languages.yaml", format!("python3: {{name: CPython, priority: 2000, files: '*.py', {commands}}}"));
}

/// The seconds that each installed peer takes to build and grade these source files.
pub fn grade(bench: &Bench, students: &[String], jobs: usize) -> Vec<(&'static str, f64)> {
    let python = real_python(bench);
    let offline = |words: &[&str]| {
        let mut command = bench.command(OFFLINE[0]);
        // Peers call `python3` by name, and are spared the shim as adjudge is.
        let folder = std::path::Path::new(&python).parent().expect("a folder").display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap_or_default());
        command
            .args(&OFFLINE[1..])
            .args(words)
            .env("PATH", path)
            .env("TMPDIR", bench.path(""))
            .env("XDG_CACHE_HOME", bench.path("peer-cache"))
            .env("XDG_CONFIG_HOME", bench.path("peer-config"));
        let output = command.output().expect("unshare is installed");
        assert!(
            output.status.success(),
            "{words:?} failed:\n{}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
    };
    let installed = |name: &str| {
        let found = which::which(name).ok().map(|path| path.display().to_string());
        found.or_else(|| {
            println!("  skipped: the peer `{name}` is not installed");
            None
        })
    };
    let mut times = Vec::new();
    if let Some(oj) = installed("oj") {
        // oj builds nothing and takes one program, so the loop around it does the rest.
        let test = |student: &str| offline(&[&oj, "test", "-d", "oj", "-c", &build(bench, student, &python).join(" ")]);
        times.push(("oj", in_parallel(students, jobs, test)));
    }
    if let Some(bt) = installed("bt") {
        for student in students {
            let name = student.rsplit('/').next().unwrap_or(student);
            bench.write(
                &format!("package/submissions/accepted/{name}"),
                fs::read(bench.path(student)).expect("a source"),
            );
        }
        let run = |_: &str| {
            offline(&[&bt, "run", "--problem", "package", "--no-generate", "--no-bar", "-j", &jobs.to_string()])
        };
        times.push(("BAPCtools", in_parallel(&students[..1], 1, run)));
    }
    times
}
