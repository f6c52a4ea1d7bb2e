//! Which folders are classes and which are programs, and which entries are one student's.

use crate::fixtures::*;
use crate::need;
use crate::support::{Desk, Finished};

fn right<'a>(names: &[&'a str]) -> Vec<(&'a str, &'static [u8])> {
    names.iter().map(|&name| (name, RIGHT)).collect()
}

#[test]
fn no_student_is_lost_in_a_wrapper_a_section_or_beside_a_makefile() {
    let layouts: [(&[&str], &[&str]); 9] = [
        (&["HW3/a/x.sh", "HW3/b/x.sh"], &["a", "b"]),
        (&["download/HW3/a.sh", "download/HW3/b.sh"], &["a.sh", "b.sh"]),
        (&["Student Work/a.sh", "Student Work/b.sh"], &["a.sh", "b.sh"]),
        (&["HW3/a.sh", "HW3/b.sh", "HW3/solution.sh"], &["a.sh", "b.sh", "solution.sh"]),
        (&["Makefile", "a/x.sh", "b/y.sh", "c.sh"], &["a", "b", "c.sh"]),
        (&["HW3/Makefile", "HW3/a/x.sh", "HW3/b/x.sh"], &["a", "b"]),
        (
            &["section-a/a.sh", "section-a/b.sh", "section-b/a.sh"],
            &["section-a/a.sh", "section-a/b.sh", "section-b/a.sh"],
        ),
        (&["mon/a/x.sh", "mon/b/x.sh", "tue/c/x.sh", "tue/d/x.sh"], &["mon/a", "mon/b", "tue/c", "tue/d"]),
        (&["mon/a_1_11_x.sh", "mon/b_2_12_x.sh", "tue/c_3_13_x.sh", "tue/d_4_14_x.sh"], &["a", "b", "c", "d"]),
    ];
    for (names, rows) in layouts {
        for run in both_ways(&right(names)) {
            assert_rows(&run, "double", &rows.iter().map(|row| format!("{row} AC")).collect::<Vec<_>>());
        }
    }
}

#[test]
fn students_with_the_same_sub_folders_are_no_sections_and_a_doubt_is_noted() {
    for run in both_ways(&right(&["a/one/x.sh", "a/two/x.sh", "b/one/x.sh", "b/two/x.sh"])) {
        assert_rows(&run, "double", &["a AC", "b AC"]);
    }
    for run in both_ways(&right(&["mon/a.sh", "mon/b.sh", "tue/c.sh", "tue/d.sh"])) {
        assert_rows(&run, "double", &["mon AC", "tue AC"]);
        assert!(run.json()["notes"].to_string().contains("if they are sections"));
    }
}

const MAIN_C: &[u8] =
    b"#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }\n";
const TWICE_C: &[u8] = b"int twice(int n) { return 2 * n; }\n";
const TWICE_PY: &[u8] = b"def twice(n):\n    return 2 * n\n";

#[test]
fn the_parts_of_one_program_stay_one_row_with_a_note() {
    need!("cc", "make", "python3");
    let imports = [("a/go.py", &b"from sums import twice\nprint(twice(int(input())))\n"[..]), ("a/sums.py", TWICE_PY)];
    for files in [imports, [("a/go.c", MAIN_C), ("a/sums.c", TWICE_C)]] {
        for run in both_ways(&files) {
            assert_rows(&run, "double", &["a AC"]);
            assert!(run.json()["notes"].to_string().contains("if `a` is a class"));
        }
    }
    let makefile = b"bin/go:\n\tcc -o bin/go */*.c\n";
    let project = [("Makefile", &makefile[..]), ("front/x.c", MAIN_C), ("back/y.c", TWICE_C), ("bin/.gitkeep", b"")];
    for (run, name) in both_ways(&project).iter().zip(["given", "given.zip"]) {
        assert_rows(run, "double", &[format!("{name} AC")]);
        assert!(run.json()["notes"].to_string().contains("move `Makefile` out of it"));
    }
}

#[test]
fn one_students_loose_files_are_one_row() {
    need!("cc");
    let source = [b"#include \"f-1.h\"\n", MAIN_C].concat();
    let files = [
        ("d.pdf", PDF),
        ("d.docx", b"PK"),
        ("e.sh", WRONG),
        ("e (1).sh", RIGHT),
        ("f-1.c", &source),
        ("f-1.h", TWICE_C),
        ("g/x.sh", RIGHT),
        ("g.zip", &zip(&[("x.sh", RIGHT)])),
        ("h.html", b"<p>sorry</p>"),
        ("i.sh", RIGHT),
        ("i.bash", WRONG),
        ("solution.sh", RIGHT),
        ("solution (1).sh", WRONG),
    ];
    for run in both_ways(&files) {
        let joined = ["d.docx CE", "e.sh AC", "f-1.c AC", "g AC", "h.html CE"];
        let apart = ["i.sh AC", "i.bash WA", "solution.sh AC", "solution (1).sh WA"];
        assert_rows(&run, "double", &[&joined[..], &apart].concat());
    }
}

#[test]
fn a_later_upload_under_another_name_is_tried_first_and_replaces_nothing() {
    need!("python3");
    let (doubles, squares) = (&b"print(2 * int(input()))\n"[..], &b"print(int(input()) ** 2)\n"[..]);
    let export = [
        ("a_1_100_x.sh", RIGHT),
        ("a_1_200_x.zip", &zip(&[("x.sh", WRONG)])),
        ("b_2_101_x.zip", &zip(&[("x.sh", RIGHT)])),
        ("b_2_201_y.zip", &zip(&[("y.sh", WRONG)])),
        ("c_3_102_solution.py", doubles),
        ("c_3_202_mine.py", squares),
        ("d_4_103_double.py", squares),
        ("d_4_203_double_fixed.py", doubles),
        ("e_5_104_go.py", b"from sums import twice\nprint(twice(int(input())))\n"),
        ("e_5_105_sums.py", TWICE_PY),
        ("f_6_106_go.py", doubles),
        ("f_6_107_plot.py", b"print('a chart')\n"),
        ("f_6_108_tests.zip", &zip(&[("test_go.py", squares)])),
    ];
    let run = grade(desk().write("class.zip", zip(&export)), &["class.zip"]);
    let rivals = ["100 x.sh entry-point", "100 x/x.sh entry-point", "100 solution.py entry-point"];
    assert_eq!(["a", "b", "c"].map(|student| outcome(&run, student)), rivals);
    assert_eq!(
        ["d", "e", "f"].map(|student| outcome(&run, student)),
        ["100 double_fixed.py", "100 go.py", "100 go.py"]
    );
}

#[test]
fn a_later_upload_replaces_the_file_named_after_the_problem_unless_it_is_for_another_task() {
    need!("python3");
    let (right, other_task) = ("print(2 * int(input()))", "print(int(input()) + 1000)");
    let desk = Desk::new();
    let cases: String = (1..=5).map(|n| format!("- {{input: {n}, expected: {}}}\n", 2 * n)).collect();
    desk.write("double.yaml", format!("cases:\n{cases}"));
    let failing_at = |n| format!("n = int(input())\nprint(2 * n + (n == {n}))");
    for (student, earlier, later_name, later) in [
        ("a_1", 5, "double2.py", right),
        ("b_2", 5, "solution.py", right),
        ("c_3", 5, "double-4f1c2a7e-1b2c-4d5e-8f90-1234567890ab.py", right),
        ("d_4", 0, "add.py", other_task),
        ("e_5", 1, "add.py", other_task),
    ] {
        desk.write(&format!("class/{student}_100_double.py"), failing_at(earlier));
        desk.write(&format!("class/{student}_200_{later_name}"), later);
    }
    let run = desk.grade(&["double.yaml", "class"]);
    assert_eq!(
        ["a", "b", "c", "d", "e"].map(|student| run.result(student)["score"].clone()),
        [100, 100, 100, 100, 80].map(f64::from)
    );
    assert_eq!([outcome(&run, "b"), outcome(&run, "e")], ["100 solution.py", "80 double.py entry-point"]);
}

#[test]
fn one_id_in_two_arguments_is_one_row() {
    let desk = desk();
    desk.write("on/a_1_100_x.sh", WRONG).write("on/b_2_101_x.sh", RIGHT);
    desk.write("late/a_LATE_1_300_x.sh", RIGHT).write("late/b_LATE_2_301_x.pdf", PDF);
    for arguments in [["on", "late"], ["late", "on"]] {
        let run = grade(&desk, &arguments);
        assert_rows(&run, "double", &["a AC", "b AC"]);
        assert_told(&run, "a", "the upload in `late` was taken, not that in `on`");
        assert_eq!(run.result("a")["student"]["late"], true);
    }
    desk.write("first/A_1_assignsubmission_file/x.sh", WRONG).write("next/A_1_assignsubmission_file/x.sh", RIGHT);
    desk.write("next/B_1_assignsubmission_file/x.sh", WRONG);
    assert_rows(&grade(&desk, &["first", "next"]), "double", &["A AC", "B WA"]);
}

#[test]
fn misnamed_code_is_graded_and_what_was_passed_over_is_named() {
    need!("python3");
    let doubles = b"print(2 * int(input()))\n";
    let export = [
        ("a_1_11_x.txt", &doubles[..]),
        ("b_2_12_.py", doubles),
        ("c_3_13_~$x.docx", b"lock"),
        ("d_4_14_x.zip", &zip(&[("target/x.py", doubles)])),
    ];
    let run = grade(desk().write("class.zip", zip(&export)), &["class.zip"]);
    assert_rows(&run, "double", &["a AC", "b AC", "c CE", "d CE"]);
    assert_told(&run, "a", "`x.txt` was read as `x.py`");
    assert_told(&run, "c", "`~$x.docx` (a hidden or temporary file)");
    assert_told(&run, "d", "`x/target` (a folder for a build tool");
}

fn with_reports(desk: &Desk, reports: &[&str]) -> Finished {
    desk.run(&[&["grade", "problems/double", "class", "one.sh"], reports].concat())
}

#[test]
fn reports_in_the_class_are_no_students_and_may_be_written_again() {
    let desk = desk();
    desk.write("class/a.sh", RIGHT).write("one.sh", RIGHT);
    let reports = ["--feedback=class/pages", "--markdown=class/sum.md", "--html=class/all.html", "--csv=class/g.csv"];
    with_reports(&desk, &reports).exits(0);
    with_reports(&desk, &reports).exits(0).says("2 of 2 submissions");
}

#[test]
fn a_report_never_replaces_a_problem_or_a_submission() {
    let desk = desk();
    desk.write("class/a.sh", RIGHT).write("class/b/x.zip", "PK").write("one.sh", RIGHT);
    desk.write("problems/double/cases/more.yaml", "cases:\n  - {input: \"4\\n\", expected: 8}\n");
    let problem = ["problems/double/problem.yaml", "problems/double/cases/more.yaml"];
    for input in problem.into_iter().chain(["one.sh", "./class/a.sh", "class/b/x.zip"]) {
        let before = desk.read(input);
        with_reports(&desk, &["--json", input]).exits(2).says("--json would overwrite it");
        assert_eq!(desk.read(input), before);
    }
    with_reports(&desk, &["--feedback", "class"]).exits(2);
}
