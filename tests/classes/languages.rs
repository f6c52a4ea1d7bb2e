//! Classes in the table's languages, and files in those languages beside a program in another.

use crate::fixtures::*;
use crate::need;
use crate::support::{Desk, Finished};

const HALF_RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < 6 ? 2 * n : 0); }\n";
const BASH: &str = "read n\necho $((n * 2))\n";
const PYTHON: &str = "print(2 * int(input()))\n";
const R: &str = "cat(2 * scan(file('stdin'), quiet = TRUE), '\\n')\n";

fn grade_class(desk: &Desk, more: &[&str]) -> Finished {
    desk.grade(&[&["p.yaml", "class"], more].concat())
}

/// A desk whose `p.yaml` has one case and these further keys, with these files in the folder `class`.
fn one_case(keys: &str, files: &[(&str, &str)]) -> Desk {
    let desk = ten_cases(files);
    desk.write("p.yaml", format!("limits: {{time: 20s}}\ncases: [{{input: 3, expected: 6}}]\n{keys}"));
    desk
}

/// Each row of `plan` as its name, language and files, and then whatever else it would try or flag.
fn planned(desk: &Desk, more: &[&str]) -> Vec<String> {
    let plan = desk.run(&[&["plan", "--json", "-", "p.yaml", "class"], more].concat()).json();
    let row = |row: &serde_json::Value| {
        let lists = [&row["program"]["files"], &row["alternatives"], &row["review"]];
        let items = lists.into_iter().filter_map(|it| it.as_array()).flatten();
        let word = |it: &serde_json::Value| match (it["entry"].as_str(), it["kind"].as_str()) {
            (Some(entry), _) => format!("or {entry}"),
            (_, kind) => it.as_str().or(kind).unwrap_or("-").to_owned(),
        };
        [&row["submission"], &row["language"]].into_iter().chain(items).map(word).collect::<Vec<_>>().join(" ")
    };
    plan["results"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_language_that_only_the_users_table_has_works_throughout_a_class() {
    let table =
        "zork: {extensions: [zk], headers: [zh], tool: [sh], version: '', run: 'sh -c \". {src}/*.zh; . {entry}\"'}";
    let (main, header) = ("read n\necho $((n * factor))\n", "factor=2\n");
    let work = zip(&[("hw/main.zk", main), ("hw/lib.zh", header), ("hw/test.sh", "echo 1")]);
    let desk = one_case("", &[("a.zk", main), ("a.zh", header), ("b/x.zk", main), ("b/y.zh", header), ("b/plot.R", R)]);
    desk.write("languages.yaml", table).write("class/c.zip", &work).write("class/a.pdf", PDF);
    let uploads = [
        ("d_11_501_x.zk", main),
        ("d_11_502_x.zh", header),
        ("e_12_503_x.zk", "echo 0"),
        ("e_12_504_x-1.zk", main),
        ("e_12_505_x.zh", header),
    ];
    desk.write("canvas.zip", zip(&uploads));
    let run = grade_class(&desk, &["canvas.zip", "--languages", "languages.yaml"]);
    assert_rows(&run, "p", &["a.zk AC", "b AC", "c.zip AC", "d AC", "e AC"]);
    for result in run.json()["results"].as_array().unwrap() {
        assert_eq!((&result["language"], &result["review"]), (&"zork".into(), &serde_json::json!([])));
    }
}

#[test]
fn helper_scripts_and_a_compilers_files_change_nothing_beside_a_program() {
    need!("gcc", "python3");
    let extras =
        ["test.sh", "run.sh", "plot.R", "gen.pl", "index.php", "tool.rb", "main.s", "main.d", "notes.m", "p.sh"];
    let java = "class Main { public static void main(String[] a) { new java.util.Scanner(System.in); } }";
    let programs = [
        ("c/main.c", HALF_RIGHT),
        ("java/Main.java", java),
        ("python/a.py", &right_in("1, 4")),
        ("typo/a.c", "int mian() { return getchar(); }"),
    ];
    let desk = ten_cases(&programs);
    let alone = planned(&desk, &[]);
    for (student, extra) in programs.iter().flat_map(|(name, _)| extras.map(|it| (name.split('/').next().unwrap(), it)))
    {
        desk.write(&format!("class/{student}/{extra}"), BASH);
    }
    assert_eq!(planned(&desk, &[]), alone);
    let run = desk.grade(&["p.yaml", "--program", "class/c", "--program", "class/python"]);
    assert_eq!(["class/c", "class/python"].map(|row| outcome(&run, row)), ["50 main.c", "30 a.py"]);
}

#[test]
fn a_script_that_was_not_tried_flags_a_row_that_passes_nothing() {
    need!("python3", "bash");
    let wrong = "print(int(input()) + 100)";
    let files = [("a/main.py", wrong), ("b/main.py", PYTHON), ("c/main.py", wrong)];
    let desk = one_case("", &[&files[..], &[("a/solve.sh", BASH), ("b/solve.sh", BASH), ("c/test.sh", BASH)]].concat());
    let run = grade_class(&desk, &[]).says("`solve.sh` was taken for a helper script");
    assert_eq!(["a", "b", "c"].map(|row| run.result(row)["review"].as_array().unwrap().len()), [1, 0, 0]);
}

#[test]
fn data_with_a_languages_extension_stays_as_it_is() {
    need!("python3");
    let counts = "print(len(open('given.s', 'rb').read()) + len(open('own.sh', 'rb').read()))";
    let desk = one_case("provide: [given.s]\nrules: {forbid: [sum]}", &[("a/count.py", counts), ("a/own.sh", "x\r\n")]);
    assert_eq!(outcome(&grade_class(desk.write("given.s", "y\r\n"), &[]), "a"), "100 count.py");
}

#[test]
fn a_teachers_scripts_and_a_compilers_files_are_no_students() {
    let extras = ["grade.sh", "run_all.sh", "check.pl", "a.s", "a.d", "a.o"].map(|name| (name, "echo"));
    let desk = one_case("", &[&extras[..], &[("a.c", HALF_RIGHT), ("b.py", PYTHON), ("c.sh", BASH)]].concat());
    assert_eq!(planned(&desk, &[]), ["a.c c a.c", "b.py python b.py", "c.sh bash c.sh"]);
    desk.run(&["plan", "p.yaml", "class"])
        .says("skipped what is not a submission: `check.pl`, `grade.sh`, `run_all.sh`");
    let exam = one_case("", &[("test1_a.R", R), ("test1_b.R", R), ("c.R", R)]);
    assert_eq!(planned(&exam, &[]).len(), 3);
    assert_eq!(planned(&one_case("", &[("only/a.py", PYTHON), ("only/plot.R", R)]), &[]), ["only python a.py"]);
}

#[test]
fn a_class_may_write_bash() {
    need!("bash", "python3");
    let piped = |line: &str| format!("{line}\nn=$(cat | tr -d x)\necho $((n * 2))\n");
    let files = [
        ("bare.sh", &*piped("")),
        ("bash.sh", &piped("#!/usr/bin/env bash")),
        ("posix.sh", &piped("#!/bin/sh")),
        ("strict.sh", &piped("#!/bin/bash -e")),
        ("no-extension", &piped("#!/bin/bash")),
        ("tested/work.sh", BASH),
        ("tested/test.sh", "echo 3 | bash work.sh"),
        ("tested/test_work.py", "print('ok')"),
        ("named/run.sh", BASH),
        ("grade.sh", "adjudge grade ."),
    ];
    for (keys, by_line) in [("", "executable"), ("languages: [bash]", "bash")] {
        let run = grade_class(&one_case(keys, &files), &[]);
        let rows = ["bare.sh", "bash.sh", "posix.sh", "strict.sh", "no-extension", "tested", "named"];
        assert_rows(&run, "p", &rows.map(|row| format!("{row} AC")));
        assert_eq!(
            rows.map(|row| run.result(row)["language"].clone()),
            ["bash", "bash", by_line, by_line, "bash", "bash", "bash"]
        );
    }
}

#[test]
fn a_class_may_write_r() {
    let files = [
        ("a.R", R),
        ("b/work.R", R),
        ("b/run.sh", "Rscript work.R < in.txt"),
        ("c/work.R", R),
        ("c/chart.py", "print(1)"),
    ];
    let desk = one_case("", &files);
    assert_eq!(planned(&desk, &[]), ["a.R r a.R", "b r work.R", "c python chart.py"]);
    assert_eq!(planned(&one_case("languages: [r]", &files), &[]), ["a.R r a.R", "b r work.R", "c r work.R"]);
}

#[test]
fn a_script_beside_a_program_that_reads_nothing_is_a_last_resort() {
    need!("bash", "python3");
    let desk = one_case(
        "",
        &[("a/work.sh", BASH), ("a/chart.py", "print(1)"), ("b/main.py", "print(5)"), ("b/plot.sh", "echo 1")],
    );
    let run = grade_class(&desk, &[]);
    assert_eq!(["a", "b"].map(|row| outcome(&run, row)), ["100 work.sh entry-point", "0 main.py"]);
}

#[test]
fn a_shebang_line_still_decides_what_runs() {
    need!("perl", "python3", "awk");
    let files = [
        ("switches.pl", "#!/usr/bin/perl -lp\n$_ *= 2;"),
        ("python.sh", &format!("#!/usr/bin/env python3\n{PYTHON}")),
        ("x.awk", "#!/usr/bin/awk -f\n{ print 2 * $1 }"),
        ("kattis/run", "#!/bin/bash\nperl \"$(dirname \"$0\")/work.pl\""),
        ("kattis/work.pl", "print 2 * <STDIN>;"),
        ("module/work.pl", "use FindBin; use lib $FindBin::Bin; use Aid; print Aid::twice(scalar <STDIN>);"),
        ("module/Aid.pm", "package Aid; sub twice { 2 * shift } 1;"),
        ("bare.pl", "print 2 * <STDIN>;"),
    ];
    let run = grade_class(&one_case("", &files), &[]);
    assert_rows(&run, "p", &["switches.pl AC", "python.sh AC", "x.awk AC", "kattis AC", "module AC", "bare.pl AC"]);
    assert_eq!(outcome(&run, "kattis"), "100 run");
    let desk = one_case("languages: [executable]", &[("a.sh", &format!("#!/bin/bash\n{BASH}"))]);
    assert_rows(&grade_class(&desk, &[]), "p", &["a.sh AC"]);
}

#[test]
fn what_a_languages_tools_leave_is_no_second_program() {
    let csharp = "class P { static void Main() { System.Console.ReadLine(); } }";
    let (script, haskell) = ("console.log(require('fs').readFileSync(0))", "main = interact id");
    let files = [
        ("cs/app.csproj", "<Project/>"),
        ("cs/Program.cs", csharp),
        ("cs/obj/Debug/app.AssemblyInfo.cs", csharp),
        ("cs/bin/Debug/Other.cs", csharp),
        ("go/go.mod", "module work"),
        ("go/main.go", "package main\nfunc main() { fmt.Scan() }"),
        ("hs/Main.hs", haskell),
        ("hs/dist-newstyle/build/Paths.hs", haskell),
        ("kt/App.kt", "fun main() { println(twice(readln().toInt())) }"),
        ("kt/Aid.kt", "fun twice(n: Int) = 2 * n"),
        ("loose.hs", haskell),
        ("loose.hi", "x"),
        ("ml/main.ml", "print_int (read_int ())"),
        ("ml/main.cmi", "x"),
        ("ml/_build/default/other.ml", "print_int 1"),
        ("pair.js", script),
        ("pair.ts", script),
        ("pair.d.ts", "export {};"),
        ("ts/package.json", "{}"),
        ("ts/tsconfig.json", "{}"),
        ("ts/src/main.ts", script),
        ("ts/dist/main.js", script),
        ("ts/dist/main.d.ts", "export {};"),
    ];
    let desk = one_case("", &files);
    for leftover in ["class/go/work", "class/hs/Main"] {
        desk.write(leftover, std::fs::read("/bin/sh").unwrap());
    }
    let expected = [
        "cs csharp Program.cs",
        "go go main.go",
        "hs haskell Main.hs",
        "kt kotlin App.kt",
        "loose.hs haskell loose.hs",
        "ml ocaml main.ml",
        "pair.ts typescript pair.ts or pair.js",
        "ts typescript src/main.ts or dist/main.js",
    ];
    assert_eq!(planned(&desk, &[]), expected);
}

#[test]
fn source_that_cannot_run_here_gets_no_grade_and_says_what_to_install() {
    let files = [
        ("a.R", R),
        ("b/work.php", "<?php"),
        ("b/README.md", "Hi"),
        ("c/work.s", "ret"),
        ("d.rkt", "1"),
        ("e.kt", "fun main() {}"),
    ];
    let desk = one_case("", &files);
    desk.write("class/b/report.pdf", PDF);
    let run =
        Finished::of(desk.command(&["grade", "--json", "-", "p.yaml", "class"]).env("PATH", desk.path("nothing")))
            .exits(3);
    assert_rows(&run, "p", &["a.R JE", "b JE", "c JE", "d.rkt JE", "e.kt JE"]);
    for row in ["a.R", "b", "c", "d.rkt", "e.kt"] {
        assert_told(&run, row, "install");
    }
}

#[test]
fn pypy_is_chosen_by_the_problem_the_overrides_or_the_first_line() {
    need!("python3", "pypy3");
    let main = "import aid\nprint(int(input()) * aid.factor)\n";
    let aid = "import sys\nfactor = 2 if sys.implementation.name == 'pypy' else 0\n";
    let files = [
        ("a/main.py", main),
        ("a/aid.py", aid),
        ("b/main.py", &format!("#!/usr/bin/env pypy3\n{main}")),
        ("b/aid.py", aid),
    ];
    for (keys, overrides, expected) in [
        ("", "{}", ["python WA", "pypy AC"]),
        ("languages: [pypy]", "{}", ["pypy AC", "pypy AC"]),
        ("languages: [python]", "{}", ["python WA", "python WA"]),
        ("", "{a: {language: pypy}, b: {language: python}}", ["pypy AC", "python WA"]),
        ("languages: [pypy]\nmain: main.py", "{}", ["pypy AC", "pypy AC"]),
    ] {
        let desk = one_case(keys, &files);
        desk.write("o.yaml", format!("students: {overrides}")).write("main.py", main);
        let run = grade_class(&desk, &["--overrides", "o.yaml"]);
        let shown = |row| format!("{} {}", run.result(row)["language"].as_str().unwrap(), run.verdicts(row));
        assert_eq!(["a", "b"].map(shown), expected, "{keys} {overrides}");
    }
    let tests = "import unittest, aid\nclass T(unittest.TestCase):\n    def test(self): assert aid.factor == 2\n";
    let desk = ten_cases(&files);
    desk.write("p.yaml", "languages: [pypy]\nreference: aid.py\ntests: {framework: unittest, files: [test_aid.py]}");
    assert_rows(
        &grade_class(desk.write("aid.py", "factor = 2").write("test_aid.py", tests), &[]),
        "p",
        &["a AC", "b AC"],
    );
}
