//! What works on the student's own machine works here.

use std::process::Command;

use crate::*;

#[test]
fn data_files_open_by_name_and_each_case_gets_them_fresh() {
    need!("python3", "gcc");
    let desk = Desk::new();
    desk.write("problem.yaml", format!("{LIMITS}cases: [{{input: 1, expected: 2}}, {{input: 2, expected: 4}}]"));
    let times = |expression: &str| format!("print(int({expression}) * int(input()))\n");
    let c = "#include <stdio.h>\nint main(void) { int a, n; fscanf(fopen(\"data/Factor.TXT\", \"r\"), \"%d\", &a); scanf(\"%d\", &n); printf(\"%d\", a * n); }";
    desk.write("class/a/main.py", times("open('factor.txt').read()") + "open('factor.txt', 'a').write('0')")
        .write("class/a/factor.txt", "2")
        .write("class/b/src/main.c", c)
        .write("class/b/data/factor.txt", "2")
        .write("class/c/main.py", times("open('level%d.dat' % 1).read()"))
        .write("class/c/level1.dat", "2")
        .write("class/d/main.py", times("len(open('dot.png').read())"))
        .write("class/d/dot.png", "..")
        .write("class/e/src/main.py", times("open('grades.csv').read()"))
        .write("class/e/grades.csv", "2")
        .write("class/f/main.py", "import sys\nsys.path.append('lib')\nimport two\n".to_owned() + &times("two.TWO"))
        .write("class/f/lib/two.py", "TWO = 2");
    assert_all(&desk.grade(&["problem.yaml", "class", "-j1"]), 6, "AC");
}

#[test]
fn a_program_that_prefers_its_own_input_file_is_also_tried_without() {
    need!("python3");
    let desk = doubling();
    let source = format!("import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n{PYTHON}");
    desk.write("program/main.py", source).write("program/input.txt", "5");
    assert_result(&grade_program(&desk), "AC", &["`main.py` without its data files scored higher"]);
}

#[test]
fn source_in_a_code_page_means_what_its_author_saw() {
    need!("python3", "gcc");
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
    let texts = [
        (GBK, "奇数", ""),
        (GBK, "奇数", "判断输入的整数是奇数还是偶数"),
        (SHIFT_JIS, "奇数です", "結果を表示する機能"),
        (BIG5, "奇數", "判斷輸入的整數"),
        (EUC_KR, "홀수", "입력한 수를 확인한다"),
        (WINDOWS_1251, "нечётное", ""),
        (WINDOWS_1250, "nieparzystą", "sprawdź liczbę"),
    ];
    for (encoding, word, comment) in texts {
        let desk = Desk::new();
        desk.write("problem.yaml", format!("{LIMITS}cases: [{{input: 3, expected: {word}}}]"));
        // The last character of the Japanese comment has a backslash for its second byte.
        let c = format!("#include <stdio.h>\nint main(void) {{ // {comment}\nputs(\"{word}\"); }}");
        desk.write("class/a.c", encoding.encode(&c).0)
            .write("class/a.py", encoding.encode(&format!("# {comment}\nprint('{word}')")).0);
        let run = grade(&desk);
        for name in ["a.c", "a.py"] {
            assert_result(&run.result(name), "AC", &[&format!("was read as {}", encoding.name())]);
        }
    }
}

#[test]
fn a_header_or_a_module_is_found_in_another_case_and_keeps_its_own_name() {
    need!("g++", "node");
    let desk = doubling();
    let main =
        C.replace("n * 2", "twice(n)").replace("\nint", "\n#include \"Lib/Twice.h\"\n#include \"lib/twice.h\"\nint");
    let read = "(require('fs').readFileSync(0, 'utf8'))";
    desk.write("class/a/main.cpp", main)
        .write("class/a/lib/twice.h", "#pragma once\nint twice(int n) { return 2 * n; }")
        .write("class/b/main.js", format!("console.log(require('./Twice'){read});"))
        .write("class/b/twice.js", "module.exports = n => 2 * n;")
        .write("class/c/main.js", format!("console.log(require('./base-64.js'){read});"))
        .write("class/c/base-64.js", "module.exports = n => 2 * n;");
    assert_all(&grade(&desk), 3, "AC");
}

#[test]
fn java_has_an_english_locale_and_its_jars() {
    need!("javac", "jar");
    let desk = Desk::new();
    desk.write("problem.yaml", format!("{LIMITS}cases: [{{input: 1, expected: '$1,234.00'}}]"));
    desk.write("Price.java", "package shop; public class Price { public static int of() { return 1234; } }");
    let print = "System.out.println(java.text.NumberFormat.getCurrencyInstance().format(shop.Price.of()));";
    desk.write("program/src/Main.java", format!("class Main {{ public static void main(String[] a) {{ {print} }} }}"));
    desk.write("program/lib/.keep", "");
    for command in ["javac -d . Price.java", "jar cf program/lib/shop.jar shop"] {
        let words: Vec<_> = command.split(' ').collect();
        assert!(Command::new(words[0]).args(&words[1..]).current_dir(desk.path("")).status().unwrap().success());
    }
    assert_result(&grade_program(&desk), "AC", &[]);
}

#[test]
fn the_newest_standard_is_tried_before_a_compile_error_and_an_unknown_one_is_not_blamed() {
    need!("g++", "rustc");
    let desk = doubling();
    let newest = C.replace("int n;", "int n; if consteval { return 1; }");
    desk.write("class/a.cpp", &newest).write("class/b.cpp", newest.replace("n * 2", "absent"));
    desk.write("class/c.rs", RUST.replace("let line", "if let Some(n) = Some(1) && n > 1 { return; }\nlet line"));
    let run = grade(&desk);
    assert_eq!([run.verdicts("a.cpp"), run.verdicts("c.rs")], ["AC", "AC"]);
    let said = assert_result(&run.result("b.cpp"), "CE", &["absent"]);
    assert!(!said.contains("-std="), "{said}");
}

#[test]
fn a_file_that_the_parser_cannot_read_still_reaches_its_compiler() {
    need!("g++", "gcc");
    let desk = Desk::new();
    desk.write(
        "problem.yaml",
        format!("{LIMITS}signature: 'twice(n: int) -> int'\ncases: [{{args: {{n: 2}}, expected: 4}}]"),
    );
    desk.write("class/a.cpp", "#define BEGIN {\n#define END }\nint twice(int n) BEGIN return 2 * n; END")
        .write("class/b.c", "#include <stdio.h>\n#define OPEN {\nint main(void) OPEN puts(\"4\"); }");
    assert_all(&grade(&desk), 2, "AC");
}
