//! Blame follows facts: not what a student prints, and not the state that the machine was once in.

use crate::*;

/// Every phrase by which a tool tells of a fault of the machine.
const EXCUSES: &str = "AddressSanitizer failed to allocate; LeakSanitizer has encountered a fatal error; __asan_init; \
    internal compiler error; No space left on device; signal terminated program";

#[test]
fn nothing_that_a_student_prints_makes_a_judge_error() {
    need!("python3", "gcc", "make", "rustc");
    let desk = doubling();
    let crash = format!("#include <stdio.h>\nint main(void) {{ fputs(\"{EXCUSES}\", stderr); return 1; }}");
    let pieces = EXCUSES.split_inclusive(' ').map(|word| format!("\"{word}\"")).collect::<Vec<_>>();
    desk.write("class/run.py", format!("import sys\nsys.exit('{EXCUSES}')"))
        .write("class/made/main.c", &crash)
        .write("class/made/Makefile", "main: main.c\n")
        .write("class/asserts.c", format!("_Static_assert(0, {});", pieces.join(" ")))
        .write("class/macro.rs", format!("compile_error!(concat!(\"\\n\", {}));", pieces.join(", ")))
        .write(
            "class/links.c",
            format!("int f(void) __asm__(\"\\\"\" {} \"\\\"\");\nint main(void) {{ return f(); }}", pieces.join(" ")),
        );
    for (student, said) in
        [("echoes", &*pieces.join("")), ("library", "'ld: cannot find -lgmp'"), ("tool", "'sh: 1: lex9: not found'")]
    {
        desk.write(&format!("class/{student}/main.c"), C);
        desk.write(&format!("class/{student}/Makefile"), format!("all:\n\t@echo {said} >&2; exit 127\n"));
    }
    let run = grade(&desk).exits(1);
    assert_eq!(["run.py", "made"].map(|name| run.verdicts(name)), ["RE"; 2]);
    assert_eq!(
        ["asserts.c", "macro.rs", "links.c", "echoes", "library", "tool"].map(|name| run.verdicts(name)),
        ["CE"; 6]
    );
}

#[test]
fn a_runtime_that_is_broken_or_too_old_for_the_driver_is_a_judge_error() {
    need!("node");
    let desk = Desk::new();
    desk.write(
        "problem.yaml",
        format!("{LIMITS}signature: 'twice(n: int) -> int'\ncases: [{{args: {{n: 2}}, expected: 4}}]"),
    );
    desk.write("class/function.js", "function twice(n) { return 2 * n; }").write("class/program.js", JAVASCRIPT);
    desk.write("class/throws.js", "throw new Error(require('fs').readFileSync(0));");
    let verdicts = |fails_if: &str| {
        let hook = format!("data:text/javascript,if({fails_if})process.exit(9)");
        desk.write("languages.yaml", format!("javascript: {{run: \"{{tool}} --import '{hook}' {{entry}}\"}}"));
        let run = desk.grade(&["problem.yaml", "class", "--languages=languages.yaml"]).exits(3).says("cannot run even");
        ["function.js", "program.js", "throws.js"].map(|name| run.verdicts(name))
    };
    assert_eq!(verdicts("true"), ["JE", "JE", "JE"]);
    assert_eq!(verdicts("/driver/.test(process.argv[1])"), ["JE", "AC", "RE"]);
}

#[test]
fn a_missing_library_is_flagged_and_is_looked_for_again() {
    need!("python3", "gcc");
    let desk = doubling();
    let place = desk.cache().with_file_name("libraries");
    let [python, c] =
        ["PYTHONPATH", "C_INCLUDE_PATH"].map(|name| format!("{{readable: [{place:?}], env: {{{name}: {place:?}}}}}"));
    desk.write("../libraries/.keep", "").write("languages.yaml", format!("python: {python}\nc: {c}"));
    desk.write("class/a.py", format!("import course\n{PYTHON}"))
        .write("class/a.c", format!("#include <course.h>\n{C}"));
    let grade = || desk.grade(&["problem.yaml", "class", "--languages=languages.yaml"]);
    let before = grade();
    assert_result(&before.result("a.py"), "RE", &["missing-library"]);
    assert_result(&before.result("a.c"), "CE", &["missing-library"]);
    desk.write("../libraries/course.py", "").write("../libraries/course.h", "");
    assert_all(&grade(), 2, "AC");
}

#[test]
fn a_wall_clock_timeout_is_never_taken_from_the_cache() {
    need!("python3");
    let desk = Desk::new();
    desk.write("problem.yaml", "limits: {time: 5s, wall: 300ms}\ncases: [{input: 1, expected: 2}]");
    desk.write("class/a.py", "import time\ntime.sleep(5)");
    for _ in 0..2 {
        let case = grade(&desk).result("a.py")["cases"][0].clone();
        assert_eq!((&case["verdict"], &case["cached"]), (&"TLE".into(), &false.into()));
    }
}
