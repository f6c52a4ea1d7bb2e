//! `adjudge plan`, and through it which files make up each program.

use serde_json::json;

use crate::fixtures::*;
use crate::support::{Desk, Finished};

/// For each problem, the rows of a class whose files are `path` or `path=contents`. `*` marks the entry.
fn rows(problems: &[&str], files: &[&str]) -> Vec<String> {
    let desk = Desk::new();
    for id in problems {
        desk.write(&format!("problems/{id}/problem.yaml"), "cases: [{input: 1, expected: 1}]");
    }
    for file in files {
        let (name, contents) = file.split_once('=').unwrap_or((file, ""));
        desk.write(&format!("class/{name}"), contents);
    }
    let plan = desk.run(&["plan", "problems", "class", "--json=-"]).exits(0).json();
    let show = |result: &serde_json::Value| {
        let mark = |name| if result["program"]["entry"] == name { "*" } else { "" };
        let files = result["program"]["files"].as_array().into_iter().flatten().map(|name| name.as_str().unwrap());
        let files: String = files.map(|name| format!(" {name}{}", mark(name))).collect();
        format!("{}:{files}", result["submission"].as_str().unwrap())
    };
    let of = |id| plan["results"].as_array().unwrap().iter().filter(move |result| result["problem"] == id);
    problems.iter().map(|&id| of(id).map(show).collect::<Vec<_>>().join("; ")).collect()
}

#[test]
fn a_clone_is_its_own_files_only() {
    let own =
        ["a/repo/Cargo.toml", "a/repo/src/main.rs=fn main() {}", "a/README.md", "a/report.pdf", "b/x.py", "b/x.pyc"];
    let others = ["a/repo/.git/hooks/x.py", "a/repo/target/x.rs", "b/env/pyvenv.cfg", "b/env/bin/activate.py=f()"];
    assert_eq!(rows(&["mean"], &[&own[..], &others].concat()), ["a: Cargo.toml src/main.rs*; b: x.py*"]);
}

#[test]
fn the_file_named_after_the_problem_is_likeliest_unless_it_only_serves_another() {
    let starts = ["a/Mean.py=import util\nf()", "a/util.py", "a/main.py=g()", "a/test_all.py=import Mean\nf()"];
    let serves = ["b/mean.c=int f() {}", "b/mean.h=int f();", "b/main.c=#include \"mean.h\"\nint main() {}"];
    assert_eq!(
        rows(&["mean"], &[&starts[..], &serves, &["c/mean.pdf", "c/solution.py"]].concat()),
        ["a: Mean.py* util.py; b: main.c* mean.c mean.h; c: solution.py*"]
    );
}

#[test]
fn the_folder_named_after_the_problem_keeps_what_it_uses_elsewhere() {
    let alone = ["a/mean/main.py=f()", "a/hw1/main.py=g()", "a/Makefile"];
    let shares =
        ["b/mean/main.c=#include \"../lib/io.h\"\nint main() {}", "b/lib/io.h=int f();", "b/lib/io.c=int f() {}"];
    let package = ["c/main.py=from mean import go\ngo()", "c/mean/__init__.py"];
    assert_eq!(
        rows(&["mean"], &[&alone[..], &shares, &package].concat()),
        ["a: mean/main.py*; b: lib/io.c lib/io.h mean/main.c*; c: main.py* mean/__init__.py"]
    );
}

#[test]
fn a_folder_around_everything_does_not_hide_the_names_inside() {
    let files = ["a/sum/sum.py", "a/sum/mean.py", "b/sum/x.py"];
    assert_eq!(rows(&["sum", "mean"], &files), ["a: sum.py*; b: x.py*", "a: mean.py*; b:"]);
}

#[test]
fn one_problem_may_borrow_from_another() {
    let python = ["a/sum.py=f()", "a/two_sum.py=from sum import add\nf()"];
    let java = ["b/MySum.java=class MySum { void main() { Util.f(); } }", "b/Util.java=class Util {}"];
    assert_eq!(
        rows(&["sum", "two-sum"], &[python, java].concat()),
        ["a: sum.py*; b: MySum.java* Util.java", "a: sum.py two_sum.py*; b:"]
    );
}

#[test]
fn it_runs_nothing_and_marks_each_guess() {
    let main = "#include \"moves.h\"\nint main(void) { getc(stdin); }";
    let desk = ten_cases(&[
        ("a/main.c", main),
        ("a/moves.h", ""),
        ("a/old/draft.c", &main[19..]),
        ("b.py", "f()"),
        ("c.pdf", ""),
    ]);
    let mut command = desk.command(&["plan", "p.yaml", "class", "--json=plan.json"]);
    let run = Finished::of(command.env("PATH", desk.path("nowhere"))).exits(0);
    run.says("guess: `main.c` and `old/draft.c` could both be the program").says("Needs review: a\n");
    let results = serde_json::from_str::<serde_json::Value>(&desk.read("plan.json")).unwrap()["results"].clone();
    assert_eq!(results[0]["program"], json!({"entry": "main.c", "files": ["main.c", "moves.h"]}));
    assert_eq!((&results[0]["problem"], &results[0]["review"][0]["kind"]), (&json!("p"), &json!("entry-point")));
    assert_eq!(
        [&results[1]["review"], &results[2]["review"], &results[2]["program"]],
        [&json!([]), &json!([]), &json!(null)]
    );
    assert!(!desk.cache().exists());
    desk.run(&["plan", "p.yaml", "class", "--json=class/b.py"]).exits(2).says("would overwrite it");
}

#[test]
fn a_layout_that_is_not_understood_is_said_to_be_so_before_any_grade() {
    let gradescope = ["submission_2100345/a.sh", "submission_2100346/a.sh"];
    let documents = ["a.pdf", "b.pdf", "c.pdf", "d.sh"];
    for (names, doubt) in [
        (&gradescope[..], "no submission_metadata.yml beside the folders"),
        (&documents, "no program was found for 3 of 4 rows"),
    ] {
        let desk = desk();
        names.iter().for_each(|name| _ = desk.write(&format!("class/{name}"), RIGHT));
        let run = grade(&desk, &["class"]);
        assert!(run.stderr.lines().next().unwrap().contains(doubt), "{}", run.stderr);
        assert_eq!(run.json()["results"][0]["review"][0]["kind"], "layout");
        desk.run(&["plan", "problems/double", "class"]).says("Needs review");
    }
}
