//! The user's own languages file.

use crate::*;

const SHELL: &str = "shell:\n  extensions: [.shell]\n  tool: [sh]\n  version: ''\n  run: '{tool} {entry}'\n";

#[test]
fn a_language_is_added_by_flag_variable_or_configuration_folder() {
    let desk = doubling();
    desk.write("class/a.shell", "read n; echo $((n * 2))")
        .write("own.yaml", format!("\u{FEFF}{}", SHELL.replace('\n', "\r\n")));
    let by_flag = desk.grade(&["problem.yaml", "class", "--languages", "own.yaml"]).exits(0);
    assert_eq!(by_flag.result("a.shell")["language"], "shell");
    Finished::of(desk.command(&["grade", "problem.yaml", "class"]).env("ADJUDGE_LANGUAGES", "own.yaml")).exits(0);
    assert_ne!(grade(&desk).code, Some(0));
    desk.write("../config/adjudge/languages.yaml", SHELL);
    grade(&desk).exits(0);
}

#[test]
fn one_key_of_a_built_in_language_is_changed_and_the_cache_knows() {
    need!("gcc");
    let desk = doubling();
    desk.write("class/a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", ANSWER); }");
    for (answer, verdict) in [(42, "AC"), (43, "WA")] {
        desk.write("own.yaml", format!("c:\n  build: '{{tool}} -DANSWER={answer} -o {{out}}/program {{sources}}'\n"));
        assert_all(&desk.grade(&["problem.yaml", "class", "--languages", "own.yaml"]), 1, verdict);
    }
}

#[test]
fn a_time_factor_scales_the_limit() {
    need!("python3");
    let desk = doubling();
    desk.write("class/a.py", "import time\nwhile time.process_time() < 0.5: pass\nprint(42)");
    for (factor, verdict) in [(1, "TLE"), (100, "AC")] {
        desk.write("own.yaml", format!("python: {{time_factor: {factor}}}"));
        assert_all(
            &desk.grade(&["problem.yaml", "class", "--languages", "own.yaml", "--time-limit", "200ms"]),
            1,
            verdict,
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let desk = doubling();
    desk.write("class/a.py", PYTHON);
    for (text, cause, line) in [
        ("c:\n  biuld: cc\n", "unknown field `biuld`", 2),
        ("c:\n  name: C\n  run: '{otu}/program'\n", "`{otu}` is not a placeholder", 3),
        ("c:\n  run: \"a 'b\"\n", "never closed", 2),
        ("c:\n  time_factor: 0\n", "not a factor", 2),
        ("c:\n  build_time: soon\n", "not a time", 2),
        ("\nzig:\n  extensions: [zig]\n  tool: [zig]\n", "needs `run`", 2),
        ("c:\n  noise: ['(']\n", "not a regular expression", 2),
        ("c:\n  files: {../a: b}\n", "not a name inside", 2),
        ("\nc:\n  runtime: jvm\n", "`jvm` is not a language's id", 2),
        ("c: {}\njava: {}\nc: {}\n", "`c` is repeated", 3),
        ("c:\n\tname: C\n", "character", 2),
    ] {
        desk.write("own.yaml", text);
        let run = desk.grade(&["problem.yaml", "class", "--languages", "own.yaml"]).exits(2);
        run.says("own.yaml").says(cause).says(&format!("line {line}"));
    }
    desk.grade(&["problem.yaml", "class", "--languages", "absent.yaml"]).exits(2).says("absent.yaml");
}
