//! The languages that are only data in the table, each with its real toolchain, in the sandbox.
//!
//! `.ci/run` installs the tools of the tests that run by default, and `.ci/languages` those of the ignored ones.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod csharp;
mod go;
mod haskell;
mod kotlin;
mod ocaml;
mod prepared;
mod scripts;
mod support_files;
mod table;
mod typescript;

use support::{Desk, Finished};

/// Only time is given more than its default, so that a busy machine changes no verdict.
const PROBLEM: &str = "limits: {time: 20s}\ncases:\n  - {input: \"21\\n\", expected: 42}\n";

/// One student's files, their verdict, and texts that the result must hold.
struct Student<'a> {
    name: &'a str,
    files: Vec<(&'a str, &'a str)>,
    verdict: &'a str,
    says: Vec<&'a str>,
}

fn student<'a>(name: &'a str, verdict: &'a str, files: &[(&'a str, &'a str)]) -> Student<'a> {
    Student { name, files: files.to_vec(), verdict, says: Vec::new() }
}

impl<'a> Student<'a> {
    fn saying(mut self, text: &'a str) -> Self {
        self.says.push(text);
        self
    }
}

/// The programs that every language is tried with. Each is to double the number that it reads.
struct Basics<'a> {
    file: &'a str,
    right: &'a str,
    wrong: &'a str,
    /// It does not parse.
    broken: &'a str,
    /// It fails as it runs, and this names the place.
    crash: (&'a str, &'a str),
    /// It fills about 600 MiB.
    large: &'a str,
    /// It recurses to a depth that the memory limit allows.
    deep: &'a str,
    /// It recurses far beyond that, and gets this verdict.
    too_deep: (&'a str, &'a str),
}

impl<'a> Basics<'a> {
    fn students(&self) -> Vec<Student<'a>> {
        let one = |name, verdict, source| student(name, verdict, &[(self.file, source)]);
        vec![
            one("right", "AC", self.right),
            one("wrong", "WA", self.wrong),
            one("broken", "CE", self.broken).saying(self.file),
            one("crash", "RE", self.crash.0).saying(self.crash.1),
            one("large", "MLE", self.large),
            one("deep", "AC", self.deep),
            one("too_deep", self.too_deep.1, self.too_deep.0),
        ]
    }
}

fn class(students: &[Student]) -> Desk {
    let desk = Desk::new();
    desk.write("problem.yaml", PROBLEM);
    for student in students {
        for (name, text) in &student.files {
            desk.write(&format!("class/{}/{name}", student.name), text);
        }
    }
    desk
}

/// All the text in a result.
fn text_of(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => format!("{text}\n"),
        serde_json::Value::Array(items) => items.iter().map(text_of).collect(),
        serde_json::Value::Object(fields) => fields.values().map(text_of).collect(),
        _ => String::new(),
    }
}

/// Runs adjudge with `options`, at the sandbox level that the tests' own environment asks for.
fn run(desk: &Desk, arguments: &[&str], options: &[&str]) -> Finished {
    const WITHOUT: &str = "ADJUDGE_SANDBOX_WITHOUT";
    let mut command = desk.command(&[arguments, options].concat());
    Finished::of(command.envs(std::env::var_os(WITHOUT).map(|layers| (WITHOUT, layers))))
}

fn grade(desk: &Desk, options: &[&str]) -> Finished {
    run(desk, &["grade", "--json", "-", "--sandbox", "require", "problem.yaml", "class"], options)
}

/// Runs the language's self-test, grades the students as a class, and asserts what each gets.
#[track_caller]
fn check(language: &str, options: &[&str], students: &[Student]) -> (Desk, Finished) {
    check_on(PROBLEM, language, options, students)
}

#[track_caller]
fn check_on(problem: &str, language: &str, options: &[&str], students: &[Student]) -> (Desk, Finished) {
    let desk = class(students);
    desk.write("problem.yaml", problem);
    run(&desk, &["doctor", language], options).exits(0).says(" ok ");
    let graded = grade(&desk, options);
    let is_as_expected = |student: &&Student| {
        let result = graded.result(student.name);
        let text = text_of(&result);
        // Neither a build's folder nor an address is the same on the next run.
        let changes = ["/src/", "/out/", "0x"].iter().any(|part| text.contains(part));
        result["verdict"] == student.verdict
            && result["language"] == language
            && student.says.iter().all(|part| text.contains(part))
            && !changes
    };
    let others = students.iter().filter(|student| !is_as_expected(student));
    let others: Vec<_> = others.map(|it| format!("wanted {}: {}", it.verdict, graded.result(it.name))).collect();
    assert!(others.is_empty(), "{}", others.join("\n"));
    (desk, graded)
}
