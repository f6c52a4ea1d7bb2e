//! Memory errors in C and C++, found by the compilers' sanitizers inside the sandbox.

use crate::support::Finished;
use crate::{desk, field, need};

const CASES: &str = "cases: [{input: 3, expected: ok}]";

fn in_c(statements: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, all[3];\nint main(void) {{ scanf(\"%d\", &n); int local[3] = {{0}};\n\
         int *p = malloc(3 * sizeof n);\n{statements}\nputs(\"ok\"); return 0; }}"
    )
}

#[test]
fn each_kind_is_named_with_the_students_line() {
    need!("gcc", "g++");
    let in_cpp = |statements: &str| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main() {{ std::vector<int> v(3); v.reserve(9);\n{statements}\nputs(\"ok\"); }}"
        )
    };
    let table = [
        (
            "heap.c",
            in_c("p[n] = 1; free(p);"),
            "memory error at heap.c:6: it wrote outside a block of allocated memory (allocated at heap.c:5)",
        ),
        ("stack.c", in_c("free(p); p = local; n = p[n];"), "memory error at stack.c:6: it read outside a local array"),
        (
            "global.c",
            in_c("free(p); n = all[n];"),
            "memory error at global.c:6: it used an index outside an array (index 3 out of bounds for type 'int [3]')",
        ),
        (
            "freed.c",
            in_c("free(p);\nn = *p;"),
            "memory error at freed.c:7: it read memory after it had been freed (freed at freed.c:6)",
        ),
        (
            "twice.c",
            in_c("free(p);\nfree(p);"),
            "memory error at twice.c:7: it freed the same memory twice (freed at twice.c:6)",
        ),
        ("null.c", in_c("free(p); p = n ? 0 : p; *p = 1;"), "memory error at null.c:6: it used a null pointer"),
        ("leak.c", in_c("p = 0;"), "memory leak: what was allocated at leak.c:5 was never freed"),
        (
            "sum.c",
            in_c("free(p); n += 2147483647;"),
            "undefined behaviour at sum.c:6: it overflowed a signed integer (3 + 2147483647 cannot be represented in type 'int')",
        ),
        ("index.cpp", in_cpp("v[3] = 1;"), "memory error at index.cpp:4: it used an index outside a container"),
        ("new.cpp", in_cpp("new int;"), "memory leak: what was allocated at new.cpp:4 was never freed"),
        ("clean.c", in_c("free(p); fputs(\"ERROR: AddressSanitizer\", stderr);"), ""),
        ("script.sh", "#!/bin/sh\necho ok".to_owned(), ""),
    ];
    let desk = desk(&[("p.yaml", &format!("memory_errors: fail\n{CASES}"))]);
    for (name, source, _) in &table {
        desk.write(&format!("class/{name}"), source);
    }
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    for (name, _, sentence) in &table {
        let verdict = if sentence.is_empty() { "AC" } else { "RE" };
        assert_eq!((field(&graded, name, 0, "message"), graded.verdicts(name)), (sentence.to_string(), verdict.into()));
    }
    assert_eq!(graded.result("freed.c")["cases"][0]["student_line"]["text"], "n = *p;");
    // A sanitized program takes several times this much.
    assert!(graded.result("clean.c")["cases"][0]["memory_kib"].as_u64().unwrap() < 6000);
    assert_eq!(graded.result("clean.c")["review"], serde_json::json!([]));
}

#[test]
fn under_report_the_verdict_stays_and_a_hidden_case_shows_nothing() {
    need!("gcc");
    let problem = "memory_errors: report\ncases: [{input: 3, expected: ok}, {input: 4, expected: ok, hidden: true}]";
    let desk = desk(&[
        ("p.yaml", problem),
        ("open.c", &in_c("if (n == 3) p[n] = 1; free(p);")),
        ("closed.c", &in_c("if (n == 4) p[n] = 1; free(p);")),
    ]);
    let shown =
        desk.run(&["grade", "p.yaml", "open.c", "closed.c", "--feedback", "pages", "--junit", "j.xml"]).exits(0);
    for report in [&shown.stdout, &desk.read("pages/open.c.html"), &desk.read("j.xml")] {
        assert!(report.contains("memory error at open.c:6") && !report.contains("closed.c:6"), "{report}");
    }
    assert!(!desk.read("pages/closed.c.html").contains("closed.c:6"));
}

#[test]
fn only_what_has_a_line_of_the_students_counts_and_a_makefile_is_sanitized_too() {
    need!("gcc", "make");
    let driver = "#include <stdio.h>\n#include <stdlib.h>\nint *make(void);\nint main(void) { malloc(9); int *p = make(); p[1] = 1; free(p); puts(\"ok\"); }";
    let make = |size: u32| format!("#include <stdlib.h>\nint *make(void) {{ return malloc({size}); }}");
    let desk = desk(&[
        ("main.yaml", &format!("memory_errors: fail\nmain: driver.c\n{CASES}")),
        ("driver.c", driver),
        ("right.c", &make(8)),
        ("short.c", &make(4)),
        ("p.yaml", &format!("memory_errors: fail\n{CASES}")),
        ("made/main.c", &in_c("p[n] = 1; free(p);")),
        ("made/Makefile", "main: main.c\n\tgcc -O2 -c main.c\n\tgcc -o main main.o\n"),
    ]);
    let graded = desk.grade(&["main.yaml", "right.c", "short.c"]).exits(1);
    assert_eq!(graded.verdicts("right.c"), "AC");
    let sentence = "memory error: the calling code wrote outside a block of allocated memory (allocated at short.c:2)";
    assert_eq!(field(&graded, "short.c", 0, "message"), sentence);
    desk.grade(&["p.yaml", "--program", "made"]).exits(1).says("memory error at main.c:6");
}

#[test]
fn weaker_sandbox_levels_find_what_they_can_and_say_what_they_cannot() {
    need!("gcc");
    let desk = desk(&[
        ("p.yaml", &format!("memory_errors: fail\n{CASES}")),
        ("heap.c", &in_c("p[n] = 1;")),
        ("leak.c", &in_c("p = 0;")),
    ]);
    for (without, leak) in [("namespaces", "RE"), ("namespaces,landlock", "AC")] {
        let mut command = desk.command(&["grade", "p.yaml", "heap.c", "leak.c", "--json", "-"]);
        let graded = Finished::of(command.env("ADJUDGE_SANDBOX_WITHOUT", without)).exits(1);
        assert_eq!([graded.verdicts("heap.c"), graded.verdicts("leak.c")], ["RE", leak], "{without}");
        assert_eq!(graded.stdout.contains("leaks in c are not found here"), leak == "AC");
    }
}

#[test]
fn a_compiler_without_sanitizers_gives_no_grade_under_fail() {
    need!("gcc");
    let desk = desk(&[("p.yaml", &format!("memory_errors: fail\n{CASES}")), ("s.c", &in_c("free(p);"))]);
    desk.script(
        "bin/gcc",
        "case \"$*\" in *-fsanitize*) echo 'cannot find -lasan' >&2; exit 1;; esac\nexec /usr/bin/gcc \"$@\"",
    );
    desk.write("table.yaml", format!("c: {{tool: ['{}']}}", desk.path("bin/gcc").display()));
    desk.grade(&["p.yaml", "s.c", "--languages", "table.yaml"]).exits(3).says("install libasan and libubsan");
    desk.write("p.yaml", format!("memory_errors: report\n{CASES}"));
    desk.grade(&["p.yaml", "s.c", "--languages", "table.yaml"]).exits(0).says("memory errors in c are not found here");
}
