//! Whole programs, under any name and as people really save them.

use crate::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_language_builds_under_an_awkward_name_and_in_utf16() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node");
    let java = format!("public class Knights {{ {JAVA_MAIN} }}");
    let programs = [
        ("-o é.c", C, "c"),
        ("knight (1).cpp", C, "cpp"),
        ("my \"best\" try.v2.rs", RUST, "rust"),
        ("-m $HOME.PY", PYTHON, "python"),
        ("@args.java", &java, "java"),
        ("--eval #1.JS", JAVASCRIPT, "javascript"),
    ];
    let desk = doubling();
    for (name, source, _) in programs {
        desk.write(&format!("class/{name}"), utf16(source));
    }
    let run = grade(&desk).exits(0);
    for (name, _, language) in programs {
        assert_eq!(run.result(name)["language"], language);
    }
}

#[test]
fn every_encoding_of_a_source_means_the_same_text() {
    need!("python3", "javac");
    let desk = doubling();
    desk.write("class/bom.py", "\u{FEFF}print(ord('é') - 191)\r\n")
        .write("class/windows.py", b"print(ord('\xE9') - 191)  # \x93ok\x94\r\n\x1A")
        .write("class/declared.py", b"# coding: cp1251\nprint(ord('\xE4') - 1034)\n")
        .write("class/old-mac.py", "# a comment\rprint(42)\r")
        .write("class/notepad.py.txt", PYTHON)
        .write(
            "class/W.java",
            b"class W { public static void main(String[] a) { System.out.println('\xE9' - 191); } }",
        );
    assert_all(&grade(&desk), 6, "AC");
}

#[test]
fn java_runs_whatever_its_package_class_and_file_are_called() {
    need!("javac");
    let desk = doubling();
    desk.write("class/Knights.java", format!("public class Knights {{ {JAVA_MAIN} }}"))
        .write("class/Main.java", format!("package uni.hw1;\npublic class Helper {{ }}\nclass Other {{ {JAVA_MAIN} }}"))
        .write(
            "class/Nested.java",
            "// public class Decoy { public static void main(String[] args) { } }
            public class Nested {
                record Cell(int value) { }
                static class Inner { public static void main(String... a) { System.out.println(new Cell(42).value()); } }
            }",
        );
    assert_all(&grade(&desk), 3, "AC");
}

#[test]
fn javascript_runs_as_a_script_or_a_module_whatever_lies_above_it() {
    need!("node");
    let desk = doubling();
    desk.write("../package.json", r#"{"type": "module"}"#)
        .write("class/script.js", JAVASCRIPT)
        .write("class/module.js", "import fs from 'fs';\nconsole.log(fs.readFileSync(0, 'utf8') * 2);")
        .write("class/awaits.js", "for await (const chunk of process.stdin) console.log(String(chunk) * 2);");
    let mut command = desk.command(&["grade", "--json", "-", "--sandbox", "off", "problem.yaml", "class"]);
    assert_all(&Finished::of(command.env("TMPDIR", desk.path(".."))), 3, "AC");
}

#[test]
fn scripts_run_without_an_extension_a_mode_or_unix_line_ends() {
    need!("python3");
    let desk = doubling();
    desk.write("python", format!("#!/usr/bin/env python3\r\n{PYTHON}"))
        .write("elsewhere", format!("#!/home/student-01/venv/bin/python3.9\n{PYTHON}"))
        .write("shell", "#!/usr/bin/env sh\r\nread n\r\necho $((n * 2))\r\n");
    let run = desk.grade(&["problem.yaml", "python", "elsewhere", "shell"]);
    assert_all(&run, 3, "AC");
    assert_eq!(run.result("python")["language"], "python");
    assert_eq!(run.result("shell")["language"], "executable");
}

#[test]
fn a_shim_is_asked_once_and_never_runs_a_program() {
    need!("python3");
    let desk = doubling();
    let (python, log) = (which::which("python3").unwrap(), desk.path("asked"));
    let path = std::env::var("PATH").unwrap();
    desk.script(
        "shims/python3",
        &format!("echo once >> '{}'\nPATH='{path}' exec '{}' \"$@\"", log.display(), python.display()),
    )
    .write("class/a.py", PYTHON)
    .write("class/b.py", format!("#!/usr/bin/env python3\n{PYTHON}"));
    let mut command = desk.command(&["grade", "--json", "-", "problem.yaml", "class"]);
    assert_all(&Finished::of(command.env("PATH", format!("{}:{path}", desk.path("shims").display()))), 2, "AC");
    assert_eq!(desk.read("asked"), "once\n");
}

#[test]
fn many_fresh_executables_on_many_threads_are_never_busy() {
    need!("gcc");
    let desk = doubling();
    desk.write("a.c", C).write("class/.keep", "");
    assert!(
        std::process::Command::new("gcc").args(["-w", "a.c"]).current_dir(desk.path("")).status().unwrap().success()
    );
    let executable = std::fs::read(desk.path("a.out")).unwrap();
    for number in 0..200_u8 {
        // Each differs, so that none shares another's build.
        desk.script(&format!("class/p{number}"), "")
            .write(&format!("class/p{number}"), [&executable[..], &[number]].concat());
    }
    assert_all(&desk.grade(&["problem.yaml", "class", "-j", "16"]), 200, "AC");
}
