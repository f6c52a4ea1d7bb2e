//! Go, and the compiled library that its builds share.

use crate::*;

const RIGHT: &str = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n * 2) }\n";
const HELPER: &str = "package util\nfunc Twice(n int) int { return n * 2 }\n";

fn recursing(depth: &str) -> String {
    format!(
        "package main\nimport \"fmt\"\nfunc down(n int) int {{ if n == 0 {{ return 0 }}; return down(n-1) + 1 }}\n\
         func main() {{ fmt.Println(down({depth}) - {depth} + 42) }}\n"
    )
}

fn importing(path: &str) -> String {
    format!("package main\nimport (\n\t\"fmt\"\n\t\"{path}\"\n)\nfunc main() {{ fmt.Println(util.Twice(21)) }}\n")
}

#[test]
fn go() {
    need!("go");
    let (deep, too_deep) = (recursing("1000000"), recursing("100000000"));
    let (by_module, by_path) = (importing("example.com/lab/util"), importing("./util"));
    let mut students = Basics {
        file: "main.go",
        right: RIGHT,
        wrong: &RIGHT.replace("* 2", "* 3").leak()[..],
        broken: "package main\nfunc main() {\n",
        crash: ("package main\nfunc at(a []int) int {\n\treturn a[0] + at(a[1:])\n}\nfunc main() { at(make([]int, 20)) }\n", "[1:0]\n\ngoroutine 1 [running]:\nmain.at\n\tmain.go:3\n"),
        large: "package main\nfunc main() { a := make([]byte, 600<<20); for i := range a { a[i] = 1 }; println(a[9]) }\n",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let calls = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }\n";
    let test = "package main\nimport \"testing\"\nfunc TestTwice(t *testing.T) { missing() }\n";
    // It makes 2 GiB of garbage beside 150 MiB that it keeps.
    let garbage = "package main\nimport \"fmt\"\nvar kept [150][]byte\nfunc main() {\nfor i := 0; i < 2000; i++ {\n\
                   b := make([]byte, 1<<20); for j := 0; j < len(b); j += 4096 { b[j] = 1 }; kept[i%150] = b }\nfmt.Println(42) }\n";
    let later_module = "module example.com/lab\r\n\r\ngo 1.99.1\r\n\r\ntoolchain go1.99.2\r\n";
    students.extend([
        student(
            "files",
            "AC",
            &[
                ("main.go", calls),
                ("twice.go", "package main\nfunc twice(n int) int { return n * 2 }\n"),
                ("main_test.go", test),
            ],
        ),
        student("module", "AC", &[("go.mod", later_module), ("cmd/lab/main.go", &by_module), ("util/util.go", HELPER)]),
        student("no_module", "AC", &[("main.go", &by_module), ("util/util.go", HELPER)]),
        student("relative", "AC", &[("main.go", &by_path), ("util/util.go", HELPER)]),
        student("odd_name", "AC", &[("-my lab (1).go", RIGHT)]),
        student("as_text", "AC", &[("main.go.txt", RIGHT)]),
        student("garbage", "AC", &[("main.go", garbage)]),
        student("no_main", "CE", &[("util.go", HELPER)]).saying("main"),
    ]);
    check("go", &[], &students);
}
