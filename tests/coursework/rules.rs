//! Rules about what a student's code uses.

use crate::support::Finished;
use crate::{assert_refused, desk, need};

/// Each broken rule with its line, and then `?` for each doubt.
#[track_caller]
fn broken(graded: &Finished, student: &str) -> String {
    let result = graded.result(student);
    assert!(result["message"].is_null(), "{student}: {}", result["message"]);
    let rule = |it: &serde_json::Value| {
        let line = it["place"].as_str().and_then(|place| place.rsplit(':').next()).unwrap_or("-");
        format!("{line} {}", it["rule"].as_str().unwrap().split(" is ").next().unwrap())
    };
    let rules = result["broken_rules"].as_array().into_iter().flatten().map(rule);
    let doubts = result["review"].as_array().unwrap().iter().filter(|it| it["kind"] == "rule").map(|_| "?".to_owned());
    rules.chain(doubts).collect::<Vec<_>>().join("; ")
}

/// Each row is a file's name, its source, and what [`broken`] gives for it.
#[track_caller]
fn assert_broken(rules: &str, table: &[(&str, &str, &str)]) {
    let desk = desk(&[("p.yaml", &format!("rules: {rules}\ncases: [{{input: '', expected: x}}]"))]);
    let mut arguments = vec!["p.yaml"];
    for (name, source, _) in table {
        desk.write(name, source);
        arguments.push(name);
    }
    let graded = desk.grade(&arguments).exits(1);
    let found: Vec<_> = table.iter().map(|&(name, ..)| (name, broken(&graded, name))).collect();
    assert_eq!(found, table.iter().map(|&(name, _, wanted)| (name, wanted.to_owned())).collect::<Vec<_>>());
}

#[test]
fn forbidden_calls_imports_and_loops_are_found_in_every_language() {
    need!("python3", "gcc", "g++", "javac", "node", "rustc");
    assert_broken(
        "{forbid: [sort, sorted, qsort, import heapq, import algorithm, import java.util.TreeSet, import os, import BinaryHeap, loops]}",
        &[
            (
                "a.py",
                "import heapq as h\nx = [i for i in [1]]\nx.sort()\nprint(list(map(sorted, [x])))",
                "3 `sort`; 4 `sorted`; 1 importing `heapq`; 2 a loop",
            ),
            ("b.py", "from os.path import join\nwhile 0: pass", "1 importing `os`; 2 a loop"),
            ("c.c", "#include <stdlib.h>\nint main() {\nqsort(0, 0, 1, 0);\ndo; while (0); }", "3 `qsort`; 4 a loop"),
            (
                "d.cpp",
                "#include <algorithm>\nint main() { int a[1]{};\nstd::sort<int*>(a, a);\nfor (int x : a); }",
                "3 `sort`; 1 importing `algorithm`; 4 a loop",
            ),
            (
                "E.java",
                "import java.util.*;\nclass E { public static void main(String[] a) {\nArrays\n.sort(a);\nnew TreeSet<String>();\nfor (String s : a); } }",
                "4 `sort`; 5 importing `java.util.TreeSet`; 6 a loop",
            ),
            (
                "f.js",
                "require('node:os');\n[2, 1].map((x) => x)?.sort();\nfor (const x of []);",
                "2 `sort`; 1 importing `os`; 3 a loop",
            ),
            (
                "g.rs",
                "use std::collections::{BinaryHeap, HashMap};\nfn main() {\nprintln!(\"{:?}\", [1].sort());\nloop { break } }",
                "3 `sort`; 1 importing `BinaryHeap`; 4 a loop",
            ),
        ],
    );
}

#[test]
fn comments_strings_and_a_students_own_names_break_no_rule() {
    need!("python3", "gcc", "g++", "javac", "node", "rustc");
    assert_broken(
        "{forbid: [sort, sum, import os, loops]}",
        &[
            (
                "a.py",
                "# x.sort() for x\n'''import os'''\ndef sort(x): return x\nsum = 1\nprint(sort('sum(x)'), sum)",
                "",
            ),
            ("b.py", "class L:\n    def sort(self): pass\nL().sort()", ""),
            (
                "c.c",
                "/* for (;;) */ int sum(int n) { return n; }\nint main() {\n#if 0\nfor (;;);\n#endif\nreturn sum(0); }",
                "",
            ),
            (
                "d.cpp",
                "struct L { void sort(); };\nvoid L::sort() {}\nint main() { L l; l.sort(); int sum(0); return sum; }",
                "",
            ),
            (
                "E.java",
                "class E { static void sort() {} public static void main(String[] a) { sort(); E.sort(); } }",
                "",
            ),
            ("f.js", "const sum = (x) => x; console.log(sum(`for (x of y) y.sort()`));", ""),
            ("g.rs", "fn sum() {} fn main() { sum(); print!(\"loop {{}}\"); }", ""),
            // A function of that name does not cover a call of the library's.
            ("h.py", "def sort(x):\n    x.sort()\nsort([])", "2 `sort`"),
            (
                "I.java",
                "class I { static void sort(int[] a) {\njava.util.Arrays.sort(a); } public static void main(String[] a) {} }",
                "2 `sort`",
            ),
            (
                "j.cpp",
                "#include <algorithm>\nusing namespace std; void sort(int* a) {\nsort(a, a); } int main() {}",
                "3 `sort`",
            ),
            ("k.py", "class L:\n    def sort(self): self.items.sort()\nprint()", "?"),
        ],
    );
}

#[test]
fn recursion_is_found_directly_and_through_other_functions() {
    need!("python3", "gcc", "g++", "javac", "node", "rustc");
    let missing = "- recursion";
    let table = [
        (
            "a.py",
            "def odd(n): return even(n - 1)\ndef even(n):\n    return n == 0 or odd(n - 1)\nprint()",
            "3 recursion",
            "",
        ),
        ("b.py", "def f(n):\n    'calls f(n - 1)'\n    return g(n)\ndef g(n): return n\nf(1)", "", missing),
        ("c.py", "class T:\n    def size(self): return self.left.size()\nprint()", "?", ""),
        ("d.py", "class A(list):\n    def __init__(self): super().__init__()\nprint()", "", missing),
        ("e.c", "int *f(int n) {\nreturn n ? f(n - 1) : 0; } int main() {}", "2 recursion", ""),
        (
            "f.cpp",
            "int main() { auto f = [](auto self, int n) -> int {\nreturn n ? self(self, 0) : 0; }; }",
            "2 recursion",
            "",
        ),
        (
            "G.java",
            "class G { int f() { return f(1); } int f(int n) { return n; } public static void main(String[] a) {} }",
            "",
            missing,
        ),
        (
            "H.java",
            "class H { int f(int n) {\nreturn this.f(n); } public static void main(String[] a) {} }",
            "2 recursion",
            "",
        ),
        ("i.js", "const f = (n) =>\nn && f(n - 1); f(1);", "2 recursion", ""),
        (
            "j.rs",
            "struct S; impl S { fn f() -> String {\nformat!(\"{}\", Self::f()) } } fn main() {}",
            "2 recursion",
            "",
        ),
    ];
    assert_broken("{forbid: recursion}", &table.map(|(name, source, forbidden, _)| (name, source, forbidden)));
    assert_broken("{require: [recursion]}", &table.map(|(name, source, _, required)| (name, source, required)));
}

#[test]
fn a_broken_rule_takes_its_penalty_and_fails_the_submission_in_every_report() {
    need!("python3");
    let problem = "signature: 'total(xs: int[]) -> int'\nrules: {forbid: [sum, loops], penalty: 25%}\nreference: uses.py\n\
                   cases: [{args: {xs: [1, 2]}, expected: 3}, {args: {xs: []}, expected: 0}]";
    let desk = desk(&[
        ("p.yaml", problem),
        ("uses.py", "def total(xs):\n    return sum(xs)\n"),
        (
            "demo.py",
            "def total(xs): return len(xs) and xs[0] + total(xs[1:])\nfor xs in [[1]]: print(total(xs), sum(xs))",
        ),
    ]);
    let outputs =
        ["--junit", "j.xml", "--markdown", "m.md", "--html", "t.html", "--feedback", "pages", "--csv", "g.csv"];
    let graded = desk.grade(&[&["p.yaml", "uses.py", "demo.py", "--fail-under", "50"], &outputs[..]].concat()).exits(1);
    let result = graded.result("uses.py");
    assert_eq!([&result["score"], &result["rule_penalty"], &graded.result("demo.py")["score"]], [75.0, 25.0, 100.0]);
    assert_eq!(
        (&result["verdict"], &result["passed"], graded.verdicts("uses.py")),
        (&"WA".into(), &false.into(), "AC AC".into())
    );
    desk.write("run.json", &graded.stdout).run(&["grade", "p.yaml", "uses.py", "--gradescope", "r.json"]).exits(1);
    let again = desk.run(&["report", "run.json"]).exits(1).stdout;
    let reports = ["j.xml", "m.md", "t.html", "pages/uses.py.html", "g.csv", "r.json"].map(|name| desk.read(name));
    for report in reports.iter().chain([&graded.stderr, &again]) {
        assert!(report.contains("uses.py:2: `sum` is forbidden"), "{report}");
    }
    desk.run(&["verify", "p.yaml"]).exits(1).says("reference should get AC, and breaks a rule: `sum` is forbidden");
    desk.write("p.yaml", problem.replace("25%", "130"));
    assert_eq!(desk.grade(&["p.yaml", "uses.py"]).result("uses.py")["score"], 0.0);
}

#[test]
fn only_the_students_own_program_is_held_to_the_rules() {
    need!("gcc");
    let desk = desk(&[
        ("p.yaml", "main: driver.c\nrules: {forbid: [loops]}\ncases: [{expected: 1}]"),
        (
            "driver.c",
            "#include <stdio.h>\nint one(void); int main() { for (int i = 0; i < 1; i++) printf(\"%d\", one()); }",
        ),
        ("s/one.c", "int one(void) { return 1; } int main() { while (0); }"),
        ("s/old/draft.c", "int two(void) { while (0); }"),
    ]);
    desk.grade(&["p.yaml", "--program", "s"]).exits(0);
}

#[test]
fn a_language_with_no_grammar_is_flagged_and_not_punished() {
    let desk = desk(&[
        ("p.yaml", "rules: {require: recursion}\ncases: [{input: '', expected: x}]"),
        ("s.sh", "#!/bin/sh\necho x"),
    ]);
    assert_eq!(broken(&desk.grade(&["p.yaml", "s.sh"]).exits(0), "s.sh"), "?");
    let cases = "cases: [{input: '', expected: x}]";
    assert_refused(
        &desk,
        "p.yaml",
        &[
            (&format!("rules: {{forbid: [no sorting]}}\n{cases}"), "`no sorting` is not a rule"),
            (&format!("rules: {{forbid: loops, require: loops}}\n{cases}"), "both required and forbidden"),
            (&format!("rules: {{forbid: loops, penalty: 120%}}\n{cases}"), "is not a penalty"),
        ],
    );
}

#[test]
fn only_rusts_tests_are_free_of_the_rules() {
    need!("rustc");
    let function = "fn f(n: i64) -> i64 { n }";
    let desk = desk(&[
        ("p.yaml", "rules: {forbid: loops}\nsignature: 'f(n: int) -> int'\ncases: [{args: {n: 1}, expected: 1}]"),
        ("tests.rs", &format!("{function}\n#[test]\n#[ignore]\nfn t() {{ for _ in 0..1 {{}} }}")),
        ("others.rs", "#[cfg(not(test))]\nfn f(n: i64) -> i64 { for _ in 0..1 {} n }"),
    ]);
    let graded = desk.grade(&["p.yaml", "tests.rs", "others.rs"]);
    assert_eq!([broken(&graded, "tests.rs"), broken(&graded, "others.rs")], ["", "2 a loop"]);
}
