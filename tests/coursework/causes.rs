//! The sentences that name a well-known cause, and the compiler's warnings.

use crate::{desk, field, need};

const SUM: &str = "cases: [{input: \"1\\n2\\n\", files: {given: x}, expected: Sum 3}]";
const TWO_SCANNERS: &str = "class S { static int ask() { return new java.util.Scanner(System.in).nextInt(); }\n\
                            public static void main(String[] a) { System.out.println(\"Sum \" + (ask() + ask())); } }";
const READS_ON: &str = "class S { public static void main(String[] a) { var in = new java.util.Scanner(System.in);\n\
                        System.out.println(\"Sum \" + (in.nextInt() + in.nextInt())); in.next(); } }";

#[test]
fn a_well_known_cause_is_named_and_changes_no_verdict() {
    need!("python3", "gcc", "javac", "node");
    let table = [
        ("prompt.py", "print('Sum', int(input('a? ')) + int(input('b? ')))", "WA", "right but for a prompt"),
        ("case.py", "print('SUM 3')", "WA", "right but for upper and lower case"),
        (
            "closing.py",
            "print('Sum', int(input()) + int(input()))\ninput('Press Enter')",
            "RE",
            "right but for a closing `input()`",
        ),
        ("greedy.py", "input(); input(); input()", "RE", "asks for more input"),
        ("absent.py", "open('C:/work/data.txt')", "RE", "it opens `C:/work/data.txt`, and there is no such file"),
        ("beside.py", "import os\nopen(os.path.join(os.path.dirname(__file__), 'given'))", "RE", "beside its source"),
        ("absent.js", "require('fs').readFileSync('data.txt')", "RE", "it opens `data.txt`"),
        (
            "absent.c",
            "#include <stdio.h>\nint main(void) { return fgetc(fopen(\"data.txt\", \"r\")); }",
            "RE",
            "it opens `data.txt`",
        ),
        ("windows.py", "import msvcrt\nprint(1)", "RE", "`msvcrt` exists only on Windows"),
        ("header.c", "#include <conio.h>\nint main(void) {}", "CE", "`conio.h` is a header of Windows"),
        (
            "function.c",
            "#include <stdio.h>\nint main(void) { int n; scanf_s(\"%d\", &n); }",
            "CE",
            "`scanf_s` exists only on Windows",
        ),
        ("function.cpp", "int main() { getch(); }", "CE", "`getch` exists only on Windows"),
        ("scanners.java", TWO_SCANNERS, "RE", "a second Scanner"),
        ("closing.java", READS_ON, "RE", "right but for a closing read"),
    ];
    let plain = [
        ("wrong.py", "print('a? Sum 4')"),
        ("signed.py", "print('a? Sum -3')"),
        ("extra.py", "print('1 2 Sum 3')"),
        ("not.py", "print('not Sum 3')"),
    ];
    let desk = desk(&plain);
    for (name, source, ..) in table {
        desk.write(name, source);
    }
    desk.write("p.yaml", SUM);
    let graded = desk
        .grade(&[&["p.yaml", "--feedback", "pages"], &table.map(|row| row.0)[..], &plain.map(|row| row.0)].concat());
    for (name, _, verdict, words) in table {
        let message = field(&graded, name, 0, "message");
        assert!(graded.verdicts(name) == verdict && message.contains(words), "{name}: {message}");
    }
    for (name, _) in plain {
        assert!(!field(&graded, name, 0, "message").contains(';'), "{name}");
    }
    assert!(desk.read("pages/prompt.py.html").contains("right but for a prompt"));

    desk.write("p.yaml", format!("typed: true\n{SUM}")).grade(&["p.yaml", "scanners.java"]).exits(0);
    let hidden =
        desk.write("p.yaml", SUM.replace("}]", ", hidden: true}]")).run(&["grade", "p.yaml", "prompt.py"]).exits(1);
    assert!(!hidden.stdout.contains("right but for"));
}

#[test]
fn the_compilers_warnings_stand_beside_a_failure_even_from_the_cache() {
    need!("g++");
    let no_return = "#include <cstdio>\nint show(int n) { std::printf(\"%d\", n); }\nint main() { show(1); }";
    let desk = desk(&[
        ("p.yaml", "limits: {time: 200ms}\ncases: [{input: 1, expected: 2}, {input: 2, expected: 2, hidden: true}]"),
        ("old.cpp", no_return),
        ("new.cpp", &format!("template <class T> concept Any = true;\n{no_return}")),
        ("right.cpp", "#include <cstdio>\nint unused() {}\nint main() { std::puts(\"2\"); }"),
    ]);
    for _ in 0..2 {
        let graded = desk
            .grade(&["p.yaml", "old.cpp", "new.cpp", "right.cpp", "--feedback", "pages"])
            .says("no return statement");
        for (name, line) in [("old.cpp", 2), ("new.cpp", 3)] {
            assert!(graded.result(name)["warnings"].as_str().unwrap().starts_with(&format!("{name}:{line}:")));
            assert!(desk.read(&format!("pages/{name}.html")).contains("no return statement"));
        }
        assert!(graded.result("right.cpp")["warnings"].is_null());
    }
}

#[test]
fn asking_for_warnings_changes_no_build_and_no_error() {
    need!("g++");
    let desk = desk(&[
        ("p.yaml", "cases: [{input: 1, expected: 2}]"),
        (
            "strict.cpp",
            "#pragma GCC diagnostic error \"-Wreturn-type\"\n#include <cstdio>\nint f() {}\nint main() { \
             std::puts(\"2\"); }",
        ),
        ("broken.cpp", "int f() {}\nint main() { return g(); }"),
    ]);
    let graded = desk.grade(&["p.yaml", "strict.cpp", "broken.cpp"]);
    assert_eq!(graded.verdicts("strict.cpp"), "AC");
    assert!(!field(&graded, "broken.cpp", 0, "message").contains("warning"));
}
