//! What a student is told, and which failures are not the student's.

use crate::*;

#[test]
fn a_syntax_error_is_ce_with_the_students_own_file_and_line() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node");
    let programs = [
        ("a.c", "\nint main( {", "a.c:2"),
        ("a.cpp", "\nint main( {", "a.cpp:2"),
        ("a.rs", "\nfn main() { let = 1; }", "a.rs:2"),
        ("a.py", "\ndef f(:", "\"a.py\", line 2"),
        ("hand in.java", "public class Other {\n int x = ; }", "hand in.java:2"),
        ("a.js", "\nlet = = 1;", "a.js:2"),
    ];
    let desk = doubling();
    for (name, source, _) in programs {
        desk.write(&format!("class/{name}"), source);
    }
    let run = grade(&desk).exits(1);
    for (name, _, place) in programs {
        let said = assert_result(&run.result(name), "CE", &[place]);
        assert!(!said.contains("/src/") && !said.contains("check.py"), "{said}");
    }
}

#[test]
fn messages_are_the_same_on_every_run() {
    need!("gcc", "rustc", "python3");
    let desk = doubling();
    desk.write("class/link.c", "int absent(void);\nint main(void) { return absent(); }")
        .write("class/panic.rs", "fn main() { panic!(\"stop\"); }")
        .write("class/raise.py", "raise ValueError(__file__)");
    let said = || {
        let run = desk.grade(&["problem.yaml", "class", "--no-cache"]);
        [
            assert_result(&run.result("link.c"), "CE", &["absent"]),
            assert_result(&run.result("panic.rs"), "RE", &["panicked at panic.rs:1"]),
            assert_result(&run.result("raise.py"), "RE", &["ValueError: raise.py"]),
        ]
    };
    assert_eq!(said(), said());
}

#[test]
fn a_stray_byte_or_a_pasted_character_is_named() {
    need!("g++", "python3");
    let desk = doubling();
    desk.write("class/byte.cpp", b"int main() { \xE9 \x81 }")
        .write("class/space.py", "# \u{A0} is harmless here\n\u{A0}def f(): pass")
        .write("class/quote.cpp", "\n\nconst char* s = “a”;\nint main() {}");
    let run = grade(&desk).exits(1);
    assert_result(&run.result("byte.cpp"), "CE", &["byte.cpp:1"]);
    assert_result(&run.result("space.py"), "CE", &["space.py: line 2 has a non-breaking space (U+00A0)"]);
    assert_result(&run.result("quote.cpp"), "CE", &["quote.cpp: line 3 has a curly quote (U+201C)"]);
}

#[test]
fn a_missing_main_is_said_in_words() {
    need!("gcc", "javac");
    let desk = doubling();
    desk.write("class/A.java", "public class A { public static void mian(String[] args) { } }")
        .write("class/a.c", "int mian(void) { return 0; }")
        .write("class/hidden.c", "#define BEGIN int main(void) {\n#include <stdio.h>\nBEGIN puts(\"42\"); }");
    let run = grade(&desk);
    assert_result(&run.result("A.java"), "CE", &["no main method was found; `mian` may be a typo for `main`"]);
    assert_result(&run.result("a.c"), "CE", &["no main function was found"]);
    assert_result(&run.result("hidden.c"), "AC", &[]);
}

#[test]
fn a_missing_tool_is_a_judge_error_that_says_what_to_install() {
    let desk = doubling();
    desk.write("class/A.java", "class A { }").write("class/a.zig", "pub fn main() void {}").write("class/odd", "");
    desk.script("class/odd", "").write("class/odd", "#!/usr/bin/env no-such-interpreter\n");
    let mut command = desk.command(&["grade", "--json", "-", "problem.yaml", "class"]);
    let run = Finished::of(command.env("PATH", desk.path("nowhere"))).exits(3);
    assert_result(&run.result("A.java"), "JE", &["`javac` was not found", "install a JDK"]);
    assert_result(&run.result("a.zig"), "JE", &["no recipe for Zig"]);
    assert_result(&run.result("odd"), "JE", &["`no-such-interpreter` was not found"]);
}

#[test]
fn a_broken_compiler_is_a_judge_error() {
    for (behaviour, said) in [
        ("echo 'cannot find cc1' >&2; exit 1", "cannot build even the smallest program"),
        ("kill -SEGV $$", "crashed with SIGSEGV"),
        (
            "case \"$*\" in *hello*) exit 0;; esac; echo 'No space left on device' >&2; exit 1",
            "no fault of the program",
        ),
    ] {
        let desk = doubling();
        desk.script("tools/bin/gcc", &format!("[ \"$1\" = --version ] && echo 1.0 && exit\n{behaviour}"))
            .write("class/a.c", C);
        let mut command = desk.command(&["grade", "--json", "-", "problem.yaml", "class"]);
        let run = Finished::of(command.env("PATH", desk.path("tools/bin"))).exits(3);
        assert_result(&run.result("a.c"), "JE", &[said]);
    }
}

#[test]
fn a_program_cannot_talk_its_way_from_ce_to_a_judge_error() {
    need!("gcc");
    let desk = doubling();
    desk.write("class/a.c", "#error internal compiler error: No space left on device\n");
    assert_all(&grade(&desk).exits(1), 1, "CE");
}

#[test]
fn a_build_past_its_limit_is_ce() {
    need!("python3");
    let desk = doubling();
    let build = r#"{tool} -c "import sys; exec(open(sys.argv[1]).read())" {sources}"#;
    let entry = format!(
        "  tool: [python3]\n  locate: -c \"import sys; print(sys.executable)\"\n  run: '{{tool}} -V'\n  build: '{build}'\n"
    );
    let slow = format!("slow:\n  extensions: [slow]\n  build_time: 500ms\n{entry}");
    desk.write("languages.yaml", format!("{slow}large:\n  extensions: [large]\n  build_memory: 64MiB\n{entry}"))
        .write("class/a.slow", "import time\nwhile time.process_time() < 5: pass")
        .write("class/a.large", "import time\nkept = b'x' * (100 << 20)\ntime.sleep(5)");
    let run = desk.grade(&["problem.yaml", "class", "--languages", "languages.yaml"]);
    assert_result(&run.result("a.slow"), "CE", &["the build exceeded its time limit of 500 ms"]);
    assert_result(&run.result("a.large"), "CE", &["the build exceeded its memory limit of 64 MiB"]);
}

#[test]
fn oversized_or_damaged_source_is_ce() {
    let desk = doubling();
    desk.write("class/large.py", vec![b'#'; (8 << 20) + 1]).write("class/wide.py", b"\xFF\xFE\0\0a\0\0\0");
    let run = grade(&desk).exits(1);
    assert_result(&run.result("large.py"), "CE", &["large.py takes the source over the limit of 8 MiB"]);
    assert_result(&run.result("wide.py"), "CE", &["wide.py is UTF-32"]);
}
