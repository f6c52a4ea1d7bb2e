//! Programs of several files.

use crate::*;

const TWICE_C: &str = "#include \"twice.h\"\nint twice(int n) { return n * FACTOR; }\n";
const MAIN_C: &str = "#include <stdio.h>\n#include \"twice.h\"
    int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";

fn with_files(files: &[(&str, &str)]) -> Desk {
    let desk = doubling();
    for (name, text) in files {
        desk.write(&format!("program/{name}"), text);
    }
    desk
}

#[track_caller]
fn assert_accepted(language: &str, files: &[(&str, &str)]) {
    let result = grade_program(&with_files(files));
    assert_result(&result, "AC", &[]);
    assert_eq!(result["language"], language);
}

#[test]
fn c_is_linked_with_its_helpers_and_without_its_tests() {
    need!("gcc");
    let header = "int twice(int);\n#define FACTOR factor[0]\nstatic int factor[] = {\n#include \"factor.dat\"\n};";
    let test = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); }";
    assert_accepted(
        "c",
        &[("a_test.c", test), ("factor.dat", "2"), ("run.c", MAIN_C), ("twice.c", TWICE_C), ("twice.h", header)],
    );
    assert_accepted("c", &[("draft.c", "not C at all"), ("work.c", C)]);
}

#[test]
fn python_starts_from_the_file_that_reads() {
    need!("python3");
    let helper = "def twice(n): return n * 2\nif __name__ == '__main__': print(twice(1))";
    let work = "from a_helper import twice\nprint(twice(int(input())))";
    assert_accepted(
        "python",
        &[("a_helper.py", helper), ("broken.py", "def ("), ("test_work.py", "print(input())"), ("work.py", work)],
    );
    let reader = "def go(): print(int(input()) * 2)";
    assert_accepted("python", &[("a_demo.py", "print(1)"), ("lib.py", reader), ("start.py", "import lib\nlib.go()")]);
}

#[test]
fn java_compiles_only_what_its_entry_leads_to() {
    need!("javac");
    let app = "package app;\nimport util.Twice;
        public class App { public static void main(String[] a) { System.out.println(Twice.of(Twice.read())); } }";
    let twice = "package util;\npublic class Twice { public static int of(int n) { return n * 2; }
        public static int read() { return new java.util.Scanner(System.in).nextInt(); } }";
    let test = "import org.junit.Test;\npublic class AppTest { @Test public void works() { } }";
    assert_accepted(
        "java",
        &[("AppTest.java", test), ("Makefile", "all:\n\tjavac *.java\n"), ("Twice.java", app), ("x/App-1.java", twice)],
    );
}

#[test]
fn make_builds_afresh_and_its_executable_runs() {
    need!("gcc", "make");
    let makefile = "bin/double: main.o twice.o\r\n\tmkdir -p bin\r\n\t$(CC) -o $@ $^\r\nCFLAGS = -DFACTOR=2\r\n";
    let stale = "\x7FELF from another machine";
    let sources = [("main.c", MAIN_C), ("twice.c", TWICE_C), ("twice.h", "int twice(int);")];
    assert_accepted("c", &[&sources[..], &[("Makefile", makefile), ("twice.o", stale)]].concat());
}

#[test]
fn a_makefile_that_makes_nothing_is_ce_and_one_that_lacks_a_tool_is_je() {
    need!("gcc", "make");
    let grade = |makefile| grade_program(&with_files(&[("Makefile", makefile), ("main.c", C)]));
    assert_result(&grade("all:\n\tcc -c main.c\n"), "CE", &["`make` made no executable"]);
    assert_result(&grade("all:\n\tno-such-cc main.c\n"), "JE", &["`no-such-cc` was not found"]);
}

#[test]
fn a_sanitizer_is_left_out_of_a_makefile_and_is_je_in_an_executable() {
    need!("gcc", "make");
    let makefile = "CHECKS = address,undefined\nmain: main.c\n\tgcc -fsanitize=$(CHECKS) -o main main.c\n";
    assert_accepted("c", &[("Makefile", makefile), ("main.c", C)]);
    for sanitizer in ["address", "thread", "leak"] {
        let build = format!("#!/bin/sh\ngcc -fsanitize={sanitizer} -o run main.c\n");
        assert_result(&grade_program(&with_files(&[("build", &build), ("main.c", C)])), "JE", &["a sanitizer"]);
    }
}

#[test]
fn a_link_that_a_build_leaves_is_not_followed() {
    need!("gcc", "make");
    let desk = with_files(&[("main.c", C)]);
    desk.write("secret", "the test's own secret");
    let link = format!("ln -s '{}' leak", desk.path("secret").display());
    let check = "read n; if [ -L \"${0%/*}/leak\" ] || [ -e \"${0%/*}/leak\" ]; then echo kept; else echo 42; fi";
    desk.script("program/build", &format!("{link} && [ -L leak ]")).script("program/run", check);
    assert_result(&grade_program(&desk), "AC", &[]);
}

#[test]
fn cargo_builds_offline_with_the_projects_own_edition() {
    need!("cargo");
    let manifest = "[package]\nname = \"double\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";
    let library = "pub fn twice(n: Option<i32>) -> i32 { if let Some(n) = n && n > 0 { n * 2 } else { 0 } }";
    let main = "fn main() { println!(\"{}\", double::twice(Some(21))); }";
    assert_accepted("rust", &[("Cargo.toml", manifest), ("src/lib.rs", library), ("src/main.rs", main)]);
    let manifest = format!("{manifest}[dependencies]\nabsent = {{ path = \"absent\" }}\n");
    assert_result(&grade_program(&with_files(&[("Cargo.toml", &manifest), ("src/main.rs", RUST)])), "CE", &["absent"]);
}

#[test]
fn build_and_run_scripts_make_a_program() {
    need!("gcc", "python3");
    assert_accepted(
        "executable",
        &[("build", "#!/bin/sh\ngcc -o made a.c && cp made run && chmod +x run\n"), ("a.c", C)],
    );
    assert_accepted("executable", &[("run", "#!/bin/sh\npython3 \"$(dirname \"$0\")/a.py\"\n"), ("a.py", PYTHON)]);
    assert_accepted("executable", &[("run", "#!/bin/sh\npython3 a.py\n"), ("a.py", PYTHON)]);
}

#[test]
fn a_script_beside_a_language_with_no_recipe_is_not_graded_in_its_place() {
    let desk = with_files(&[("main.pas", "begin end."), ("plot.py", "print(1)")]);
    assert_result(&grade_program(&desk), "JE", &["no recipe for Pascal"]);
}
