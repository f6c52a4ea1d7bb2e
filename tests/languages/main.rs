//! Every language, through the real binary and the real compilers.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod blame;
mod classes;
mod csharp;
mod errors;
mod function_shapes;
mod function_types;
mod go;
mod home;
mod implicit_imports;
mod memory;
mod nodes;
mod precompiled;
mod projects;
mod readings;
mod rules;
mod sources;
mod table;
mod typescript;

use support::{Desk, Finished};

/// The time limit is far above what any program here needs, so that a busy machine changes no verdict.
const LIMITS: &str = "limits: {time: 20s}\n";

/// A desk whose `problem.yaml` has one case: double the number 21.
fn doubling() -> Desk {
    let desk = Desk::new();
    desk.write("problem.yaml", format!("{LIMITS}cases:\n  - {{input: \"21\\n\", expected: 42}}\n"));
    desk
}

const PYTHON: &str = "print(int(input()) * 2)\n";
const C: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * 2); }\n";
const RUST: &str = "fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!(\"{}\", line.parse::<i32>().unwrap() * 2);
}\n";
const JAVASCRIPT: &str = "console.log(require('fs').readFileSync('/dev/stdin', 'utf8') * 2);\n";
const JAVA_MAIN: &str =
    "public static void main(String[] args) { System.out.println(new java.util.Scanner(System.in).nextInt() * 2); }";

/// Grades the folder `class` on `problem.yaml`.
fn grade(desk: &Desk) -> Finished {
    desk.grade(&["problem.yaml", "class"])
}

/// Grades these files, as a class, on a problem.
fn grade_files(problem: &str, files: &[(&str, &str)]) -> Finished {
    let desk = Desk::new();
    desk.write("problem.yaml", format!("{LIMITS}{problem}"));
    for (name, text) in files {
        desk.write(&format!("class/{name}"), text);
    }
    grade(&desk)
}

/// A student's name, which for one file is that file's; the files; the verdict; and texts that the result must have.
type Student<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str, &'a [&'a str]);

/// Grades a class beside the teacher's files, and asserts each result, and that none shows anything of a driver.
#[track_caller]
fn assert_class(problem: &str, teachers: &[(&str, &str)], students: &[Student]) -> Finished {
    let desk = support::desk(teachers);
    desk.write("problem.yaml", format!("{LIMITS}{problem}"));
    for (student, files, ..) in students {
        for (name, text) in *files {
            desk.write(format!("class/{student}/{name}").trim_end_matches('/'), text);
        }
    }
    let run = grade(&desk);
    for (student, _, verdict, texts) in students {
        let all = assert_result(&run.result(student), verdict, texts);
        assert!(!all.contains("driver") && !all.to_lowercase().contains("reflect"), "{all}");
    }
    run
}

const TWO_SUM: &str = "signature: 'two_sum(nums: int[], goal: int) -> int[]'
cases: [{args: {nums: [5, 2], goal: 7}, expected: [0, 1]}]";
const DOUBLING: &str = "cases: [{input: \"21\\n\", expected: 42}]";

/// Grades the folder `program` as one program, and gives its result.
fn grade_program(desk: &Desk) -> serde_json::Value {
    desk.grade(&["problem.yaml", "--program", "program"]).json()["results"][0].clone()
}

#[track_caller]
fn assert_all(run: &Finished, count: usize, verdict: &str) {
    let results = run.json()["results"].as_array().unwrap().clone();
    assert_eq!(results.len(), count, "{}", run.stderr);
    for result in results {
        assert_eq!(result["verdict"], verdict, "{result:#}");
    }
}

/// Asserts a result's verdict, and that each of `texts` is somewhere in it. Gives all its text.
#[track_caller]
fn assert_result(result: &serde_json::Value, verdict: &str, texts: &[&str]) -> String {
    fn strings(value: &serde_json::Value) -> String {
        match value {
            serde_json::Value::String(text) => format!("{text}\n"),
            serde_json::Value::Array(items) => items.iter().map(strings).collect(),
            serde_json::Value::Object(fields) => fields.values().map(strings).collect(),
            _ => String::new(),
        }
    }
    let all = strings(result);
    assert_eq!(result["verdict"], verdict, "{result:#}");
    for text in texts {
        assert!(all.contains(text), "no {text:?} in {result:#}");
    }
    all
}
