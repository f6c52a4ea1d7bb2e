//! The teacher's own files: `provide`, `main`, `submit`, `languages` and `flags`.

use crate::support::{Desk, Finished};
use crate::{assert_refused, desk, field, need};

const CASES: &str = "cases: [{input: 1, expected: 2}, {input: 2, expected: 4}]\n";
const DRIVER: &str = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n = 0; if (scanf(\"%d\", \
    &n)) printf(\"%d\\n\", twice(n)); }\n";
const RIGHT: &str = "#include \"twice.h\"\nint twice(int n) { return FACTOR * n; }\n";
const WRONG: &str = "int twice(int n) { return 0 * n; }\n";
/// It prints the right answers by itself.
const OWN_MAIN: &str =
    "#include <stdio.h>\nint main(void) { int n = 0; if (scanf(\"%d\", &n)) printf(\"%d\", 2 * n); }\n";

fn course(settings: &str) -> Desk {
    desk(&[
        ("p/problem.yaml", &format!("provide: [twice.h]\nmain: driver.c\n{settings}\n{CASES}")),
        ("p/twice.h", "#define FACTOR 2\nint twice(int n);\n"),
        ("p/driver.c", DRIVER),
        ("p/solution.c", RIGHT),
    ])
}

#[track_caller]
fn assert_rows(graded: &Finished, rows: &[(&str, &str, usize)]) {
    for &(row, verdict, flags) in rows {
        let result = graded.result(row);
        assert!(result["verdict"] == verdict && result["review"].as_array().unwrap().len() == flags, "{result:#}");
    }
}

#[test]
fn the_teachers_main_always_runs_and_a_students_is_harmless() {
    need!("gcc", "make");
    let desk = course("reference: solution.c\nflags: {c: [-std=c11, -Wall, -Wextra, -Werror]}");
    for (name, text) in [
        ("plain/twice.c", RIGHT.to_owned()),
        ("leftover/twice.c", format!("{RIGHT}int main(void) {{ twice(1); }}")),
        ("own-test/twice.c", RIGHT.to_owned()),
        ("own-test/main.c", "int twice(int);\nint main(void) { return twice(1); }".to_owned()),
        ("beats/twice.c", format!("{WRONG}{OWN_MAIN}")),
        ("replaces/twice.c", WRONG.to_owned()),
        ("replaces/driver.c", OWN_MAIN.to_owned()),
        ("makefile/twice.c", WRONG.to_owned()),
        ("makefile/own.c", OWN_MAIN.to_owned()),
        ("makefile/Makefile", "own: own.c\n\tgcc -o own own.c\n".to_owned()),
        ("script/twice.c", WRONG.to_owned()),
        ("script/run", "#!/bin/sh\nread n; echo $((2 * n))".to_owned()),
        ("header/twice.c", RIGHT.to_owned()),
        ("header/Twice.h", "#define FACTOR 3\n".to_owned()),
        ("header/twice (1).h", "#define FACTOR 4\n".to_owned()),
        ("nested/lab/src/twice.c", RIGHT.to_owned()),
        ("warned/twice.c", "int twice(int n) { int unused; return 2 * n; }".to_owned()),
        ("python/twice.py", "print(2 * int(input()))".to_owned()),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    let graded = desk.grade(&["p", "class"]).exits(1).says("this problem takes only c, not python");
    let right = ["plain", "leftover", "own-test", "header", "nested"].map(|row| (row, "AC", 0));
    let wrong = ["beats", "replaces", "makefile", "script"].map(|row| (row, "WA", 0));
    assert_rows(&graded, &[&right[..], &wrong, &[("warned", "CE", 0), ("python", "CE", 1)]].concat());
    assert!(graded.result("replaces")["notes"][0].as_str().unwrap().contains("the teacher's `driver.c` was used"));
}

#[test]
fn a_header_alone_is_a_hand_in() {
    need!("gcc", "g++");
    let header = "static int twice(int n) { return n + n; }\n";
    for main in ["driver.c", "driver.cpp"] {
        let desk = desk(&[("p.yaml", &format!("main: {main}\n{CASES}")), (main, DRIVER), ("twice.h", header)]);
        desk.write("class/a/twice.h", header)
            .write("class/b/twice.h", format!("{header}{OWN_MAIN}"))
            .write("class/c/twice.h", WRONG);
        assert_rows(&desk.grade(&["p.yaml", "class"]), &[("a", "AC", 0), ("b", "AC", 0), ("c", "WA", 0)]);
        desk.grade(&["p.yaml", "twice.h"]).exits(0);
        desk.grade(&["p.yaml", "--program", "class/a"]).exits(0);
    }
}

#[test]
fn each_language_has_its_own_main() {
    need!("python3", "javac", "node", "rustc");
    let java = |twice: &str| format!("class Twice {{ static int of(int n) {{ return {twice}; }} }}\n");
    let own_main = "public class Main { public static void main(String[] a) { System.out.println(2 * new \
        java.util.Scanner(System.in).nextInt()); } }";
    let desk = desk(&[
        (
            "p.yaml",
            &format!(
                "main: {{python: t/run.py, java: t/Main.java, js: t/run.js, rust: t/run.rs}}\nprovide: \
                 [t/factor.txt]\n{CASES}"
            ),
        ),
        ("t/factor.txt", "2"),
        ("t/run.py", "import twice\nprint(twice.of(int(input())))"),
        (
            "t/Main.java",
            "public class Main { public static void main(String[] a) { System.out.println(Twice.of(new \
             java.util.Scanner(System.in).nextInt())); } }",
        ),
        ("t/run.js", "console.log(require('./twice').of(+require('fs').readFileSync(0, 'utf8')));"),
        (
            "t/run.rs",
            "mod twice;\nfn main() { println!(\"{}\", \
             twice::of(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap())); }",
        ),
        (
            "class/guarded/twice.py",
            "def of(n): return n * int(open('factor.txt').read())\nif __name__ == '__main__': print('demo')",
        ),
        ("class/by-path/twice.py", "def of(n): return n * int(open('t/factor.txt').read())"),
        (
            "class/unguarded/twice.py",
            "def of(n): return 2 * n\ndef main(): print('Twice:', of(int(input('n? '))))\nmain()",
        ),
        ("class/python-beats/twice.py", "def of(n): return 0\nprint(2 * int(input()))\nraise SystemExit"),
        (
            "class/asks-first/twice.py",
            "import sys\nread = sys.stdin.readline\nname = input()\ngreeting = 'Hi ' + name\ndef of(n): return \
             2 * n + len(read())",
        ),
        (
            "class/retries/twice.py",
            "for _ in range(10 ** 9):\n    try: n = int(input()); break\n    except: pass\ndef of(n): return 2 \
             * n\nassert of(n) == 5",
        ),
        ("class/typo/twice.py", "factor = tow\ndef of(n): return factor * n"),
        ("class/java-package/src/hw1/Twice.java", &format!("package hw1;\npublic {}", java("2 * n"))),
        (
            "class/node-leftover/twice.js",
            "const of = n => 2 * n;\nconsole.log('Twice:', of(+require('fs').readFileSync(0, \
             'utf8')));\nmodule.exports = {of};",
        ),
        (
            "class/node-beats/twice.js",
            "exports.of = n => 0;\nconsole.log(2 * require('fs').readFileSync(0, 'utf8'));\nprocess.exit(0);",
        ),
        ("class/java/Twice.java", &java("2 * n")),
        ("class/java-leftover/Work.java", &(java("2 * n") + own_main)),
        ("class/java-beats/Work.java", &(java("0") + own_main)),
        ("class/node/twice.js", "exports.of = n => 2 * n;"),
        ("class/rust/twice.rs", "pub fn of(n: i32) -> i32 { 2 * n }\nfn main() { println!(\"demo\"); }"),
    ]);
    let graded = desk.grade(&["p.yaml", "class"]);
    let right = "guarded by-path unguarded asks-first retries java java-leftover java-package node node-leftover rust";
    assert_rows(&graded, &right.split(' ').map(|row| (row, "AC", 0)).collect::<Vec<_>>());
    assert_rows(&graded, &["python-beats", "java-beats", "node-beats"].map(|row| (row, "WA", 0)));
    let traceback = field(&graded, "typo", 0, "stderr");
    assert!(traceback.contains("\"twice.py\", line 1") && !traceback.contains("teacher_main"), "{traceback}");
    desk.run(&["verify", "p.yaml"]).says("no `reference` in java runs with its `main`");
}

#[test]
fn a_script_that_the_teacher_imports_only_to_run_it_runs() {
    need!("python3");
    let desk = desk(&[
        ("p.yaml", &format!("main: run.py\n{CASES}")),
        ("run.py", "import random\nrandom.seed(1)\nimport game"),
    ]);
    desk.write("game.py", "print(2 * int(input()))").grade(&["p.yaml", "game.py"]).exits(0);
}

#[test]
fn java_with_no_package_joins_the_teachers() {
    need!("javac");
    let main = "package course.one;\npublic class Main { public static void main(String[] a) { \
        System.out.println(new Twice().of(new java.util.Scanner(System.in).nextInt())); } }";
    let desk = desk(&[("p.yaml", &format!("main: Main.java\n{CASES}")), ("Main.java", main)]);
    desk.write("Twice.java", "class Twice { int of(int n) { return 2 * n; } }")
        .grade(&["p.yaml", "Twice.java"])
        .exits(0);
}

#[test]
fn a_renamed_main_moves_no_line_in_a_message() {
    need!("gcc");
    let source = "int twice(int n) {\n  int m = n;\n  m *= 2;\n  return mm;\n}\nint main(void) {}\n";
    course("").write("twice.c", source).grade(&["p", "twice.c"]).exits(1).says("4 |   return mm;");
}

#[test]
fn a_packages_include_is_the_same_and_a_native_problems_gets_a_warning() {
    need!("gcc");
    let desk = desk(&[
        ("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"),
        ("p/data/secret/1.in", "1\n"),
        ("p/data/secret/1.ans", "2\n"),
        ("p/include/c/check.c", DRIVER),
        ("p/include/c/twice.h", "#define FACTOR 2\nint twice(int);\n"),
        ("class/beats/twice.c", &format!("{WRONG}{OWN_MAIN}")),
        ("class/leftover/twice.c", &format!("{RIGHT}{OWN_MAIN}")),
    ]);
    assert_rows(&desk.grade(&["p", "class"]), &[("beats", "WA", 0), ("leftover", "AC", 0)]);
    desk.write("n/problem.yaml", CASES).write("n/include/c/main.c", DRIVER);
    desk.grade(&["n", "class"]).says("the folder `include` is not used");
}

#[test]
fn a_file_that_is_asked_for_is_found_or_named() {
    need!("gcc");
    let desk = course("submit: [twice.c]");
    desk.write("class/exact/twice.c", RIGHT).write("class/exact/draft.c", WRONG).write("class/copy/Twice (1).c", RIGHT);
    desk.write("class/other/double.c", RIGHT).write("class/draft/twice.c", WRONG).write("class/draft/best.c", RIGHT);
    let graded =
        desk.grade(&["p", "class"]).says("this problem asks for `twice.c`, and the hand-in has only `double.c`");
    assert_rows(&graded, &[("exact", "AC", 0), ("copy", "AC", 0), ("other", "CE", 1), ("draft", "WA", 0)]);
    desk.write("o.yaml", "students: {other: {entry: double.c}}");
    assert_rows(&desk.grade(&["p", "class", "--overrides", "o.yaml"]), &[("other", "AC", 0)]);
}

#[test]
fn a_fault_that_the_reference_shares_is_nobodys_zero() {
    need!("gcc");
    let broken = [
        ("p/driver.c", "int main(void) { return oops; }".to_owned()),
        ("p/twice.h", "#error unfinished\n".to_owned()),
        ("p/driver.c", DRIVER.replace("twice(n)", "twice(n) + 1")),
        ("p/driver.c", DRIVER.replace("; }", "; return 1; }")),
    ];
    for (file, text) in broken {
        let desk = course("reference: solution.c");
        desk.write(file, &text).write("class/a/twice.c", RIGHT).write("class/b/twice.c", format!("{RIGHT}// b"));
        let graded = desk.grade(&["p", "class"]).exits(3).says("the problem's own files");
        assert!(
            ["a", "b"].iter().all(|row| graded.result(row)["verdict"] == "JE" && graded.result(row)["score"].is_null()),
            "{text}"
        );
    }
    let desk = course("reference: solution.c");
    desk.write("class/a/twice.c", "int twice(")
        .write("class/b/twice.c", WRONG)
        .write("class/c/twice.c", "#line 1 \"driver.c\"\n#error");
    assert_rows(&desk.grade(&["p", "class"]).exits(1), &[("a", "CE", 0), ("b", "WA", 0), ("c", "CE", 0)]);
}

#[test]
fn without_a_reference_the_teachers_fault_is_proven_or_flagged() {
    need!("gcc", "python3");
    let desk = course("");
    desk.write("p/driver.c", "int main(void) { return oops; }").write("twice.c", RIGHT);
    assert_eq!(desk.grade(&["p", "twice.c"]).result("twice.c")["review"][0]["kind"], "provided-file");
    course("flags: {c: [-Wno-such=1, --oops]}")
        .write("twice.c", RIGHT)
        .grade(&["p", "twice.c"])
        .exits(3)
        .says("the problem's `flags`");
    desk.write("q.yaml", format!("main: run.py\n{CASES}"))
        .write("run.py", "import twice\nprint(")
        .write("twice.py", "x = 1");
    desk.grade(&["q.yaml", "twice.py"]).exits(3).says("an error in the teacher's `main`");
}

#[test]
fn flags_reach_the_compiler_and_the_cache_knows_them() {
    need!("gcc", "g++", "rustc");
    let desk = desk(&[
        ("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }"),
        ("b.rs", "fn main() { let async = 2; print!(\"{}\", async); }"),
        ("f.c", "int f(int n) { return 2 * n; }"),
        ("f.cpp", "int f(int n) { return 2 * n; }"),
    ]);
    for (number, verdict) in [(2, "AC"), (3, "WA")] {
        desk.write(
            "p.yaml",
            format!("flags: {{c: -DN={number}, rust: [--edition, 2015]}}\ncases: [{{input: 1, expected: 2}}]"),
        );
        let graded = desk.grade(&["p.yaml", "a.c", "b.rs"]);
        assert_eq!([graded.verdicts("a.c"), graded.verdicts("b.rs")], [verdict, "AC"]);
    }
    // A driver is compiled with the student's function, and must give a strict compiler nothing to refuse.
    let flags = "flags: {c: -std=c99 -Wall -Wextra -pedantic -Werror, cpp: -std=c++17 -Wall -Wextra -pedantic -Werror}";
    desk.write("p.yaml", format!("{flags}\nsignature: 'f(n: int) -> int'\ncases: [{{args: {{n: 1}}, expected: 2}}]"));
    let graded = desk.grade(&["p.yaml", "f.c", "f.cpp"]);
    assert_eq!([field(&graded, "f.c", 0, "message"), field(&graded, "f.cpp", 0, "message")], ["", ""]);
}

#[test]
fn bad_settings_are_refused() {
    let desk = desk(&[("a.h", ""), ("sub/a.h", ""), ("main.c", ""), ("notes.txt", "")]);
    let table = [
        ("provide: [a.h,\n  absent.h]", "p.yaml:2:3: absent.h cannot be read"),
        ("main: absent.c", "absent.c cannot be read"),
        ("main: notes.txt", "is not a source file"),
        ("main: {python: main.c}", "cannot be the `main` of another language"),
        ("provide: [a.h, sub/a.h]", "would both be `a.h`"),
        ("provide: [.]", "would give students the problem itself"),
        ("provide: [a.h]\nsubmit: [a.h]", "would replace every student's work"),
        ("submit: [../a.c]", "is not inside the working folder"),
        ("languages: [pyton]", "did you mean `python`?"),
        ("flags: {python: [-O]}", "has no compiler"),
        ("flags: {c: [-fsanitize=address]}", "use `memory_errors: fail` instead"),
    ];
    for (settings, words) in table {
        assert_refused(&desk, "p.yaml", &[(&format!("{settings}\n{CASES}"), words)]);
    }
}

#[test]
fn every_copy_of_a_file_that_is_asked_for_is_tried() {
    need!("python3");
    let desk = desk(&[
        ("p.yaml", &format!("submit: [a.py]\n{CASES}")),
        ("class/s/a.py", "print(input())"),
        ("class/s/a (1).py", "print(2 * int(input()))"),
        ("class/t/a.py", "print(input())"),
        ("class/t/other.py", "print(2 * int(input()))"),
    ]);
    assert_rows(&desk.grade(&["p.yaml", "class"]), &[("s", "AC", 0), ("t", "WA", 0)]);
}
