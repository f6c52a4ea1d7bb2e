//! A wrong guess at where a program starts costs a student nothing.

use crate::support::Desk;
use crate::{assert_all, assert_result, grade, need};

const FUNCTION: &str = "def double(n):\n    return 2 * n\n";

fn doubling_function() -> Desk {
    let desk = Desk::new();
    let cases: String = (1..=6).map(|n| format!("- {{args: {{n: {n}}}, expected: {}}}\n", 2 * n)).collect();
    desk.write("problem.yaml", format!("{}signature: 'double(n: int) -> int'\ncases:\n{cases}", crate::LIMITS));
    desk
}

#[test]
fn a_function_is_graded_though_its_file_mentions_stdin() {
    need!("python3", "node");
    let desk = doubling_function();
    desk.write("class/unused.py", format!("from sys import stdin\nORDER = sorted([2, 1])\n{FUNCTION}"));
    desk.write(
        "class/pause.py",
        format!("{FUNCTION}if __name__ == '__main__':\n    print(double(1))\n    key = input()\n"),
    );
    desk.write(
        "class/resume.js",
        "function double(n) { return 2 * n; }\nconsole.log(double(9));\nprocess.stdin.resume();\n",
    );
    desk.write("class/exits.js", "function double(n) { return 2 * n; }\nconsole.log(double(9));\nprocess.exit(0);\n");
    let run = grade(&desk);
    assert_all(&run, 4, "AC");
    let result = run.result("pause.py");
    assert_result(&result, "AC", &["the function `double` in `pause.py` scored higher"]);
    assert!(result["cases"].as_array().unwrap().iter().all(|case| case["cached"] == false));
}

#[test]
fn a_file_is_graded_as_a_program_or_as_a_function_whichever_does_better() {
    need!("python3");
    let desk = doubling_function();
    desk.write("class/chatty.py", format!("{FUNCTION}print('Answer:', double(int(input())))\n"));
    desk.write("class/off.py", format!("{FUNCTION}print(double(int(input())) + 1)\n"));
    desk.write(
        "class/demo.py",
        format!("{FUNCTION}if __name__ == '__main__':\n    print('Twice:', double(int(input('n? '))))"),
    );
    desk.write("class/both.py", "def double(n):\n    return n + 2\nprint(double(int(input())))\n");
    desk.write("class/statement.py", "import sys; sys.stdout.write('4')");
    let run = grade(&desk);
    for name in ["chatty.py", "off.py", "demo.py"] {
        assert_result(&run.result(name), "AC", &["entry-point", "the function `double`"]);
    }
    // The two ways to run one file did no differently, so the teacher has nothing to decide.
    for name in ["both.py", "statement.py"] {
        assert_eq!(
            (run.verdicts(name), &run.result(name)["review"]),
            ("WA AC WA WA WA WA".into(), &serde_json::json!([]))
        );
    }
}

#[test]
fn of_several_entry_points_the_working_one_is_graded_and_named() {
    need!("python3");
    let desk = doubling_function();
    desk.write("class/a/play.py", "name, age = input().split()").write("class/a/solution.py", FUNCTION);
    desk.write("class/b/attempt1.py", "print(int(input()) + 2)").write("class/b/final.py", crate::PYTHON);
    desk.write("class/c/main.py", crate::PYTHON).write("class/c/other.py", "print(input())");
    let run = grade(&desk);
    assert_result(&run.result("a"), "AC", &["the function `double` in `solution.py` scored higher"]);
    assert_result(&run.result("b"), "AC", &["`final.py` scored higher"]);
    assert_result(&run.result("c"), "AC", &["`main.py` earned full marks, so there was no need to try `other.py`"]);
}

#[test]
fn c_as_textbooks_and_editors_lay_it_out_is_accepted() {
    need!("gcc", "make");
    let desk = crate::doubling();
    desk.write("class/void.c", crate::C.replace("int main(void)", "void main()"));
    desk.write("class/tree/src/main.c", crate::C.replace("<stdio.h>", "\"lib/io.h\""))
        .write("class/tree/include/lib/io.h", "#include <stdio.h>");
    assert_all(&grade(&desk), 2, "AC");
    desk.write("program/main.c", crate::C).write("program/Makefile", "a:\n\tgcc main.c -o a -labsent\n");
    assert_result(&crate::grade_program(&desk), "JE", &["`-labsent` was not found"]);
}

#[test]
fn a_python_package_is_started_as_one_and_a_missing_library_is_named_as_such() {
    need!("python3");
    let desk = crate::doubling();
    for (student, import) in [("absolute", "pkg.util"), ("relative", ".util")] {
        desk.write(&format!("class/{student}/pkg/util.py"), FUNCTION)
            .write(&format!("class/{student}/pkg/__init__.py"), "");
        desk.write(
            &format!("class/{student}/pkg/main.py"),
            format!("from {import} import double\nprint(double(int(input())))"),
        );
    }
    assert_all(&grade(&desk), 2, "AC");
    desk.write("program/a.py", "import absent\ninput()");
    assert_result(&crate::grade_program(&desk), "RE", &["not installed on the grading machine"]);
}

#[test]
fn cpp_of_either_standard_builds_unless_the_teacher_names_one() {
    need!("g++");
    let desk = crate::doubling();
    desk.write("class/older.cpp", crate::C.replace("int n;", "int n, concept;"))
        .write("class/newer.cpp", format!("template <class T> concept Any = true;\n{}", crate::C));
    assert_all(&grade(&desk), 2, "AC");
    desk.write("strict.yaml", "cpp: {build: '{tool} -std=c++17 -o {out}/program {sources}'}");
    assert_eq!(
        desk.grade(&["problem.yaml", "class/newer.cpp", "--languages", "strict.yaml"]).verdicts("class/newer.cpp"),
        "CE"
    );
}
