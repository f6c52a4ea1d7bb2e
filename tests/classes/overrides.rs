//! What the teacher states wins.

use crate::fixtures::*;
use crate::need;

#[test]
fn a_stated_entry_is_the_only_one_graded_even_if_it_does_worse_or_was_replaced() {
    need!("python3");
    let (most, few) = (right_in("1, 10"), right_in("1, 3"));
    let desk = ten_cases(&[
        ("a_1_100_main.py", &most),
        ("a_1_101_draft.py", &few),
        ("b_2_102_x.py", &most),
        ("b_2_103_x-1.py", &few),
    ]);
    desk.write("class/c_3_104_hw.zip", zip(&[("hw/main.py", &most), ("hw/old/draft.py", &few)]));
    desk.write("o.yaml", "students:\n  a: {entry: draft.py}\n  2: {entry: x.py}\n  c: {entry: old\\draft.py}\n");
    let run = desk.grade(&["p.yaml", "class", "--overrides=o.yaml"]);
    assert_eq!(["a", "b", "c"].map(|student| outcome(&run, student)), ["20 draft.py", "90 x.py", "20 old/draft.py"]);
    let plan = desk.run(&["plan", "p.yaml", "class", "--overrides=o.yaml", "--json=-"]).says("Nothing needs review");
    assert_eq!(plan.result("c")["program"], run.result("c")["program"]);
}

#[test]
fn every_other_guess_can_be_overruled_too() {
    need!("python3", "gcc");
    let desk = ten_cases(&[
        ("a.py", "def double(n): return 2 * n\nprint('It is', double(int(input())))"),
        ("b/main.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }"),
        ("b/Makefile", "report.pdf:\n\ttrue\n"),
        ("c.src", "print(2 * int(input()))"),
    ]);
    desk.write("class/d.py", b"print(int(input()) * (ord('\xE4') - 1074))");
    desk.write("p.yaml", "signature: 'double(n: int) -> int'\ncases: [{args: {n: 2}, expected: 4}]");
    let stated = "a.py: {entry: 'a.py:main'}, b: {entry: main.c}, c.src: {language: python3}, d.py: {encoding: koi8-r}";
    desk.write("o.yaml", format!("students: {{{stated}}}"));
    let verdicts = |more: &[&str]| {
        let run = desk.grade(&[&["p.yaml", "class"], more].concat());
        ["a.py", "b", "c.src"].map(|student| run.verdicts(student)).join(" ")
            + " "
            + &run.result("d.py")["notes"].to_string()
    };
    assert!(verdicts(&[]).starts_with("AC CE CE"));
    assert_eq!(verdicts(&["--overrides=o.yaml"]), r#"WA AC AC ["`d.py` is not Unicode, and was read as KOI8-R"]"#);
}

#[test]
fn with_several_problems_an_entry_names_its_problem() {
    let desk = desk();
    desk.write("class/a/double.sh", WRONG).write("class/a/square.sh", RIGHT).write("class/b/double.sh", RIGHT);
    desk.write("o.yaml", "students: {a: {problems: {double: {entry: square.sh}, cube: {entry: x}}}}");
    let run = desk.grade(&["problems", "class", "--overrides=o.yaml"]).says("`cube` is not among the problems");
    assert_rows(&run, "double", &["a AC", "b AC"]);
    assert_rows(&run, "square", &["a WA", "b CE"]);
    desk.write("o.yaml", "students: {a: {entry: square.sh}}");
    desk.grade(&["problems", "class", "--overrides=o.yaml"]).exits(2).says("several problems are graded");
}

#[test]
fn a_mistake_in_the_file_stops_the_run_and_is_named_with_its_place() {
    let desk = desk();
    desk.write("class/student07_17_100_main.sh", RIGHT).write("class/other_18_101_main.sh", RIGHT);
    for (overrides, fault) in [
        (
            "students:\n  studnet07: {entry: main.sh}",
            "o.yaml:2:3: `studnet07` matches nobody; the nearest is `student07`",
        ),
        (
            "students:\n  student07: {entry: mian.sh}",
            "o.yaml:2:22: student07 handed in no file `mian.sh`; the nearest is `main.sh`",
        ),
        ("students: {student07: {entry: 'main.sh:go'}}", "`go` is not `main`"),
        ("students: {student07: {entyr: main.sh}}", "did you mean `entry`?"),
        ("students: {student07: {entry: main.sh}, 17: {}}", "`student07` is named twice"),
        ("students: {student07: {language: pyton}}", "the nearest is `python`"),
        ("students: {student07: {encoding: chinese-ish}}", "is not an encoding"),
        ("students: {student07: {entry: }}", "`entry` has no value"),
        ("students: [student07]", "should be a map by name"),
        ("student07: {entry: main.sh}", "unknown key `student07`"),
    ] {
        for command in ["plan", "grade"] {
            desk.write("o.yaml", overrides)
                .run(&[command, "problems/double", "class", "--overrides=o.yaml"])
                .exits(2)
                .says(fault);
        }
    }
}

#[test]
fn a_stated_language_reaches_the_entry_however_that_is_written() {
    need!("python3");
    let desk = desk();
    desk.write("p.yaml", "signature: 'double(n: int) -> int'\ncases: [{args: {n: 2}, expected: 4}]");
    desk.write("class/a/work.src", "def double(n): return 2 * n").write("class/a/other.src", "notes");
    for entry in ["work.src", "work", "work.src:double"] {
        desk.write("o.yaml", format!("students: {{a: {{entry: '{entry}', language: python}}}}"));
        assert_eq!(desk.grade(&["p.yaml", "class", "--overrides=o.yaml"]).verdicts("a"), "AC", "{entry}");
    }
}
